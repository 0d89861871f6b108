"""Sets up `.venv` for the other scripts, with nothing but the standard library.

It keeps to syntax that an old Python reads, so that it can be refused.
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "pins.txt"
OLDEST, NEWEST_PINNED = (3, 11), (3, 15)
_DESCRIBE = "import platform, sys; print(*sys.version_info[:2], platform.machine())"


def prepare(extra: str = "") -> None:
    """Install Holecard and the named extra, unless nothing has changed since the last time."""
    if sys.version_info < OLDEST:
        sys.exit(
            f"Holecard needs Python 3.11 or later, and this is {sys.version.split()[0]}.\n"
            "Get one from https://www.python.org/downloads/ and start Holecard again."
        )
    inputs = (ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes() + os.fsencode(ROOT)
    wanted = hashlib.sha256(inputs).hexdigest()
    stamp = VENV / f"installed-{extra or 'base'}"
    usable = _usable()
    if usable and _read(stamp) == wanted:
        return
    say("Setting up Holecard. This needs the internet, once.")
    say(f"[1/2] Preparing {VENV}")
    if not usable:
        _create()
    (VENV / "built-for").write_text(_described())
    say("[2/2] Installing Holecard's packages, which takes a minute or two")
    _install(f".[{extra}]" if extra else ".")
    if not [*_site_packages().glob("numba-*.dist-info")]:
        say(
            "Numba was left out, since it has no build for Python 3.14 or later on an Intel Mac.\n"
            "Only simulations and the blackjack audit need it. To have them, see "
            "docs/host/installing.md."
        )
    _compile_packages(wait=bool(extra))
    stamp.write_text(wanted)
    say("Holecard is set up.")


def run(*arguments: object, inside: "Path | None" = None) -> int:
    """Run the environment's Python, leaving Ctrl-C for it to handle."""
    command = [str(PYTHON), *map(str, arguments)]
    # Python skips a `.pth` file that iCloud has hidden. Every child process inherits this instead.
    paths = [os.environ.get("PYTHONPATH"), str(ROOT / "src")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    if inside:
        os.chdir(inside)
    if os.name != "nt":
        os.execv(command[0], command)
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return child.wait()


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _usable() -> bool:
    """Whether `.venv` has a working Python, of the version and processor that it was made for."""
    made = re.search(r"^version\w* = (\d+)\.(\d+)", _read(VENV / "pyvenv.cfg"), re.MULTILINE)
    now = _described()
    return (
        made is not None
        and tuple(now.split()[:2]) == made.groups()
        and tuple(map(int, made.groups())) >= OLDEST
        and _read(VENV / "built-for") in ("", now)
    )


def _described() -> str:
    try:
        return subprocess.check_output([str(PYTHON), "-I", "-c", _DESCRIBE], text=True)
    except (OSError, subprocess.CalledProcessError):
        return ""


def _create() -> None:
    if VENV.exists():
        say("Its Python has changed or gone, so it is being made again.")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit(f"Cannot make {VENV}, for the reason above.")


def _install(project: str) -> None:
    """Install the project as editable, with pip, whose own settings and messages then serve."""
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary"]
    # A Python that is newer than the pins may have no builds of them.
    pins = ["--constraint", PINS.name] * (sys.version_info[:2] <= NEWEST_PINNED)
    command = [*pip, "--quiet", "--no-compile", *pins, "--editable", project]
    failed = subprocess.call(command, cwd=ROOT, stdout=sys.stderr)
    _make_path_file_relative()
    if failed:
        sys.exit(
            "Holecard could not be installed, for the reason above. See docs/host/installing.md."
        )


def _make_path_file_relative() -> None:
    """Keep the folder's name out of the `.pth` file, which serves `.venv/bin/holecard`.

    Python 3.11 on Windows reads that file in the ANSI code page. An accent in it spoils the path,
    and some letters stop Python from starting at all.
    """
    for file in _site_packages().glob("*holecard*.pth"):
        file.write_text(os.path.relpath(ROOT / "src", file.parent) + "\n", encoding="ascii")


def _compile_packages(*, wait: bool) -> None:
    """Write the packages' bytecode. Tests wait for it, but the table opens meanwhile."""
    command = [str(PYTHON), "-I", "-m", "compileall", "-qq", str(_site_packages())]
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    if wait:
        subprocess.call([*command, "-j", "0"], **quiet)
    elif os.name == "nt":
        subprocess.Popen(command, creationflags=subprocess.IDLE_PRIORITY_CLASS, **quiet)
    else:
        subprocess.Popen(command, preexec_fn=lambda: os.nice(19), **quiet)


def _site_packages() -> Path:
    return VENV / "Lib/site-packages" if os.name == "nt" else next(VENV.glob("lib/*/site-packages"))


def _read(file: Path) -> str:
    return file.read_text("utf-8", "replace") if file.is_file() else ""
