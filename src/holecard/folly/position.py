"""Where a match stands, as an immutable state.

`coins` are the pools as they were when the hand began, so they always sum to twice the stake.
Coins in the pot are counted in them until the showdown.
"""

from collections.abc import Mapping

from holecard.core.dice import Roller
from holecard.core.due import DieDue, Due, MoveDue
from holecard.core.steps import Move, Throw
from holecard.core.values import Value
from holecard.folly.events import Rolled
from holecard.folly.setup import Setup
from holecard.folly.wagers import Bet, Effect, open_bets

NO_BETS = (Bet(), Bet())
_WAGER_DUE = (MoveDue((0,)), MoveDue((1,)))
_ROLL_OFF_DUE = (DieDue(0, "roll_off", Roller()), DieDue(1, "roll_off", Roller()))


class Position(Value):
    setup: Setup
    coins: tuple[int, ...]
    lead: int | None = None
    """The seat that leads this hand, or None until the roll-off is won."""
    reader: int = 0
    """Whose turn it is."""
    hand: int = 0
    successes: tuple[int, ...] = (0, 0)
    bets: tuple[Bet, ...] = NO_BETS
    thrown: Throw | None = None
    """The first half of a roll."""
    rolled: bool = False
    """Whether this turn's roll has been made, so that its wager is due."""
    draws: int = 0
    """How many throws have been made, which numbers the next draw from the seed."""
    winner: int | None = None
    called_off: bool = False
    wagers: tuple[Bet, ...] = ()
    """This hand's wagers in order, the lead's first."""
    unseen: tuple[Rolled, ...] = ()
    """This hand's secret rolls, which are shown when it ends."""

    @classmethod
    def start(cls, setup: Setup) -> "Position":
        return cls(setup, (setup.rules.stake, setup.rules.stake))

    @property
    def due(self) -> Due:
        if self.called_off or self.winner is not None:
            return None
        if self.rolled:
            return _WAGER_DUE[self.reader]
        dice = _ROLL_OFF_DUE if self.lead is None else self.setup.dice_due[self.reader]
        return dice[1 if self.thrown else 0]

    @property
    def is_secret(self) -> bool:
        """Whether a hand is being played whose rolls are kept secret."""
        return self.setup.rules.rolls == "secret" and self.lead is not None and self.due is not None

    @property
    def hidden_draws(self) -> int:
        """How many of the latest throws are still secret."""
        return 2 * len(self.unseen) + bool(self.thrown) if self.is_secret else 0

    def open_bets(self, seat: int) -> Mapping[Bet, Effect]:
        if self.due != MoveDue((seat,)):
            return {}
        return open_bets(self.coins[seat], self.bets[seat], self.bets[1 - seat], self.setup.rules)

    def moves(self, seat: int) -> tuple[Move, ...]:
        return tuple(Move(seat, bet.verb, bet.coins) for bet in self.open_bets(seat))
