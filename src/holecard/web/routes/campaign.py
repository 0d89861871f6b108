"""Characters, NPCs and their secrets, and files of characters and of whole tables."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, JSONResponse, Response

from holecard.characters.reading import read_characters
from holecard.characters.writing import as_csv, template
from holecard.core.errors import at as at_place
from holecard.table.commands.joining import Claim
from holecard.table.commands.party import AddReadyNpc, SaveCharacters, SheetRow, WriteSheet
from holecard.table.commands.secrets import HoldSecretBack, TellSecret
from holecard.table.model.npcs import Trigger
from holecard.table.model.people import MOST_SEATS
from holecard.table.model.table import Table
from holecard.web.caller import AtTable, Caller
from holecard.web.render import page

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
        return self.model_dump(include=set(Sheet.model_fields) - {"shown"}, exclude_unset=True)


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
async def write_sheet(seat_id: str, body: SheetChange, at: AtTable) -> JSONResponse:
    tells = None if body.tells is None else body.tells.splitlines()
    rows = (
        None if body.secrets is None else [(s.id, s.text, s.trigger) for s in body.secrets.values()]
    )
    return await at.do(WriteSheet(seat_id, body.numbers(), body.shown, tells, rows, body.veiled))


@router.post("/tables/{table_id}/seats/{seat_id}/claim")
async def claim(seat_id: str, at: AtTable) -> JSONResponse:
    """Swap one's seat for a character that nobody has claimed."""
    return await at.do(Claim(seat_id))


@router.post("/tables/{table_id}/npcs")
async def add_ready_npc(body: Which, at: AtTable) -> JSONResponse:
    return await at.do(AddReadyNpc(body.which))


@router.post("/tables/{table_id}/secrets/{secret_id}/reveal")
async def reveal_secret(secret_id: str, body: Telling, at: AtTable) -> JSONResponse:
    return await at.do(TellSecret(secret_id, None if body.to in ("", "everyone") else body.to))


@router.post("/tables/{table_id}/secrets/{secret_id}/hold")
async def hold_secret_back(secret_id: str, at: AtTable) -> JSONResponse:
    return await at.do(HoldSecretBack(secret_id))


@router.post("/tables/{table_id}/characters/upload", response_class=HTMLResponse)
async def preview(at: AtTable, name: str = "", skills_as: str = "") -> HTMLResponse:
    """Read the body as a character file, and show what saving it would do. Nothing is stored.

    `skills_as` has a spreadsheet's d20 skills read as `ratings` or as `modifiers`.
    """

    def copy() -> Table:
        with at.looking_as_gm() as table:
            return table.copy()

    def show(table: Table, content: bytes) -> HTMLResponse:
        with at_place(name[:100] or "the file"):
            found = read_characters(content, skills_as or None)
        rows = []
        for each in found:
            seat = table.seat_named(each.character.name)
            kept = [key for key in ("fortune", "purse") if seat and key not in each.gives]
            rows.append((each, each.over(seat.character) if seat else each.character, seat, kept))
        return page(
            "dialogs/preview",
            rows=rows,
            theme=table.settings.theme,
            skills_as=next((each.skills_as for each in found if each.skills_as), ""),
            most_seats=MOST_SEATS,
            room=MOST_SEATS - len(table.seats),
        )

    return await run_in_threadpool(show, await run_in_threadpool(copy), await at.request.body())


@router.post("/tables/{table_id}/characters")
async def save_characters(body: Party, at: AtTable) -> JSONResponse:
    """Add characters, or update those whose names are already here: all of them, or none."""
    rows = [
        SheetRow(r.name, r.numbers(), r.shown, r.npc) for r in body.characters.values() if r.include
    ]
    return await at.do(SaveCharacters(rows, body.only_new))


@router.get("/tables/{table_id}/characters.csv", response_class=Response)
def export_characters(at: AtTable) -> Response:
    with at.looking_as_gm() as table:
        party = [(seat.character, seat.kind == "npc") for seat in table.seats.values()]
    return Response(as_csv(party), media_type="text/csv")


@router.get("/party-template.csv", response_class=Response)
def party_template() -> Response:
    return Response(template(), media_type="text/csv")


@router.get("/tables/{table_id}/export")
async def export_table(at: AtTable) -> Response:
    """The whole table, without tokens. It answers 409 while a game is being played.

    A void round whose cards are still hidden is first cleared from the table.
    """
    content = await at.request.app.state.transfers.export_table(at.table_id, at.login)
    return Response(content, media_type="application/json")


@router.post("/import")
async def import_table(caller: Caller) -> dict[str, str]:
    """Make a new table from the body, which is an exported one."""
    caller.must_be_host()
    transfers = caller.request.app.state.transfers
    table, token = await transfers.import_table(await caller.request.body())
    return {"id": table.id, "gm_token": token, "join_code": table.join_code}
