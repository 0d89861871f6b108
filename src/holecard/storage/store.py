"""What the service needs of wherever tables are kept.

`tests/storage/test_contract.py` holds every store to the promises in these docstrings.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec.json import decode

from holecard.storage import codec
from holecard.table.errors import LimitError
from holecard.table.model.headers import Header
from holecard.table.model.lessons import MOST_LESSONS
from holecard.table.model.past import PastGame
from holecard.table.model.table import Table
from holecard.table.model.transcript import LogEntry

MOST_TABLES = 10_000
PAGE = 25
NO_SUCH_TABLE = "there is no such table"

T = TypeVar("T")
LoggedGame = tuple[Header, Sequence[LogEntry]]


class StoredGame(NamedTuple):
    """A game as JSON text, in which form a long history is cheap to hold and to pass along."""

    id: str
    closed: bool
    header: str
    log: list[str]

    @classmethod
    def of(cls, header: Header, log: Sequence[LogEntry]) -> "StoredGame":
        return cls(header.id, header.closed, codec.as_text(header), [*map(codec.as_text, log)])

    def read(self) -> LoggedGame:
        entries = [codec.load(LogEntry, decode(entry)) for entry in self.log]
        return codec.load_header(decode(self.header)), entries


class Unsaved(NamedTuple):
    """A table before and after a change. Whatever differs between the two is what to store."""

    before: Table
    after: Table
    played: bool
    """Whether the change counts as play, which puts off the expiry of a visitor's table."""


class Listed(NamedTuple):
    id: str
    name: str
    played: datetime
    seats: list[str]
    expires: datetime | None
    """Only a visitor's table does."""


class Store(Protocol):
    shared: bool
    """Whether other processes may be changing the same tables."""

    @property
    def advice(self) -> str:
        """What the host should do, once the store can take no more changes. Else empty."""

    async def run(self, work: Callable[..., T], *given: object) -> T:
        """Do work that uses this store. The other methods may block, so call them through this."""

    def check(self) -> None:
        """Raise a StorageError if a change could not be kept just now."""

    def leads(self) -> bool:
        """Whether this process is the one to do what only one may. It can change, so ask often."""

    def stop_leading(self) -> None:
        """Let another process lead."""

    def add(self, table: Table, games: Sequence[StoredGame], most_visitors: int) -> None:
        """Keep a new table and its history. If its join code is taken, it is given another.

        Nobody can find the table until all of it is kept, and other tables play on meanwhile.
        """

    def load(self, table_id: str, known: Table | None = None) -> Table:
        """The table with its open games, which is `known` if that is still current."""

    def save(self, changes: Sequence[Unsaved]) -> list[bool]:
        """Keep changes to any number of tables in one commit, and say of each if it was kept.

        A change is left out if its table has changed since `before`, or is being changed now.
        """

    def delete(self, table_id: str, version: int) -> bool:
        """Delete a table and all of its history, unless it has changed since that version."""

    def whole(self, table_id: str) -> tuple[Table, list[StoredGame]]:
        """A table and every game's log, oldest first, as they stand at one moment."""

    def stored_games(self, table: Table) -> list[StoredGame]:
        """The games of `whole`, which may still be read when the rest of the table is damaged."""

    def past_games(self, table: Table, before: int) -> list[PastGame]:
        """A page of the games from before this place, newest first."""

    def past_game(self, table: Table, game_id: str) -> PastGame | None: ...

    def listing(self) -> list[Listed]:
        """Every table, the latest played first."""

    def expired(self) -> dict[str, int]:
        """The version of each visitor's table that has outlived its days.

        So that `delete` clears it away, whatever a crash left half added or deleted counts too.
        """

    def find(self, join_code: str) -> str | None: ...

    def setting(self, name: str) -> Any:
        """One of the server's own settings, or None."""

    def keep_setting(self, name: str, value: object, *, replace: bool = True) -> Any:
        """Keep a setting, or without `replace` only a first value. Gives the value that stands."""


def check_room(table: Table, tables: int, alike: int, most_visitors: int) -> None:
    """Refuse a new table, given how many there are in all and how many of its sort expire.

    Guided games are one sort and visitors' tables another, so that neither crowds the other out.
    """
    if tables >= MOST_TABLES:
        raise LimitError(f"a server holds at most {MOST_TABLES:,} tables")
    if table.keep_days and alike >= (MOST_LESSONS if table.is_lesson else most_visitors):
        what = "guided game" if table.is_lesson else "visitor's table"
        raise LimitError(f"this server has no room for another {what}")
