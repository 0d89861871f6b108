"""Setting up a challenge, and moving its clocks by hand."""

from dataclasses import dataclass, replace

from holecard.blackjack.challenge import Clocks, Ticks
from holecard.core.errors import SetupError
from holecard.core.text import clean_name
from holecard.table.commands.command import Command
from holecard.table.errors import MOVED_ON, ConflictError, LimitError
from holecard.table.model.campaign import Challenge, Mark
from holecard.table.model.challenges import challenge_with, standing
from holecard.table.model.people import GM, Viewer, new_id
from holecard.table.model.table import Table

MOST_CHALLENGES, MOST_MARKS = 50, 200


@dataclass(frozen=True)
class AddChallenge(Command):
    """Put up a challenge with empty clocks of these sizes."""

    title: str
    progress: int = 4
    danger: int = 4
    hidden: bool = False

    def apply(self, table: Table, viewer: Viewer) -> None:
        add_challenge(table, self.title, Clocks(self.progress, self.danger), self.hidden)


@dataclass(frozen=True)
class ChangeChallenge(Command):
    """Rename, resize, hide or show a challenge, or put it away."""

    challenge: str
    title: str | None = None
    progress: int | None = None
    danger: int | None = None
    hidden: bool | None = None
    put_away: bool | None = None

    def apply(self, table: Table, viewer: Viewer) -> None:
        old, given = (
            challenge_with(table, self.challenge),
            {k: v for k, v in vars(self).items() if v is not None},
        )
        table.amend_challenge(
            old.id,
            title=clean_name(given.get("title", old.title), "a challenge's title"),
            clocks=replace(
                old.clocks, **{k: given[k] for k in ("progress", "danger") if k in given}
            ),
            hidden=given.get("hidden", old.hidden),
            put_away=given.get("put_away", old.put_away),
        )


@dataclass(frozen=True)
class TickClock(Command):
    """Fill or empty one segment of a clock."""

    challenge: str
    ticks: Ticks
    turn: int | None = None
    """The challenge's `turn`, so that a tick that is sent twice is made once."""

    def apply(self, table: Table, viewer: Viewer) -> None:
        challenge = challenge_with(table, self.challenge)
        if self.turn not in (None, len(challenge.marks)):
            raise ConflictError(MOVED_ON)
        clocks = standing(table, challenge, GM).clocks
        if clocks.ticked(self.ticks) == clocks:
            raise SetupError(f"that clock is already {'full' if max(self.ticks) > 0 else 'empty'}")
        add_mark(table, challenge, Mark(ticks=self.ticks))


def add_challenge(table: Table, title: object, clocks: Clocks, hidden: bool) -> Challenge:
    """Add a challenge. Past the limit, the oldest that has been put away is forgotten."""
    kept = list(table.settings.challenges)
    if len(kept) >= MOST_CHALLENGES:
        if not (old := next((each for each in kept if each.put_away), None)):
            raise LimitError(
                f"a table has at most {MOST_CHALLENGES} challenges; put one away first"
            )
        kept.remove(old)
    challenge = Challenge(new_id(), clean_name(title, "a challenge's title"), clocks, hidden)
    table.amend(challenges=(*kept, challenge))
    return challenge


def add_mark(table: Table, challenge: Challenge, mark: Mark) -> None:
    if len(challenge.marks) >= MOST_MARKS:
        raise LimitError(f"a challenge takes at most {MOST_MARKS} checks and ticks")
    table.amend_challenge(challenge.id, marks=(*challenge.marks, mark))
