"""The cards that are left to deal, and the discards that will replace them."""

from collections.abc import Iterable
from typing import NamedTuple

from holecard.core.cards import DECK, UNKNOWN, Card, in_words
from holecard.core.errors import IllegalStepError
from holecard.core.text import counted

_BYTES = {card: bytes([place]) for place, card in enumerate(DECK)}
_FULL = {decks: b"".join(byte * decks for byte in _BYTES.values()) for decks in range(1, 9)}


class Shoe(NamedTuple):
    decks: int
    named: bytes
    """The cards still in the shoe, in the fixed order, before `vague` ones are taken out.

    Each is one byte, its place in `DECK`, since bytes are far quicker to copy than a tuple.
    """
    vague: tuple[Card, ...] = ()
    """Cards dealt with no suit, or still unknown. Each stands for one card in `named`."""
    discards: tuple[Card, ...] = ()

    @classmethod
    def without(cls, decks: int, out: Iterable[Card], discards: tuple[Card, ...] = ()) -> "Shoe":
        shoe = cls(decks, _FULL[decks], (), discards)
        for card in out:
            shoe = shoe.take(card)
        return shoe

    @property
    def size(self) -> int:
        return len(self.named) - len(self.vague)

    def places(self) -> bytes:
        """Return the cards that a draw picks from, in order, as their places in `DECK`."""
        places = self.named
        for gone in self.vague:
            if gone != UNKNOWN:
                places = places.replace(_of_rank(gone.rank, places)[:1], b"", 1)
        return places

    def cards(self) -> tuple[Card, ...]:
        return tuple(DECK[place] for place in self.places())

    def take(self, card: Card) -> "Shoe":
        decks, named, vague, discards = self
        if (vague or not card.suit) and card != UNKNOWN:
            self._check_rank(card)
        if not card.suit:
            return Shoe(decks, named, (*vague, card), discards)
        left = named.replace(_BYTES.get(card, b""), b"", 1)
        if left == named:
            raise self._gone(in_words(card), decks)
        return Shoe(decks, left, vague, discards)

    def name_unknown(self, card: Card) -> "Shoe":
        vague = list(self.vague)
        vague.remove(UNKNOWN)
        return self._replace(vague=tuple(vague)).take(card)

    def discard(self, *cards: Card) -> "Shoe":
        return self._replace(discards=self.discards + cards)

    def _check_rank(self, card: Card) -> None:
        rank = Card(card.rank)
        if len(_of_rank(card.rank, self.named)) <= self.vague.count(rank):
            raise self._gone(in_words(rank), 4 * self.decks)

    def _gone(self, card: str, copies: int) -> IllegalStepError:
        out = "it is" if copies == 1 else f"all {copies} are"
        return IllegalStepError(
            f"the shoe has no {card} left: with {counted(self.decks, 'deck')}, {out} already out"
        )


def _of_rank(rank: str, places: bytes) -> bytes:
    return bytes(place for place in places if DECK[place].rank == rank)
