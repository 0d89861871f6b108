"""Odds before the deal, kept on disk where they are slow to find."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import lru_cache

from holecard.core.cards import Card
from holecard.odds import cache
from holecard.odds.check import before_deal
from holecard.odds.check.advice import unseen
from holecard.odds.check.habits import habit_of
from holecard.odds.check.hands import Shoe
from holecard.odds.check.question import Odds, Question, Score, plainest


def check_odds(
    question: Question,
    seen: Sequence[Card] = (),
    *,
    quick: bool = False,
    temperaments: tuple[str, str] = ("perfect", "perfect"),
    progress: before_deal.Progress | None = None,
) -> tuple[Odds, bool]:
    """The odds, and whether they are exact. With `quick`, slow ones are only estimated.

    The temperaments are the actor's and the supporter's.
    """
    habit = habit_of(temperaments[0], question.skill, question.rules)
    shoe, exact = unseen(question, (), seen, [0] * (1 + (question.supporter is not None)), 0)
    if question.supporter is None:
        return before_deal.solve(question, shoe, habit=habit), exact
    key = {"question": asdict(_as_a_key(question)), "shoe": shoe, "temperaments": temperaments}
    if found := cache.read(key):
        return Odds(*found), exact
    if quick:
        return _estimate(question, shoe, temperaments), False
    theirs = habit_of(temperaments[1], question.supporters_own, question.rules)
    odds = before_deal.solve(
        question, shoe, habit=habit, supporters_habit=theirs, progress=progress
    )
    cache.write(key, list(odds))
    return odds, exact


def ladder(
    question: Question, seen: Sequence[Card] = (), temperament: str = "perfect"
) -> dict[str, tuple[Odds, bool]]:
    """As `check_odds` for a lone actor, at every difficulty. They are solved together and kept."""
    shoe, exact = unseen(question, (), seen, [0], 0)
    found = _ladder(replace(question, difficulty="normal"), shoe, temperament)
    return {difficulty: (odds, exact) for difficulty, odds in found.items()}


@lru_cache(maxsize=256)
def _ladder(question: Question, shoe: Shoe, temperament: str) -> dict[str, Odds]:
    return before_deal.ladder(question, shoe, habit_of(temperament, question.skill, question.rules))


@lru_cache(maxsize=256)
def _estimate(question: Question, shoe: Shoe, temperaments: tuple[str, str]) -> Odds:
    """Kept in memory, since a group's odds ask again for each actor's."""
    habit = habit_of(temperaments[0], question.skill, question.rules)
    theirs = habit_of(temperaments[1], question.supporters_own, question.rules)
    return before_deal.solve(question, shoe, quick=True, habit=habit, supporters_habit=theirs)


def _as_a_key(question: Question) -> Question:
    """Normalise a question, so that those with the same answer share a cache key."""
    rules = plainest(question.rules)
    return replace(question, rules=rules, score=Score(*map(float, question.score)))
