"""The cards that are left to deal, and the discards that will replace them."""

from collections.abc import Iterable
from typing import NamedTuple

from holecard.core.cards import DECK, UNKNOWN, Card, in_words
from holecard.core.errors import IllegalStepError
from holecard.core.text import counted

_FULL = {decks: tuple(card for card in DECK for _ in range(decks)) for decks in range(1, 9)}
_PLACES = {card: place for place, card in enumerate(DECK)}


class Shoe(NamedTuple):
    decks: int
    named: tuple[Card, ...]
    """The cards still in the shoe, in the fixed order, before `vague` ones are taken out."""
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

    def cards(self) -> tuple[Card, ...]:
        """Return the cards that a draw picks from, in the fixed order of the deck."""
        if not self.vague:
            return self.named
        cards = list(self.named)
        for gone in self.vague:
            if gone != UNKNOWN:
                cards.remove(next(card for card in cards if card.rank == gone.rank))
        return tuple(cards)

    def take(self, card: Card) -> "Shoe":
        decks, named, vague, discards = self
        if card != UNKNOWN and (vague or not card.suit):
            self._check_rank(card)
        if not card.suit:
            return Shoe(decks, named, (*vague, card), discards)
        # A card has moved up from its place in the full shoe by at most the cards that are out.
        earliest = _PLACES.get(card, 0) * decks - (len(_FULL[decks]) - len(named))
        try:
            place = named.index(card, max(earliest, 0))
        except ValueError:
            raise self._gone(in_words(card), decks) from None
        return Shoe(decks, named[:place] + named[place + 1 :], vague, discards)

    def name_unknown(self, card: Card) -> "Shoe":
        vague = list(self.vague)
        vague.remove(UNKNOWN)
        return self._replace(vague=tuple(vague)).take(card)

    def discard(self, *cards: Card) -> "Shoe":
        return self._replace(discards=self.discards + cards)

    def _check_rank(self, card: Card) -> None:
        rank = Card(card.rank)
        if sum(each.rank == card.rank for each in self.named) <= self.vague.count(rank):
            raise self._gone(in_words(rank), 4 * self.decks)

    def _gone(self, card: str, copies: int) -> IllegalStepError:
        out = "it is" if copies == 1 else f"all {copies} are"
        return IllegalStepError(
            f"the shoe has no {card} left: with {counted(self.decks, 'deck')}, {out} already out"
        )
