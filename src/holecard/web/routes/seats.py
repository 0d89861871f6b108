"""Joining a table, and the GM's say over its seats and settings."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field
from starlette.responses import HTMLResponse, JSONResponse

from holecard.core.settings import build
from holecard.core.text import clean_name
from holecard.narration.theme import Theme
from holecard.play.temperaments import Temperament
from holecard.records.reading import check_rules_from, match_rules_from
from holecard.table.commands import joining as seating
from holecard.table.commands import moves
from holecard.table.model.people import MOST_FORTUNE, SeatKind
from holecard.table.model.table import Hints
from holecard.web.render import page
from holecard.web.runtime import Caller

router = APIRouter(prefix="/api", tags=["seats"])


class Code(BaseModel):
    join_code: str


class Joining(Code):
    name: str


class Knocking(Code):
    name: str | None = Field(None, description="Leave it out for a TV.")
    newcomer: bool = Field(False, description="Refuse a name in use, rather than ask for its seat.")


class Answer(BaseModel):
    admit: bool
    sign_out_others: bool = Field(False, description="End the seat's other devices' tokens.")


class Guest(BaseModel):
    name: str
    kind: SeatKind = "screen"


class SeatChange(BaseModel):
    name: str | None = None
    kind: SeatKind | None = None
    away: bool | None = None
    fortune: Annotated[int, Field(ge=0, le=MOST_FORTUNE)] | None = None
    computer: Temperament | Literal[""] | None = None
    waits: bool | None = None
    shown: dict[str, str] = Field(
        default={}, description="What the form began with. A field left alone is not written."
    )

    def changes(self) -> dict[str, Any]:
        given = self.model_dump(exclude_none=True, exclude={"shown"})
        return {key: value for key, value in given.items() if str(value) != self.shown.get(key)}


class SettingsChange(BaseModel):
    name: str | None = None
    locked: bool | None = None
    hints: Hints | None = None
    theme: dict[str, str] | None = None
    blackjack: dict[str, Any] | None = Field(None, description="House rules for later checks.")
    folly: dict[str, Any] | None = Field(None, description="House rules for later matches.")


@router.post("/door", response_class=HTMLResponse)
def find_table(body: Code, caller: Caller) -> HTMLResponse:
    """The form for joining the table that has this code."""
    with caller.venue.house.visit(caller.table_with_code(body.join_code)) as table:
        return page(
            "dialogs/door",
            table=table,
            free=[s for s in table.seats.values() if seating.is_free(table, s)],
        )


@router.post("/tables/{table_id}/seats")
def join(table_id: str, body: Joining, caller: Caller) -> dict[str, str]:
    """Take a new seat. A name that is taken, or a locked table, needs a knock."""
    with caller.venue.house.change(caller.table_with_code(body.join_code, table_id)) as table:
        return {"token": seating.join(table, body.name)}


@router.post("/tables/{table_id}/knocks")
def knock(table_id: str, body: Knocking, caller: Caller) -> dict[str, str]:
    """Ask for any seat, or to watch. Where the GM must agree, the token works once they have."""
    with caller.venue.house.change(caller.table_with_code(body.join_code, table_id)) as table:
        return {"id": table.id, "token": seating.knock(table, body.name, body.newcomer)}


@router.post("/tables/{table_id}/knocks/{knock_id}")
def answer_knock(table_id: str, knock_id: str, body: Answer, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        seating.answer_knock(table, knock_id, body.admit, body.sign_out_others)
    return caller.view(table_id)


@router.post("/tables/{table_id}/tv")
def add_tv(table_id: str, caller: Caller) -> dict[str, str]:
    with caller.ruling(table_id) as table:
        return {"id": table.id, "token": seating.issue_pass(table, "tv")}


@router.post("/tables/{table_id}/guests")
def add_seat(table_id: str, body: Guest, caller: Caller) -> JSONResponse:
    """Seat an NPC, or a player with no phone."""
    with caller.ruling(table_id) as table:
        seating.add_seat(table, body.name, body.kind)
    return caller.view(table_id)


@router.post("/tables/{table_id}/seats/{seat_id}")
def change_seat(table_id: str, seat_id: str, body: SeatChange, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        changes = body.changes()
        if "name" in changes:
            seating.rename(table, seat_id, changes.pop("name"))
        if body.away or body.computer or changes.get("kind", "phone") != "phone":
            moves.pass_screen(table, seat_id)
        table.amend_seat(seat_id, **changes)
    return caller.view(table_id)


@router.post("/tables/{table_id}/seats/{seat_id}/sign-out")
def sign_out(table_id: str, seat_id: str, caller: Caller) -> JSONResponse:
    """End the tokens of all of this seat's devices. The seat stays."""
    with caller.ruling(table_id) as table:
        seating.sign_out(table, seat_id)
    return caller.view(table_id)


@router.post("/tables/{table_id}/seats/{seat_id}/remove")
def remove_seat(table_id: str, seat_id: str, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        seating.remove_seat(table, seat_id)
    return caller.view(table_id)


@router.post("/tables/{table_id}/seats/{seat_id}/screen")
def pass_screen(table_id: str, seat_id: str, caller: Caller) -> JSONResponse:
    """Say that the GM's screen is being passed. Its requests then carry `Holecard-Seat: ID`."""
    with caller.ruling(table_id) as table:
        moves.pass_screen(table, seat_id)
    return caller.view(table_id)


@router.post("/tables/{table_id}/settings")
def change_settings(table_id: str, body: SettingsChange, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        if body.name is not None:
            table.amend(name=clean_name(body.name, "the table's name"))
        table.amend(**body.model_dump(exclude_none=True, include={"locked", "hints"}))
        if body.theme is not None:
            table.amend(theme=build(Theme, body.theme, "term"))
        if body.blackjack is not None:
            table.amend(check_rules=check_rules_from(body.blackjack))
        if body.folly is not None:
            table.amend(match_rules=match_rules_from(body.folly))
    return caller.view(table_id)
