"""Telling the host where Holecard is open, whether this start opened it or an earlier one did."""

import os
import sys
import threading
import time
import webbrowser
from pathlib import Path
from urllib.parse import quote

from holecard.web.hosting.host_key import HostKey, known_key
from holecard.web.hosting.ports import answers, read_port, write_port
from holecard.web.hosting.sharing import Sharing

_PORT_FILE = "running-on"
_STARTING_SECONDS = 10


def note_port(folder: Path, port: int | None) -> None:
    """Leave the port where a second start can find it, or with None take it away."""
    write_port(folder / _PORT_FILE, port)


def greet(sharing: Sharing, key: HostKey, *, open_browser: bool) -> None:
    link = _show("Holecard is open at", sharing, key)
    for address in sharing.addresses():
        print(f"Players can join at {address}")
    print("Press Ctrl-C to stop. Every move is saved as it is made.", flush=True)
    if open_browser and _has_display():
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def greet_again(folder: Path, *, open_browser: bool) -> bool:
    """Show the Holecard that is running from this folder. False if it cannot be found."""
    deadline = time.monotonic() + _STARTING_SECONDS
    # After a doubled double-click, the first may still be starting.
    while time.monotonic() < deadline:
        if (port := read_port(folder / _PORT_FILE)) and answers(port):
            link = _show("Holecard is already running, at", Sharing(port=port), known_key(folder))
            if open_browser and _has_display():
                webbrowser.open(link)
            return True
        time.sleep(0.1)
    return False


def _show(words: str, sharing: Sharing, key: HostKey) -> str:
    link = f"{sharing.own_url}/#host={quote(key.key)}" if key.key else sharing.own_url
    # Output that is not a terminal is probably a log, which is no place for the key.
    print(f"{words} {link if sys.stdout.isatty() else sharing.own_url}")
    if key.whereabouts and not (key.key and sys.stdout.isatty()):
        print(key.whereabouts)
    return link


def _has_display() -> bool:
    # Without one, Python would start a text browser over this terminal.
    named = any(name in os.environ for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    return named or sys.platform in ("win32", "darwin")
