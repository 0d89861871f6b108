"""A match of Reeve's Folly at a table."""

from collections.abc import Callable, Sequence

from holecard.core.due import DieDue
from holecard.folly.position import Position
from holecard.folly.setup import Setup
from holecard.table.model.game import TableGame
from holecard.table.model.headers import MatchHeader


class TableMatch(TableGame):
    header: MatchHeader
    setup: Setup
    state: Position

    @property
    def awaits_tap(self) -> bool:
        due = self.state.due
        return self.header.paced and isinstance(due, DieDue) and due.skill == "sense_motive"

    def gains(self) -> Sequence[tuple[int, int]]:
        worth = self.header.worth if self.finished else 0
        return [((coins - self.setup.rules.stake) * worth, 0) for coins in self.state.coins]

    def going_back(self) -> Callable[[bool], None]:
        before, redraw_if_asked = self.setup, super().going_back()

        def gone_back(redraw: bool) -> None:
            if self.chance.earlier and not self.finished:
                self._keep_unseen_dice_secret(before)
            redraw_if_asked(redraw)

        return gone_back

    def _keep_unseen_dice_secret(self, before: Setup) -> None:
        """Stop a revealed seed from giving dice that nobody saw, and that play may now ask for.

        They are those in the place of a real die, and the second of a roll that took only one.
        """
        rolls = {roll for p in self.setup.players for roll in (p.sense_motive_roll, p.bluff_roll)}
        if not self.chance.real_dice and rolls == {"normal"}:
            return
        first = self.state.draws
        if self.setup == before and isinstance(self.state.due, DieDue):
            # The same player rolls as before, so retyping one die need not change the other.
            first += 2 - first % 2
        self.use_chance(self.chance.secret_from(first))
