"""A Wine prefix of the trial's own, which stands in for a user's computer."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from threading import Timer

from windows.programs import COMPILER, PackageError, run

PROGRAMS = ("wine", "wineserver", COMPILER)
PATIENCE = 300

_OVERRIDES = (
    # Parts of Wine that Holecard does without. Some would open dialogs or add to the user's menus.
    "mscoree,mshtml,winedbg.exe,wbemprox,winemenubuilder.exe=d",
    # Wine's C library lacks functions that NumPy calls.
    "ucrtbase=n,b",
    # Wine has copies of these and a new Windows does not, so only the download's may be loaded.
    "vcruntime140,vcruntime140_1,msvcp140,msvcp140_1,msvcp140_2,concrt140,vcomp140=n",
)


class Wine:
    def __init__(self, prefix: Path) -> None:
        self.drive = prefix / "drive_c"
        self.environment = {
            **{name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ},
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ";".join(_OVERRIDES),
        }

    def install(self) -> None:
        """Make the prefix, as Windows 10."""
        self.drive.mkdir(parents=True)
        self.output("winecfg", "-v", "win10")
        library = self.drive / "windows/system32/bcryptprimitives.dll"
        if not library.exists():
            run(COMPILER, "-shared", "-o", library, Path(__file__).with_name(f"{library.stem}.c"))

    def name_of(self, path: Path) -> str:
        """A path on the drive, as Windows writes it."""
        return str(PureWindowsPath("C:/", path.relative_to(self.drive)))

    @contextmanager
    def running(self, *command: str, inside: Path | None = None) -> Iterator[subprocess.Popen[str]]:
        """Start a program. Everything in the prefix is ended afterwards, or if it hangs."""
        watchdog = Timer(PATIENCE, self._switch_off)
        with subprocess.Popen(
            ["wine", *command],
            cwd=inside or self.drive,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process:
            watchdog.start()
            try:
                yield process
            finally:
                watchdog.cancel()
                self._switch_off()

    def output(self, *command: str, code: int = 0, inside: Path | None = None) -> str:
        """What a program prints. It must end with this exit code."""
        with self.running(*command, inside=inside) as process:
            printed = process.communicate("\n")[0]
        if process.returncode != code:
            raise PackageError(f"`{' '.join(command)}` gave {process.returncode}:\n{printed}")
        return printed

    def _switch_off(self) -> None:
        """End this prefix's processes, and no others."""
        for flag in ("--kill", "--wait"):
            subprocess.run(["wineserver", flag], env=self.environment, check=False)
