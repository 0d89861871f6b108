"""Totals, outcomes and support. The solvers build their tables from these same functions."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple

from holecard.blackjack.rules import Rules
from holecard.core.cards import POINTS, Card

BEST_TOTAL = 21
SHIFTS = (0, -1, 1, -2, 2, -3, 3, -4, 4)
"""Every adjustment, in the order that breaks ties between equally good ones."""


class Outcome(StrEnum):
    FAILURE = "failure"
    NEUTRAL = "neutral"
    PARTIAL = "partial"
    FULL = "full"


LADDER = tuple(Outcome)
"""Worst to best."""
EARNED = {Outcome.FULL: 2, Outcome.PARTIAL: 1, Outcome.NEUTRAL: 0, Outcome.FAILURE: 0}
"""What a supporter's own outcome lets them move the actor by."""


class Count(NamedTuple):
    """All that the rules need to know of a hand."""

    hard: int
    """The cards with aces as 1."""
    aces: int = 0
    natural: bool = False

    def total(self, shift: int = 0) -> int:
        """The best total. Aces are valued last, after skill and support have shifted the sum."""
        lowest = self.hard + shift
        if not self.aces or lowest > BEST_TOTAL:
            return lowest
        return lowest + 10 * min(self.aces, (BEST_TOTAL - lowest) // 10)

    def plus(self, points: int) -> "Count":
        return Count(self.hard + points, self.aces + (points == 1))

    @property
    def soft(self) -> bool:
        return self.total() != self.hard

    @property
    def may_hit(self) -> bool:
        return self.hard <= BEST_TOTAL


def count_points(points: Iterable[int]) -> Count:
    # Made plain, or the cache would keep a NumPy integer and later hand it to the referee.
    return _count(*map(int, points))


def count(cards: Sequence[Card]) -> Count:
    return _count(*[POINTS[card.rank] for card in cards])


@lru_cache(maxsize=10_000)
def _count(*points: int) -> Count:
    hard, aces = sum(points), points.count(1)
    return Count(hard, aces, natural=len(points) == 2 and aces == 1 and hard == 11)


def could_be_natural(upcard: Card) -> bool:
    return POINTS[upcard.rank] in (1, 10)


def gm_draws(gm: Count, rules: Rules) -> bool:
    """Whether the GM takes another card. `gm_totals` and every table follow from this."""
    total, stands = gm.total(), rules.gm_stands
    return total < stands or (total == stands and rules.soft_17 == "hit" and gm.soft)


@cache
def gm_totals(rules: Rules) -> tuple[int, ...]:
    """Every total that the GM's cards can end on, lowest first, busts included."""
    hands = (Count(hard, aces) for hard in range(1, BEST_TOTAL + 1) for aces in (0, 1))
    drawn = (gm.plus(value) for gm in hands if gm_draws(gm, rules) for value in POINTS.values())
    return tuple(sorted({gm.total() for gm in drawn if not gm_draws(gm, rules)}))


def shifts(reach: int) -> tuple[int, ...]:
    return SHIFTS[: 2 * reach + 1]


def own_skill(skill: int, rules: Rules, *, hinders: bool) -> int:
    """How much of a player's skill works on their own hand."""
    return 0 if hinders and rules.rival_skill == "on_actor" else skill


def reach(outcome: Outcome, skill: int, rules: Rules, *, hinders: bool) -> int:
    """How far a supporter with this outcome and this skill may move the actor."""
    return EARNED[outcome] + skill - own_skill(skill, rules, hinders=hinders)


def declarable(skill: int, rules: Rules) -> tuple[int, ...]:
    """The adjustments that a stand may carry."""
    return shifts(skill if rules.skill_timing == "own_turn" else 0)


def outcome_of(hand: Count, shift: int, gm: Count, rules: Rules) -> Outcome:
    if hand.natural:
        return Outcome.PARTIAL if gm.natural else Outcome.FULL
    total, gm_total = hand.total(shift), gm.total()
    if gm.natural or total > BEST_TOTAL:
        return Outcome.FAILURE
    if gm_total > BEST_TOTAL and rules.gm_bust == "full":
        return Outcome.FULL
    if gm_total > BEST_TOTAL or total > gm_total:
        return Outcome.FULL if total >= rules.full_from else Outcome.PARTIAL
    return Outcome.NEUTRAL if total == gm_total else Outcome.FAILURE


def full_totals(rules: Rules) -> list[int]:
    """The totals that are a full success when they beat the GM's, for printing the rules."""
    totals = range(1, BEST_TOTAL + 1)
    return [n for n in totals if outcome_of(Count(n), 0, Count(n - 1), rules) == Outcome.FULL]


class Verdict(NamedTuple):
    outcome: Outcome
    total: int
    adjust: int = 0
    support: int = 0
    natural: bool = False

    @property
    def rung(self) -> int:
        return LADDER.index(self.outcome)

    @property
    def standing(self) -> tuple[int, bool, int]:
        """What a contest is decided by: the outcome, a natural, and a total that is not bust."""
        return self.rung, self.natural, self.total if self.total <= BEST_TOTAL else 0


_STANDING, _RUNG = attrgetter("standing"), attrgetter("rung")


def judge(
    hand: Count,
    gm: Count,
    rules: Rules,
    *,
    skill: int = 0,
    declared: int = 0,
    earned: int = 0,
    hindered: bool = False,
    contest: bool = False,
) -> Verdict:
    """Settle one hand, making the choices that the referee makes for the players."""
    if hand.natural or gm.natural:
        return Verdict(outcome_of(hand, 0, gm, rules), hand.total(), natural=hand.natural)

    adjustments = (declared,) if rules.skill_timing == "own_turn" else shifts(skill)
    merit = _STANDING if contest else _RUNG

    def reply(support: int) -> Verdict:
        """The best of the adjustments that are open to the player, after this much support."""
        verdicts = [
            Verdict(outcome_of(hand, n + support, gm, rules), hand.total(n + support), n, support)
            for n in adjustments
        ]
        return max(verdicts, key=merit) if len(verdicts) > 1 else verdicts[0]

    # Both `min` and `max` keep the first of equals, which is the order that the rules ask for.
    return (min if hindered else max)(map(reply, shifts(earned)), key=merit) if earned else reply(0)
