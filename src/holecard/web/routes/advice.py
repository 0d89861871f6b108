"""Odds, hints, reviews and the computer's moves. None of them holds a table while it solves."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from fastapi import APIRouter
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, JSONResponse

from holecard.blackjack.setup import Setup as CheckSetup
from holecard.core.errors import SetupError
from holecard.odds.check.question import Odds, Question
from holecard.odds.decisions import decisions
from holecard.odds.words import hint_lines, hint_note
from holecard.service import jobs
from holecard.service.solvers import Lane
from holecard.table.commands import checks as calling
from holecard.table.commands import computers
from holecard.table.errors import MOVED_ON, ConflictError, LimitError, NotAllowedError
from holecard.table.model.people import Viewer
from holecard.table.model.table import Table
from holecard.table.views.table import table_view
from holecard.web.render import page
from holecard.web.routes.bodies import NewCheck, NewMatch
from holecard.web.runtime import Caller

T = TypeVar("T")
router = APIRouter(prefix="/api/tables/{table_id}", tags=["odds"])


class Turn(BaseModel):
    turn: str


class _ActorsOdds(NamedTuple):
    name: str
    odds: Odds
    exact: bool
    pending: bool
    """The exact odds are still being solved."""
    computers: dict[str, str]
    """By name, the temperaments that the odds allow for."""


@router.post("/odds/check", response_class=HTMLResponse)
async def check_odds(table_id: str, body: NewCheck, caller: Caller) -> HTMLResponse:
    """The odds of a check that is being set up. A supporter's part is an estimate until solved."""
    if not body.actors:
        return await caller.read(table_id, lambda *_: HTMLResponse(""), gm=True)

    def asked(table: Table, _: Viewer) -> tuple[CheckSetup, list[str | None]]:
        call = body.call(table)
        setup = calling.check_setup_for(table, call)
        return setup, [table.seat(part.seat).computer for part in call.parts]

    return await _odds_of(table_id, *await caller.read(table_id, asked, gm=True), caller)


@router.get("/odds/offers/{game_id}", response_class=HTMLResponse)
async def offered_odds(table_id: str, game_id: str, caller: Caller) -> HTMLResponse:
    """The same, for a check that is open for offers."""

    def asked(table: Table, _: Viewer) -> tuple[CheckSetup, list[str | None]]:
        bout = table.open_bout(game_id)
        if not isinstance(bout.game.setup, CheckSetup):
            raise SetupError("that game is not a check")
        seats = map(table.seats.get, bout.terms.seats)
        return bout.game.setup, [seat.computer if seat else None for seat in seats]

    return await _odds_of(table_id, *await caller.read(table_id, asked, gm=True), caller)


async def _odds_of(
    table_id: str, setup: CheckSetup, played_by: Sequence[str | None], caller: Caller
) -> HTMLResponse:
    """`played_by` is each player's temperament, or None for a person."""
    rows = []
    for actor in setup.actors:
        question, supporter = Question.about(setup, actor), setup.supporter_of.get(actor)
        acting, supporting = played_by[actor], None if supporter is None else played_by[supporter]
        how = (acting or "perfect", supporting or "perfect")
        odds, exact = await caller.ask(
            Lane.QUICK, table_id, jobs.check_odds, question, setup.seen, True, how
        )
        pending = False
        if acting == "perfect" and how[1] != "perfect":
            # The odds let the actor allow for the supporter's habit, which the computer does not.
            exact = False
        # A shoe that is part dealt never comes again, so it is not worth the long solve.
        elif not exact and supporter is not None and not setup.seen:
            try:
                solved = await caller.poll(
                    Lane.SLOW, table_id, jobs.check_odds, question, (), False, how, patience=0
                )
            except LimitError:
                solved = None
            (odds, exact), pending = solved or (odds, exact), solved is None
        players = [actor] if supporter is None else [actor, supporter]
        habits = {setup.names[n]: each for n in players if (each := played_by[n])}
        rows.append(_ActorsOdds(setup.names[actor], odds, exact, pending, habits))
    return page("parts/check_odds", rows=rows, bids=setup.initiative)


async def _answer(
    caller: Caller, lane: Lane, table_id: str, job: Callable[..., T], *given: object
) -> T | None:
    """A slow job is polled, so that it stops once the page no longer asks for it."""
    if lane is Lane.SLOW:
        return await caller.poll(lane, table_id, job, *given)
    return await caller.ask(lane, table_id, job, *given)


@router.post("/odds/match", response_class=HTMLResponse)
async def match_odds(table_id: str, body: NewMatch, caller: Caller) -> HTMLResponse:
    def asked(table: Table, _: Viewer) -> tuple[Any, tuple[str, ...]]:
        playing = (
            table.seat(side.seat).computer or "perfect" for side in (body.first, body.second)
        )
        return calling.match_setup_for(table, body.gamblers()), tuple(playing)

    setup, temperaments = await caller.read(table_id, asked, gm=True)
    lane = jobs.lane_for(setup.rules)
    found = await _answer(caller, lane, table_id, jobs.match_odds, setup, temperaments)
    return page("parts/match_odds", names=setup.names, found=found, how=temperaments)


@router.get("/odds/temperaments", response_class=HTMLResponse)
async def strengths(table_id: str, caller: Caller) -> HTMLResponse:
    settings = await caller.read(table_id, lambda table, _: table.settings, gm=True)
    check, match = settings.check_rules, settings.match_rules
    found = await _answer(caller, jobs.lane_for(match), table_id, jobs.strengths, check, match)
    return page("parts/strengths", strengths=found, theme=settings.theme)


@router.get("/hint", response_class=HTMLResponse)
async def hint(table_id: str, turn: str, player: int, caller: Caller) -> HTMLResponse:
    """Advice on a move that the caller is being asked for, from that player's own view."""
    view = await caller.read(table_id, table_view, gm=False)
    for bout in view.bouts:
        for prompt in bout.prompts:
            if (prompt.turn, prompt.player) == (turn, player) and prompt.view:
                if bout.hints == "off":
                    raise NotAllowedError("hints are off")
                advice = await caller.ask(Lane.PLAY, table_id, jobs.advice, prompt.view)
                lines = hint_lines(prompt.view, advice, bout.narrator.theme)
                return page("parts/hint", lines=lines, note=hint_note(prompt.view, advice))
    raise ConflictError(MOVED_ON)


@router.get("/sheets/review/{game_id}", response_class=HTMLResponse)
async def review(table_id: str, game_id: str, caller: Caller) -> HTMLResponse:
    house = caller.venue.house
    past = await caller.read(table_id, lambda table, who: house.past(table, who, game_id), False)
    past.must_be_open()
    game = await run_in_threadpool(past.replayed)
    # A void round's cards may never have been shown.
    if not game.finished or getattr(game.state, "void", False):
        raise ConflictError("only a game that was played to its end can be reviewed")
    lane = jobs.lane_for(game.setup.rules)
    judged = await caller.ask(lane, table_id, jobs.review, decisions(game), past.theme)
    return page("dialogs/review", past=past, judged=judged)


@router.post("/games/{game_id}/computer")
async def let_it_move(table_id: str, game_id: str, body: Turn, caller: Caller) -> JSONResponse:
    """The tap that a waiting computer seat needs."""
    waiting = await caller.read(table_id, lambda table, _: computers.errands(table), gm=True)
    errand = next(
        (each for each in waiting if (each.bout, each.turn) == (game_id, body.turn)), None
    )
    if errand is None:
        raise ConflictError(MOVED_ON)
    await caller.wait_for(table_id, caller.venue.computers.run(errand))
    return await run_in_threadpool(caller.view, table_id)


@router.post("/games/{game_id}/overrule")
def overrule(table_id: str, game_id: str, body: Turn, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        computers.overrule(table, game_id, body.turn)
    return caller.view(table_id)
