"""A Cloudflare Quick Tunnel, which gives this server an address on the internet for one evening."""

import asyncio
import os
import re
import shutil
import socket
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from anyio import to_thread

from holecard.core.errors import HolecardError
from holecard.core.text import printable
from holecard.records.files import os_reason

DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases/latest"
INSTALL_COMMAND = {
    "win32": "winget install --id Cloudflare.cloudflared",
    "darwin": "brew install cloudflared",
}.get(sys.platform, "")
# A failed request for a tunnel is logged with the address of the service, which is no tunnel.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
_USUAL_FOLDERS = (
    r"%ProgramFiles(x86)%\cloudflared",
    r"%LOCALAPPDATA%\Microsoft\WinGet\Links",
    "/opt/homebrew/bin",
    "/usr/local/bin",
)
"""Where it is installed. Our own PATH dates from before an install that was made just now."""
_CONNECTED = "Registered tunnel connection"
_RETRYING = "Retrying connection in"
_OPENING_SECONDS, _BETWEEN_CHECKS = 120, 2
_LOST = "The connection has dropped, and is being tried again. The link stays the same."
_STOPPED = "The table has gone offline. Go online again, and send your players the new link."
_UNREACHED = (
    "The table could not go online. Check this computer's internet connection, and try again. "
    "Some work and school networks block it."
)
_BROKEN = "The program cloudflared would not start. Install it again, and then try once more."


class TunnelState(NamedTuple):
    phase: Literal["closed", "opening", "open"] = "closed"
    url: str = ""
    trouble: str = ""
    """Why it is not open, in plain words, if the host did not ask for that."""
    detail: str = ""
    """The last thing that cloudflared said."""


def find_cloudflared() -> str | None:
    folders = [os.environ.get("PATH", ""), *map(os.path.expandvars, _USUAL_FOLDERS)]
    return shutil.which("cloudflared", path=os.pathsep.join(folders))


class Tunnel:
    def __init__(self, report: Callable[[TunnelState], None]) -> None:
        self._report = report
        self._task: asyncio.Task[None] | None = None

    def open(self, port: int) -> None:
        """Begin to open the tunnel, unless that has been done. Its progress is reported."""
        if self._task and not self._task.done():
            return
        if not (program := find_cloudflared()):
            raise HolecardError("cloudflared is not installed on the computer that runs Holecard")
        self._report(TunnelState("opening"))
        self._task = asyncio.create_task(self._run(program, port))

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
            self._report(TunnelState())

    async def _run(self, program: str, port: int) -> None:
        try:
            with TemporaryDirectory() as folder:
                # The user's own settings would override ours, and might put something else online.
                (config := Path(folder, "config.yml")).write_text("no-autoupdate: true\n")
                ended = await _Cloudflared(self._report).run(program, config, port)
        except OSError as error:
            ended = TunnelState(trouble=_BROKEN, detail=os_reason(error))
        self._report(ended)


class _Cloudflared:
    """One run of the program, which is asked how its tunnel stands.

    The tunnel's name is never looked up from here. It is printed before it exists, and a router
    can remember "no such name" for half an hour, for the players' phones too.
    """

    def __init__(self, report: Callable[[TunnelState], None]) -> None:
        self._report, self._state = report, TunnelState("opening")
        self._address = self._last_words = ""
        self._has_opened = False
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._status_port = spare.getsockname()[1]

    async def run(self, program: str, config: Path, port: int) -> TunnelState:
        """Keep the tunnel open for as long as it lasts, and then say why it ended."""
        process = await asyncio.create_subprocess_exec(
            *(program, "tunnel", "--config", config, "--no-autoupdate"),
            # Left to itself, a Quick Tunnel tries only QUIC, which fails wherever UDP is blocked.
            *("--protocol", "auto"),
            *("--metrics", f"127.0.0.1:{self._status_port}", "--url", f"http://127.0.0.1:{port}"),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            env={key: value for key, value in os.environ.items() if not key.startswith("TUNNEL_")},
        )
        watchers = [*map(asyncio.create_task, (self._read_log(process), self._keep_asking()))]
        try:
            done, _ = await asyncio.wait(watchers, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for each in watchers:
                each.cancel()
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        return TunnelState(trouble=done.pop().result(), detail=self._last_words)

    async def _read_log(self, process: asyncio.subprocess.Process) -> str:
        assert process.stdout
        async for raw in process.stdout:
            if line := raw.decode(errors="replace").strip():
                self._last_words = printable(line)[:300]
            if not self._address and (found := _ADDRESS.search(line)):
                self._address = found[0]
            if _CONNECTED in line or _RETRYING in line:
                self._note(is_connected=_CONNECTED in line)
        return _STOPPED if self._has_opened else _UNREACHED

    async def _keep_asking(self) -> str:
        """Follow the tunnel, which the program retries for ever. Returns if it never opens."""
        deadline = time.monotonic() + _OPENING_SECONDS
        while self._has_opened or time.monotonic() < deadline:
            await asyncio.sleep(_BETWEEN_CHECKS)
            with suppress(OSError, HTTPException):
                self._note(await to_thread.run_sync(self._is_ready, abandon_on_cancel=True))
        return _UNREACHED

    def _is_ready(self) -> bool:
        with closing(HTTPConnection("127.0.0.1", self._status_port, timeout=5)) as connection:
            connection.request("GET", "/ready")
            return connection.getresponse().status == 200

    def _note(self, is_connected: bool) -> None:
        state = TunnelState("opening", self._address, _LOST * self._has_opened)
        if is_connected and self._address:
            self._has_opened, state = True, TunnelState("open", self._address)
        if state != self._state:
            self._state = state
            self._report(state)
