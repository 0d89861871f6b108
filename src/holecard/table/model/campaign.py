"""What a GM sets up for longer than one game: challenges, and checks that are prepared."""

from typing import Literal

from holecard.blackjack.challenge import NO_TICKS, Clocks, Ticks
from holecard.blackjack.scoring import Outcome
from holecard.core.values import Value
from holecard.table.model.people import Viewer

GROUP = -1
"""Stands for the whole group, where a check's notes are keyed by player."""
WON, LOST = Outcome.FULL, Outcome.FAILURE
"""The outcomes under which a contest keeps its words and secrets."""
Privacy = Literal["public", "chosen", "gm"]
"""Who sees a check: everyone, those in it and any others who are picked, or only the GM."""


class Mark(Value):
    """One check's ticks on a challenge's clocks, or a tick by the GM's hand."""

    game: str = ""
    ticks: Ticks = NO_TICKS
    """Written when the check is cleared. Until then they are derived from it."""
    audience: tuple[str, ...] | None = None


class Challenge(Value):
    id: str
    title: str
    clocks: Clocks
    """Empty. `marks` fill them."""
    hidden: bool = False
    """Only the GM sees it."""
    marks: tuple[Mark, ...] = ()
    put_away: bool = False
    """It is off every screen, and kept for the history."""
    just_ended: bool = False
    """Clearing its last check announced its ending, so it stays in sight through the next game."""

    def seen_by(self, viewer: Viewer) -> bool:
        """Players see it from the first check that they may see, or the first tick by hand."""
        has_begun = any(viewer.is_in(mark.audience) for mark in self.marks)
        return viewer.is_gm or (has_begun and not self.hidden)


class Prepared(Value):
    """A check that needs only its actors, or a match that needs only the NPC's opponent."""

    id: str = ""
    title: str = ""
    skill_name: str = ""
    difficulty: str = "normal"
    together: str = "each"
    opposition: str = ""
    challenge: str = ""
    words: dict[str, str] = {}
    """The GM's note for each outcome."""
    secrets: dict[str, str] = {}
    """The id of a secret that each outcome offers."""
    against: str = ""
    """For a match, the NPC's seat."""
    privacy: Privacy = "public"
