"""How the GM's hand ends, for many shoes at once.

The hole card is treated as dealt last, and each chance is joint with "the GM has no natural". That
leaves the players' draw chances plain, and best play unchanged.

A finished hand's chance is the number of orders that reach it, times a product of falling
factorials. Busts are many, so they are found as what is left over.
"""

from functools import lru_cache

import numpy as np

from holecard.blackjack.rules import Rules
from holecard.blackjack.scoring import BEST_TOTAL, Count, count_points, gm_draws, gm_totals
from holecard.odds.arrays import Floats, Ints
from holecard.odds.check.hands import Hands, Shoe, draw_chances, falling

_LOW = 4
"""Values up to this and values above it are multiplied out apart, since each half often repeats."""
_CHUNK = 64
_MOST_UNTHREADED = 2**18
"""OpenBLAS shares a larger product among threads, and waking them costs more than it saves."""
NATURAL_WITH = np.array(
    [[count_points((up, hole)).natural for hole in range(1, 11)] for up in range(1, 11)], np.float64
)


@lru_cache(maxsize=32)
def standing_hands(most: Shoe, rules: Rules, top: int) -> tuple[Ints, Ints, Floats]:
    """The GM's final hands up to `top`, their totals, and by upcard how many orders reach each."""
    hands = Hands(most, top)
    counts = [[Count(hard, aces) for aces in (0, 1)] for hard in range(top + 1)]
    kind = hands.hard, np.minimum(hands.counts[:, 0], 1)
    draws = np.array([[gm_draws(each, rules) for each in row] for row in counts])[kind]
    totals = np.array([[each.total() for each in row] for row in counts])[kind]
    orders = np.zeros((len(hands) + 1, 10))
    orders[hands.after[0], np.arange(10)] = 1
    for hard in range(1, top):
        level = hands.level(hard)
        rows = level.start + np.flatnonzero(draws[level])
        # Hands of one total that draw different cards never meet, so no row is added to twice.
        orders[hands.after[rows]] += orders[rows, None]
    natural = (hands.sizes == 2) & (totals == BEST_TOTAL)
    rows = np.flatnonzero(~draws & ~natural & orders[:-1].any(axis=1))
    return hands.counts[rows].astype(np.int64), totals[rows], orders[rows]


def endings(hands: Hands, upcards: list[int], rules: Rules, rest: int = BEST_TOTAL + 1) -> Floats:
    """The chance of each of the GM's endings, by row of `hands` taken out, upcard and ending.

    Totals from `rest` up are one ending. The hands' shoe still holds the upcard.
    """
    most = tuple(int(n) for n in np.minimum(hands.shoe, [BEST_TOTAL] + [10] * 9))
    finals, totals, ways = standing_hands(_rounded_up(most), rules, max(rest - 1, BEST_TOTAL))
    ups = np.array(upcards) - 1
    used = ways[:, ups].any(axis=1)
    left = hands.shoe - hands.counts
    ends_on = np.array([totals[used] == total for total in gm_totals(rules) if total < rest])
    standing = _chances(left, finals[used], ends_on, ways[used][:, ups])
    upcard = draw_chances(left)[:, ups]
    standing /= np.where(upcard > 0, upcard, 1)
    bust = np.maximum(1 - natural_chances(left, ups) - standing.sum(axis=0), 0)
    return np.stack([*standing, bust], axis=2)


def shared_endings(hands: Hands, upcards: list[int], rules: Rules, rest: int) -> Floats:
    """As `endings`, but kept: the GM draws alike at every difficulty, and for every actor."""
    return _kept_endings(hands, tuple(upcards), rules, rest)


@lru_cache(maxsize=6)
def _kept_endings(hands: Hands, upcards: tuple[int, ...], rules: Rules, rest: int) -> Floats:
    return endings(hands, [*upcards], rules, rest)


def natural_chances(left: Ints, ups: Ints) -> Floats:
    """The chance of a GM's natural, by shoe and upcard.

    The shoe may still hold the upcard, since no card makes a natural with its own value.
    """
    unseen = np.maximum(left.sum(axis=-1, keepdims=True) - 1, 1)
    chances: Floats = np.maximum(left, 0) @ NATURAL_WITH[ups].T / unseen
    return chances


def _rounded_up(most: Shoe) -> Shoe:
    # Hands that a shoe cannot make get no chance anyway, so two lists serve every shoe.
    return (4,) * 9 + (10,) if max(most[:9]) <= 4 else (BEST_TOTAL,) + (10,) * 9


def _chances(left: Ints, finals: Ints, ends_on: Ints, ways: Floats) -> Floats:
    """The GM's chances by ending, shoe and upcard. `ends_on` marks each ending's `finals`.

    One ending at a time keeps the work within the CPU's cache.
    """
    sizes = finals.sum(axis=1)
    unseen = left.sum(axis=1)
    drawn = falling(int(unseen.max()), int(sizes.max(initial=1)))
    per_order = np.divide(1, drawn, out=np.zeros_like(drawn), where=drawn > 0)
    low, low_of_final = _products(left[:, :_LOW], finals[:, :_LOW], drawn)
    # The size rides with the high half, which has few rows.
    high, high_of_final = _products(
        np.column_stack([left[:, _LOW:], unseen]),
        np.column_stack([finals[:, _LOW:], sizes]),
        drawn,
        last=per_order,
    )
    (low_table, low_of_shoe), (high_table, high_of_shoe) = low, high
    chances = np.empty((len(ends_on), len(left), ways.shape[1]))
    for each, found in enumerate(chances):
        mine = np.flatnonzero(ends_on[each])
        lows = low_table.take(low_of_final[mine], axis=1)
        highs = high_table.take(high_of_final[mine], axis=1)
        orders = ways[mine]
        step = min(_CHUNK, _MOST_UNTHREADED // max(orders.size, 1))
        for start in range(0, len(left), step):
            chunk = slice(start, start + step)
            product = lows.take(low_of_shoe[chunk], axis=0)
            product *= highs.take(high_of_shoe[chunk], axis=0)
            np.matmul(product, orders, out=found[chunk])
    return chances


def _products(
    left: Ints, taken: Ints, drawn: Floats, last: Floats | None = None
) -> tuple[tuple[Floats, Ints], Ints]:
    """The ways to draw each distinct `taken` from each distinct `left`, and each row's place."""
    left, of_shoe = _distinct(left)
    taken, of_final = _distinct(taken)
    table = np.ones((len(left), len(taken)))
    for column in range(left.shape[1]):
        factors = last if last is not None and column == left.shape[1] - 1 else drawn
        table *= factors.take(taken[:, column], axis=1).take(left[:, column], axis=0)
    return (table, of_shoe), of_final


def _distinct(rows: Ints) -> tuple[Ints, Ints]:
    keys = rows @ np.left_shift(1, 9 * np.arange(rows.shape[1]), dtype=np.int64)
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return rows[firsts], places
