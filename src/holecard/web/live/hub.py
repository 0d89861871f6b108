"""The open pages of every table, and keeping each of them up to date."""

import asyncio
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket

from holecard.core.errors import HolecardError
from holecard.service.tables import House
from holecard.table.commands.joining import drop_knock
from holecard.table.errors import NotFoundError, StorageError
from holecard.table.model.people import hashed
from holecard.table.model.table import Table
from holecard.table.views.table import table_view
from holecard.web.hosting.sharing import Sharing
from holecard.web.live.connection import (
    DELETED,
    TRY_LATER,
    UNWELCOME,
    Goodbye,
    Watcher,
    dismiss,
    greet,
)
from holecard.web.live.regions import Easel
from holecard.web.promptly import promptly

MOST_PAGES = 5_000
MOST_AT_A_TABLE, MOST_AT_A_VISITORS = 150, 30
MOST_ARRIVING = 200
"""From one address, and yet to show a good token."""
LEFT_SECONDS = 10
Presence = dict[str, frozenset[str]]
"""For each table, the seats that have a page open."""


class Hub:
    def __init__(
        self, house: House, sharing: Callable[[], Sharing], on_sight: Callable[[Table], None]
    ) -> None:
        self.elsewhere: dict[str, Presence] = {}
        """For each other server that shares the database."""
        self._house, self._sharing, self._on_sight = house, sharing, on_sight
        self._watchers: dict[str, tuple[Watcher, ...]] = {}
        self._pages = 0
        self._arriving: Counter[str] = Counter()
        self._stale: set[str] = set()
        self._painters: dict[str, asyncio.Task[None]] = {}
        self._leavers: set[asyncio.Task[None]] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._loops_thread = 0

    def online(self, table_id: str) -> frozenset[str]:
        others = [each.get(table_id, ()) for each in list(self.elsewhere.values())]
        return self._here(table_id).union(*others)

    def presence(self) -> Presence:
        return {each: seats for each in list(self._watchers) if (seats := self._here(each))}

    def changed(self, table_id: str) -> None:
        """Safe to call from any thread."""
        if self._loop and table_id in self._watchers:
            self._loop.call_soon_threadsafe(self._repaint, table_id)

    def changed_in_hand(self, table_id: str) -> None:
        """For whoever still holds the table. On the loop, its pages need then wait for no turn."""
        on_loop = threading.get_ident() == self._loops_thread
        if on_loop and table_id in self._watchers and table_id not in self._painters:
            for watcher, message in self._messages(table_id):
                watcher.post(message)
        else:
            self.changed(table_id)

    def changed_everywhere(self) -> None:
        for table_id in list(self._watchers):
            self.changed(table_id)

    async def serve(self, socket: WebSocket, table_id: str) -> None:
        self._loop, client = asyncio.get_running_loop(), socket.state.client
        self._loops_thread = threading.get_ident()
        await socket.accept()
        if self._pages >= MOST_PAGES or self._arriving[client] >= MOST_ARRIVING:
            return await dismiss(socket, Goodbye(TRY_LATER, "The server has too many pages open."))
        self._pages += 1
        try:
            if watcher := await self._admit(socket, table_id, client):
                await self._attend(socket, table_id, watcher)
        finally:
            self._pages -= 1

    async def _admit(self, socket: WebSocket, table_id: str, client: str) -> Watcher | None:
        self._arriving[client] += 1
        try:
            if not (watcher := await greet(socket)):
                return None
            room = await run_in_threadpool(self._room_for, table_id, watcher)
            if len(self._watchers.get(table_id, ())) < room:
                return watcher
            goodbye = Goodbye(TRY_LATER, f"This table already has {room} pages open.")
        except HolecardError as error:
            goodbye = _goodbye(error)
        finally:
            self._arriving -= Counter([client])
        await dismiss(socket, goodbye)
        return None

    def _room_for(self, table_id: str, watcher: Watcher) -> int:
        with self._house.visit(table_id) as table:
            watcher.seat = table.pass_for(watcher.token).seat
            return MOST_AT_A_VISITORS if table.keep_days else MOST_AT_A_TABLE

    async def _attend(self, socket: WebSocket, table_id: str, watcher: Watcher) -> None:
        self._watchers[table_id] = (*self._watchers.get(table_id, ()), watcher)
        self._repaint(table_id)
        try:
            await watcher.attend(socket)
        finally:
            if others := tuple(each for each in self._watchers[table_id] if each is not watcher):
                self._watchers[table_id] = others
                self._repaint(table_id)
            else:
                del self._watchers[table_id]
            if watcher.told_to_wait:
                task = asyncio.create_task(self._drop_knock(table_id, watcher.token))
                self._leavers.add(task)
                task.add_done_callback(self._leavers.discard)

    async def _drop_knock(self, table_id: str, token: str) -> None:
        """Drop a request to join, unless its page comes back after a moment."""

        def drop() -> None:
            with self._house.change(table_id) as table:
                drop_knock(table, hashed(token))

        await asyncio.sleep(LEFT_SECONDS)
        if hashed(token) not in self.online(table_id):
            with suppress(HolecardError):
                await run_in_threadpool(drop)

    def _here(self, table_id: str) -> frozenset[str]:
        return frozenset(each.seat for each in self._watchers.get(table_id, ()) if each.seat)

    def _repaint(self, table_id: str) -> None:
        self._stale.add(table_id)
        if table_id not in self._painters:
            self._painters[table_id] = asyncio.create_task(self._paint(table_id))

    async def _paint(self, table_id: str) -> None:
        # One painter to a table keeps its messages in order, and folds a burst of changes into one.
        try:
            while table_id in self._stale:
                self._stale.discard(table_id)
                paint = partial(self._messages, table_id)
                for watcher, message in await promptly(self._house, table_id, paint):
                    watcher.post(message)
        finally:
            del self._painters[table_id]

    def _messages(self, table_id: str) -> list[tuple[Watcher, str | Goodbye]]:
        watchers = self._watchers.get(table_id, ())
        try:
            with self._house.visit(table_id) as table:
                self._on_sight(table)
                for watcher in watchers:
                    watcher.seat = _seat_of(table, watcher.token)
                online, easel = self.online(table_id), Easel()
                updates = [(each, self._message(table, each, online, easel)) for each in watchers]
        except HolecardError as error:
            return [(watcher, _goodbye(error)) for watcher in watchers]
        return [(watcher, message) for watcher, message in updates if message]

    def _message(
        self, table: Table, watcher: Watcher, online: frozenset[str], easel: Easel
    ) -> str | Goodbye | None:
        try:
            if table.pass_for(watcher.token).knocking_as is not None:
                # Said once, or it would mark every move of a private check.
                already, watcher.told_to_wait = watcher.told_to_wait, True
                return None if already else _encode({"knocking": True})
            viewer = table.viewer(watcher.token, watcher.as_seat)
        except HolecardError:
            return UNWELCOME
        update = watcher.picture.update(
            table, table_view(table, viewer, online), self._sharing(), easel
        )
        return _encode(update) if update else None


def _encode(message: dict[str, Any]) -> str:
    return to_json(message).decode()


def _seat_of(table: Table, token: str) -> str | None:
    """The seat that a token makes present, or the request to join that it keeps alive."""
    found = table.passes.get(hashed(token))
    return None if found is None else found.id if found.knocking_as else found.seat


def _goodbye(error: HolecardError) -> Goodbye:
    if isinstance(error, StorageError):
        return Goodbye(TRY_LATER, "The database cannot be reached.")
    return DELETED if isinstance(error, NotFoundError) else UNWELCOME
