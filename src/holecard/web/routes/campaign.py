"""Characters, NPCs and their secrets, and files of characters and of whole tables."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, JSONResponse, Response

from holecard.characters.character import read_skills
from holecard.characters.reading import read_characters
from holecard.characters.writing import as_csv, template
from holecard.core.errors import SetupError, at
from holecard.core.text import whole_number
from holecard.storage import export_file as parcel
from holecard.table.commands import checks as calling
from holecard.table.commands import moves, party
from holecard.table.errors import NotAllowedError
from holecard.table.model import secrets
from holecard.table.model.npcs import Trigger
from holecard.web.render import page
from holecard.web.runtime import Caller

router = APIRouter(prefix="/api", tags=["campaign"])


class Sheet(BaseModel):
    sense_motive: int | str = 0
    bluff: int | str = 0
    sense_motive_roll: str = "normal"
    bluff_roll: str = "normal"
    skills: str = ""
    fortune: int | str = 0
    purse: int | str = 0
    shown: dict[str, int] = Field(
        default={},
        description="The purse and fortune that the form began with. Play may have changed them "
        "since, so one that was left alone is not written.",
    )

    def numbers(self) -> dict[str, Any]:
        sent = self.model_dump(include=set(Sheet.model_fields) - {"shown"}, exclude_unset=True)
        given = {
            key: value
            for key, value in sent.items()
            if key not in self.shown or whole_number(value) != self.shown[key]
        }
        return given | ({"skills": read_skills(self.skills)} if "skills" in given else {})


class SecretRow(BaseModel):
    id: str = ""
    text: str
    trigger: Trigger = "manual"


class SheetChange(Sheet):
    tells: str | None = None
    secrets: dict[int, SecretRow] | None = None
    veiled: bool | None = None


class Row(Sheet):
    name: str
    include: bool = True
    npc: bool = False


class Party(BaseModel):
    characters: dict[int, Row]
    only_new: bool = False


class Which(BaseModel):
    which: str


class Telling(BaseModel):
    to: str = ""
    """A seat's id, or `everyone`, which is also what nothing means."""


@router.post("/tables/{table_id}/seats/{seat_id}/sheet")
def write_sheet(table_id: str, seat_id: str, body: SheetChange, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        party.write_sheet(table, seat_id, **body.numbers())
        if body.tells is not None:
            party.write_tells(table, seat_id, body.tells.splitlines())
        if body.secrets is not None:
            rows = [(row.id, row.text, row.trigger) for row in body.secrets.values()]
            party.write_secrets(table, seat_id, rows)
        if body.veiled is not None:
            party.set_veil(table, seat_id, body.veiled)
    return caller.view(table_id)


@router.post("/tables/{table_id}/seats/{seat_id}/claim")
def claim(table_id: str, seat_id: str, caller: Caller) -> JSONResponse:
    """Swap one's seat for a character that nobody has claimed."""
    with caller.acting(table_id) as (table, viewer):
        if viewer.seat is None or viewer.borrowed:
            raise NotAllowedError("only a player on their own device can claim a character")
        party.claim(table, viewer.seat, seat_id)
    return caller.view(table_id)


@router.post("/tables/{table_id}/npcs")
def add_ready_npc(table_id: str, body: Which, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        party.add_ready(table, body.which)
    return caller.view(table_id)


@router.post("/tables/{table_id}/secrets/{secret_id}/reveal")
def reveal_secret(table_id: str, secret_id: str, body: Telling, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        secrets.reveal(table, secret_id, None if body.to in ("", "everyone") else body.to)
    return caller.view(table_id)


@router.post("/tables/{table_id}/secrets/{secret_id}/hold")
def hold_secret_back(table_id: str, secret_id: str, caller: Caller) -> JSONResponse:
    with caller.ruling(table_id) as table:
        secrets.hold_back(table, secret_id)
    return caller.view(table_id)


@router.post("/tables/{table_id}/characters/upload", response_class=HTMLResponse)
async def preview(table_id: str, request: Request, caller: Caller, name: str = "") -> HTMLResponse:
    """Read the body as a character file, and show what saving it would do. Nothing is stored."""
    here = await caller.read(
        table_id, lambda table, _: replace(table, seats=dict(table.seats)), gm=True
    )
    content = await request.body()

    def show() -> HTMLResponse:
        with at(name[:100] or "the file"):
            found = read_characters(content, name)
        rows = []
        for each in found:
            seat = here.seat_named(each.character.name)
            kept = [key for key in ("fortune", "purse") if seat and key not in each.gives]
            rows.append((each, each.over(seat.character) if seat else each.character, seat, kept))
        return page("dialogs/preview", rows=rows, theme=here.settings.theme)

    return await run_in_threadpool(show)


@router.post("/tables/{table_id}/characters")
def save_characters(table_id: str, body: Party, caller: Caller) -> JSONResponse:
    """Add characters, or update those whose names are already here: all of them, or none."""
    with caller.ruling(table_id) as table:
        characters = []
        for row in (row for row in body.characters.values() if row.include):
            is_here = table.seat_named(row.name) is not None
            if body.only_new and is_here:
                raise SetupError(f"{row.name} is already here")
            if not is_here:
                row.shown = {}
            with at(row.name[:60]):
                characters.append((row.name, row.numbers(), row.npc))
        if not characters:
            raise SetupError("tick at least one character")
        party.save_characters(table, characters)
    return caller.view(table_id)


@router.get("/tables/{table_id}/characters.csv", response_class=Response)
def export_characters(table_id: str, caller: Caller) -> Response:
    with caller.looking(table_id) as (table, viewer):
        viewer.must_be_gm()
        seats = list(table.seats.values())
    content = as_csv([(seat.character, seat.kind == "npc") for seat in seats])
    return Response(content, media_type="text/csv")


@router.get("/party-template.csv", response_class=Response)
def party_template() -> Response:
    return Response(template(), media_type="text/csv")


@router.post("/tables/{table_id}/abandon")
def abandon_games(table_id: str, caller: Caller) -> JSONResponse:
    """Void any open check and call off any open match, as before an export."""
    with caller.ruling(table_id) as table:
        moves.abandon_games(table)
    return caller.view(table_id)


@router.get("/tables/{table_id}/export")
def export_table(table_id: str, caller: Caller) -> JSONResponse:
    """The whole table, without tokens. It answers 409 while a game is being played.

    A void round whose cards are still hidden is first cleared from the table.
    """
    with caller.looking(table_id) as (table, viewer):
        viewer.must_be_gm()
        parcel.must_be_quiet(table)
        voids = parcel.still_secret(table)
    if voids:
        with caller.ruling(table_id) as table:
            for bout in parcel.still_secret(table):
                calling.clear(table, bout)
    return JSONResponse(caller.venue.house.export(table_id))


@router.post("/import")
async def import_table(request: Request, caller: Caller) -> dict[str, str]:
    """Make a new table from the body, which is an exported one."""
    caller.must_be_host()
    unpacked = await run_in_threadpool(parcel.unpack, await request.body())
    table, token = await run_in_threadpool(caller.venue.house.move_in, *unpacked)
    return {"id": table.id, "gm_token": token, "join_code": table.join_code}
