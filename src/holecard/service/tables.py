"""The one door through which a front end looks at a table or changes it.

A change is stored before anyone is told of it. A refused command leaves the table in memory as it
was. Only if the store fails is that copy dropped, to be read again.
"""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from holecard.core.text import clean_name
from holecard.service.open_tables import OpenTables
from holecard.storage.locks import if_free
from holecard.storage.store import Snapshot, Store, StoredGame, Unsaved
from holecard.table.commands.command import Command, TableEvent, execute
from holecard.table.commands.devices import AddGmToken, ChangeCode, LockOnce
from holecard.table.errors import MOVED_ON, ConflictError, LimitError, NotFoundError
from holecard.table.model.past import PastGame
from holecard.table.model.people import (
    HOST,
    Login,
    Viewer,
    hashed,
    is_id,
    new_id,
    new_join_code,
    new_token,
)
from holecard.table.model.table import Settings, Table

if TYPE_CHECKING:
    from holecard.service.computers import ComputerSeats
    from holecard.service.group_commit import GroupCommit
    from holecard.service.solvers import SolverPool

T = TypeVar("T")
MOST_VISITORS_ENTRIES = 50_000


class Visitors(NamedTuple):
    """How many tables visitors may keep in all, and for how long after the last play."""

    tables: int = 0
    days: int = 30


Order = tuple[Viewer | Login, Command]
Outcome = list[TableEvent] | Exception


class Change(NamedTuple):
    """What subscribers are told, once it is stored."""

    table_id: str
    table: Table | None = None
    """Locked for the length of the call. None if it was deleted, or another server changed it."""
    events: Sequence[TableEvent] = ()


class TableService:
    def __init__(self, store: Store, visitors: Visitors | None = None) -> None:
        self.store, self.visitors = store, visitors or Visitors()
        self._subscribers: list[Callable[[Change], None]] = []
        self._open = OpenTables()
        self.online_address: Callable[[], str] = str
        """Gives the address at which the internet can reach these tables, if it can."""

    # These and anyio are imported late: the terminal needs none, and starts sooner without.
    @cached_property
    def solvers(self) -> "SolverPool":
        from holecard.service.solvers import SolverPool

        return SolverPool()

    @cached_property
    def computers(self) -> "ComputerSeats":
        from holecard.service.computers import ComputerSeats

        seats = ComputerSeats(self, self.solvers)
        self.subscribe(lambda change: seats.look_at(change.table) if change.table else None)
        return seats

    @cached_property
    def _commits(self) -> "GroupCommit":
        from holecard.service.group_commit import GroupCommit

        return GroupCommit(self.execute_together)

    def close(self) -> None:
        """Stop the computer's moves and the solvers."""
        self.computers.close()
        self.solvers.close()

    def subscribe(self, subscriber: Callable[[Change], None]) -> None:
        """Have every change reported, on the thread that made it."""
        self._subscribers.append(subscriber)

    def unsubscribe(self, subscriber: Callable[[Change], None]) -> None:
        # A new list, since another thread may be going through the old one.
        self._subscribers = [each for each in self._subscribers if each != subscriber]

    def publish(self, change: Change) -> None:
        for subscriber in self._subscribers:
            try:
                subscriber(change)
            except Exception:
                # The change is stored, so its sender must not be told that it failed.
                logging.getLogger("holecard").exception("A subscriber failed")

    def execute(self, table_id: str, who: Viewer | Login, command: Command) -> list[TableEvent]:
        """Carry out a command, store what it did, and then tell the subscribers."""
        with self._lock(table_id):
            with self.store.changing(table_id, self._open.get(table_id)) as (table, save):
                self._open.keep(table)
                before, viewer, events = self._apply(table, who, command)
                save(before, viewer != HOST)
                grew = table.logged > max(before.table.logged, MOST_VISITORS_ENTRIES)
                if grew and table.keep_days and viewer != HOST:
                    raise LimitError("this table's history is full; open a new table")
            self._announce(table, events)
        return events

    async def submit(
        self, table_id: str, who: Viewer | Login, command: Command
    ) -> list[TableEvent]:
        """Execute a command from the event loop. Those that arrive together share one commit."""
        outcome = None if self.store.shared else await self._commits.add(table_id, (who, command))
        if isinstance(outcome, Exception):
            raise outcome
        if outcome is None:
            return await _on_a_thread(lambda: self.execute(table_id, who, command))
        return outcome

    def execute_together(self, orders: Mapping[str, Order]) -> dict[str, Outcome]:
        """Execute a command at each of these tables, with one commit, and wait for no lock.

        A table that is busy or not in memory is left out, as is a visitor's that may fill up. If
        the commit fails, its error is raised, and none of the commands has been carried out.
        """
        outcomes: dict[str, Outcome] = {}
        saves, news = [], []
        with ExitStack() as locks:
            if not locks.enter_context(self.store.try_lock()):
                return outcomes
            for table_id, (who, command) in orders.items():
                if not (lock := self._open.lock_for(table_id)).lock.acquire(blocking=False):
                    continue
                locks.callback(lock.release)
                table = self._open.get(table_id)
                if table is None or (table.keep_days and table.logged > MOST_VISITORS_ENTRIES // 2):
                    continue
                try:
                    before, viewer, events = self._apply(table, who, command)
                except Exception as refusal:
                    outcomes[table_id] = refusal
                else:
                    outcomes[table_id] = events
                    saves.append(Unsaved(table, before, viewer != HOST))
                    news.append((table, events))
            if saves:
                self.store.save_all(saves)
            for table, events in news:
                self._announce(table, events)
        return outcomes

    @contextmanager
    def reading(self, table_id: str, *, just_changed: bool = False) -> Iterator[Table]:
        """Yield the table for reading.

        With `just_changed`, skip the reload: the change is committed, and a failed reload would
        look to the caller like a refused move.
        """
        with self._lock(table_id, patient=just_changed):
            table = self._open.get(table_id)
            if table is None or (self.store.shared and not just_changed):
                self._open.keep(table := self.store.load(table_id, table))
            yield table

    @contextmanager
    def glancing(self, table_id: str) -> Iterator[Table | None]:
        """Yield the table as this process last saw it, or None if that would take any waiting."""
        lock = self._open.lock_for(table_id)
        with if_free(lock.lock) as is_free:
            yield self._open.get(table_id) if is_free else None

    async def read(
        self, table_id: str, who: Viewer | Login, take: Callable[[Table, Viewer], T]
    ) -> T:
        """Take something from a table, for a caller that must not hold it while it then waits."""

        def work() -> T:
            with self.reading(table_id) as table:
                return take(table, table.viewer(who))

        return await _on_a_thread(work)

    async def run(self, table_id: str, work: Callable[[], T]) -> T:
        """Do short work on one table, on the event loop unless it would have to wait.

        Work that would wait goes to a thread. The trip there and back adds half again to a move.
        """
        with self.glancing(table_id) as table, self.store.try_lock() as free:
            if table and free:
                return work()
        return await _on_a_thread(work)

    def open_table(
        self, name: str, *, visiting: bool = False, gm: str = "", device: str = ""
    ) -> tuple[Table, str]:
        """A new table, and its GM's token, which is `gm` if that is given."""
        table = Table(new_id(), new_join_code(), Settings(clean_name(name, "the table's name")))
        table.keep_days = self.visitors.days if visiting else None
        return self.import_table(table, [], gm, device)

    def import_table(
        self, table: Table, games: Sequence[StoredGame], gm: str = "", device: str = ""
    ) -> tuple[Table, str]:
        """Keep a table that comes with a history, and give its GM a token."""
        execute(table, HOST, AddGmToken(token := gm or new_token(), device))
        self.store.add(table, games, self.visitors.tables)
        return table, token

    def new_code(self) -> ChangeCode:
        """The command that gives a table a join code that no other has."""
        while self.store.find(code := new_join_code()):
            pass
        return ChangeCode(code)

    def remove(self, table_id: str, who: Viewer | Login) -> None:
        """Delete a table and all of its history. Only its GM may."""
        with self.reading(table_id) as table:
            table.viewer(who).must_be_gm()
            if not self._delete(table_id, table.version):
                raise ConflictError(MOVED_ON)

    def sweep(self) -> None:
        """Delete the visitors' tables that have expired."""
        for table_id, version in self.store.expired().items():
            self._delete(table_id, version)

    def knows(self, table_id: str, token: str) -> bool:
        """Whether the token is good at a table that is in memory. This never waits."""
        table = self._open.get(table_id)
        return table is not None and hashed(token) in table.tokens

    def history(
        self, table: Table, viewer: Viewer, before: str | None = None
    ) -> Iterator[PastGame]:
        """The games that this viewer may see, newest first, from before the named one."""
        place = self.past_game(table, viewer, before).place if before else table.logged + 1
        while page := self.store.past_games(table, place):
            yield from (p.for_viewer(table, viewer) for p in page if p.header.seen_by(viewer))
            place = page[-1].place

    def past_game(self, table: Table, viewer: Viewer, game_id: str) -> PastGame:
        past = self.store.past_game(table, game_id) if is_id(game_id) else None
        if past is None or not past.header.seen_by(viewer):
            raise NotFoundError("there is no such game at this table")
        return past.for_viewer(table, viewer)

    def forget_all(self) -> None:
        """Drop every table from memory, after an outage in which changes may have been missed."""
        self._open.drop_all()

    def _apply(
        self, table: Table, who: Viewer | Login, command: Command
    ) -> tuple[Snapshot, Viewer, list[TableEvent]]:
        """Change the table in memory. It is then ahead of the store, so it is forgotten for now."""
        viewer = table.viewer(who)
        if viewer.is_gm and (game_id := command.past_game) and game_id not in table.games:
            table.games[game_id] = self.past_game(table, viewer, game_id).replayed()
        before = Snapshot.of(table)
        try:
            events = execute(table, viewer, command)
            if table.games.keys() - before.headers.keys() and (address := self.online_address()):
                execute(table, HOST, LockOnce(address))
        except BaseException:
            _drop_stored(table)
            raise
        self._open.drop(table.id)
        return before, viewer, events

    def _announce(self, table: Table, events: list[TableEvent]) -> None:
        """Take up a table whose change has been committed, and tell the subscribers."""
        _drop_stored(table)
        self._open.keep(table)
        self.publish(Change(table.id, table, events))

    def _delete(self, table_id: str, version: int) -> bool:
        with self._lock(table_id):
            self._open.drop(table_id)
            deleted = self.store.delete(table_id, version)
        self.publish(Change(table_id))
        return deleted

    def _lock(self, table_id: str, *, patient: bool = False) -> AbstractContextManager[object]:
        """The table's lock. Where another server could stall it, the wait is bounded."""
        return self._open.lock_for(table_id).held(bounded=self.store.shared and not patient)


def _drop_stored(table: Table) -> None:
    """Let go of the cleared games and the log entries, which only the store now needs."""
    table.games = {key: game for key, game in table.games.items() if not game.header.closed}
    for game in table.games.values():
        game.unsaved = []


async def _on_a_thread(work: Callable[[], T]) -> T:
    from anyio import to_thread

    return await to_thread.run_sync(work)
