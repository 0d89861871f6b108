"""Calling games, playing them, and putting them right."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from anyio import from_thread
from fastapi import APIRouter, Body, WebSocket
from starlette.responses import JSONResponse

from holecard.table.commands.checks import DealCards, Offer
from holecard.table.commands.corrections import CorrectCard, CorrectDifficulty, CorrectSkills, Note
from holecard.table.commands.games import AbandonGames, Clear, EndGame
from holecard.table.commands.matches import LookAtRolls
from holecard.table.commands.moves import Roll, TakeStep
from holecard.table.commands.records import Again, StartFromRecord
from holecard.table.commands.secrets import RevealCheck
from holecard.table.commands.undo import AskToUndo, Overrule, RefuseUndo, Undo
from holecard.table.views.feed import Feed
from holecard.web.caller import AtTable, Json
from holecard.web.live.frames import VERSION, Frames
from holecard.web.routes import bodies

router = APIRouter(prefix="/api/tables/{table_id}", tags=["games"])


@router.get("")
async def view(at: AtTable) -> JSONResponse:
    """What the caller may see, with their `legal` moves and the `turn` to send with one."""
    return await at.do(None)


@router.websocket("/live")
async def live(socket: WebSocket, table_id: str) -> None:
    await socket.app.state.runtime.hub.serve(socket, table_id)


@dataclass
class Cursor(Feed):
    polling: bool = False
    """The client has come back for more, and so counts as online."""


@router.post("/frame")
def frame(cursor: Cursor, at: AtTable) -> JSONResponse:
    """What the WebSocket would send, for a client that has none. Send its `cursor` next time."""
    with at.service.reading(at.table_id) as table:
        access = table.access_for(at.login.token)
        if access.knocking_as:
            return Json({"v": VERSION, "knocking": True})
        at.service.computers.look_at(table)
        viewer, online = table.viewer(at.login), at.runtime.hub.online(table.id)
        found = Frames(cursor).next(table, viewer, online, at.runtime.sharing) or {}
    if cursor.polling:
        from_thread.run_sync(at.runtime.hub.polled, at.table_id, access.presence)
    return Json(found | {"cursor": replace(cursor, polling=True)})


@router.post("/steps")
async def take_step(body: bodies.Stepping, at: AtTable) -> JSONResponse:
    return await at.do(TakeStep(body.step, body.turn))


@router.post("/rolls")
async def roll(body: bodies.Rolling, at: AtTable) -> JSONResponse:
    return await at.do(Roll(body.turn, tuple(body.faces)))


@router.post("/games")
async def start(record: Annotated[dict[str, Any], Body()], at: AtTable) -> JSONResponse:
    """Start from a record with no steps, whose players name seats. Nothing waits for a tap."""
    return await at.do(StartFromRecord(record))


@router.post("/checks")
async def call_check(body: bodies.NewCheck, at: AtTable) -> JSONResponse:
    return await at.do(body.dealing())


@router.post("/matches")
async def call_match(body: bodies.NewMatch, at: AtTable) -> JSONResponse:
    return await at.do(body.command())


@router.post("/abandon")
async def abandon_games(at: AtTable) -> JSONResponse:
    """Void any open check and call off any open match, as before an export."""
    return await at.do(AbandonGames())


@router.post("/games/{game_id}/offers")
async def offer(game_id: str, body: bodies.Support, at: AtTable) -> JSONResponse:
    """Assist, hinder or withdraw, while a check is open for offers."""
    return await at.do(Offer(game_id, body.seat, body.part([])))


@router.post("/games/{game_id}/deal")
async def deal(game_id: str, at: AtTable) -> JSONResponse:
    return await at.do(DealCards(game_id))


@router.post("/games/{game_id}/again")
async def repeat(game_id: str, at: AtTable) -> JSONResponse:
    return await at.do(Again(game_id))


@router.post("/games/{game_id}/clear")
async def clear(game_id: str, at: AtTable) -> JSONResponse:
    return await at.do(Clear(game_id))


@router.post("/games/{game_id}/void")
async def void(game_id: str, at: AtTable) -> JSONResponse:
    """Void a check or call off a match. It needs no `turn`, so others' moves cannot stop it."""
    return await at.do(EndGame(game_id))


@router.post("/games/{game_id}/undo")
async def undo(game_id: str, body: bodies.Undoing, at: AtTable) -> JSONResponse:
    return await at.do(Undo(game_id, body.turn, body.redraw))


@router.post("/games/{game_id}/slip")
async def ask_to_undo(game_id: str, at: AtTable) -> JSONResponse:
    """A player asks to take their last move back."""
    return await at.do(AskToUndo(game_id))


@router.post("/games/{game_id}/slip/refuse")
async def refuse_undo(game_id: str, at: AtTable) -> JSONResponse:
    return await at.do(RefuseUndo(game_id))


@router.post("/games/{game_id}/computer")
async def let_it_move(game_id: str, body: bodies.Turn, at: AtTable) -> JSONResponse:
    """The tap that a waiting computer seat needs."""
    await at.wait_for(at.service.computers.nudge(at.table_id, at.login, game_id, body.turn))
    return await at.do(None)


@router.post("/games/{game_id}/overrule")
async def overrule(game_id: str, body: bodies.Turn, at: AtTable) -> JSONResponse:
    return await at.do(Overrule(game_id, body.turn))


@router.post("/games/{game_id}/skills")
async def correct_skills(game_id: str, body: bodies.SkillCorrection, at: AtTable) -> JSONResponse:
    return await at.do(CorrectSkills(game_id, body.model_dump(exclude_none=True)["players"]))


@router.post("/games/{game_id}/difficulty")
async def correct_difficulty(
    game_id: str, body: bodies.DifficultyCorrection, at: AtTable
) -> JSONResponse:
    return await at.do(CorrectDifficulty(game_id, body.difficulty))


@router.post("/games/{game_id}/look")
async def look_at_rolls(game_id: str, at: AtTable) -> JSONResponse:
    """Show the GM this hand's secret rolls, as `unseen`. Everyone is told."""
    return await at.do(LookAtRolls(game_id))


@router.post("/games/{game_id}/cards")
async def correct_card(game_id: str, body: bodies.CardCorrection, at: AtTable) -> JSONResponse:
    return await at.do(CorrectCard(game_id, body.place, body.card))


@router.post("/games/{game_id}/notes")
async def note(game_id: str, body: bodies.Note, at: AtTable) -> JSONResponse:
    return await at.do(Note(game_id, body.player, body.text))


@router.post("/games/{game_id}/reveal")
async def reveal(game_id: str, at: AtTable) -> JSONResponse:
    return await at.do(RevealCheck(game_id))
