"""What one viewer sees of a match: everything, and the cost of each wager open to them."""

from dataclasses import dataclass

from holecard.core.due import Due
from holecard.core.steps import Move
from holecard.folly.position import Position
from holecard.folly.setup import Setup
from holecard.folly.wagers import Bet, Effect, loss


@dataclass(frozen=True)
class Offer:
    """A legal wager, and what it would really cost."""

    move: Move
    bet: Bet
    effect: Effect
    adds: int
    """Real coins that it puts into the pot."""
    risks: int
    """Coins lost if the hand is lost with nothing more wagered."""


@dataclass(frozen=True)
class MatchView:
    """A match as one player sees it, or as the room does if `seat` is None."""

    seat: int | None
    setup: Setup
    due: Due
    offers: tuple[Offer, ...]
    hand: int
    lead: int | None
    reader: int
    coins: tuple[int, ...]
    """The pools when this hand began."""
    successes: tuple[int, ...]
    bets: tuple[Bet, ...]
    winner: int | None
    called_off: bool

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(offer.move for offer in self.offers)

    @property
    def legal(self) -> list[str]:
        """The viewer's moves now, spelt as in a record, fewest coins first."""
        return [str(move) for move in self.moves]


def view_of(now: Position, seat: int | None) -> MatchView:
    return MatchView(
        seat=seat,
        setup=now.setup,
        due=now.due,
        offers=() if seat is None else _offers(now, seat),
        hand=now.hand,
        lead=now.lead,
        reader=now.reader,
        coins=now.coins,
        successes=now.successes,
        bets=now.bets,
        winner=now.winner,
        called_off=now.called_off,
    )


def _offers(now: Position, seat: int) -> tuple[Offer, ...]:
    offers = []
    for bet, effect in now.open_bets(seat).items():
        met = now.bets[1 - seat].wager if effect == "meet" else bet.wager
        risks = loss(now.coins[seat], bet, met, now.setup.rules)
        adds = bet.coins - now.bets[seat].coins
        offers.append(Offer(Move(seat, bet.verb, bet.coins), bet, effect, adds, risks))
    return tuple(offers)
