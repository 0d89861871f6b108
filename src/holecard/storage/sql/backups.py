"""A backup is an SQLite file, whichever kind of database it came from or goes into."""

import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from holecard.core.errors import at
from holecard.records.files import os_reason
from holecard.storage.sql import formats
from holecard.storage.sql.database import Database
from holecard.storage.sql.opening import locate, safekeeping, save_copy, writing_in
from holecard.storage.sql.sqlite import FILE_NAME, Sqlite
from holecard.storage.sql.store import SqlStore
from holecard.storage.store import Unsaved
from holecard.table.commands.command import execute
from holecard.table.commands.play.undo import RenewAfterRestore
from holecard.table.errors import DamagedError, StorageError
from holecard.table.model.people import HOST


class Restored(NamedTuple):
    tables: int
    replaced: Path | None
    """Where the database that was there has been kept."""


def back_up(folder: Path, address: str | None, path: Path | None) -> Path:
    """Copy the database to a file, by default in `backups`. It is safe while servers run."""
    if path and os.path.lexists(path):
        raise StorageError(f"{path} already exists; give the backup a new name")
    with closing(locate(folder, address)) as database:
        with at(database.place):
            if (revision := database.revision()) is None:
                raise StorageError("there is nothing here to back up; check --data or --database")
            formats.must_know(revision)
        save_copy(database, path := path or safekeeping(folder, "backup"))
    return path


def restore(folder: Path, address: str | None, path: Path) -> Restored:
    """Replace the database with a backup, which is first checked and made ready on the side."""
    with closing(locate(folder, address)) as database, writing_in(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with at(database.place):
            database.claim(to_restore=True)
        with (
            TemporaryDirectory(dir=folder, prefix=".") as side,
            closing(Sqlite(Path(side) / FILE_NAME)) as ready,
        ):
            with at(str(path)):
                tables = _prepare(path, ready)
            with at(database.place):
                replaced = _keep(database, folder)
                database.replace_with(ready)
    return Restored(tables, replaced)


def _prepare(path: Path, ready: Sqlite) -> int:
    try:
        if not path.is_file():
            raise StorageError("it is a folder" if path.is_dir() else "there is no such file")
    except OSError as error:
        raise StorageError(os_reason(error)) from None
    with closing(Sqlite(path)) as backup:
        if (revision := backup.revision()) is None:
            raise DamagedError("the file is empty")
        formats.must_know(revision)
        backup.copy_to(ready.path)
    with ready.writing() as connection:
        formats.migrate(connection)
    try:
        return _renew_seeds(ready)
    except (ValueError, LookupError, TypeError):
        raise DamagedError("the backup is damaged: a table in it cannot be read") from None


def _renew_seeds(ready: Sqlite) -> int:
    store = SqlStore(ready)
    listed = store.listing()
    for each in listed:
        table = store.load(each.id)
        store.save([Unsaved(table, execute(table, HOST, RenewAfterRestore())[0], played=False)])
    return len(listed)


def _keep(database: Database, folder: Path) -> Path | None:
    kept = safekeeping(folder, "before-restore")
    try:
        if (revision := database.revision()) is None:
            return None
        # A file is replaced whole, so that is the way back from a later release.
        if not isinstance(database, Sqlite):
            formats.must_know(revision)
        save_copy(database, kept)
    except DamagedError:
        assert isinstance(database, Sqlite)
        database.move_to(kept)
    return kept
