"""How hard a task is. A difficulty moves the GM's total, as skill moves a player's."""

from holecard.blackjack.scoring import BEST_TOTAL, Count
from holecard.core.settings import one_of

DIFFICULTIES = {"trivial": -4, "easy": -2, "normal": 0, "hard": 1, "severe": 2, "desperate": 3}
"""How far each may move the GM's total, from the easiest."""


def read_difficulty(value: object) -> str:
    return one_of("difficulty", value, DIFFICULTIES)


def moved(gm: Count, difficulty: str) -> Count:
    """The GM's finished hand, as everyone is judged against it."""
    shift = DIFFICULTIES[difficulty]
    if not shift or gm.natural:
        return gm
    total = gm.total()
    if total <= BEST_TOTAL:
        return Count(min(total + shift, BEST_TOTAL))
    return Count(BEST_TOTAL if total - shift <= BEST_TOTAL else total)
