"""The download's Python: conda-forge's build for Windows, cut down and closed to other Pythons."""

import shutil
import zipfile
from pathlib import Path

from windows.programs import run

VERSION = "3.12"
PACKAGES = "packages"

_NAME = f"python{VERSION.replace('.', '')}"
_UNUSED_MODULES = shutil.ignore_patterns(
    *("__pycache__", "ensurepip", "idlelib", "lib2to3", "pydoc_data", "site-packages", "test"),
    *("tkinter", "turtle.py", "turtledemo", "venv"),
)
_UNUSED_BINARIES = ("_test*", "_ctypes_test.pyd", "xxlimited*", "_tkinter.pyd", "tcl*", "tk*")


def fetch(prefix: Path, *more: str) -> None:
    """Make an environment with this version of Python. `more` goes to micromamba."""
    channel = ("--override-channels", "--channel", "conda-forge")
    run("micromamba", "create", "--yes", "--prefix", prefix, *channel, *more, f"python={VERSION}")


def copy(prefix: Path, program: Path, compiler: Path) -> None:
    """Lay the interpreter out in one folder. `compiler` is the same Python, for this machine."""
    program.mkdir(parents=True)
    # Windows looks beside the program first, so these win over any DLL on the user's PATH. They
    # include the Visual C++ runtime, which a new Windows lacks.
    for pattern in ("Library/bin/*.dll", "DLLs/*.pyd", "*.dll", "python.exe"):
        for file in prefix.glob(pattern):
            if not any(map(file.match, _UNUSED_BINARIES)):
                shutil.copyfile(file, program / file.name)
    _zip_standard_library(prefix, program / f"{_NAME}.zip", compiler)
    # With this file, Python ignores PYTHONPATH, PYTHONHOME, the registry and the user's site
    # folder. Unlike a flag on the command line, it binds every worker process as well.
    (program / f"{_NAME}._pth").write_text(f"{_NAME}.zip\n.\n{PACKAGES}\n")


def precompile(folder: Path, compiler: Path, *flags: str) -> None:
    """Write bytecode, so that the first start is as quick as any other."""
    # Unzipping shifts a file's time by the time zone, which would outdate the usual kind.
    lasting = ("--invalidation-mode", "unchecked-hash")
    run(compiler, "-I", "-m", "compileall", "-qf", "-j0", *lasting, "-s", folder, *flags, folder)


def _zip_standard_library(prefix: Path, target: Path, compiler: Path) -> None:
    """Put it in one file, since Windows is slow to unpack and to scan many small ones."""
    library = shutil.copytree(prefix / "Lib", prefix / "kept", ignore=_UNUSED_MODULES)
    precompile(library, compiler, "-b")
    with zipfile.ZipFile(target, "w") as archive:
        for file in sorted(library.rglob("*.pyc")):
            archive.write(file, file.relative_to(library))
