"""Every table in one database: the one way for a front end to look at a table or to change it.

A change is stored before `on_change` tells anyone of it. If it cannot be stored, or is refused
part-way, the table in memory is thrown away and read again.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from holecard.core.text import clean_name
from holecard.storage import export_file as parcel
from holecard.storage import locks
from holecard.storage.sql import rows
from holecard.storage.sql.database import Database
from holecard.table.commands import joining as seating
from holecard.table.errors import MOVED_ON, ConflictError, LimitError, NoPassError, NotFoundError
from holecard.table.model.game import Bout
from holecard.table.model.people import (
    GM,
    Viewer,
    hashed,
    is_id,
    new_id,
    new_join_code,
    read_join_code,
)
from holecard.table.model.table import Settings, Table
from holecard.table.views.history import Past

MOST_TABLES = 10_000
MOST_VISITORS_ENTRIES = 50_000
_MOST_IN_MEMORY = 2_000


class Visitors(NamedTuple):
    """How many tables visitors may keep in all, and for how long after the last play."""

    tables: int = 0
    days: int = 30


def _for(table: Table, viewer: Viewer, past: Past) -> Past:
    """A past game, without the numbers that were hidden then or are hidden now."""
    terms = past.terms
    veiled = tuple(sorted({*terms.veiled, *table.veiled(terms.seats)}))
    return replace(past, hidden=replace(terms, veiled=veiled).hidden_from(viewer))


class House:
    def __init__(self, database: Database, visitors: Visitors | None = None) -> None:
        self.database, self.visitors = database, visitors or Visitors()
        self.on_change: Callable[[Table], None] = lambda table: None
        self._tables: OrderedDict[str, Table] = OrderedDict()
        self._turnstiles: WeakValueDictionary[str, locks.TableLock] = WeakValueDictionary()
        """Each table's lock, which lasts only while someone wants it."""
        self._guard = threading.Lock()

    def open_table(self, name: str, *, visiting: bool = False) -> tuple[Table, str]:
        """A new table, and its GM's token."""
        table = Table(new_id(), new_join_code(), Settings(clean_name(name, "the table's name")))
        table.keep_days = self.visitors.days if visiting else None
        return self.move_in(table, [])

    def move_in(self, table: Table, games: list[parcel.Logged]) -> tuple[Table, str]:
        token = seating.issue_pass(table, "gm")
        with self.database.writing(alone=True) as connection:
            everyones, visitors = rows.count_tables(connection)
            if everyones >= MOST_TABLES:
                raise LimitError(f"a server holds at most {MOST_TABLES:,} tables")
            if table.keep_days and visitors >= self.visitors.tables:
                raise LimitError("this server has no room for another visitor's table")
            while rows.table_with_code(connection, table.join_code):
                table.join_code = new_join_code()
            rows.insert_table(connection, table, games)
        return table, token

    def export(self, table_id: str) -> dict[str, Any]:
        # All is read at one moment, or a game that began meanwhile would bring its seed along.
        with self.database.reading() as connection:
            if rows.version_of(connection, table_id, lock=False) is None:
                raise NotFoundError("there is no such table")
            table = rows.load_table(connection, table_id)
            parcel.must_be_quiet(table)
            if parcel.still_secret(table):
                raise ConflictError(MOVED_ON)
            return parcel.pack(table, rows.whole_log(connection, table.id))

    def remove(self, table_id: str, version: int) -> bool:
        """Delete a table and all of its history, unless it has changed since that version."""
        with self._holding(table_id), self.database.writing() as connection:
            self._forget(table_id)
            self.database.announce(connection, table_id)
            return rows.delete_table(connection, table_id, version)

    def sweep(self) -> list[str]:
        """Remove the visitors' tables that have expired, and give their ids."""
        with self.database.reading() as connection:
            expired = rows.expired_tables(connection)
        return [each for each, version in expired.items() if self.remove(each, version)]

    def knows(self, table_id: str, token: str) -> bool:
        """Whether the token is good at a table that is in memory. This never waits."""
        table = self._tables.get(table_id)
        return table is not None and hashed(token) in table.passes

    def listing(self) -> list[rows.Listed]:
        with self.database.reading() as connection:
            return rows.list_tables(connection)

    def find(self, join_code: str) -> str | None:
        with self.database.reading() as connection:
            return rows.table_with_code(connection, read_join_code(join_code))

    @contextmanager
    def if_at_hand(self, table_id: str) -> Iterator[bool]:
        """Whether this thread can visit and change the table inside, and wait for nobody."""
        turnstile = self._turnstile(table_id)
        with locks.if_free(turnstile.lock) as alone, self.database.if_free() as free:
            yield alone and free and table_id in self._tables

    @contextmanager
    def visit(self, table_id: str, *, just_changed: bool = False) -> Iterator[Table]:
        """One just changed is not read again, where a failure would pass for a refusal."""
        with self._holding(table_id, patient=just_changed):
            table = self._tables.get(table_id) if just_changed else self._sure_of(table_id)
            if table is None:
                with self.database.reading() as connection:
                    table = self._current(connection, table_id, to_change=False)
            yield table

    @contextmanager
    def change(self, table_id: str, *, by_host: bool = False) -> Iterator[Table]:
        """Yield the table to be changed. A change `by_host` does not count as play."""
        with self._holding(table_id):
            try:
                with self.database.writing() as connection:
                    table = self._sure_of(table_id)
                    table = table or self._current(connection, table_id, to_change=True)
                    before, logged = rows.Snapshot.of(table), table.logged
                    yield table
                    rows.store_changes(connection, table, before, played=not by_host)
                    limited = table.keep_days and not by_host
                    if limited and table.logged > max(logged, MOST_VISITORS_ENTRIES):
                        raise LimitError("this table's history is full; open a new table")
                    self.database.announce(connection, table.id)
            except BaseException as error:
                if not isinstance(error, NoPassError):
                    self._forget(table_id)
                raise
            self.on_change(table)

    def history(self, table: Table, viewer: Viewer, before: str | None = None) -> Iterator[Past]:
        """The games that this viewer may see, newest first, from before the named one."""
        place = self.past(table, viewer, before).place if before else table.logged + 1
        while True:
            with self.database.reading() as connection:
                page = rows.past_games(connection, table, before=place)
            if not page:
                return
            yield from (_for(table, viewer, past) for past in page if past.terms.seen_by(viewer))
            place = page[-1].place

    def past(self, table: Table, viewer: Viewer, bout_id: str) -> Past:
        with self.database.reading() as connection:
            found = rows.past_games(connection, table, only=bout_id) if is_id(bout_id) else []
        if not found or not found[0].terms.seen_by(viewer):
            raise NotFoundError("there is no such game at this table")
        return _for(table, viewer, found[0])

    def take_out(self, table: Table, bout_id: str) -> Bout:
        """A game that may be closed, within reach of the change under way."""
        if bout_id not in table.bouts:
            past = self.past(table, GM, bout_id)
            table.bouts[bout_id] = Bout(past.terms, past.transcript)
        return table.bouts[bout_id]

    def setting(self, name: str) -> Any:
        with self.database.reading() as connection:
            return rows.read_setting(connection, name)

    def keep_setting(self, name: str, value: object) -> None:
        with self.database.writing(alone=True) as connection:
            rows.write_setting(connection, name, value)

    def first_setting(self, name: str, value: object) -> Any:
        """The value that was kept first, by any server."""
        with self.database.writing(alone=True) as connection:
            if rows.read_setting(connection, name) is None:
                rows.write_setting(connection, name, value)
            return rows.read_setting(connection, name)

    @contextmanager
    def _holding(self, table_id: str, *, patient: bool = False) -> Iterator[None]:
        """Hold the table's lock. Where another server could stall it, the wait is bounded."""
        turnstile = self._turnstile(table_id)
        with turnstile.bounded() if self.database.shared and not patient else turnstile.lock:
            yield

    def _turnstile(self, table_id: str) -> locks.TableLock:
        with self._guard:
            return self._turnstiles.setdefault(table_id, locks.TableLock())

    def _sure_of(self, table_id: str) -> Table | None:
        """With no other server to change it, a table in memory needs no check."""
        return None if self.database.shared else self._tables.get(table_id)

    def _current(self, connection: Connection, table_id: str, *, to_change: bool) -> Table:
        version = rows.version_of(connection, table_id, lock=to_change) if is_id(table_id) else None
        if version is None:
            self._forget(table_id)
            raise NotFoundError("there is no such table")
        table = self._tables.get(table_id)
        if table is None or table.version != version:
            table = rows.load_table(connection, table_id)
        with self._guard:
            self._tables[table_id] = table
            self._tables.move_to_end(table_id)
            if len(self._tables) > _MOST_IN_MEMORY:
                self._tables.popitem(last=False)
        return table

    def forget_all(self) -> None:
        with self._guard:
            self._tables.clear()

    def _forget(self, table_id: str) -> None:
        with self._guard:
            self._tables.pop(table_id, None)
