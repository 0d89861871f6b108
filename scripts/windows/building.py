"""Puts the download together, and holds it to its limits."""

import shutil
import tomllib
import zipfile
from pathlib import Path

from windows import interpreter, licences, wheels
from windows.programs import ROOT, PackageError, stage

MOST_BYTES = 150_000_000
# Windows allows a path 259 characters, and Holecard.bat lets its own folder take 140 of them.
LONGEST_PATH = 259 - 140


def version() -> str:
    return str(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"])


def build(scratch: Path) -> Path:
    """Make the zip in dist/, and give its path."""
    tools, prefix, top = scratch / "tools", scratch / "python", scratch / "top"
    compiler, packages = tools / "bin/python", top / "program" / interpreter.PACKAGES
    with stage("Fetching the build tools"):
        interpreter.fetch(tools, "uv")
    with stage("Fetching Python for Windows"):
        interpreter.fetch(prefix, "--platform=win-64")
        interpreter.copy(prefix, top / "program", compiler)
    with stage("Installing Holecard and the pinned wheels"):
        wheels.install(packages, tools, scratch / "wheel")
        licences.gather(top, prefix, packages)
    with stage("Compiling"):
        interpreter.precompile(packages, compiler)
    for file in Path(__file__).with_name("top").iterdir():
        (top / file.name).write_text(file.read_text("ascii"), "ascii", newline="\r\n")
    download = ROOT / "dist" / f"Holecard-{version()}-windows.zip"
    with stage("Zipping"):
        summary = pack(top, scratch / download.name)
    download.parent.mkdir(exist_ok=True)
    shutil.move(scratch / download.name, download)
    print(f"Built {download.relative_to(ROOT)}: {summary}.", flush=True)
    return download


def pack(top: Path, target: Path) -> str:
    """Zip a folder's contents, and describe them. Extract All supplies the enclosing folder."""
    files = {file.relative_to(top).as_posix(): file for file in top.rglob("*") if file.is_file()}
    if len(longest := max(files, key=len)) > LONGEST_PATH:
        raise PackageError(f"{longest} is longer than {LONGEST_PATH} characters")
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        # The launcher goes last, so that a folder which is still being unpacked has none.
        for name in sorted(files, key=lambda name: ("/" not in name, name)):
            archive.write(files[name], name)
    if (size := target.stat().st_size) > MOST_BYTES:
        raise PackageError(f"the zip has {size:,} bytes, and may have {MOST_BYTES:,}")
    unpacked = sum(file.stat().st_size for file in files.values())
    return (
        f"{size / 1e6:.0f} MB, or {unpacked / 1e6:.0f} MB in {len(files):,} files unpacked; "
        f"the longest path has {len(longest)} characters"
    )
