"""Initiative: two cards each, secret bids, and tie-breaks until the order is settled."""

from itertools import groupby

from holecard.blackjack.events import BidMade, BidsOpened, BidsShown, Event, TieBreak
from holecard.blackjack.rules import Rules
from holecard.core.cards import RANKS, UNKNOWN, Card
from holecard.core.due import CardDue, MoveDue, ShowDue
from holecard.core.errors import IllegalStepError
from holecard.core.seats import put
from holecard.core.values import Value


def strength(card: Card, rules: Rules) -> int:
    if rules.bids == "rank":
        return RANKS.index(card.rank)
    return 11 if card.rank == "A" else card.points


class Bidding(Value):
    rules: Rules
    actors: tuple[int, ...]
    held: tuple[tuple[Card, ...], ...]
    """Face-down cards by seat: two, and only the kept one once the bids are shown."""
    bids: tuple[Card | None, ...]
    ranking: tuple[tuple[int, ...], ...] = ()
    """Groups of tied actors, highest first. Empty until the bids are shown."""
    breakers: tuple[Card, ...] = ()
    """The cards of the tie-break under way."""

    @classmethod
    def among(cls, actors: tuple[int, ...], seats: int, rules: Rules) -> "Bidding":
        return cls(rules, actors, ((),) * seats, (None,) * seats)

    @property
    def due(self) -> CardDue | MoveDue | ShowDue | None:
        if self.ranking:
            if tied := self._tied:
                return CardDue(tied[len(self.breakers)], "tie-break")
            unnamed = [seat for seat in self.actors if UNKNOWN in self.held[seat]]
            return ShowDue(unnamed[0], "kept") if unnamed else None
        poorest = min(self.actors, key=lambda seat: len(self.held[seat]))
        if len(self.held[poorest]) < 2:
            return CardDue(poorest, "initiative")
        waiting = tuple(seat for seat in self.actors if self.bids[seat] is None)
        return ShowDue(waiting[0], "bid") if UNKNOWN in self.held[waiting[0]] else MoveDue(waiting)

    @property
    def order(self) -> tuple[int, ...]:
        return tuple(seat for group in self.ranking for seat in group)

    @property
    def _tied(self) -> tuple[int, ...]:
        return next((group for group in self.ranking if len(group) > 1), ())

    def deal(self, seat: int, card: Card) -> tuple["Bidding", list[Event]]:
        if self.ranking:
            return self._break_tie(card)
        first = self.held[self.actors[0]]
        if first and (first[0] == UNKNOWN) != (card == UNKNOWN):
            raise IllegalStepError("the initiative cards must all be named, or all be '?'")
        dealt = self.but(held=put(self.held, seat, (*self.held[seat], card)))
        return dealt, [] if isinstance(dealt.due, CardDue) else [BidsOpened()]

    def bid(self, seat: int, card: Card) -> tuple["Bidding", list[Event]]:
        held = self.held[seat]
        matches = [card] if card in held else [each for each in held if each.could_be(card)]
        if not matches:
            raise IllegalStepError(f"{card} is not one of that player's two cards")
        bidding, events = self._place(seat, matches[0])
        return bidding, [BidMade(seat), *events]

    def show(self, seat: int, card: Card) -> tuple["Bidding", list[Event]]:
        """Name a real face-down card: first each bid, and later each kept card."""
        named = self.but(held=put(self.held, seat, put(self.held[seat], 0, card)))
        return (named, []) if self.ranking else named._place(seat, card)

    def _place(self, seat: int, card: Card) -> tuple["Bidding", list[Event]]:
        bids = put(self.bids, seat, card)
        shown = tuple((each, bid) for each, bid in enumerate(bids) if bid)
        if len(shown) < len(self.actors):
            return self.but(bids=bids), []
        kept = tuple(
            (pair[1 - pair.index(bid)],) if bid else ()
            for pair, bid in zip(self.held, bids, strict=True)
        )
        return self.but(bids=bids, held=kept, ranking=self._rank(shown)), [BidsShown(shown)]

    def _break_tie(self, card: Card) -> tuple["Bidding", list[Event]]:
        tied, breakers = self._tied, (*self.breakers, card)
        if len(breakers) < len(tied):
            return self.but(breakers=breakers), []
        cards = tuple(zip(tied, breakers, strict=True))
        place = self.ranking.index(tied)
        ranking = (*self.ranking[:place], *self._rank(cards), *self.ranking[place + 1 :])
        return self.but(ranking=ranking, breakers=()), [TieBreak(cards)]

    def _rank(self, cards: tuple[tuple[int, Card], ...]) -> tuple[tuple[int, ...], ...]:
        highest_first = sorted((-strength(card, self.rules), seat) for seat, card in cards)
        groups = groupby(highest_first, key=lambda pair: pair[0])
        return tuple(tuple(seat for _, seat in group) for _, group in groups)
