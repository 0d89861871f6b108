"""Past games, as records and as Markdown."""

from datetime import timedelta, timezone
from typing import Annotated, Any

from fastapi import APIRouter, Query
from starlette.responses import PlainTextResponse

from holecard.table.model.people import GM
from holecard.table.views.history import as_markdown, last_evening
from holecard.web.caller import AtTable

router = APIRouter(prefix="/api/tables/{table_id}", tags=["history"])


@router.get("/records")
def records(at: AtTable) -> list[dict[str, Any]]:
    """Every game's record, oldest first. An unfinished one stops at its first hidden card."""
    with at.looking_as_gm() as table:
        games = at.service.history(table, GM)
    return [past.record(GM) for past in games][::-1]


@router.get("/records/{game_id}")
def record(game_id: str, at: AtTable) -> dict[str, Any]:
    with at.looking() as (table, viewer):
        return at.service.past_game(table, viewer, game_id).record(viewer)


@router.get("/evening.md", response_class=PlainTextResponse)
def evening(
    at: AtTable, offset: Annotated[int | None, Query(gt=-1440, lt=1440)] = None
) -> PlainTextResponse:
    """The latest sitting, as far as the caller may see it, dated `offset` minutes east of UTC."""
    zone = None if offset is None else timezone(timedelta(minutes=offset))
    with at.looking() as (table, viewer):
        games = last_evening(at.service.history(table, viewer))
        return PlainTextResponse(
            as_markdown(table, viewer, games, zone),
            media_type="text/markdown",
        )
