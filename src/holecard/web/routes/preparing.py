"""Challenges, prepared checks, and the file that carries them to another table."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field
from starlette.responses import JSONResponse

from holecard.blackjack.challenge import Ticks
from holecard.table.commands.adventures import LoadAdventure, as_adventure
from holecard.table.commands.challenges import AddChallenge, ChangeChallenge, TickClock
from holecard.table.commands.prepared import CopyPrepared, MovePrepared, Prepare
from holecard.table.model.campaign import Prepared, Privacy
from holecard.web.caller import AtTable, Json
from holecard.web.routes.bodies import NewCheck

router = APIRouter(prefix="/api/tables/{table_id}", tags=["campaign"])


class ChallengeChange(BaseModel):
    title: str | None = None
    progress: int | None = None
    danger: int | None = None
    hidden: bool | None = None
    put_away: bool | None = None


class Tick(BaseModel):
    clock: Literal["progress", "danger"]
    by: int = Field(1, ge=-12, le=12)
    turn: int | None = Field(None, description="The challenge's `turn`, to guard against a repeat.")


class Entry(BaseModel):
    id: str = Field("", description="Leave it out for a new entry.")
    title: str
    skill_name: str = ""
    difficulty: str = "normal"
    together: str = "each"
    opposition: str = ""
    challenge: str = ""
    words: dict[str, str] = Field({}, description="The note for each outcome.")
    secrets: dict[str, str] = Field({}, description="The id of a secret that each outcome offers.")
    against: str = Field("", description="An NPC's seat, which makes this a match.")
    privacy: Privacy = "public"


class Place(BaseModel):
    to: int


@router.post("/challenges")
async def add_challenge(body: AddChallenge, at: AtTable) -> JSONResponse:
    return await at.do(body)


@router.post("/challenges/{challenge_id}")
async def change_challenge(challenge_id: str, body: ChallengeChange, at: AtTable) -> JSONResponse:
    return await at.do(ChangeChallenge(challenge_id, **body.model_dump()))


@router.post("/challenges/{challenge_id}/ticks")
async def tick(challenge_id: str, body: Tick, at: AtTable) -> JSONResponse:
    return await at.do(TickClock(challenge_id, Ticks(**{str(body.clock): body.by}), body.turn))


@router.post("/prepared")
async def prepare(body: Entry, at: AtTable) -> JSONResponse:
    return await at.do(Prepare(Prepared(**body.model_dump())))


@router.post("/prepared/{entry_id}/copy")
async def copy_prepared(entry_id: str, at: AtTable) -> JSONResponse:
    return await at.do(CopyPrepared(entry_id))


@router.post("/prepared/{entry_id}/move")
async def move_prepared(entry_id: str, body: Place, at: AtTable) -> JSONResponse:
    return await at.do(MovePrepared(entry_id, body.to))


@router.post("/prepared/{entry_id}/remove")
async def remove_prepared(entry_id: str, at: AtTable) -> JSONResponse:
    return await at.do(MovePrepared(entry_id, None))


@router.post("/prepared/{entry_id}/deal")
async def deal_prepared(entry_id: str, body: NewCheck, at: AtTable) -> JSONResponse:
    return await at.do(body.model_copy(update={"prepared": entry_id}).dealing())


@router.get("/adventure")
def save_adventure(at: AtTable) -> JSONResponse:
    """The prepared checks as a file, with their challenges and the secrets that they offer."""
    with at.looking_as_gm() as table:
        return Json(as_adventure(table))


@router.post("/adventure")
async def load_adventure(at: AtTable) -> JSONResponse:
    """Load the file in the body, updating the checks and challenges that have its titles."""
    return await at.do(LoadAdventure(await at.request.body()))


@router.post("/adventure/ours")
async def load_our_adventure(at: AtTable) -> JSONResponse:
    """Add The Tax Silver, the adventure that comes with Holecard."""
    return await at.do(LoadAdventure())
