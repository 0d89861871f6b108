"""What the routes for games take."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from holecard.core.errors import SetupError
from holecard.core.text import whole_number
from holecard.table.commands.checks import CallCheck, audience_of
from holecard.table.commands.matches import CallMatch
from holecard.table.commands.prepared import DealPrepared
from holecard.table.model.campaign import Privacy
from holecard.table.model.check import Part

Edge = Literal["normal", "advantage", "disadvantage"]


class Turn(BaseModel):
    turn: str


class Stepping(Turn):
    step: str


class Rolling(Turn):
    faces: list[int] = Field([], description="For real dice. Leave it out for the table to roll.")


class Support(BaseModel):
    seat: str = ""
    role: Literal["acts", "assists", "hinders", "none"] = "assists"
    actor: str = ""
    skill: int | Literal[""] = Field(
        default="", description="Leave it out for the character's own."
    )

    def part(self, actors: list[str]) -> Part | None:
        if self.role == "none" or not self.seat:
            return None
        actor = self.actor or (actors[0] if len(actors) == 1 else None)
        return Part(
            self.seat,
            None if self.skill == "" else self.skill,
            self.role,
            None if self.role == "acts" else actor,
        )


class NewCheck(BaseModel):
    actors: list[str] = Field([], description="Seat ids, in the order of play.")
    skills: dict[str, int | Literal[""]] = {}
    skill: str = Field("", description="A rating from 0 to 2 for every actor, or a skill's name.")
    prepared: str = Field("", description="The id of a prepared check, which fills in the rest.")
    skill_name: str = Field("", description="Fills in any rating that `skills` leaves out.")
    support: Support = Support()
    about: str = ""
    initiative: bool = False
    real: bool = False
    take_offers: bool = False
    privacy: Privacy = "public"
    audience: list[str] = Field([], description="Who sees a `chosen` check, besides its players.")

    difficulty: str = "normal"
    together: str = "each"
    opposition: str = Field("", description="What the GM's hand stands for.")
    challenge: str = Field("", description="The id of a challenge whose clocks this check moves.")

    def command(self) -> CallCheck:
        rating = whole_number(self.skill)
        own = {seat: each for seat, each in self.skills.items() if isinstance(each, int)}
        parts = [Part(seat, own.get(seat, rating)) for seat in self.actors]
        if supporter := self.support.part(self.actors):
            parts.append(supporter)
        elif self.support.role != "none" and self.support != Support():
            raise SetupError("say who gives that support")
        return CallCheck(
            parts,
            self.about,
            self.initiative,
            self.real,
            self.take_offers,
            audience_of(self.privacy, parts, self.audience),
            self.skill if self.skill and rating is None else self.skill_name,
            self.difficulty,
            self.together,
            self.opposition,
            self.challenge,
        )

    def dealing(self) -> CallCheck | DealPrepared:
        """The check, or the prepared one with whichever of these fields were given."""
        call, given = self.command(), self.model_fields_set
        if not self.prepared:
            return call
        changed = given - {"audience"} | {"parts"}
        if "privacy" in given:
            changed.add("audience")
        if "skill" in given and whole_number(self.skill) is None:
            changed.add("skill_name")
        changes = {key: value for key, value in vars(call).items() if key in changed}
        return DealPrepared(self.prepared, self.actors, changes)


class Skills(BaseModel):
    skill: int | None = None
    sense_motive: int | None = None
    bluff: int | None = None


class Side(BaseModel):
    seat: str
    sense_motive: int = 0
    bluff: int = 0
    sense_motive_roll: Edge = "normal"
    bluff_roll: Edge = "normal"
    real: bool = False


class NewMatch(BaseModel):
    first: Side
    second: Side
    worth: int = Field(0, ge=0, le=1_000_000, description="One coin's worth in the purses.")
    about: str = ""
    rules: dict[str, Any] = Field({}, description="House rules for this match alone.")

    def command(self) -> CallMatch:
        sides = (self.first, self.second)
        given = [
            (s.seat, s.model_dump(exclude={"seat", "real"}, exclude_unset=True)) for s in sides
        ]
        real = frozenset(player for player, side in enumerate(sides) if side.real)
        return CallMatch(given, self.about, real, self.worth, self.rules)


class ChallengeQuestion(BaseModel):
    progress: int = 4
    danger: int = 4
    skill: int = 0
    difficulty: str = "normal"


class Undoing(BaseModel):
    turn: str = Field(description="The game's `undo_turn`.")
    redraw: bool = False


class SkillCorrection(BaseModel):
    players: dict[int, Skills] = Field(description="By place in the game, from 0.")


class CardCorrection(BaseModel):
    place: int
    card: str


class DifficultyCorrection(BaseModel):
    difficulty: str


class Note(BaseModel):
    player: int
    text: str
