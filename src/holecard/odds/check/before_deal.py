"""The odds of a check before its cards are dealt."""

from collections.abc import Callable

import numpy as np

from holecard.blackjack.scoring import BEST_TOTAL, LADDER, Count, count_points, outcome_of
from holecard.odds.arrays import Floats, Ints
from holecard.odds.check.actor import NO_CARDS, Turn, alone, supported
from holecard.odds.check.gm import natural_chances
from holecard.odds.check.hands import VALUES, Hands, Shoe, falling
from holecard.odds.check.payoffs import simplest
from holecard.odds.check.question import Odds, Question
from holecard.odds.check.support import EndlessUnions, ExactUnions, Habit, Unions

Progress = Callable[[int, int], None]
"""Called with the work done and the work in all."""
UPCARDS = list(range(1, 11))
_NATURAL = count_points((1, 10))


def solve(
    question: Question,
    shoe: Shoe,
    *,
    kept: int | None = None,
    quick: bool = False,
    habit: Habit | None = None,
    supporters_habit: Habit | None = None,
    progress: Progress | None = None,
) -> Odds:
    """The actor's odds, averaged over every deal from this shoe.

    `kept` is a card that the actor already holds. `quick` estimates a supporter's part.
    """
    held = NO_CARDS if kept is None else count_points([kept])
    hands = Hands(shoe, question.savable - held.hard)
    starts = np.flatnonzero(hands.sizes == (2 if kept is None else 1))
    naturals = np.array([_start(hands, row, kept).natural for row in starts.tolist()])
    total = np.zeros(3)

    def add(turn: Turn, others: Ints, orders: Ints, ups: Ints) -> None:
        """Add a turn to the total. Each column is an upcard, with `others` dealt in `orders`."""
        before = hands.counts[starts, None] + others
        dealt = before + np.eye(10, dtype=np.int64)[ups]
        weights = hands.orders(starts)[:, None] * orders * _in_order(shoe, dealt)
        by_upcard = natural_chances(hands.shoe - before, np.arange(10))
        gm_natural = by_upcard[:, np.arange(len(ups)), ups]
        values = turn.best[starts]
        values[naturals] = _with_a_natural(question, gm_natural[naturals])
        total[:] += np.einsum("ij,ijk->k", weights, values)

    if question.supporter is None:
        turn = alone(question, hands, held, UPCARDS, habit)
        add(turn, np.zeros((10, 10), np.int64), np.ones(10, np.int64), VALUES - 1)
        return Odds.of(total.tolist(), question.score)

    pairs, orders = first_pairs(shoe)
    endless = EndlessUnions(shoe, question, supporters_habit)
    both = None if quick else Hands(shoe, hands.most + BEST_TOTAL + question.supporters_own)
    for upcard in UPCARDS:
        if progress:
            progress(upcard - 1, len(UPCARDS))
        endless.upcard = upcard
        unions: Unions = (
            endless if both is None else ExactUnions(both, upcard, question, supporters_habit)
        )
        turn = supported(question, hands, held, upcard, unions, pairs, habit)
        add(turn, np.array([cards for *_, cards in pairs]), orders, np.full(len(pairs), upcard - 1))
    return Odds.of(total.tolist(), question.score)


def first_pairs(shoe: Shoe) -> tuple[list[tuple[Count, int, Ints]], Ints]:
    """Every first two cards, as `supported` takes them, and in how many orders each is dealt."""
    small = Hands(shoe, 20)
    rows = np.flatnonzero(small.sizes == 2)
    pairs = [
        (simplest(*_start(small, row)), int(small.keys[row]), small.counts[row].astype(np.int64))
        for row in rows.tolist()
    ]
    return pairs, small.orders(rows)


def _start(hands: Hands, row: int, kept: int | None = None) -> Count:
    return count_points(np.repeat(VALUES, hands.counts[row]).tolist() + ([kept] if kept else []))


def _in_order(shoe: Shoe, dealt: Ints) -> Floats:
    """The chance of drawing these counts of cards in one given order."""
    size = int(dealt.sum(axis=-1).max())
    ways = falling(sum(shoe), size)
    chances: Floats = ways[np.array(shoe), dealt].prod(axis=-1) / ways[-1, size]
    return chances


def _with_a_natural(question: Question, gm_natural: Floats) -> Floats:
    met, unmet = (
        np.eye(4)[LADDER.index(outcome_of(_NATURAL, 0, gm, question.rules)), 1:]
        for gm in (_NATURAL, question.gm.hands[0])
    )
    values: Floats = gm_natural[..., None] * met + (1 - gm_natural[..., None]) * unmet
    return values
