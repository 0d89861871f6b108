"""Noticing that a running server's SQLite file has been deleted, replaced or written to."""

import os
from pathlib import Path


class FileWatch:
    """SQLite goes on writing to a file that has lost its name, so it cannot tell us itself."""

    def __init__(self, path: Path, *, has_side_file: bool) -> None:
        # The latest moves are in the side file, which SQLite keeps beside a link's target.
        self._paths = [path] + [Path(f"{path.resolve()}-wal")] * has_side_file
        self._files = [each.stat() for each in self._paths]
        self._written: int | None = None

    def is_in_place(self) -> bool:
        try:
            return all(map(os.path.samestat, self._files, map(os.stat, self._paths)))
        except OSError:
            return False

    def was_written(self) -> bool:
        """Whether the main file has been written since this was last asked. At first, it has."""
        before = self._written
        try:
            self._written = self._paths[0].stat().st_mtime_ns
        except OSError:
            return False
        return self._written != before
