"""Setting up a challenge, and moving its clocks by hand."""

from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta

from holecard.blackjack.challenge import Clocks, Ticks
from holecard.core.errors import SetupError
from holecard.core.text import clean_name
from holecard.table.commands.command import Command
from holecard.table.errors import MOVED_ON, ConflictError, LimitError
from holecard.table.model.campaign import Challenge, Mark
from holecard.table.model.challenges import add_mark, challenge_with, standing
from holecard.table.model.people import GM, Viewer, new_id
from holecard.table.model.table import Table

MOST_CHALLENGES = 50


class AddChallenge(Command, path="challenges"):
    """Put up a challenge with empty clocks of these sizes."""

    title: str
    progress: int = 4
    danger: int = 4
    hidden: bool = False

    def apply(self, table: Table, viewer: Viewer) -> None:
        add_challenge(table, self.title, Clocks(self.progress, self.danger), self.hidden)


class ChangeChallenge(Command, path="challenges/{challenge}"):
    """Rename, resize, hide or show a challenge, or put it away."""

    challenge: str
    title: str | None = None
    progress: int | None = None
    danger: int | None = None
    hidden: bool | None = None
    put_away: bool | None = None

    def apply(self, table: Table, viewer: Viewer) -> None:
        given = {key: value for key, value in vars(self).items() if value is not None}
        old = challenge_with(table, given.pop("challenge"))
        sizes = {key: given.pop(key) for key in ("progress", "danger") if key in given}
        given["title"] = clean_name(given.get("title", old.title), "a challenge's title")
        table.amend_challenge(old.id, clocks=replace(old.clocks, **sizes), **given)


class TickClock(Command, path="challenges/{challenge}/ticks"):
    """Fill or empty segments of a clock."""

    challenge: str
    clock: Literal["progress", "danger"]
    by: Annotated[int, Meta(ge=-12, le=12)] = 1
    turn: int | None = None
    """The challenge's `turn`, so that a tick that is sent twice is made once."""

    def apply(self, table: Table, viewer: Viewer) -> None:
        challenge = challenge_with(table, self.challenge)
        if self.turn not in (None, len(challenge.marks)):
            raise ConflictError(MOVED_ON)
        clocks, ticks = standing(table, challenge, GM).clocks, Ticks(**{str(self.clock): self.by})
        if clocks.ticked(ticks) == clocks:
            raise SetupError(f"that clock is already {'full' if self.by > 0 else 'empty'}")
        add_mark(table, challenge, Mark(ticks=ticks))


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
