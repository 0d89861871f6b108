"""Plays the computer's seats, at a pace that people can follow."""

import asyncio
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from holecard.core.errors import HolecardError
from holecard.service import jobs
from holecard.service.solvers import Lane, SolverPool
from holecard.table.commands.moves import ComputerMove
from holecard.table.errors import MOVED_ON, ConflictError, NotFoundError
from holecard.table.model.control import PAUSE_SECONDS, ComputerTurn, computer_turns, turn_of
from holecard.table.model.people import COMPUTER, Login, Viewer
from holecard.table.model.table import Table

if TYPE_CHECKING:
    from holecard.service.tables import TableService

_TRIES = 20
_RETRY_SECONDS = 3


class ComputerSeats:
    def __init__(self, service: "TableService", solvers: SolverPool) -> None:
        self._service, self._solvers = service, solvers
        self._running: dict[str, asyncio.Task[None]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    def start(self) -> None:
        """From now on, make the computer's moves on the running event loop."""
        self._loop = asyncio.get_running_loop()

    def close(self) -> None:
        """Drop the moves under way. They are taken up again after a restart."""
        self._loop = None
        for task in self._running.values():
            task.cancel()

    def look_at(self, table: Table) -> None:
        """Begin any move that is due. Safe to call from any thread that holds the table."""
        if (loop := self._loop) and any(seat.computer for seat in table.seats.values()):
            for turn in computer_turns(table):
                if not turn.waits:
                    loop.call_soon_threadsafe(self._begin, turn)

    async def nudge(self, table_id: str, who: Viewer | Login, game_id: str, turn: str) -> None:
        """Make the move that has been waiting for the GM's tap."""

        def waiting(table: Table, viewer: Viewer) -> ComputerTurn:
            viewer.must_be_gm()
            for each in computer_turns(table):
                game = table.games[each.game]
                turns = (turn_of(viewer, game, players) for players in ({each.player}, set()))
                if each.game == game_id and turn in turns:
                    return each
            raise ConflictError(MOVED_ON)

        await self._move(await self._service.read(table_id, who, waiting), pause=0)

    async def _move(self, turn: ComputerTurn, pause: float) -> None:
        due, move = time.monotonic() + pause, None
        if turn.view:
            move = await self._solvers.ask(
                Lane.PLAY, turn.table, jobs.choose, turn.temperament, turn.view, turn.luck
            )
        await asyncio.sleep(due - time.monotonic())
        await self._service.submit(turn.table, COMPUTER, ComputerMove(turn, move))

    def _begin(self, turn: ComputerTurn) -> None:
        key = f"{turn.turn}/{turn.player}/{turn.temperament}"
        if self._loop and key not in self._running:
            self._running[key] = asyncio.create_task(self._persist(key, turn))

    async def _persist(self, key: str, turn: ComputerTurn) -> None:
        try:
            for _ in range(_TRIES):
                try:
                    return await self._move(turn, PAUSE_SECONDS)
                except (ConflictError, NotFoundError):
                    break
                except HolecardError:
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            del self._running[key]
        # The same decision may have come back under the same key while this one was waiting.
        with suppress(HolecardError):
            await self._service.read(turn.table, COMPUTER, lambda table, _: self.look_at(table))
