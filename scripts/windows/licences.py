"""The licence of everything in the download, and a list of them."""

import json
import re
import shutil
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path, PureWindowsPath

from windows.programs import PackageError

# conda-forge installs these with Python, and none of their files is copied.
_LEFT_OUT = {"ca-certificates", "packaging", "pip", "setuptools", "tk", "tzdata", "vc", "wheel"}
_PUBLIC_DOMAIN = {"libsqlite"}
_LICENCE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)

_Entry = tuple[str, str, list[Path]]


def gather(top: Path, prefix: Path, packages: Path) -> None:
    """Fill `licences/`, and refuse a package that comes with no licence."""
    folder = top / "licences"
    lines = ["What this download holds, and where the licence of each part is."]
    for name, version, files in [*_of_python(prefix, folder), *_of_wheels(packages)]:
        if not files and name not in _PUBLIC_DOMAIN:
            raise PackageError(f"{name} {version} comes with no licence file")
        places = [str(PureWindowsPath(file.relative_to(top))) for file in files]
        lines += [
            "",
            f"{name} {version}",
            *(f"    {place}" for place in places or ["public domain"]),
        ]
    (folder / "Contents.txt").write_text("\n".join([*lines, ""]), "utf-8", newline="\r\n")


def _of_python(prefix: Path, folder: Path) -> Iterator[_Entry]:
    for file in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(file.read_bytes())
        if (name := package["name"]) not in _LEFT_OUT:
            texts = Path(package["extracted_package_dir"], "info/licenses")
            if texts.exists():
                shutil.copytree(texts, folder / name)
            yield name, package["version"], _files_in(folder / name)


def _of_wheels(packages: Path) -> Iterator[_Entry]:
    for wheel in sorted(distributions(path=[str(packages)]), key=lambda each: each.name.lower()):
        named = (packages / file for file in wheel.files or () if _LICENCE.search(str(file)))
        texts = [file for file in named if file.is_file() and file.suffix != ".py"]
        yield wheel.name, wheel.version, texts


def _files_in(folder: Path) -> list[Path]:
    return sorted(filter(Path.is_file, folder.rglob("*")))
