"""Collect what an importer finds, so that one unknown number does not refuse a whole file."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from holecard.characters.character import FOLLY_TITLES, Character, Imported
from holecard.characters.importers.dnd import BANDS, Sum, rating_of
from holecard.characters.importers.values import notes
from holecard.core.errors import UnreadableError
from holecard.core.text import LONGEST_NAME


@dataclass(frozen=True)
class Stated:
    """A skill's total that needs no sum, and where it comes from."""

    skill: str
    total: int
    source: str = "as the file states"

    def __str__(self) -> str:
        return f"{self.skill.title()} {self.total:+}, {self.source}"


Total = Callable[[str], Sum | Stated]
"""Works out the skill of a given name, or raises UnreadableError with the reason."""


class Findings:
    """One character's numbers and notes, as far as they are known."""

    def __init__(self) -> None:
        self.workings: list[str] = []
        self.left_out: list[str] = []
        self.ratings: dict[str, int] = {}
        self.rolls: dict[str, str] = {}
        self._numbers: dict[str, int] = {}
        self._sums: list[str] = []
        self._unknown: list[str] = []

    def work_out(self, total: Total, sense_motive: str, bluff: str) -> None:
        """Find Sense Motive and Bluff from the skills that stand for them in this game."""
        for key, skill in zip(FOLLY_TITLES, (sense_motive, bluff), strict=True):
            try:
                found = total(skill)
            except UnreadableError as error:
                self._unknown.append(
                    f"{FOLLY_TITLES[key]} cannot be worked out: {error}. Type it in."
                )
            else:
                self._numbers[key] = found.total
                self._sums.append(str(found))

    def rate_by_total(self, total: Total, skills: Collection[str]) -> None:
        for skill in skills:
            try:
                self.ratings[skill[:LONGEST_NAME]] = rating_of(total(skill).total)
            except UnreadableError as error:
                self.left_out.append(f"A rating for checks, since {error}.")
        self.workings.append(BANDS)

    def imported(self, name: str, *, is_npc: bool) -> Imported:
        """Build the import. A number that is unknown is 0, and never replaces a saved one."""
        stated: Mapping[str, object] = self._numbers | self.rolls
        skills = {skill: rating for skill, rating in self.ratings.items() if rating}
        return Imported(
            Character(name, skills=skills, **stated),  # type: ignore[arg-type]
            (*self._sums, *notes(self.workings)),
            notes([*self._unknown, *self.left_out]),
            is_npc,
            states=frozenset(stated),
            known_skills=frozenset(self.ratings),
        )
