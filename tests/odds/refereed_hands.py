"""A match in sequence form, built from the real referee and its views, with rolls open or secret.

Unlike the solver, it merges nothing: a decision is everything that its player has seen in the hand.
"""

from functools import cache

import numpy as np
from msgspec.structs import replace
from odds.test_match_solver import rolls

from holecard.core.steps import Throw
from holecard.folly.position import Position
from holecard.folly.referee import apply
from holecard.folly.view import view_of
from holecard.odds.match.sequence_form import Entries, Player, equilibrium


@cache
class RefereedHand:
    def __init__(self, start):
        self.players, self.decisions, self.ends = (Player(), Player()), ({}, {}), []
        self._walk(start, 1, (0, 0), ())

    def _walk(self, now, chance, last, tallies):
        seat = now.reader
        if now.due is None or now.hand > 1:
            self.ends.append((*last, chance, now.coins[0], now.lead))
        elif now.rolled:
            view = view_of(now, seat)
            seen = (view, tallies := (*tallies, view.successes))
            if seen not in self.decisions[seat]:
                moves = self.players[seat].add(len(view.moves), [(last[seat], 1)])
                self.decisions[seat][seen] = moves
            for number, move in enumerate(view.moves, self.decisions[seat][seen].start):
                made = (last[0], number) if seat else (number, last[1])
                self._walk(apply(now, move)[0], chance, made, tallies)
        else:
            throws = [
                (share, apply(apply(now, Throw(read))[0], Throw(bluff))[0])
                for share, (read, bluff) in rolls(*now.setup.rollers(seat))
                if now.setup.compare(seat, read, bluff) != "again"
            ]
            for share, after in throws:
                self._walk(after, chance * share / sum(p for p, _ in throws), last, tallies)

    def plan(self, seat, shares):
        """The plan of a seat that makes each of a view's moves with these shares."""
        policy = np.ones(self.players[seat].size)
        for (view, _), moves in self.decisions[seat].items():
            policy[moves] = shares(view)
        return self.players[seat].plan(policy)


class RefereedMatch:
    def __init__(self, setup, fixed=None):
        """`fixed` gives some seats a function from a view to the share of each move."""
        self.stake, total = setup.rules.stake, 2 * setup.rules.stake
        self.hands = {
            (coins, lead): RefereedHand(
                replace(
                    Position.start(setup),
                    coins=(coins, total - coins),
                    lead=lead,
                    reader=lead,
                    hand=1,
                )
            )
            for coins in range(1, total)
            for lead in (0, 1)
        }
        self.fixed = {
            start: {seat: hand.plan(seat, shares) for seat, shares in (fixed or {}).items()}
            for start, hand in self.hands.items()
        }

    def wins(self):
        """p1's chance with the lead and without it, by plain value iteration."""
        wins = np.repeat(np.linspace(0, 1, 2 * self.stake + 1), 2).reshape(-1, 2)
        ends = {}
        for start, hand in self.hands.items():
            first, second, *rest = map(np.array, zip(*hand.ends, strict=True))
            ends[start] = (*np.unique([first, second], axis=1, return_inverse=True), *rest)
        before = wins + 1
        while np.abs(wins - before).max() > 1e-9:
            before = wins.copy()
            for start, (pairs, place, chance, coins, lead) in ends.items():
                payoffs = Entries(*pairs, np.bincount(place, chance * wins[coins, lead]))
                own, other = self._plans(start, payoffs)
                wins[start] = own @ payoffs.times(other, len(own))
        return wins[self.stake].tolist()

    def _plans(self, start, payoffs):
        players, plans = self.hands[start].players, dict(self.fixed[start])
        if not plans:
            return equilibrium(*players, payoffs)
        for seat in {0, 1} - set(plans):
            gains = payoffs.transposed(-1) if seat else payoffs
            policy, _ = players[seat].best_reply(gains.times(plans[1 - seat], players[seat].size))
            plans[seat] = players[seat].plan(policy)
        return plans[0], plans[1]
