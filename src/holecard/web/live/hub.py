"""The open pages of every table, and keeping each of them up to date."""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.json import encode
from pydantic import BaseModel, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket

from holecard.core.errors import HolecardError
from holecard.service.tables import Change, TableService
from holecard.table.commands.joining import WithdrawKnock
from holecard.table.commands.moves import Roll, TakeStep
from holecard.table.errors import NotFoundError, StorageError
from holecard.table.model.people import GUEST, KNOCK_SECONDS
from holecard.table.model.table import Table
from holecard.table.views.shared import Shared
from holecard.web.hosting.sharing import Sharing
from holecard.web.live.connection import (
    DELETED,
    TRY_LATER,
    UNWELCOME,
    Connection,
    Goodbye,
    dismiss,
    greet,
)
from holecard.web.live.frames import VERSION
from holecard.web.refusals import refusal

MOST_PAGES = 5_000
MOST_AT_A_TABLE, MOST_AT_A_VISITORS = 150, 30
MOST_ARRIVING = 200
"""From one address, and yet to show a good token."""
LEFT_SECONDS = 10
POLL_SECONDS = 5
"""How long a device that polls counts as online after it last asked."""
_HOW_TO_MOVE = "a move has a whole number `id`, a `turn`, and a `step` or the `faces` of a roll"
Presence = dict[str, frozenset[str]]
"""For each table, the devices that have a page open."""


class _Numbered(BaseModel):
    id: int


class _Move(_Numbered):
    turn: str
    step: str | None = None
    faces: tuple[int, ...] = ()


class Hub:
    def __init__(self, service: TableService, sharing: Callable[[], Sharing]) -> None:
        self.elsewhere: dict[str, Presence] = {}
        """For each other server that shares the database."""
        self._service, self._sharing = service, sharing
        service.subscribe(self._on_change)
        self._connections: dict[str, tuple[Connection, ...]] = {}
        self._polling: dict[str, dict[str, asyncio.TimerHandle]] = {}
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
        return {each: self._here(each) for each in [*self._connections, *self._polling]}

    def polled(self, table_id: str, device: str) -> None:
        """Count a device that has no socket as online, for as long as it keeps asking."""
        polling = self._polling.setdefault(table_id, {})
        if device in polling:
            polling[device].cancel()
        elif len(polling) >= MOST_AT_A_TABLE:
            return
        else:
            self.changed(table_id)
        loop = asyncio.get_running_loop()
        polling[device] = loop.call_later(POLL_SECONDS, self._stopped_polling, table_id, device)

    def _stopped_polling(self, table_id: str, device: str) -> None:
        del self._polling[table_id][device]
        if not self._polling[table_id]:
            del self._polling[table_id]
        self.changed(table_id)

    def changed(self, table_id: str) -> None:
        """Have a table's pages brought up to date. Safe to call from any thread."""
        if self._loop and table_id in self._connections:
            self._loop.call_soon_threadsafe(self._repaint, table_id)

    def _on_change(self, change: Change) -> None:
        """Repaint at once if the change was made on the event loop, and otherwise soon."""
        if not (self._loop and change.table and change.table_id in self._connections):
            self.changed(change.table_id)
        elif threading.get_ident() == self._loops_thread:
            self._show(change.table_id, change.table)
        else:
            self._loop.call_soon_threadsafe(self._show_latest, change.table_id)

    def _show_latest(self, table_id: str) -> None:
        with self._service.glancing(table_id) as table:
            self._show(table_id, table)

    def _show(self, table_id: str, table: Table | None) -> None:
        """Send the frames from a table that is held, unless they could overtake a painter's."""
        if table is None or table_id in self._painters:
            return self._repaint(table_id)
        for connection, message in self._updates(table):
            connection.post(message)

    def changed_everywhere(self) -> None:
        for table_id in list(self._connections):
            self.changed(table_id)

    async def serve(self, socket: WebSocket, table_id: str) -> None:
        self._loop, client = asyncio.get_running_loop(), socket.state.client
        self._loops_thread = threading.get_ident()
        await socket.accept()
        if self._pages >= MOST_PAGES or self._arriving[client] >= MOST_ARRIVING:
            return await dismiss(socket, Goodbye(TRY_LATER, "The server has too many pages open."))
        self._pages += 1
        try:
            if connection := await self._admit(socket, table_id, client):
                await self._attend(socket, table_id, connection)
        finally:
            self._pages -= 1

    async def _admit(self, socket: WebSocket, table_id: str, client: str) -> Connection | None:
        self._arriving[client] += 1
        try:
            if not (connection := await greet(socket)):
                return None
            room = await run_in_threadpool(self._room_for, table_id, connection)
            if len(self._connections.get(table_id, ())) < room:
                return connection
            goodbye = Goodbye(TRY_LATER, f"This table already has {room} pages open.")
        except HolecardError as error:
            goodbye = _goodbye(error)
        finally:
            self._arriving -= Counter([client])
        await dismiss(socket, goodbye)
        return None

    def _room_for(self, table_id: str, connection: Connection) -> int:
        with self._service.reading(table_id) as table:
            connection.device = table.access_for(connection.login.token).presence
            return MOST_AT_A_VISITORS if table.keep_days else MOST_AT_A_TABLE

    async def _attend(self, socket: WebSocket, table_id: str, connection: Connection) -> None:
        self._connections[table_id] = (*self._connections.get(table_id, ()), connection)
        self._repaint(table_id)
        try:
            await connection.attend(socket, partial(self._answer, table_id, connection))
        finally:
            if others := tuple(
                each for each in self._connections[table_id] if each is not connection
            ):
                self._connections[table_id] = others
                self._repaint(table_id)
            else:
                del self._connections[table_id]
            if connection.told_to_wait:
                task = asyncio.create_task(self._drop_knock(table_id, connection))
                self._leavers.add(task)
                task.add_done_callback(self._leavers.discard)

    async def _answer(self, table_id: str, connection: Connection, text: str) -> bytes:
        """Make the move in a page's message. Anything else is a ping, and gets an empty answer."""
        if not text.lstrip().startswith("{") or text == "{}":
            return b"{}"
        try:
            move = _Move.model_validate_json(text)
        except ValidationError:
            number = None
            with suppress(ValidationError):
                number = _Numbered.model_validate_json(text).id
            return encode({"id": number, "status": 422, "detail": _HOW_TO_MOVE})
        command = (
            Roll(move.turn, move.faces) if move.step is None else TakeStep(move.step, move.turn)
        )
        try:
            await self._service.submit(table_id, connection.login, command)
        except HolecardError as error:
            status, detail = refusal(error, shared=self._service.store.shared)
            return encode({"id": move.id, "status": status, "detail": detail})
        return encode({"id": move.id, "status": 200})

    async def _drop_knock(self, table_id: str, connection: Connection) -> None:
        """Drop a request to join, unless its page comes back after a moment."""
        await asyncio.sleep(LEFT_SECONDS)
        if connection.device not in self.online(table_id):
            with suppress(HolecardError):
                await run_in_threadpool(
                    self._service.execute, table_id, GUEST, WithdrawKnock(connection.login.token)
                )

    def _here(self, table_id: str) -> frozenset[str]:
        pages = (each.device for each in self._connections.get(table_id, ()))
        return frozenset([*pages, *self._polling.get(table_id, ())])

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
                for connection, message in await self._service.run(table_id, paint):
                    connection.post(message)
        finally:
            del self._painters[table_id]

    def _messages(self, table_id: str) -> list[tuple[Connection, bytes | Goodbye]]:
        try:
            with self._service.reading(table_id) as table:
                # After a restart, the computer takes up its seats again as soon as anyone looks.
                self._service.computers.look_at(table)
                return self._updates(table)
        except HolecardError as error:
            return [(each, _goodbye(error)) for each in self._connections.get(table_id, ())]

    def _updates(self, table: Table) -> list[tuple[Connection, bytes | Goodbye]]:
        """What each page of a table that is held must be sent."""
        connections, shared = self._connections.get(table.id, ()), Shared()
        online = self.online(table.id)
        updates = [(each, self._update(table, each, online, shared)) for each in connections]
        return [(connection, message) for connection, message in updates if message]

    def _update(
        self, table: Table, connection: Connection, online: frozenset[str], shared: Shared
    ) -> bytes | Goodbye | None:
        if not (access := table.tokens.get(connection.access)) or access.has_lapsed:
            return UNWELCOME
        if access.knocking_as is not None:
            # Said once, or it would mark every move of a private check.
            already, connection.told_to_wait = connection.told_to_wait, True
            if already or not self._loop:
                return None
            lapses_in = access.knocked + KNOCK_SECONDS + 1 - time.time()
            self._loop.call_soon_threadsafe(
                self._loop.call_later, lapses_in, self.changed, table.id
            )
            return encode({"v": VERSION, "knocking": True})
        try:
            viewer = table.viewer_with(access, connection.login.as_seat)
        except HolecardError:
            return UNWELCOME
        update = connection.frames.next(table, viewer, online, self._sharing(), shared)
        return encode(update) if update else None


def _goodbye(error: HolecardError) -> Goodbye:
    if isinstance(error, StorageError):
        return Goodbye(TRY_LATER, "The database cannot be reached.")
    return DELETED if isinstance(error, NotFoundError) else UNWELCOME
