"""Every turn of some hands, and where each bet leads, as arrays. Nothing here depends on skill.

Turns and showdowns are numbered together, as the rows of the tables that `hand.py` fills in.
Such a table has two more axes: who led the hand, and how far p1 is ahead in successes.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from holecard.folly.rules import Rules
from holecard.folly.wagers import Bet, Effect, loss, open_bets
from holecard.odds.arrays import Ints

LEADS = np.array([[0], [1]])


class Spot(NamedTuple):
    """A turn within a hand."""

    seat: int
    own: Bet
    facing: Bet


def opening(lead: int) -> Spot:
    return Spot(lead, Bet(), Bet())


def next_position(coins: Ints | int, lead: Ints | int, after: Ints) -> Ints:
    """The position that follows a hand, from its lead and p1's coins before and after it."""
    return 2 * after + np.where(after == coins, lead, after < coins)


class Stage(NamedTuple):
    """Turns of one seat that never lead to each other, and so can be solved together."""

    seat: int
    rows: Ints
    bets: tuple[Mapping[Bet, Effect], ...]
    following: Ints
    """The row that each bet leads to, by bet and turn. A short list repeats its last."""
    ties: Ints
    """For each turn, the row of a tied hand."""


class Turn(NamedTuple):
    row: int
    coins: int
    bets: Mapping[Bet, Effect]
    following: list[int]


class Turns:
    def __init__(self, rules: Rules, splits: Iterable[int]) -> None:
        """`splits` are the coins that p1 starts the hands with."""
        self._rules, self._total = rules, 2 * rules.stake
        self.size = 0
        self._turns: dict[tuple[int, Spot], Turn] = {}
        self._alike: dict[object, Turn] = {}
        self._showdowns: dict[tuple[int, int, int], int] = {}
        self._by_stage: dict[tuple[bool, int, int], list[Turn]] = defaultdict(list)
        self.openings = np.array(
            [[self.turn(n, opening(lead)).row for lead in (0, 1)] for n in splits]
        )
        """The first turn's row, by hand and lead."""
        self.stages = [self._stage(key[-1], turns) for key, turns in sorted(self._by_stage.items())]
        """In order of play: a bet leads only to a later stage, or to a showdown."""
        # Each turn but the last two raises by at least a coin that both players can match.
        self.level = rules.stake + 3
        """The place of level successes on a table's last axis."""
        self.ahead = np.arange(-self.level, self.level + 1)
        self.showdowns = np.array([*self._showdowns.values()])
        coins, lost, won = np.array([*self._showdowns]).T[:, :, None, None]
        after = coins + won * (self.ahead > 0) - lost * (self.ahead < 0)
        self.began = 2 * coins + LEADS
        """For each showdown, the position that its hand began from."""
        self.ended = next_position(coins, LEADS, after)
        """For each showdown, the position that it leads to."""

    def turn(self, coins: int, spot: Spot) -> Turn:
        if (coins, spot) not in self._turns:
            seat, own, facing = spot
            bets = open_bets(self._total - coins if seat else coins, own, facing, self._rules)
            # The mover's own bet matters only where it narrows their choice.
            if (key := (coins, seat, facing, *bets)) not in self._alike:
                self._alike[key] = self._new_turn(coins, spot, bets)
            self._turns[coins, spot] = self._alike[key]
        return self._turns[coins, spot]

    def _new_turn(self, coins: int, spot: Spot, bets: Mapping[Bet, Effect]) -> Turn:
        seat, _, facing = spot
        following = [
            self._showdown(coins, *self._at_stake(coins, spot, bet))
            if effect == "meet"
            else self.turn(coins, Spot(1 - seat, facing, bet)).row
            for bet, effect in bets.items()
        ]
        turn = Turn(self._new_row(), coins, bets, following)
        # A double can only be met, so all the turns that face one come last.
        self._by_stage[facing.doubled, 0 if facing.doubled else facing.wager, seat].append(turn)
        return turn

    def _at_stake(self, coins: int, spot: Spot, bet: Bet) -> tuple[int, int]:
        """What p1 stands to lose and to win, once this bet has met the wager."""
        first, second = (spot.facing, bet) if spot.seat else (bet, spot.facing)
        met, rules = spot.facing.wager, self._rules
        return loss(coins, first, met, rules), loss(self._total - coins, second, met, rules)

    def _showdown(self, coins: int, lost: int, won: int) -> int:
        if (coins, lost, won) not in self._showdowns:
            self._showdowns[coins, lost, won] = self._new_row()
        return self._showdowns[coins, lost, won]

    def _new_row(self) -> int:
        self.size += 1
        return self.size - 1

    def _stage(self, seat: int, turns: list[Turn]) -> Stage:
        rows, splits, bets, following = zip(*turns, strict=True)
        most = max(map(len, following))
        padded = [each + each[-1:] * (most - len(each)) for each in following]
        ties = [self._showdown(coins, 0, 0) for coins in splits]
        return Stage(seat, np.array(rows), bets, np.array(padded).T, np.array(ties))
