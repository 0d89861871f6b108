"""Joining a table, and the GM's say over its seats and settings."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field
from starlette.responses import HTMLResponse, JSONResponse

from holecard.play.temperaments import Temperament
from holecard.table.commands.devices import AddStreamToken, AddTvToken, SignOutDevice
from holecard.table.commands.joining import AdmitAll, AnswerKnock, Join, Knock
from holecard.table.commands.seats import (
    AddSeat,
    ChangeSeat,
    ChangeSettings,
    PassScreen,
    RemoveSeat,
    SignOut,
)
from holecard.table.model.people import GUEST, MOST_FORTUNE, SeatKind, new_token
from holecard.table.model.seating import is_free
from holecard.table.views.table import device_views
from holecard.web.caller import AtTable, Caller, Json
from holecard.web.render import page

router = APIRouter(prefix="/api", tags=["seats"])


class Code(BaseModel):
    join_code: str


class Joining(Code):
    name: str


class Knocking(Code):
    name: str | None = Field(None, description="Leave it out for a TV.")
    newcomer: bool = Field(False, description="Refuse a name in use, rather than ask for its seat.")
    seat: str = Field("", description="The id of the seat to ask for, in place of its name.")


class Answer(BaseModel):
    admit: bool
    sign_out_others: bool = Field(True, description="End the seat's other devices' tokens.")


class Admissions(BaseModel):
    knocks: list[str]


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


@router.post("/door", response_class=HTMLResponse)
def find_table(body: Code, caller: Caller) -> HTMLResponse:
    """The form for joining the table that has this code."""
    with caller.service.reading(caller.table_with_code(body.join_code)) as table:
        return page(
            "dialogs/door", table=table, free=[s for s in table.seats.values() if is_free(table, s)]
        )


@router.post("/tables/{table_id}/seats")
def join(body: Joining, at: AtTable) -> dict[str, str]:
    """Take a new seat. A name that is taken, or a locked table, needs a knock."""
    table_id, token = at.table_with_code(body.join_code, at.table_id), new_token()
    at.service.execute(table_id, GUEST, Join(token, body.name, at.device))
    return {"token": token}


@router.post("/tables/{table_id}/knocks")
def knock(body: Knocking, at: AtTable) -> dict[str, str]:
    """Ask for any seat, or to watch. Where the GM must agree, the token works once they have."""
    table_id, token = at.table_with_code(body.join_code, at.table_id), new_token()
    at.service.execute(
        table_id, GUEST, Knock(token, body.name, body.newcomer, at.device, body.seat)
    )
    return {"id": table_id, "token": token}


@router.post("/tables/{table_id}/knocks/{knock_id}")
async def answer_knock(knock_id: str, body: Answer, at: AtTable) -> JSONResponse:
    return await at.do(AnswerKnock(knock_id, body.admit, body.sign_out_others))


@router.post("/tables/{table_id}/admissions")
async def admit_all(body: Admissions, at: AtTable) -> JSONResponse:
    """Let several of those who wait in at once, as after the table's address has changed."""
    return await at.do(AdmitAll(body.knocks, at.runtime.hub.online(at.table_id)))


@router.post("/tables/{table_id}/tv")
def add_tv(at: AtTable) -> dict[str, str]:
    at.service.execute(at.table_id, at.login, AddTvToken(token := new_token(), at.device))
    return {"id": at.table_id, "token": token}


@router.post("/tables/{table_id}/streams")
def add_stream(at: AtTable) -> dict[str, str]:
    """A token that only watches, and is never told the join code."""
    at.service.execute(at.table_id, at.login, AddStreamToken(token := new_token()))
    return {"id": at.table_id, "token": token}


@router.get("/tables/{table_id}/devices")
def devices(at: AtTable) -> JSONResponse:
    with at.looking_as_gm() as table:
        return Json(device_views(table, at.runtime.hub.online(table.id)))


@router.post("/tables/{table_id}/devices/{device_id}/sign-out")
async def sign_out_device(device_id: str, at: AtTable) -> JSONResponse:
    return await at.do(SignOutDevice(device_id))


@router.post("/tables/{table_id}/code")
def change_code(at: AtTable) -> dict[str, str]:
    """Replace the join code."""
    at.service.execute(at.table_id, at.login, change := at.service.new_code())
    return {"join_code": change.code}


@router.post("/tables/{table_id}/guests")
async def add_seat(body: AddSeat, at: AtTable) -> JSONResponse:
    """Seat an NPC, or a player with no phone."""
    return await at.do(body)


@router.post("/tables/{table_id}/seats/{seat_id}")
async def change_seat(seat_id: str, body: SeatChange, at: AtTable) -> JSONResponse:
    return await at.do(ChangeSeat(seat_id, body.changes()))


@router.post("/tables/{table_id}/seats/{seat_id}/sign-out")
async def sign_out(seat_id: str, at: AtTable) -> JSONResponse:
    """End the tokens of all of this seat's devices. The seat stays."""
    return await at.do(SignOut(seat_id))


@router.post("/tables/{table_id}/seats/{seat_id}/remove")
async def remove_seat(seat_id: str, at: AtTable) -> JSONResponse:
    return await at.do(RemoveSeat(seat_id))


@router.post("/tables/{table_id}/seats/{seat_id}/screen")
async def pass_screen(seat_id: str, at: AtTable) -> JSONResponse:
    """Say that the GM's screen is being passed. Its requests then carry `Holecard-Seat: ID`."""
    return await at.do(PassScreen(seat_id))


@router.post("/tables/{table_id}/settings")
async def change_settings(body: ChangeSettings, at: AtTable) -> JSONResponse:
    return await at.do(body)
