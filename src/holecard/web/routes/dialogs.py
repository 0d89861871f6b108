"""The sheets that slide over the table's page. Their markup is the page's own business."""

from itertools import islice

from fastapi import APIRouter
from starlette.responses import HTMLResponse

from holecard.table.commands.corrections import typed_cards
from holecard.table.commands.joining import is_free
from holecard.table.model.secrets import known_to
from holecard.web.render import page
from holecard.web.runtime import Caller

router = APIRouter(
    prefix="/api/tables/{table_id}/sheets", tags=["page"], default_response_class=HTMLResponse
)
_GAMES_A_PAGE = 20


@router.get("/invite")
def invite(table_id: str, caller: Caller, address: int = 0) -> HTMLResponse:
    with caller.looking(table_id) as (table, viewer):
        sharing = caller.venue.sharing
        return page("dialogs/invite", table=table, viewer=viewer, sharing=sharing, address=address)


@router.get("/rules")
def rules(table_id: str, caller: Caller) -> HTMLResponse:
    with caller.looking(table_id) as (table, viewer):
        return page("dialogs/rules", id=table.id, settings=table.settings, viewer=viewer)


@router.get("/seats/{seat_id}")
def seat(table_id: str, seat_id: str, caller: Caller) -> HTMLResponse:
    with caller.looking(table_id) as (table, viewer):
        viewer.must_be_gm()
        return page("dialogs/seat", seat=table.seat(seat_id))


@router.get("/party")
def party(table_id: str, caller: Caller) -> HTMLResponse:
    with caller.looking(table_id) as (table, viewer):
        viewer.must_be_gm()
        playing = not all(bout.finished for bout in table.bouts.values())
        seats = list(table.seats.values())
        return page("dialogs/party", seats=seats, theme=table.settings.theme, playing=playing)


@router.get("/character/{seat_id}")
def character(table_id: str, seat_id: str, caller: Caller) -> HTMLResponse:
    with caller.looking(table_id) as (table, viewer):
        viewer.must_be_gm()
        return page(
            "dialogs/character",
            seat=table.seat(seat_id),
            theme=table.settings.theme,
            listeners=[seat for seat in table.seats.values() if seat.kind != "npc"],
            told={each.secret for each in table.revelations.values()},
        )


@router.get("/own")
def own_character(table_id: str, caller: Caller) -> HTMLResponse:
    with caller.looking(table_id) as (table, viewer):
        own = table.seat(viewer.seat or "")
        free = [
            seat for seat in table.seats.values() if is_free(table, seat) and not viewer.borrowed
        ]
        return page("dialogs/own", seat=own, theme=table.settings.theme, free=free)


@router.get("/theme")
def theme(table_id: str, caller: Caller) -> HTMLResponse:
    with caller.looking(table_id) as (table, viewer):
        viewer.must_be_gm()
        return page("dialogs/theme", theme=table.settings.theme)


@router.get("/match")
def new_match(table_id: str, caller: Caller) -> HTMLResponse:
    with caller.looking(table_id) as (table, viewer):
        viewer.must_be_gm()
        return page("dialogs/match", seats=list(table.seats.values()), settings=table.settings)


@router.get("/mend/{game_id}")
def mend(table_id: str, game_id: str, caller: Caller) -> HTMLResponse:
    with caller.looking(table_id) as (table, viewer):
        viewer.must_be_gm()
        bout = table.open_bout(game_id)
        return page(
            "dialogs/mend",
            id=bout.id,
            is_match=bout.terms.slot == "match",
            players=bout.game.setup.players,
            finished=bout.finished,
            undo_turn=bout.undo_turn,
            real=bout.game.chance.real_cards,
            typed=typed_cards(bout),
            theme=table.settings.theme,
        )


@router.get("/history")
def history(table_id: str, caller: Caller, before: str | None = None) -> HTMLResponse:
    with caller.looking(table_id) as (table, viewer):
        games = [*islice(caller.venue.house.history(table, viewer, before), _GAMES_A_PAGE + 1)]
        learned = [] if before else known_to(table, viewer)[::-1]
        seats = list(table.seats.values()) if viewer.is_gm else None
    more = len(games) > _GAMES_A_PAGE
    return page(
        "dialogs/history",
        games=games[:_GAMES_A_PAGE],
        more=more,
        viewer=viewer,
        revelations=learned,
        seats=seats,
    )


@router.get("/replay/{game_id}")
def replay(table_id: str, game_id: str, caller: Caller, at: int = 0) -> HTMLResponse:
    with caller.looking(table_id) as (table, viewer):
        past = caller.venue.house.past(table, viewer, game_id)
    frames = past.frames()
    at = max(0, min(at, len(frames) - 1))
    return page("dialogs/replay", past=past, frames=frames, at=at, viewer=viewer)
