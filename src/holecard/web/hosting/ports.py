"""Listening on a port, and finding another when the usual one is taken."""

import errno
import socket
import sys
from contextlib import suppress
from pathlib import Path

from holecard.core.errors import HolecardError
from holecard.records.files import os_reason
from holecard.storage.sql.opening import writing_in

USUAL_PORT = 8021
_PORTS_TRIED = 50
_STALLED_MS = 30_000


def listen(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise HolecardError(
                f"port {port} is in use. If Holecard is already running, it is at "
                f"http://localhost:{port}; otherwise pick another with --port"
            ) from None
        raise HolecardError(f"cannot listen on port {port}: {os_reason(error)}") from None
    # asyncio sets this itself only on sockets that it made; accepted ones inherit it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        # Closing waits to send what is buffered, which is for ever if the other end never reads.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALLED_MS)
    return listener


def listen_anywhere(folder: Path, lan: bool) -> socket.socket:
    """Listen on the last port that was used, or else on the first free one from the usual.

    The port is remembered, since a browser keeps its seats under an address with the port in it.
    """
    last = read_port(kept := folder / "port") or USUAL_PORT
    for port in dict.fromkeys([last, *range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED)]):
        # Windows and macOS let us bind beside a program that would then get our visitors.
        if answers(port):
            continue
        try:
            listener = listen(port, lan)
        except HolecardError:
            continue
        if port != last:
            write_port(kept, port)
        return listener
    raise HolecardError(f"no port from {USUAL_PORT} to {port} is free; pick one with --port")


def read_port(file: Path) -> int | None:
    with suppress(OSError, ValueError):
        return port if 0 < (port := int(file.read_text())) < 2**16 else None
    return None


def write_port(file: Path, port: int | None) -> None:
    with writing_in(file.parent):
        file.write_text(str(port or ""))


def answers(port: int) -> bool:
    """Whether a program on this computer is listening on the port."""
    with suppress(OSError), socket.create_connection(("localhost", port), timeout=0.2):
        return True
    return False
