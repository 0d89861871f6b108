"""Runs the computer's errands, at a pace that people can follow."""

import asyncio
import time
from contextlib import suppress

from starlette.concurrency import run_in_threadpool

from holecard.core.errors import HolecardError
from holecard.core.steps import Move
from holecard.service import jobs
from holecard.service.solvers import Lane, Workers
from holecard.service.tables import House
from holecard.table.commands.computers import Errand, carry_out, errands
from holecard.table.errors import ConflictError, NotFoundError
from holecard.table.model.table import Table

PAUSE_SECONDS = 1.4
_TRIES = 20
_RETRY_SECONDS = 3


class Computers:
    def __init__(self, house: House, workers: Workers) -> None:
        self._house, self._workers = house, workers
        self._running: dict[str, asyncio.Task[None]] = {}
        self.loop: asyncio.AbstractEventLoop | None = None

    def look_at(self, table: Table) -> None:
        """Safe to call from any thread that holds the table."""
        for errand in errands(table):
            if (loop := self.loop) and not errand.waits:
                loop.call_soon_threadsafe(self._begin, errand)

    def close(self) -> None:
        """Drop the moves under way. They are taken up again after a restart."""
        self.loop = None
        for task in self._running.values():
            task.cancel()

    async def run(self, errand: Errand, pause: float = 0) -> None:
        due = time.monotonic() + pause
        move = await self._choose(errand)
        await asyncio.sleep(due - time.monotonic())
        await run_in_threadpool(self._play, errand, move)

    def _begin(self, errand: Errand) -> None:
        key = f"{errand.turn}/{errand.player}/{errand.temperament}"
        if self.loop and key not in self._running:
            self._running[key] = asyncio.create_task(self._persist(key, errand))

    async def _persist(self, key: str, errand: Errand) -> None:
        try:
            for _ in range(_TRIES):
                try:
                    return await self.run(errand, PAUSE_SECONDS)
                except (ConflictError, NotFoundError):
                    break
                except HolecardError:
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            del self._running[key]
        # The same decision may have come back under the same key while this one was waiting.
        with suppress(HolecardError):
            await run_in_threadpool(self._look_again, errand.table)

    async def _choose(self, errand: Errand) -> Move | None:
        if errand.view is None:
            return None
        return await self._workers.ask(
            Lane.PLAY, errand.table, jobs.choose, errand.temperament, errand.view
        )

    def _play(self, errand: Errand, move: Move | None) -> None:
        with self._house.change(errand.table) as table:
            carry_out(table, errand, move)

    def _look_again(self, table_id: str) -> None:
        with self._house.visit(table_id) as table:
            self.look_at(table)
