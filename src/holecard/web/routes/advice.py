"""Odds, hints, reviews, luck and the lab's pages."""

from typing import Literal
from urllib.parse import urlencode

from fastapi import APIRouter
from starlette.responses import HTMLResponse, JSONResponse

from holecard.blackjack.challenge import Clocks
from holecard.service.advice import LATEST_GAMES
from holecard.table.commands.seats import ChangeSettings
from holecard.web.caller import AtTable
from holecard.web.render import page
from holecard.web.routes.bodies import ChallengeQuestion, NewCheck, NewMatch

router = APIRouter(
    prefix="/api/tables/{table_id}", tags=["odds"], default_response_class=HTMLResponse
)
GameName = Literal["blackjack", "folly"]


@router.post("/odds/check")
async def check_odds(body: NewCheck, at: AtTable) -> HTMLResponse:
    """The odds of a check that is being set up. A supporter's part is an estimate until solved."""
    rows, group = await at.wait_for(at.advice.check_odds(body.command()))
    return page("parts/check_odds", rows=rows, group=group)


@router.get("/odds/offers/{game_id}")
async def offered_odds(game_id: str, at: AtTable) -> HTMLResponse:
    """The same, for a check that is open for offers."""
    rows, group = await at.wait_for(at.advice.offered_odds(game_id))
    return page("parts/check_odds", rows=rows, group=group)


@router.post("/odds/ladder", response_class=JSONResponse)
async def ladder(body: NewCheck, at: AtTable) -> dict[str, float]:
    """The chance that this check succeeds at each difficulty. Its own difficulty is ignored."""
    return await at.wait_for(at.advice.ladder(body.command()))


@router.post("/odds/challenge")
async def challenge_odds(body: ChallengeQuestion, at: AtTable) -> HTMLResponse:
    asking = at.advice.challenge_odds(
        Clocks(body.progress, body.danger), body.skill, body.difficulty
    )
    return page("parts/challenge_odds", chance=await at.wait_for(asking))


@router.post("/odds/match")
async def match_odds(body: NewMatch, at: AtTable) -> HTMLResponse:
    names, how, found = await at.wait_for(at.advice.match_odds(body.command()))
    return page("parts/match_odds", names=names, how=how, found=found)


@router.get("/odds/temperaments")
async def strengths(at: AtTable) -> HTMLResponse:
    theme = await at.service.read(at.table_id, at.login, lambda table, _: table.settings.theme)
    return page("parts/strengths", strengths=await at.wait_for(at.advice.strengths()), theme=theme)


@router.get("/hint")
async def hint(turn: str, player: int, at: AtTable) -> HTMLResponse:
    """Advice on a move that the caller is being asked for, from that player's own view."""
    lines, note = await at.wait_for(at.advice.hint(turn, player))
    return page("parts/hint", lines=lines, note=note)


@router.get("/sheets/review/{game_id}")
async def review(game_id: str, at: AtTable) -> HTMLResponse:
    past, judged = await at.wait_for(at.advice.review(game_id))
    return page("dialogs/review", past=past, judged=judged)


@router.get("/luck")
async def how_luck_has_run(at: AtTable) -> HTMLResponse:
    """Over the latest games that the caller may see."""
    return page("parts/luck", rows=await at.wait_for(at.advice.luck()), latest=LATEST_GAMES)


@router.post("/odds/rules/{game}")
async def preview(game: GameName, body: ChangeSettings, at: AtTable) -> HTMLResponse:
    """The odds under the table's rules, beside those under the rules in the body."""
    columns, changed = await at.wait_for(at.advice.compare_rules(game, getattr(body, game)))
    papers = f"/t/{at.table_id}/papers"
    return page(
        "parts/rules_odds", columns=columns, papers=papers, game=game, query=urlencode(changed)
    )


@router.get("/papers/{paper}/{game}")
async def paper(paper: Literal["audit", "sheets"], game: GameName, at: AtTable) -> HTMLResponse:
    """A whole page, for the table's rules. House rules in the query take the place of those."""
    make = at.advice.audit_page if paper == "audit" else at.advice.sheets_page
    return HTMLResponse(await at.wait_for(make(game, at.request.query_params)))
