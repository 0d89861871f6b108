"""What `scripts/package` refuses to build. `scripts/package --try` runs the download itself."""

import random
import subprocess
import sys
import zipfile
from importlib import import_module

import pytest
from helpers import ROOT


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    import_module("windows.building")
    return import_module("windows")


def write(path, content=b""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def install(packages, name, *files):
    info = packages / f"{name}-1.0.dist-info"
    write(info / "METADATA", f"Name: {name}\nVersion: 1.0\n".encode())
    write(info / "RECORD", "".join(f"{file},,\n" for file in files).encode())
    for file in files:
        write(packages / file)


def test_a_zip_that_is_too_large_is_refused(windows, tmp_path, monkeypatch):
    monkeypatch.setattr(windows.building, "MOST_BYTES", 1_000)
    write(tmp_path / "top/Holecard.bat")
    write(tmp_path / "top/program/python.exe")
    windows.building.pack(tmp_path / "top", tmp_path / "small.zip")
    with zipfile.ZipFile(tmp_path / "small.zip") as archive:
        assert archive.namelist() == ["program/python.exe", "Holecard.bat"]
    write(tmp_path / "top/noise", random.Random(1).randbytes(1_000))
    with pytest.raises(windows.programs.PackageError, match="may have 1,000"):
        windows.building.pack(tmp_path / "top", tmp_path / "large.zip")


def test_a_path_that_is_too_long_for_windows_is_refused(windows, tmp_path):
    longest = windows.building.LONGEST_PATH
    write(tmp_path / "top" / ("a" * (longest + 1)))
    with pytest.raises(windows.programs.PackageError, match="is longer than"):
        windows.building.pack(tmp_path / "top", tmp_path / "deep.zip")


def test_a_package_with_no_pin_is_named(windows, tmp_path):
    for name in ("colorama", "Pydantic.Core", "stray"):
        install(tmp_path, name)
    with pytest.raises(windows.programs.PackageError, match=r"not pinned: stray==1.0\. Add"):
        windows.wheels.check_pinned(tmp_path)


def test_a_package_with_no_licence_is_refused(windows, tmp_path):
    (tmp_path / "licences").mkdir()
    install(tmp_path / "packages", "open", "open/LICENSE.txt")
    windows.licences.gather(tmp_path, tmp_path / "python", tmp_path / "packages")
    assert r"packages\open\LICENSE.txt" in (tmp_path / "licences/Contents.txt").read_text()
    install(tmp_path / "packages", "silent", "silent/license.py")
    with pytest.raises(windows.programs.PackageError, match=r"silent 1\.0 comes with no licence"):
        windows.licences.gather(tmp_path, tmp_path / "python", tmp_path / "packages")


def test_missing_programs_are_named_with_how_to_get_them(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    command = [sys.executable, ROOT / "scripts/package", "--try"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    for advice in ("micromamba-releases", "wine wine64", "gcc-mingw-w64-x86-64-win32"):
        assert advice in done.stderr
