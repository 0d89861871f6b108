"""Running the programs that the build and the trial rely on."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

ROOT = Path(__file__).resolve().parents[2]
COMPILER = "x86_64-w64-mingw32-gcc"

_ON_DEBIAN = "On Debian: sudo apt-get install --no-install-recommends"
_HOW_TO_GET = {
    "micromamba": "It is one file; see https://github.com/mamba-org/micromamba-releases",
    "wine": f"{_ON_DEBIAN} wine wine64",
    "wineserver": f"{_ON_DEBIAN} wine wine64",
    COMPILER: f"{_ON_DEBIAN} gcc-mingw-w64-x86-64-win32",
}


class PackageError(Exception):
    """The download cannot be built, or failed its trial."""


def require(*names: str) -> None:
    """Refuse to begin unless these programs are installed, and say how to get each."""
    if missing := [name for name in names if not shutil.which(name)]:
        lines = (f"\n  {name}. {_HOW_TO_GET[name]}" for name in missing)
        raise PackageError(f"these programs are not on the PATH:{''.join(lines)}")


def run(*command: object) -> None:
    """Run a program at the top of the repository, and show its output only if it fails."""
    words = [*map(str, command)]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise PackageError(f"`{' '.join(words)}` failed:\n{done.stdout}{done.stderr}")


@contextmanager
def stage(name: str) -> Iterator[None]:
    """Say what is being done, and then how long it took."""
    print(f"{name}...", end=" ", flush=True)
    began = monotonic()
    try:
        yield
    except BaseException:
        print("failed", flush=True)
        raise
    print(f"{monotonic() - began:.0f} s", flush=True)
