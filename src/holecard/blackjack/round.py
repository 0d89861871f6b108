"""One round of a check, as a state that never changes once the dealer has handed it over.

Every card is in exactly one place: the shoe, its discards, or `in_hand`. `due` always says what
the round is waiting for, and only `dealer.apply` makes a new round from an old one.
"""

from functools import cache, lru_cache

from msgspec import Struct

from holecard.blackjack.aftermath import PLAYER_VERBS, Aftermath
from holecard.blackjack.bidding import Bidding
from holecard.blackjack.scoring import Verdict, count
from holecard.blackjack.setup import Setup
from holecard.blackjack.shoe import Shoe
from holecard.core.cards import UNKNOWN, Card
from holecard.core.due import CardDue, Due, MoveDue
from holecard.core.steps import Move, Ruling


# Not frozen, so that the dealer can fill in one copy for each step.
class Round(Struct):
    setup: Setup
    shoe: Shoe
    due: Due
    hands: tuple[tuple[Card, ...], ...]
    """Face-up cards by seat."""
    stands: tuple[int | None, ...]
    """The adjustment that each seat stood with."""
    order: tuple[int, ...] = ()
    bidding: Bidding | None = None
    gm: tuple[Card, ...] = ()
    hole_up: bool = False
    peeked_natural: bool = False
    """The GM has called a natural with a real hole card, which is yet to be named."""
    draws: int = 0
    """How many cards have been dealt, which numbers the next draw from the seed."""
    verdicts: tuple[Verdict, ...] = ()
    aftermaths: tuple[Aftermath, ...] = ()
    void: bool = False
    group: Aftermath | None = None
    """The group's verdict, and what the GM has decided about it."""
    winners: tuple[int, ...] = ()
    """The winners of a contest."""

    @classmethod
    @lru_cache(maxsize=64)
    def start(cls, setup: Setup) -> "Round":
        seats = len(setup.players)
        shoe = Shoe.without(setup.rules.decks, setup.seen, discards=setup.seen)
        hands, stands = ((),) * seats, (None,) * seats
        if setup.initiative and len(setup.actors) > 1:
            bidding = Bidding.among(setup.actors, seats, setup.rules)
            return cls(setup, shoe, bidding.due, hands, stands, bidding=bidding)
        order = setup.play_order(setup.actors)
        return cls(setup, shoe, CardDue(order[0], "first"), hands, stands, order)

    @property
    def in_hand(self) -> tuple[Card, ...]:
        hands = self.bidding.held if self.bidding and not self.order else self.hands
        return (*(card for hand in hands for card in hand), *self.gm)

    @property
    def next_shoe(self) -> Shoe:
        """The shoe that the next card comes from: the discards, if this one has run out."""
        shoe = self.shoe
        if len(shoe.named) > len(shoe.vague):
            return shoe
        return Shoe.without(shoe.decks, self.in_hand)

    @property
    def hole_may_be_redrawn(self) -> bool:
        return bool(self.gm) and isinstance(self.due, MoveDue) and self.gm[1] != UNKNOWN

    @property
    def shoe_with_hole(self) -> Shoe:
        """The shoe with the hole card put back."""
        discards = self.shoe.discards
        return Shoe.without(self.shoe.decks, discards + self.in_hand[:-1], discards)

    @property
    def seen_after(self) -> tuple[Card, ...]:
        """The discards that the next round starts with as its `seen`, once this one is finished."""
        if self.void or self.setup.rules.decks == 1:
            return self.setup.seen
        return self.shoe.discards + self.in_hand

    def moves(self, seat: int) -> tuple[Move, ...]:
        """Return the moves that this seat must choose between now."""
        if not isinstance(self.due, MoveDue) or seat not in self.due.seats:
            return ()
        if self.bidding and not self.order:
            cards = dict.fromkeys(self.bidding.held[seat])
            return tuple(Move(seat, "bid", card=card) for card in cards)
        return _turn_moves(seat, self.setup.adjustments[seat], count(self.hands[seat]).may_hit)

    def afterwards(self, seat: int) -> tuple[Move | Ruling, ...]:
        """Return the optional steps that the player or the GM may still take on this outcome."""
        if not self.aftermaths or self.void or seat not in self.setup.actors:
            return ()
        steps: list[Move | Ruling] = [Move(seat, verb) for verb in PLAYER_VERBS]
        steps.append(Ruling("grant", seat))
        return tuple(step for step in steps if not self.objection(seat, step.verb))

    def objection(self, seat: int, verb: str) -> str | None:
        """Why this may not be done about an actor's outcome, or None if it may."""
        if verb == "fortune" and self.group and self.group.decision:
            return "the group's verdict is already settled"
        return self.aftermaths[seat].objection(verb)

    def for_the_group(self) -> tuple[Ruling, ...]:
        """What the GM may still decide about the group's verdict."""
        rulings = (Ruling("take"), Ruling("pass"), Ruling("grant"))
        group = None if self.void else self.group
        return tuple(each for each in rulings if group and not group.objection(each.verb))


@cache
def _turn_moves(seat: int, adjustments: tuple[int, ...], may_hit: bool) -> tuple[Move, ...]:
    stands = tuple(Move(seat, "stand", adjust) for adjust in adjustments)
    return (Move(seat, "hit"), *stands) if may_hit else stands
