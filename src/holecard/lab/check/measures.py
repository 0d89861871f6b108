"""The figures that an audit or a comparison gives for a check."""

import random
import statistics
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from holecard.blackjack.rules import Rules
from holecard.blackjack.scoring import Count, gm_draws
from holecard.core.cards import DECK
from holecard.lab.findings import Figure
from holecard.odds.check import before_deal, cached
from holecard.odds.check.hands import by_value, shoe_without
from holecard.odds.check.question import Odds, Question, plainest

SKILLS = (0, 1, 2)
ROUNDS = 2_000_000
SHOES = 6
"""How many shuffles the worth of counting cards is measured over."""
_T = 2.571
"""Student's t for a 95% interval from that many shoes."""


def alone(rules: Rules, skill: int = 0, difficulty: str = "normal") -> Odds:
    """A lone actor's exact odds, with best play from a fresh shoe."""
    return _alone(Question(plainest(rules), skill, difficulty=difficulty))


@lru_cache(maxsize=256)
def _alone(question: Question) -> Odds:
    return before_deal.solve(question, shoe_without(question.rules.decks, ()))


def ladder(rules: Rules, skill: int = 0) -> dict[str, Odds]:
    """As `alone`, at every difficulty."""
    found = cached.ladder(Question(plainest(rules), skill))
    return {difficulty: odds for difficulty, (odds, _) in found.items()}


@lru_cache(maxsize=64)
def copying_the_gm(rules: Rules) -> Odds:
    def habit(hand: Count) -> tuple[float, int]:
        return float(gm_draws(hand, rules)), 0

    return before_deal.solve(Question(rules), shoe_without(rules.decks, ()), habit=habit)


def two_dice(modifier: int) -> tuple[float, float, float]:
    """Full, partial and failure, where 2d6 gives a full success on 10 and a partial one on 7."""
    totals = [one + other + modifier for one, other in product(range(1, 7), repeat=2)]
    full, success = (sum(total >= needed for total in totals) / 36 for needed in (10, 7))
    return full, success - full, 1 - success


@lru_cache(maxsize=64)
def _simulated(question: Question, actors: int = 1) -> Figure:
    """The chance that at least one actor succeeds."""
    from holecard.odds.simulator import checks, running

    run = running.Run.of("rounds", ROUNDS, "audit", None, None)
    found = checks.simulate(question, run, actors, "perfect", "perfect")
    low, high = found["intervals"]["any_success"]
    return Figure(found["any_success"], (low, high))


def supported(rules: Rules, *, hinders: bool = False, skill: int = 0) -> Figure:
    return _simulated(Question(plainest(rules) if skill else _unskilled(rules), skill, 0, hinders))


def against_a_rival(rules: Rules, timing: str) -> Figure:
    return supported(replace(rules, skill_timing=timing), hinders=True, skill=2)


def both_acting(rules: Rules) -> Figure:
    return _simulated(Question(_unskilled(rules)), 2)


def _unskilled(rules: Rules) -> Rules:
    """As `plainest`, for players with no skill, to whom its timing makes no difference."""
    return replace(plainest(rules), skill_timing="own_turn")


class Bids(NamedTuple):
    """An unskilled actor's chance of success, by which of their two cards they bid."""

    higher: float
    lower: float
    for_the_hand: float
    """Whichever leaves the better hand."""
    costliest: tuple[int, int, float, float]
    """The pair where bidding high costs most: its values, and success on keeping each."""


def bids(rules: Rules) -> Bids:
    return _bids(_unskilled(rules))


@lru_cache(maxsize=16)
def _bids(rules: Rules) -> Bids:
    shoe, rows = shoe_without(rules.decks, ()), []
    for low, high in combinations_with_replacement((*range(2, 11), 1), 2):
        ways = shoe[low - 1] * (shoe[high - 1] - 1 if low == high else 2 * shoe[high - 1])
        left = tuple(n - (value == low) - (value == high) for value, n in enumerate(shoe, 1))
        keeps = {
            kept: before_deal.solve(Question(rules), left, kept=kept).success
            for kept in {low, high}
        }
        rows.append((ways / (sum(shoe) * (sum(shoe) - 1)), low, high, keeps[low], keeps[high]))
    return Bids(
        sum(chance * keep_low for chance, _, _, keep_low, _ in rows),
        sum(chance * keep_high for chance, *_, keep_high in rows),
        sum(chance * max(keep_low, keep_high) for chance, _, _, keep_low, keep_high in rows),
        max((row[1:] for row in rows), key=lambda row: row[3] - row[2]),
    )


class Counting(NamedTuple):
    gain: Figure
    worst: float
    best: float
    """The chance of success in the poorest and richest shoes that were met."""


def counting(rules: Rules) -> Counting:
    """What it is worth to know the cards that are left, once three quarters have gone."""
    if rules.decks == 1:
        return Counting(Figure(0), alone(rules).success, alone(rules).success)
    return _counting(_unskilled(rules))


@lru_cache(maxsize=16)
def _counting(rules: Rules) -> Counting:
    # A player who does not count averages the fresh shoe's odds. Taking all four quarters of each
    # shuffle cancels most of the luck of which cards are left.
    dice, gains, met = random.Random(0), [], []
    for _ in range(SHOES):
        cards = dice.sample(DECK * rules.decks, len(DECK) * rules.decks)
        quarters = [by_value(cards[start::4]) for start in range(4)]
        chances = [before_deal.solve(Question(rules), shoe).success for shoe in quarters]
        gains.append(statistics.mean(chances) - alone(rules).success)
        met += chances
    gain, reach = statistics.mean(gains), _T * statistics.stdev(gains) / SHOES**0.5
    return Counting(Figure(gain, (gain - reach, gain + reach)), min(met), max(met))
