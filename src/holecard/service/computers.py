"""Plays the computer's seats, at a pace that people can follow."""

import asyncio
import time
from contextlib import suppress

from holecard.core.errors import HolecardError
from holecard.service import jobs
from holecard.service.solver import Lane
from holecard.service.tables import Change, TableService
from holecard.table.commands.play.moves import ComputerMove
from holecard.table.errors import MOVED_ON, ConflictError, NotFoundError
from holecard.table.model.control import PAUSE_SECONDS, ComputerTurn, computer_turns, turn_of
from holecard.table.model.people import COMPUTER, Viewer
from holecard.table.model.table import Table

_TRIES = 20
_RETRY_SECONDS = 3


class ComputerSeats:
    def __init__(self, service: TableService) -> None:
        self._service = service
        self._running: dict[str, asyncio.Task[None]] = {}
        service.subscribers.append(self._look)

    def close(self) -> None:
        """Drop the moves under way. They are taken up again when their table is next opened."""
        self._service.subscribers.remove(self._look)
        for task in self._running.values():
            task.cancel()

    async def nudge(self, table: Table, viewer: Viewer, game_id: str, turn: str) -> Table:
        """Make the move that has been waiting for the GM's tap."""
        viewer.must_be_gm()
        for each in computer_turns(table):
            game = table.games[each.game]
            turns = (turn_of(viewer, game, players) for players in ({each.player}, set()))
            if each.game == game_id and turn in turns:
                return await self._move(each, pause=0)
        raise ConflictError(MOVED_ON)

    def _look(self, change: Change) -> None:
        """Begin any move that is due."""
        if change.table and any(seat.computer for seat in change.table.seats.values()):
            for turn in computer_turns(change.table):
                key = f"{turn.turn}/{turn.player}/{turn.temperament}"
                if not turn.waits and key not in self._running:
                    self._running[key] = asyncio.create_task(self._persist(key, turn))

    async def _move(self, turn: ComputerTurn, pause: float) -> Table:
        due, move = time.monotonic() + pause, None
        if turn.view:
            move = await self._service.solver.ask(
                Lane.PLAY, turn.table, jobs.choose, turn.temperament, turn.view, turn.luck
            )
        await asyncio.sleep(due - time.monotonic())
        return (await self._service.execute(turn.table, COMPUTER, ComputerMove(turn, move)))[0]

    async def _persist(self, key: str, turn: ComputerTurn) -> None:
        try:
            for _ in range(_TRIES):
                try:
                    await self._move(turn, PAUSE_SECONDS)
                    return
                except (ConflictError, NotFoundError):
                    break
                except HolecardError:
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            del self._running[key]
        # The same decision may have come back under the same key while this one was waiting.
        with suppress(HolecardError):
            self._look(Change(turn.table, await self._service.table(turn.table)))
