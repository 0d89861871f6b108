"""The scoring rules as tables: by the GM's ending, which of neutral, partial and full follows.

Failure has no column. It is whatever is left, so a hand that is past saving is all zeros.
"""

from functools import cache, lru_cache

import numpy as np

from holecard.blackjack.scoring import BEST_TOTAL, EARNED, LADDER, Count, judge
from holecard.odds.arrays import Floats
from holecard.odds.check.question import Endings

_COLUMNS = dict(zip(LADDER, np.eye(4)[:, 1:], strict=True))
DEEPEST_CUT = 6
"""The most that both players' skill and the support together can take off a total."""


def simplest(hard: int, aces: int, natural: bool = False) -> Count:
    """A hand without the aces that could never count 11, so that equal hands share a table."""
    return Count(hard, min(aces, max(0, (BEST_TOTAL + DEEPEST_CUT - hard) // 10)), natural)


@cache
def plus(hand: Count, value: int) -> Count:
    return simplest(*hand.plus(value))


@lru_cache(maxsize=50_000)
def payoff(
    hand: Count, gm: Endings, skill: int, declared: int, earned: int = 0, hindered: bool = False
) -> Floats:
    verdicts = (
        judge(hand, end, gm.rules, skill=skill, declared=declared, earned=earned, hindered=hindered)
        for end in gm.hands
    )
    return np.array([_COLUMNS[verdict.outcome] for verdict in verdicts])


@lru_cache(maxsize=10_000)
def earnings(hand: Count, gm: Endings, skill: int, declared: int) -> tuple[int, ...]:
    """What a supporter's hand earns against each of the GM's endings."""
    verdicts = (judge(hand, end, gm.rules, skill=skill, declared=declared) for end in gm.hands)
    return tuple(EARNED[verdict.outcome] for verdict in verdicts)
