"""Calling games, playing them, and putting them right."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, WebSocket
from starlette.responses import JSONResponse

from holecard.core.cards import read_card
from holecard.table.commands import checks as calling
from holecard.table.commands import corrections, moves
from holecard.table.commands import undo as rulings
from holecard.table.model.people import Viewer
from holecard.table.model.table import Table
from holecard.web.promptly import promptly
from holecard.web.routes.bodies import (
    CardCorrection,
    NewCheck,
    NewMatch,
    Note,
    Rolling,
    SkillCorrection,
    Stepping,
    Support,
    Undoing,
)
from holecard.web.runtime import Caller

router = APIRouter(prefix="/api/tables/{table_id}", tags=["games"])


@router.get("")
async def view(table_id: str, caller: Caller) -> JSONResponse:
    """What the caller may see, with their `legal` moves and the `turn` to send with one."""
    return await promptly(caller.venue.house, table_id, lambda: caller.view(table_id))


@router.websocket("/live")
async def live(socket: WebSocket, table_id: str) -> None:
    await socket.app.state.venue.hub.serve(socket, table_id)


@router.post("/steps")
async def take_step(table_id: str, body: Stepping, caller: Caller) -> JSONResponse:
    return await caller.play(table_id, partial(moves.take_step, text=body.step, turn=body.turn))


@router.post("/rolls")
async def roll(table_id: str, body: Rolling, caller: Caller) -> JSONResponse:
    return await caller.play(table_id, partial(moves.roll, turn=body.turn, faces=(*body.faces,)))


@router.post("/games")
async def start(
    table_id: str, record: Annotated[dict[str, Any], Body()], caller: Caller
) -> JSONResponse:
    """Start from a record with no steps, whose players name seats. Nothing waits for a tap."""

    def call(table: Table, viewer: Viewer) -> None:
        viewer.must_be_gm()
        calling.call_from_record(table, record)

    return await caller.play(table_id, call)


@router.post("/checks")
def call_check(table_id: str, body: NewCheck, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        calling.call_check(table, body.call(table))
    return caller.view(table_id)


@router.post("/matches")
def call_match(table_id: str, body: NewMatch, caller: Caller) -> JSONResponse:
    sides = (body.first, body.second)
    with caller.ruling(table_id) as table:
        real = frozenset(n for n, side in enumerate(sides) if side.real)
        calling.call_match(table, body.gamblers(), body.about, real, body.worth)
    return caller.view(table_id)


@router.post("/games/{game_id}/offers")
def offer(table_id: str, game_id: str, body: Support, caller: Caller) -> JSONResponse:
    """Assist, hinder or withdraw, while a check is open for offers."""
    with caller.acting(table_id) as (table, viewer):
        calling.offer(table, viewer, game_id, body.seat, body.part([]))
    return caller.view(table_id)


@router.post("/games/{game_id}/deal")
def deal(table_id: str, game_id: str, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        calling.deal(table, game_id)
    return caller.view(table_id)


@router.post("/games/{game_id}/again")
def repeat(table_id: str, game_id: str, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        calling.repeat_check(table, game_id)
    return caller.view(table_id)


@router.post("/games/{game_id}/clear")
def clear(table_id: str, game_id: str, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        calling.clear(table, table.open_bout(game_id))
    return caller.view(table_id)


@router.post("/games/{game_id}/void")
def void(table_id: str, game_id: str, caller: Caller) -> JSONResponse:
    """Void a check or call off a match. It needs no `turn`, so others' moves cannot stop it."""
    with caller.ruling(table_id) as table:
        moves.end_game(table, table.open_bout(game_id))
    return caller.view(table_id)


@router.post("/games/{game_id}/undo")
def undo(table_id: str, game_id: str, body: Undoing, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        rulings.undo(table, game_id, body.turn, redraw=body.redraw)
    return caller.view(table_id)


@router.post("/games/{game_id}/skills")
def correct_skills(
    table_id: str, game_id: str, body: SkillCorrection, caller: Caller
) -> JSONResponse:
    skills = {n: each.model_dump(exclude_none=True) for n, each in body.players.items()}
    with caller.ruling(table_id) as table:
        corrections.correct_skills(table, game_id, skills)
    return caller.view(table_id)


@router.post("/games/{game_id}/cards")
def correct_card(table_id: str, game_id: str, body: CardCorrection, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        corrections.correct_card(table, game_id, body.place, read_card(body.card))
    return caller.view(table_id)


@router.post("/games/{game_id}/notes")
def note(table_id: str, game_id: str, body: Note, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        rulings.note(table, game_id, body.player, body.text)
    return caller.view(table_id)


@router.post("/games/{game_id}/reveal")
def reveal(table_id: str, game_id: str, caller: Caller) -> JSONResponse:
    house = caller.venue.house
    with caller.ruling(table_id) as table:
        rulings.reveal(table, house.take_out(table, game_id))
    return caller.view(table_id)
