"""How the computer plays a seat. Each temperament is a function from a view to a move."""

import random
from collections.abc import Mapping, Sequence
from functools import partial

from holecard.blackjack.bidding import strength
from holecard.blackjack.scoring import count
from holecard.blackjack.view import CheckView
from holecard.core.errors import SetupError
from holecard.core.steps import Move
from holecard.folly.setup import Setup
from holecard.folly.view import MatchView
from holecard.folly.wagers import Bet, Effect
from holecard.odds.check import advice as check_advice
from holecard.odds.check.habits import check_habit
from holecard.odds.match import solver
from holecard.odds.match.hand import CLEAR_LEAD
from holecard.odds.match.solution import Solution
from holecard.play.kinds import View
from holecard.play.temperaments import TIPSY


def match_habit(temperament: str, bets: Mapping[Bet, Effect], ahead: int) -> Sequence[float]:
    """The chance of each open bet."""
    plain = [bet for bet in bets if not bet.doubled] or [*bets]
    if temperament == "reckless":
        # A double costs half, so the boldest thing is to stake the most real coins.
        usual = plain[-1]
    elif temperament == "cautious":
        usual = plain[0]
    else:
        usual = rule_of_thumb(bets, ahead)
    stray = TIPSY if temperament == "drunk" else 0
    return [(1 - stray) * (bet == usual) + stray / len(bets) for bet in bets]


def rule_of_thumb(bets: Mapping[Bet, Effect], ahead: int) -> Bet:
    """Press a lead with a double, and otherwise risk the least."""
    doubles = [bet for bet in bets if bet.doubled]
    if ahead >= CLEAR_LEAD and doubles:
        return doubles[-1]
    return min(bets, key=lambda bet: (bet.coins, not bet.doubled))


def choose(temperament: str, view: View, luck: float | None = None) -> Move:
    """Pick the viewer's move.

    Random choices are seeded by the view alone, so that an undo brings the same move, and no
    hidden card changes it. Where that would give a secret read away, `luck` seeds them instead.
    """
    dice = random.Random(_seed(view) if luck is None else luck)
    if isinstance(view, CheckView):
        return _hit_stand_or_bid(temperament, view, dice)
    return _wager(temperament, view, dice)


def _seed(view: View) -> str:
    """The facts that tell one decision from another: who is asked, and the cards or the score."""
    if isinstance(view, CheckView):
        cards = (*view.secret, *(card for hand in view.hands for card in hand), *view.gm)
        return f"{view.seat} {' '.join(map(str, cards))}"
    return f"{view.seat} {view.hand} {view.coins} {view.successes} {[b.wager for b in view.wagers]}"


def _hit_stand_or_bid(temperament: str, view: CheckView, dice: random.Random) -> Move:
    if view.secret:
        return _bid(temperament, view, dice)
    if temperament == "perfect":
        best = check_advice.for_view(view).best
        return next(move for move in view.moves if move.action == best)
    skill = view.setup.own_skill(view.moves[0].seat)
    hits, stand = check_habit(temperament, skill, view.setup.rules, count(view.hand))
    stands = [move for move in view.moves if move.verb == "stand"]
    return view.moves[0] if dice.random() < hits else stands[stand]


def _bid(temperament: str, view: CheckView, dice: random.Random) -> Move:
    if temperament == "drunk":
        return dice.choice(view.moves)
    if temperament == "perfect":
        worth = check_advice.for_view(view).moves
        return max(view.moves, key=lambda move: worth[move.action].score)
    pick, rules = max if temperament == "reckless" else min, view.setup.rules
    return pick(view.moves, key=lambda move: strength(move.card or view.secret[0], rules))


def _wager(temperament: str, view: MatchView, dice: random.Random) -> Move:
    seat = view.moves[0].seat
    bets: dict[Bet, Effect] = {offer.bet: offer.effect for offer in view.offers}
    ahead = solver.known_lead(view, seat)
    if temperament != "perfect":
        return dice.choices(view.moves, match_habit(temperament, bets, ahead))[0]
    try:
        advice = solver.for_view(view)
    except SetupError:
        # The stake is too high to solve, or typed rolls gave reads that the dice cannot.
        return view.moves[[*bets].index(rule_of_thumb(bets, ahead))]
    if advice.mix:
        return dice.choices(view.moves, [*advice.mix.values()])[0]
    return next(move for move in view.moves if move.action == advice.best)


def match_chances(setup: Setup, temperaments: Sequence[str]) -> Solution:
    """The match with each seat played by a temperament. A perfect one knows the other's."""
    habits = {n: partial(match_habit, t) for n, t in enumerate(temperaments) if t != "perfect"}
    return solver.solve(setup, habits) if habits else solver.solved(setup)
