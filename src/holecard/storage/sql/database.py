"""What either kind of database offers. A write is on disk when its transaction ends."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as NoFreeConnectionError

from holecard.storage.codec import as_text
from holecard.table.errors import StorageError


class Database(ABC):
    engine: Engine
    place: str
    """How to name it in a message. It holds no password."""
    shared: bool
    """Whether other servers may be changing it too."""
    advice = ""
    """What the host should do, once the database can take no more changes."""

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """Everything that is read is as it stood at one moment."""

    @abstractmethod
    def writing(self, *, alone: bool = False) -> AbstractContextManager[Connection]:
        """With `alone`, no two such transactions overlap, in any process."""

    @abstractmethod
    def announce(self, connection: Connection, table_ids: list[str]) -> None:
        """Tell the other servers of these changes, if and when this transaction commits."""

    @abstractmethod
    def claim(self, *, to_restore: bool = False) -> None:
        """Keep servers and restores out of each other's way, until `close`."""

    @abstractmethod
    def watch(self) -> None:
        """From now on, notice if the database is lost or damaged. A server calls this once."""

    @abstractmethod
    def check(self) -> None:
        """Raise a StorageError if a change could not be kept just now."""

    @abstractmethod
    def revision(self) -> str | None:
        """The stored format's version, found without writing. None for an empty database."""

    @abstractmethod
    def copy_to(self, path: Path) -> None:
        """Write the whole of it, as it stands at one moment, to a new SQLite file."""

    @abstractmethod
    def replace_with(self, other: "Database") -> None:
        """Take the contents of a backup that is in today's format, all at once or not at all."""

    @abstractmethod
    def leads(self) -> bool:
        """Whether this server is the one to do what only one may."""

    @abstractmethod
    def stop_leading(self) -> None: ...

    def close(self) -> None:
        self.engine.dispose()


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except NoFreeConnectionError:
        raise StorageError("the database is too busy. Nothing was changed") from None
    except DBAPIError as error:
        # A commit may have got through just before the line went dead.
        unsure = error.connection_invalidated
        outcome = "Try again in a moment" if unsure else "Nothing was changed"
        raise StorageError(f"cannot use the database: {reason(error.orig)}. {outcome}") from None


def reason(error: object) -> str:
    text = str(error).partition("\n")[0]
    failing = "disk" in text and "malformed" not in text
    return f"the disk is full or failing ({text})" if failing else text


class JsonText(str):
    """A value for a JSON column that is encoded already."""


def as_json(value: object) -> str:
    return value if isinstance(value, JsonText) else as_text(value)
