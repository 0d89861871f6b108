"""The dialogs that open over the table's page. Their markup is the page's own business."""

from itertools import islice

from fastapi import APIRouter
from starlette.responses import HTMLResponse, JSONResponse

from holecard.narration.terms import Terms, check_terms, match_terms
from holecard.table.commands.prepared import opponent_name
from holecard.table.commands.undo import undo_repeats
from holecard.table.errors import NotAllowedError
from holecard.table.model.campaign import Prepared
from holecard.table.model.people import GM
from holecard.table.model.seating import is_free
from holecard.table.model.secrets import has_heard, known_to
from holecard.table.views.challenges import challenge_views
from holecard.table.views.history import frame
from holecard.table.views.table import device_views, table_view
from holecard.web.caller import AtTable
from holecard.web.hosting import tunnel
from holecard.web.render import page

router = APIRouter(
    prefix="/api/tables/{table_id}/sheets", tags=["page"], default_response_class=HTMLResponse
)
_GAMES_A_PAGE = 20


@router.get("/invite")
def invite(at: AtTable, address: int = 0) -> HTMLResponse:
    with at.looking() as (table, viewer):
        if viewer.stream:
            raise NotAllowedError("a stream only watches")
        return page(
            "dialogs/invite",
            table=table,
            viewer=viewer,
            sharing=at.runtime.sharing,
            address=address,
            cloudflared=tunnel,
        )


@router.get("/rules")
def rules(at: AtTable) -> HTMLResponse:
    with at.looking() as (table, viewer):
        in_play, settings = table.rules_in_play(viewer), table.settings
        return page("dialogs/rules", id=table.id, settings=settings, in_play=in_play, viewer=viewer)


@router.get("/seats/{seat_id}")
def seat(seat_id: str, at: AtTable) -> HTMLResponse:
    with at.looking_as_gm() as table:
        return page("dialogs/seat", seat=table.seat(seat_id))


@router.get("/seats")
def seats(at: AtTable) -> HTMLResponse:
    with at.looking_as_gm() as table:
        return page(
            "dialogs/seats", seats=table_view(table, GM, at.runtime.hub.online(table.id)).seats
        )


@router.get("/devices")
def devices(at: AtTable) -> HTMLResponse:
    with at.looking_as_gm() as table:
        listed = device_views(table, at.runtime.hub.online(table.id))
        own = table.access_for(at.login.token).id
        return page("dialogs/devices", view=table_view(table, GM), devices=listed, own=own)


@router.get("/call")
def call(at: AtTable) -> HTMLResponse:
    """The GM's form for calling a check."""
    with at.looking_as_gm() as table:
        seats, challenges = [*table.seats.values()], challenge_views(table, GM)
        return page("parts/call", seats=seats, settings=table.settings, challenges=challenges)


@router.get("/lobby")
def lobby(at: AtTable) -> HTMLResponse:
    """What the felt shows between games: how to join, and at a new table the presets."""
    with at.looking() as (table, viewer):
        is_new = viewer.is_gm and next(at.service.history(table, viewer), None) is None
        return page(
            "parts/lobby", table=table, viewer=viewer, sharing=at.runtime.sharing, is_new=is_new
        )


@router.get("/terms", response_class=JSONResponse)
def terms(at: AtTable, game: str = "") -> Terms:
    """Each term of both games, under the rules of the named game or else the table's."""
    with at.looking() as (table, viewer):
        rules = table.rules_in_play(viewer)
        rules |= {g.kind.name: g.setup.rules for g in table.visible(viewer) if g.id == game}
        return check_terms(rules["blackjack"]) | match_terms(rules["folly"], table.settings.theme)


@router.get("/party")
def party(at: AtTable) -> HTMLResponse:
    with at.looking_as_gm() as table:
        playing = not all(game.finished for game in table.games.values())
        seats = list(table.seats.values())
        return page("dialogs/party", seats=seats, theme=table.settings.theme, playing=playing)


@router.get("/character/{seat_id}")
def character(seat_id: str, at: AtTable) -> HTMLResponse:
    with at.looking_as_gm() as table:
        return page(
            "dialogs/character",
            seat=table.seat(seat_id),
            theme=table.settings.theme,
            listeners=[seat for seat in table.seats.values() if seat.kind != "npc"],
            told={s.id for s in table.seat(seat_id).secrets if has_heard(table, GM, s)},
        )


@router.get("/own")
def own_character(at: AtTable) -> HTMLResponse:
    with at.looking() as (table, viewer):
        own = table.seat(viewer.seat or "")
        free = [
            seat for seat in table.seats.values() if is_free(table, seat) and not viewer.borrowed
        ]
        return page("dialogs/own", seat=own, theme=table.settings.theme, free=free)


@router.get("/prepare")
def prepare(at: AtTable) -> HTMLResponse:
    with at.looking_as_gm() as table:
        return page(
            "dialogs/prepare",
            prepared=table.settings.prepared,
            challenges=challenge_views(table, GM),
        )


@router.get("/prepared")
def prepared(at: AtTable, entry: str = "") -> HTMLResponse:
    with at.looking_as_gm() as table:
        found = next(
            (each for each in table.settings.prepared if each.id == entry), Prepared("", "")
        )
        seats = [*table.seats.values()]
        challenges = challenge_views(table, GM, past=True)
        rival = opponent_name(table, found)
        return page(
            "dialogs/prepared", entry=found, seats=seats, challenges=challenges, rival=rival
        )


@router.get("/theme")
def theme(at: AtTable) -> HTMLResponse:
    with at.looking_as_gm() as table:
        return page("dialogs/theme", theme=table.settings.theme)


@router.get("/match")
def new_match(at: AtTable) -> HTMLResponse:
    with at.looking_as_gm() as table:
        return page("dialogs/match", seats=list(table.seats.values()), settings=table.settings)


@router.get("/mend/{game_id}")
def mend(game_id: str, at: AtTable) -> HTMLResponse:
    with at.looking_as_gm() as table:
        game, theme = table.open_game(game_id), table.settings.theme
        repeats = bool(game.undo_turn) and undo_repeats(table, game)
        return page(
            "dialogs/mend", game=game, typed=game.typed_cards(), theme=theme, repeats=repeats
        )


@router.get("/fair")
def fair_play(at: AtTable) -> HTMLResponse:
    with at.looking() as (table, viewer):
        return page("dialogs/fair", view=table_view(table, viewer))


@router.get("/history")
def history(at: AtTable, before: str | None = None) -> HTMLResponse:
    with at.looking() as (table, viewer):
        games = [*islice(at.service.history(table, viewer, before), _GAMES_A_PAGE + 1)]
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
def replay(game_id: str, caller: AtTable, at: int = 0) -> HTMLResponse:
    with caller.looking() as (table, viewer):
        past = caller.service.past_game(table, viewer, game_id)
        looks = table.looks(past.header.seats)
    return page("dialogs/replay", past=past, frame=frame(past, at), viewer=viewer, looks=looks)
