"""Where Holecard keeps things on this computer, and the private files that hold its keys."""

import os
import sys
from pathlib import Path

import platformdirs

_IN_A_STORE_PYTHON = "Packages/PythonSoftwareFoundation.*/LocalCache/Local/holecard"


def data_folder() -> Path:
    if given := os.environ.get("HOLECARD_DATA"):
        return Path(given)
    usual = platformdirs.user_data_path("holecard", False)
    if sys.platform == "win32":
        return safe_on_windows(usual, Path.home() / ".holecard", sys.base_prefix)
    return usual


def cache_folder() -> Path:
    return Path(os.environ.get("HOLECARD_CACHE") or platformdirs.user_cache_dir("holecard", False))


def read_private(path: Path) -> str:
    """The key or token in this file, which an editor may have saved. It is empty with no file."""
    # Path.is_file would raise for a folder that cannot be entered, which the caller explains later.
    if not os.path.isfile(path):  # noqa: PTH113
        return ""
    return path.read_text("utf-8-sig", errors="replace").strip()


def write_private(path: Path, secret: str) -> None:
    """Keep a key or token in a new file that only this user can read. An empty one leaves none."""
    path.unlink(missing_ok=True)
    if secret:
        path.touch(mode=0o600)
        path.write_text(secret)


def safe_on_windows(usual: Path, in_home: Path, python: str) -> Path:
    """The data folder, kept out of the reach of an uninstall.

    The Microsoft Store's Python diverts what is written under AppData to a private folder, which
    goes when that Python does. So it uses the home folder, and tables that it hid are moved there.
    """
    from_the_store = "PythonSoftwareFoundation" in python
    if usual.exists() and not from_the_store:
        return usual
    hidden = sorted(usual.parent.glob(_IN_A_STORE_PYTHON), key=os.path.getmtime)
    if hidden and not in_home.exists():
        try:
            hidden[-1].rename(in_home)
        except OSError:
            # Another Holecard has it open, so it is moved at a later start.
            return hidden[-1]
    return in_home if in_home.exists() or (from_the_store and not usual.exists()) else usual
