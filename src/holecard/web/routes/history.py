"""Past games, as records and as Markdown."""

from datetime import timedelta, timezone
from typing import Annotated, Any

from fastapi import APIRouter, Query
from starlette.responses import PlainTextResponse, Response

from holecard.table.views.history import as_markdown, last_evening
from holecard.web.caller import AtTable

router = APIRouter(prefix="/api/tables/{table_id}", tags=["history"])


@router.get("/records", response_model=list[dict[str, Any]])
async def records(at: AtTable) -> Response:
    """Every game's record, oldest first. An unfinished one stops at its first hidden card."""
    content = await at.request.app.state.transfers.records(at.table_id, at.login)
    return Response(content, media_type="application/json")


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
