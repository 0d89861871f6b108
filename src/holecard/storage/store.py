"""What the service needs of wherever tables are kept.

`tests/storage/test_contract.py` holds every store to the promises in these docstrings.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any, NamedTuple, Protocol

from holecard.table.errors import LimitError
from holecard.table.model.headers import Header
from holecard.table.model.past import PastGame
from holecard.table.model.table import Table
from holecard.table.model.transcript import LogEntry

MOST_TABLES = 10_000
PAGE = 25
NO_SUCH_TABLE = "there is no such table"

LoggedGame = tuple[Header, Sequence[LogEntry]]
Save = Callable[["Snapshot", bool], None]
"""Stores what has changed since a snapshot. The flag says whether that counts as play."""


class StoredGame(NamedTuple):
    """A game as JSON text, in which form a long history is cheap to hold and to pass along."""

    id: str
    closed: bool
    header: str
    log: list[str]

    # The codec is imported late: the terminal does not need it, and starts sooner without.
    @classmethod
    def of(cls, header: Header, log: Sequence[LogEntry]) -> "StoredGame":
        from holecard.storage import codec

        text = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
        entries = [text(codec.dump_entry(entry)) for entry in log]
        return cls(header.id, header.closed, text(codec.dump(header)), entries)

    def read(self) -> LoggedGame:
        from holecard.storage import codec

        entries = [codec.load_entry(json.loads(entry)) for entry in self.log]
        return codec.load_header(json.loads(self.header)), entries


class Snapshot(NamedTuple):
    """A table before a change. Its parts are immutable, so whatever differs is what to store."""

    table: Table
    headers: dict[str, Header]

    @classmethod
    def of(cls, table: Table) -> "Snapshot":
        return cls(table.copy(), {key: game.header for key, game in table.games.items()})


class Unsaved(NamedTuple):
    """A table that has been changed in memory. `played` says whether that counts as play."""

    table: Table
    before: Snapshot
    played: bool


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

    def changing(
        self, table_id: str, known: Table | None
    ) -> AbstractContextManager[tuple[Table, Save]]:
        """Lock and load a table. What is saved inside is durable on leaving, unless by an error."""

    def save_all(self, changes: Sequence[Unsaved]) -> None:
        """Keep changes to several tables in one commit, or none. Not for a `shared` store."""

    def try_lock(self) -> AbstractContextManager[bool]:
        """Whether this thread can change a table inside with no wait but the disk's."""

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


def check_room(table: Table, tables: int, visitors: int, most_visitors: int) -> None:
    """Refuse a new table, given how many there are in all and how many are visitors'."""
    if tables >= MOST_TABLES:
        raise LimitError(f"a server holds at most {MOST_TABLES:,} tables")
    if table.keep_days and visitors >= most_visitors:
        raise LimitError("this server has no room for another visitor's table")
