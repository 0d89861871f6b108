"""A table's challenges, as one viewer sees their clocks."""

from holecard.blackjack.challenge import Ending
from holecard.core.text import titled
from holecard.core.values import Value
from holecard.table.model.campaign import Challenge
from holecard.table.model.challenges import goes_on, standing
from holecard.table.model.people import TV, Viewer
from holecard.table.model.table import Table


class ClockView(Value):
    filled: int
    size: int


class ChallengeView(Value):
    id: str
    title: str
    progress: ClockView
    danger: ClockView
    ending: Ending | None
    hidden: bool
    is_public: bool
    """For the GM, false while it is hidden from the room, or has yet to begin."""
    put_away: bool
    turn: int | None
    """For the GM to send with a tick. A player could count private checks by it."""
    goes_on: bool | None
    """For the GM, whether a check can still be tied to it."""
    just_ended: bool

    @property
    def line(self) -> str:
        clocks = {"progress": self.progress, "danger": self.danger}
        both = ", ".join(f"{name} {each.filled} of {each.size}" for name, each in clocks.items())
        return titled(self.title, f"{f'{self.ending}, with ' * bool(self.ending)}{both}.")


def challenge_views(
    table: Table, viewer: Viewer, *, past: bool = False
) -> tuple[ChallengeView, ...]:
    """The challenges that this viewer sees, and with `past` also those that are put away."""
    seen = (each for each in table.settings.challenges if each.seen_by(viewer))
    return tuple(_view(table, viewer, each) for each in seen if past or not each.put_away)


def _view(table: Table, viewer: Viewer, challenge: Challenge) -> ChallengeView:
    clocks, ending = standing(table, challenge, viewer)
    return ChallengeView(
        challenge.id,
        challenge.title,
        ClockView(clocks.filled.progress, clocks.progress),
        ClockView(clocks.filled.danger, clocks.danger),
        ending,
        challenge.hidden,
        not viewer.is_gm or challenge.seen_by(TV),
        challenge.put_away,
        turn=len(challenge.marks) if viewer.is_gm else None,
        goes_on=goes_on(table, challenge.id) if viewer.is_gm else None,
        just_ended=challenge.just_ended and ending is not None,
    )
