"""Every hand that can be drawn from a shoe, as one table.

A hand is a multiset of values. Rows are sorted by hard total, so those of one total are a slice,
and a card always leads to a later row.
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from holecard.core.cards import DECK, Card
from holecard.odds.arrays import Floats, Ints

VALUES = np.arange(1, 11)
Shoe = tuple[int, ...]
"""How many cards of each value are unseen."""
# Six bits for each value's count, so that adding keys joins hands.
_PLACES: Ints = 6 * np.arange(10, dtype=np.int64)
_KEYS: Ints = 1 << _PLACES


def by_value(cards: Iterable[Card]) -> Shoe:
    counts = [0] * 10
    for card in cards:
        counts[card.points - 1] += 1
    return tuple(counts)


def shoe_without(decks: int, seen: Iterable[Card]) -> Shoe:
    return tuple(decks * all_ - gone for all_, gone in zip(_ONE_DECK, by_value(seen), strict=True))


_ONE_DECK = by_value(DECK)


class Hands:
    def __init__(self, shoe: Shoe, most: int) -> None:
        """The hands whose hard total is at most `most`. Row 0 is the empty one."""
        keys, hard = np.zeros(1, np.int64), np.zeros(1, np.int64)
        # Built from the ten down, which leaves the keys in rising order.
        for value in range(10, 0, -1):
            copies = np.arange(min(shoe[value - 1], most // value) + 1)
            rows, taken = np.nonzero(hard[:, None] + value * copies <= most)
            keys, hard = keys[rows] + taken * _KEYS[value - 1], hard[rows] + taken * value
        order = np.argsort(hard, kind="stable")
        self.shoe, self.most = np.array(shoe), most
        self._asked = shoe, most
        self.keys: Ints = keys[order]
        self.hard: Ints = hard[order]
        self.counts = np.stack([(self.keys >> at & 63).astype(np.int8) for at in _PLACES], axis=1)
        self.sizes: Ints = self.counts.sum(axis=1, dtype=np.int64)
        self._rising, self._row_of = keys, np.argsort(order)
        self._starts = np.searchsorted(self.hard, np.arange(most + 2))

    def __len__(self) -> int:
        return len(self.keys)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hands) and self._asked == other._asked

    def __hash__(self) -> int:
        return hash(self._asked)

    def level(self, hard: int) -> slice:
        return slice(int(self._starts[hard]), int(self._starts[hard + 1]))

    def find(self, keys: Ints) -> Ints:
        """The row of each key, or -1."""
        places = np.minimum(np.searchsorted(self._rising, keys), len(self) - 1)
        return np.where(self._rising[places] == keys, self._row_of[places], -1)

    @cached_property
    def after(self) -> Ints:
        """By row and value, the row that one more card leads to, or -1."""
        after = np.full((10, len(self)), -1, np.int64)
        for value, key in enumerate(_KEYS[: self.most], 1):
            with_room = slice(self.level(self.most - value).stop)
            after[value - 1, with_room] = self.find(self.keys[with_room] + key)
        return after.T

    def orders(self, rows: Ints) -> Ints:
        """In how many orders each of these hands, of at most two cards, can be dealt."""
        return np.where(self.counts[rows].max(axis=1) < self.sizes[rows], 2, 1)


def draw_chances(left: Ints) -> Floats:
    """The chance of each value, from the counts along the last axis."""
    left = np.maximum(left, 0)
    chances: Floats = left / np.maximum(left.sum(axis=-1, keepdims=True), 1)
    return chances


def falling(most: int, taken: int) -> Floats:
    """By n and k, the ways to draw k cards in order from n."""
    factors = np.maximum(np.arange(most + 1)[:, None] - np.arange(taken), 0).astype(np.float64)
    return np.concatenate([np.ones((most + 1, 1)), np.cumprod(factors, axis=1)], axis=1)
