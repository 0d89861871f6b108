"""Whole tables on their way in and out: imports, exports, and every record at once.

Checking or encoding a long history takes seconds, for which a thread would hold the interpreter and
stall every table. So that work goes to a process of its own, and the server handles only text.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from anyio import to_thread
from pydantic_core import to_json

from holecard.service.tables import TableService
from holecard.service.worker import Worker, WorkerDiedError
from holecard.storage import export_file
from holecard.storage.store import StoredGame
from holecard.table.commands.games import PrepareExport, unfit_for_export
from holecard.table.errors import MOVED_ON, ConflictError
from holecard.table.model.past import PastGame
from holecard.table.model.people import GM, Login, Viewer
from holecard.table.model.table import Table
from holecard.table.model.transcript import Transcript

LONG_HISTORY, LONG_FILE = 250, 100_000
"""In rows, and in bytes. Anything shorter is done long before a process could start."""
_NICENESS = 10


class Transfers:
    def __init__(self, service: TableService) -> None:
        self._service = service
        self._one_at_a_time = asyncio.Lock()

    async def import_table(self, content: bytes) -> tuple[Table, str]:
        """A new table from an exported one, and its GM's token."""
        async with self._runner(is_long=len(content) > LONG_FILE) as run:
            table, games = await run(_unpack, content)
            return await to_thread.run_sync(self._service.import_table, table, games)

    async def export_table(self, table_id: str, who: Viewer | Login) -> bytes:
        """The table's file, for its GM. A void round with hidden cards is first cleared."""
        table = await self._service.read(table_id, who, _copy_for_gm)
        async with self._runner(is_long=table.logged > LONG_HISTORY) as run:
            table, games = await to_thread.run_sync(self._whole, table_id, who)
            content: bytes = await run(_pack, replace(table, games={}), games)
        return content

    async def records(self, table_id: str, who: Viewer | Login) -> bytes:
        """Every game's record as a JSON list, oldest first, for the GM."""
        table = await self._service.read(table_id, who, _copy_for_gm)
        async with self._runner(is_long=table.logged > LONG_HISTORY) as run:
            games = await to_thread.run_sync(self._service.store.stored_games, table)
            content: bytes = await run(_records, table, games)
        return content

    def _whole(self, table_id: str, who: Viewer | Login) -> tuple[Table, list[StoredGame]]:
        with self._service.reading(table_id) as table:
            table.viewer(who).must_be_gm()
            # A table that is fit is not written to, so it can be saved from a damaged database.
            if unfit_for_export(table):
                self._service.execute(table_id, who, PrepareExport())
        table, games = self._service.store.whole(table_id)
        # A game that began meanwhile would bring its seed along.
        if unfit_for_export(table):
            raise ConflictError(MOVED_ON)
        return table, games

    @asynccontextmanager
    async def _runner(self, *, is_long: bool) -> AsyncIterator[Callable[..., Awaitable[Any]]]:
        """What to run a job with. Long transfers take turns, which bounds their memory."""
        if is_long:
            async with self._one_at_a_time:
                yield _in_a_process
        else:
            yield to_thread.run_sync


async def _in_a_process(job: Callable[..., Any], *given: object) -> Any:
    worker = Worker(_NICENESS)
    try:
        return await worker.run(job, given)
    except WorkerDiedError:
        raise WorkerDiedError("the work on this table stopped unexpectedly; try again") from None
    finally:
        # A large process takes a while to end.
        await to_thread.run_sync(worker.kill)


def _copy_for_gm(table: Table, viewer: Viewer) -> Table:
    viewer.must_be_gm()
    return replace(table.copy(), games={})


def _unpack(content: bytes) -> tuple[Table, list[StoredGame]]:
    table, games = export_file.unpack(content)
    return table, [StoredGame.of(*game) for game in games]


def _pack(table: Table, games: list[StoredGame]) -> bytes:
    return to_json(export_file.pack(table, map(StoredGame.read, games)))


def _records(table: Table, games: list[StoredGame]) -> bytes:
    pasts = (
        PastGame(place, header, Transcript.of(log), table.settings.theme)
        for place, (header, log) in enumerate(map(StoredGame.read, games))
    )
    return to_json([past.record(GM) for past in pasts])
