"""The solution of a match under its own rules, and advice from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from holecard.core.errors import IllegalStepError, SetupError
from holecard.folly.setup import Setup
from holecard.folly.view import MatchView
from holecard.odds.arrays import first_best
from holecard.odds.match.hand import Habit
from holecard.odds.match.secret_solution import SecretSolution
from holecard.odds.match.solution import Solution
from holecard.odds.match.turns import Spot

_EQUAL_SHARES = 1e-9


@dataclass(frozen=True)
class MatchAdvice:
    best: str
    """Where best play mixes, the move that it makes most often."""
    moves: dict[str, float]
    """The mover's chance of winning the match after each."""
    mix: dict[str, float] = field(default_factory=dict)
    """Under secret rolls, how often best play makes each move."""
    expected: bool = True
    """False after a wager that best play never makes, which leaves that player's play a guess."""


def solve(setup: Setup, habits: Mapping[int, Habit] | None = None) -> Solution:
    """Solve a match in which some seats may be held to a habit."""
    return (SecretSolution if setup.rules.rolls == "secret" else Solution)(setup, habits)


def solved(setup: Setup) -> Solution:
    """The solution under best play, remembered for any match with the same numbers."""
    nameless = (replace(player, name=f"p{n}") for n, player in enumerate(setup.players, 1))
    return _solved(replace(setup, players=tuple(nameless)))


_solved = lru_cache(maxsize=64)(solve)


def known_lead(view: MatchView, seat: int) -> int:
    """A player's lead in successes, counting only their own reads while the rolls are secret."""
    if view.successes is None:
        return view.reads.count("won") - view.reads.count("lost")
    return view.successes[seat] - view.successes[1 - seat]


def for_view(view: MatchView) -> MatchAdvice:
    if view.seat is None or view.lead is None or not view.offers:
        raise IllegalStepError("there is no move to advise on")
    solution, actions = solved(view.setup), [move.action for move in view.moves]
    if not isinstance(solution, SecretSolution):
        spot = Spot(view.seat, view.bets[view.seat], view.bets[1 - view.seat])
        best, wins = solution.weigh(view.coins[0], view.lead, spot, known_lead(view, 0))
        return MatchAdvice(actions[best], dict(zip(actions, wins.tolist(), strict=True)))
    net = known_lead(view, view.seat)
    if net not in solution.hands[view.coins[0], view.lead].turns[view.wagers].moves:
        raise SetupError("these players' dice cannot give those reads, so best play has no answer")
    shares, wins, expected = solution.mix(view.coins[0], view.lead, view.wagers, net)
    return MatchAdvice(
        actions[int(first_best(shares, _EQUAL_SHARES))],
        dict(zip(actions, wins.tolist(), strict=True)),
        dict(zip(actions, shares.tolist(), strict=True)),
        expected,
    )
