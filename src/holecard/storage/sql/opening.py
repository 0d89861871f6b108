"""Finding a database, bringing it up to today's format, and copying it to a file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from holecard.core.errors import SetupError, at
from holecard.records.files import os_reason
from holecard.storage.sql import formats
from holecard.storage.sql.database import Database
from holecard.storage.sql.sqlite import FILE_NAME, Sqlite
from holecard.table.errors import DamagedError, StorageError


def locate(folder: Path, address: str | None = None) -> Database:
    """Find the database, without opening it. No message repeats the address and its password."""
    if not address:
        return Sqlite(folder / FILE_NAME)
    unreadable = SetupError("--database takes an address like postgresql://user:password@host/name")
    try:
        url = make_url(address.strip())
    except (ArgumentError, ValueError):
        raise unreadable from None
    kind = url.drivername.partition("+")[0]
    if kind == "sqlite" and url.database not in (None, "", ":memory:"):
        return Sqlite(Path(str(url.database)).expanduser())
    if kind not in ("postgresql", "postgres"):
        raise unreadable
    # The rest of such a password would be taken for the host or name, which messages do repeat.
    if url.password is not None and address.split(":", 2)[2].count("@") > 1:
        raise SetupError(f"{unreadable}; write any other @ as %40")
    try:
        from holecard.storage.sql.postgres import Postgres

        return Postgres(url)
    except ImportError:
        raise SetupError(
            "PostgreSQL needs its driver: in Holecard's folder, run pip install '.[postgres]'"
        ) from None
    except ArgumentError:
        raise unreadable from None


def open_database(folder: Path, address: str | None = None) -> Database:
    """Open the database for a server. An earlier format is copied to `backups`, and migrated."""
    database = locate(folder, address)
    try:
        with at(database.place):
            database.claim()
            formats.must_know(revision := database.revision())
            if revision != formats.known()[0]:
                if revision is not None:
                    save_copy(database, safekeeping(folder, f"format-{revision}"))
                with database.writing(alone=True) as connection:
                    formats.migrate(connection)
            database.watch()
    except BaseException as error:
        database.close()
        if isinstance(error, DamagedError):
            advice = "Run `holecard restore BACKUP`, which keeps this file, or try another --data"
            raise DamagedError(f"{error}. {advice}") from None
        raise
    return database


def safekeeping(folder: Path, why: str) -> Path:
    """A new name among the copies that Holecard makes for itself."""
    with writing_in(folder):
        (folder / "backups").mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / "backups" / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{why}.sqlite"


def save_copy(database: Database, path: Path) -> None:
    """Copy the database to a file that appears only once whole, and that only we can read."""
    with writing_in(path.parent), TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        draft = Path(folder) / FILE_NAME
        draft.touch(mode=0o600)
        database.copy_to(draft)
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        try:
            draft.replace(path)
        except OSError as error:
            raise StorageError(f"cannot write {path}: {os_reason(error)}") from None


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"cannot write to the folder {folder}: {os_reason(error)}") from None
