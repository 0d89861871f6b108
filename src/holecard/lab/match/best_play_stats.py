"""How a match runs under best play, followed through the referee itself."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from holecard.core.steps import Step, Throw
from holecard.folly.events import HandEnded
from holecard.folly.position import Position
from holecard.folly.referee import apply
from holecard.folly.rules import Rules
from holecard.folly.setup import Setup
from holecard.folly.view import view_of
from holecard.odds.arrays import Floats
from holecard.odds.match import solver

LONGEST = 999
"""A match is followed for this many rolls."""


def totals(rules: Rules, result: str) -> tuple[Step, ...]:
    """A pair of totals that gives this result, and that the lab's players could roll."""
    high, low = (Throw(5), Throw(2)) if rules.dice == "roll_under" else (Throw(17), Throw(12))
    return {"reader": (high, low), "bluffer": (low, high)}.get(result, (low, low))


class _Turn(NamedTuple):
    chance: float
    steps: tuple[Step, ...]
    after: Position | None
    """None once the match is won."""
    ended: HandEnded | None


class Course:
    def __init__(self, setup: Setup) -> None:
        self._reads = solver.solved(setup).reads
        self._totals = partial(totals, setup.rules)
        roll_offs = map(self._totals, ("reader", "bluffer"))
        starts = [_plain(_after(Position.start(setup), each)[0]) for each in roll_offs]
        self.turns: dict[Position, list[_Turn]] = {}
        waiting = [*starts]
        while waiting:
            if (now := waiting.pop()) not in self.turns:
                self.turns[now] = [*self._turns_from(now)]
                waiting += [turn.after for turn in self.turns[now] if turn.after]
        self.first = starts[0]
        self.over_by, self.tied_hands = self._follow(starts)

    def rolls(self, share: float) -> int:
        """How many rolls see this share of matches end."""
        return min(int(np.searchsorted(self.over_by, share - 1e-12)), LONGEST)

    def likeliest(self, *, tied: bool) -> tuple[float, tuple[Step, ...]] | None:
        """The likeliest first hand that is tied, or else is won, with p1 leading."""
        lines = [(1.0, self._totals("reader"), self.first)]
        found = []
        while lines:
            chance, steps, now = lines.pop()
            for turn in self.turns[now]:
                line = (chance * turn.chance, steps + turn.steps)
                if turn.ended is None and turn.after:
                    lines.append((*line, turn.after))
                elif turn.ended and (turn.ended.winner is None) == tied:
                    found.append(line)
        return max(found, key=lambda line: line[0], default=None)

    def _turns_from(self, now: Position) -> Iterator[_Turn]:
        for result, chance in self._reads[now.reader]._asdict().items():
            if not chance:
                continue
            steps = self._totals(result)
            after, ended = _after(now, steps)
            if after.rolled:
                view = view_of(after, after.reader)
                best = solver.for_view(view).best
                steps += tuple(move for move in view.moves if move.action == best)
                after, ended = _after(now, steps)
            yield _Turn(chance, steps, _plain(after) if after.due else None, ended)

    def _follow(self, starts: list[Position]) -> tuple[Floats, float]:
        """The share of matches over by each roll, and the share of hands that are tied."""
        places = {position: n for n, position in enumerate(self.turns)}
        over = len(places)
        flow, hands = np.zeros((over + 1, over + 1)), np.zeros((over + 1, 2))
        flow[over, over] = 1
        for position, turns in self.turns.items():
            for chance, _, after, ended in turns:
                flow[places[position], places[after] if after else over] += chance
                if ended:
                    hands[places[position], int(ended.winner is None)] += chance
        here, visits, over_by = np.zeros(over + 1), np.zeros(over + 1), np.zeros(LONGEST + 1)
        here[[places[start] for start in starts]] = 0.5
        for roll in range(1, LONGEST + 1):
            visits += here
            here = here @ flow
            over_by[roll:] = here[over]
            if here[over] > 1 - 1e-12:
                break
        won, tied = visits @ hands
        return over_by, float(tied / (won + tied))


def _after(now: Position, steps: tuple[Step, ...]) -> tuple[Position, HandEnded | None]:
    ended = None
    for step in steps:
        now, events = apply(now, step)
        ended = next((each for each in events if isinstance(each, HandEnded)), ended)
    return now, ended


def _plain(now: Position) -> Position:
    """The position without the counts that make no difference to what follows."""
    successes = tuple(each - min(now.successes) for each in now.successes)
    return replace(now, hand=1, draws=0, successes=successes)


course = lru_cache(maxsize=128)(Course)
