"""Past games, as records and as Markdown."""

from datetime import timedelta, timezone
from typing import Annotated, Any

from fastapi import APIRouter, Query
from starlette.responses import PlainTextResponse

from holecard.table.model.secrets import known_to
from holecard.table.views.history import as_markdown, last_evening
from holecard.web.runtime import Caller

router = APIRouter(prefix="/api/tables/{table_id}", tags=["history"])


@router.get("/records")
def records(table_id: str, caller: Caller) -> list[dict[str, Any]]:
    """Every game's record, oldest first. An unfinished one stops at its first hidden card."""
    with caller.looking(table_id) as (table, viewer):
        viewer.must_be_gm()
    return [past.record(viewer) for past in caller.venue.house.history(table, viewer)][::-1]


@router.get("/records/{game_id}")
def record(table_id: str, game_id: str, caller: Caller) -> dict[str, Any]:
    with caller.looking(table_id) as (table, viewer):
        return caller.venue.house.past(table, viewer, game_id).record(viewer)


@router.get("/evening.md", response_class=PlainTextResponse)
def evening(
    table_id: str, caller: Caller, offset: Annotated[int | None, Query(gt=-1440, lt=1440)] = None
) -> PlainTextResponse:
    """The latest sitting, as far as the caller may see it, dated `offset` minutes east of UTC."""
    zone = None if offset is None else timezone(timedelta(minutes=offset))
    with caller.looking(table_id) as (table, viewer):
        games = last_evening(caller.venue.house.history(table, viewer))
        return PlainTextResponse(
            as_markdown(table.settings.name, games, known_to(table, viewer), zone),
            media_type="text/markdown",
        )
