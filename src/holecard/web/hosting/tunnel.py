"""A Cloudflare Quick Tunnel, which gives this server an address on the internet for one evening."""

import asyncio
import os
import re
import shutil
import sys
import urllib.request
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException

from anyio import to_thread

from holecard.core.errors import HolecardError
from holecard.core.text import printable
from holecard.records.files import os_reason
from holecard.web.hosting.sharing import TunnelState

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
_ADDRESS_SECONDS, _CHECK_SECONDS, _BETWEEN_CHECKS = 45, 90, 4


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
            process = await asyncio.create_subprocess_exec(
                *(program, "tunnel", "--no-autoupdate", "--url", f"http://127.0.0.1:{port}"),
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
            )
        except OSError as error:
            trouble = f"cloudflared would not start: {os_reason(error)}."
            return self._report(TunnelState(trouble=trouble))
        address: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        watchers = [*map(asyncio.create_task, (_read_log(process, address), self._check(address)))]
        try:
            done, _ = await asyncio.wait(watchers, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for each in watchers:
                each.cancel()
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        self._report(TunnelState(trouble=done.pop().result()))

    async def _check(self, coming: asyncio.Future[str]) -> str:
        """Report the tunnel open once a request comes back through it. Returns only a failure."""
        if not (await asyncio.wait([coming], timeout=_ADDRESS_SECONDS))[0]:
            return "cloudflared gave no address. Check this computer's internet connection."
        address, reason = coming.result(), "no answer came"
        self._report(TunnelState("opening", address))
        with suppress(TimeoutError):
            async with asyncio.timeout(_CHECK_SECONDS):
                while reason:
                    # A new name takes a moment to exist, and an early "no such name" is cached.
                    await asyncio.sleep(_BETWEEN_CHECKS)
                    reason = await to_thread.run_sync(_fault, address, abandon_on_cancel=True)
        if reason:
            return f"The tunnel opened, but the table could not be reached through it ({reason})."
        self._report(TunnelState("open", address))
        return await asyncio.Future[str]()


async def _read_log(process: asyncio.subprocess.Process, address: asyncio.Future[str]) -> str:
    """Find the address in what the program prints. Returns its last words, once it ends."""
    assert process.stdout
    last: deque[str] = deque(maxlen=1)
    async for raw in process.stdout:
        if line := raw.decode(errors="replace").strip():
            last.append(f" Its last words were: {printable(line)[:300]}")
        if not address.done() and (found := _ADDRESS.search(line)):
            address.set_result(found[0])
    return f"The tunnel has closed, since cloudflared stopped.{''.join(last)}"


def _fault(address: str) -> str:
    """Why the server does not answer at this address, or nothing if it does."""
    request = urllib.request.Request(f"{address}/health", headers={"User-Agent": "Holecard"})
    try:
        with urllib.request.urlopen(request, timeout=10) as answer:
            return "" if answer.read(100) == b'{"status":"ok"}' else "something else answered"
    except (OSError, HTTPException) as error:
        return printable(str(getattr(error, "reason", error)))[:200]
