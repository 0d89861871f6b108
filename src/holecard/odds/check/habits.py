"""How a computer that does not play best hits and stands."""

from functools import cache, partial

from holecard.blackjack.rules import Rules
from holecard.blackjack.scoring import BEST_TOTAL, Count, declarable, gm_totals
from holecard.odds.check.support import Habit
from holecard.play.temperaments import TIPSY


def check_habit(temperament: str, skill: int, rules: Rules, hand: Count) -> tuple[float, int]:
    """The chance of hitting, and which of the stands is taken otherwise."""
    totals = [hand.total(adjust) for adjust in declarable(skill, rules)]
    stand = max(
        range(len(totals)), key=lambda n: totals[n] if totals[n] <= BEST_TOTAL else -totals[n]
    )
    total, gm_stands = totals[stand], gm_totals(rules)[0]
    if not hand.may_hit:
        return 0.0, stand
    if temperament == "cautious":
        return float(total < gm_stands and hand.hard + 10 <= BEST_TOTAL + skill), stand
    if temperament == "reckless":
        return float(total < 20), stand
    return TIPSY / 2 + (1 - TIPSY) * (total < gm_stands), stand


def habit_of(temperament: str, skill: int, rules: Rules) -> Habit | None:
    """A temperament's play in a check, as the solver takes it. None is best play."""
    if temperament == "perfect":
        return None
    return cache(partial(check_habit, temperament, skill, rules))
