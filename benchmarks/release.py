"""An earlier release as a peer. It comes from git history, and runs in a process of its own."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory

from benchmarks.measure import Work

RELEASE = "3cd4c5e"
_ON_EACH_LINE = """
import sys, holecard
assert holecard.__file__.startswith(sys.argv[1]), holecard.__file__
for _ in sys.stdin:
    {statement}
    print(flush=True)
"""


@contextmanager
def in_release(statement: str) -> Iterator[Work | None]:
    """Give a work that runs the statement in the release, or None if this clone lacks it."""
    with TemporaryDirectory() as folder:
        if not _unpack(Path(folder)):
            yield None
            return
        with subprocess.Popen(
            [sys.executable, "-c", _ON_EACH_LINE.format(statement=statement), folder],
            env=os.environ | {"PYTHONPATH": f"{folder}/src", "HOLECARD_CACHE": f"{folder}/cache"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:

            def work() -> None:
                assert process.stdin and process.stdout
                print(file=process.stdin, flush=True)
                if not process.stdout.readline():
                    raise RuntimeError(f"release {RELEASE} could not run {statement}")

            yield work


def _unpack(folder: Path) -> bool:
    archive = folder / "release.zip"
    try:
        subprocess.run(
            ["git", "archive", "--output", archive, RELEASE, "src"],
            cwd=Path(__file__).parents[1],
            check=True,
            capture_output=True,
        )
    except (FileNotFoundError, subprocess.CalledProcessError):
        return False
    unpack_archive(archive, folder)
    return True
