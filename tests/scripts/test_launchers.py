"""The double-click launchers ask for Python only when it is missing."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize(("probe", "code"), [(0, 7), (1, 1)])
def test_the_mac_launcher(tmp_path, probe, code):
    python = tmp_path / "python3"
    python.write_text(f'#!/bin/sh\n[ "$1" = -c ] && exit {probe}\nexit 7\n')
    python.chmod(0o755)
    path = {"PATH": f"{tmp_path}:{os.defpath}"}
    ran = subprocess.run([ROOT / "Holecard.command"], env=path, capture_output=True, text=True)
    assert (ran.returncode, "python.org" in ran.stderr) == (code, bool(probe))


@pytest.mark.skipif(
    os.name != "nt" and "WINEPREFIX" not in os.environ, reason="needs Windows, or a WINEPREFIX"
)
@pytest.mark.parametrize(
    ("working", "code"), [("py", 0), ("py", 1), ("python", 0), ("python", 1), (None, 1)]
)
def test_the_windows_launcher(tmp_path, working, code):
    shutil.copy(ROOT / "Holecard.bat", tmp_path)
    works = f'if "%1"=="-c" exit /b 0\nif "%2"=="-c" exit /b 0\necho ran %*\nexit /b {code}\n'
    for name in ("py", "python"):
        script = works if name == working else "exit /b 9009\n"
        (tmp_path / f"{name}.bat").write_text(script, newline="\r\n")
    command = ["wine"] * (os.name != "nt") + ["cmd", "/c", "Holecard.bat", "play"]
    ran = subprocess.run(command, cwd=tmp_path, input="\n", capture_output=True, text=True)
    assert ran.returncode == code
    assert ("scripts\\run play" in ran.stdout) == bool(working)
    assert ("python.org" in ran.stdout) == (not working)
