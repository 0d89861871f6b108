"""The seals of a table's games, and how each seat's luck has run."""

from itertools import islice

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse

from holecard.service import jobs
from holecard.service.solvers import Lane
from holecard.table.views import luck
from holecard.table.views.table import table_view
from holecard.web.render import page
from holecard.web.runtime import Caller

router = APIRouter(
    prefix="/api/tables/{table_id}", tags=["page"], default_response_class=HTMLResponse
)
LATEST_GAMES = 200
_PATIENCE_SECONDS = 2


@router.get("/sheets/fair")
def fair_play(table_id: str, caller: Caller) -> HTMLResponse:
    with caller.looking(table_id) as (table, viewer):
        return page("dialogs/fair", view=table_view(table, viewer))


@router.get("/luck")
async def how_luck_has_run(table_id: str, caller: Caller) -> HTMLResponse:
    """Over the latest games that the caller may see."""
    games = await caller.read(table_id, caller.venue.house.history, gm=False)
    runs = await run_in_threadpool(luck.runs_in, islice(games, LATEST_GAMES))
    gambles = sorted({gamble for run in runs for gamble in run.gambles}, key=repr)
    found = await caller.poll(
        Lane.QUICK, table_id, jobs.chances, gambles, patience=_PATIENCE_SECONDS
    )
    rows = None
    if found is not None:
        chances = dict(zip(gambles, found, strict=True))
        counted = ((run, run.tallies(chances), run.left_out(chances)) for run in runs)
        rows = [
            (run, tallies, left_out) for run, tallies, left_out in counted if tallies or left_out
        ]
    return page("parts/luck", rows=rows, latest=LATEST_GAMES)
