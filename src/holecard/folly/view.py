"""What one viewer may see of a match, with their own choices priced."""

from functools import lru_cache

from holecard.core.due import Due
from holecard.core.steps import Move
from holecard.core.values import Value
from holecard.folly.position import Position
from holecard.folly.rules import Rules
from holecard.folly.setup import Setup
from holecard.folly.wagers import Bet, Effect, loss, open_bets

READS = {"reader": "won", "bluffer": "lost", "nobody": "tied"}
"""What a reader is told, by who scored."""


class Offer(Value):
    """A legal wager, and what it would really cost."""

    move: Move
    bet: Bet
    effect: Effect
    adds: int
    """Real coins that it puts into the pot."""
    risks: int
    """Coins lost if the hand is lost with nothing more wagered."""


class MatchView(Value):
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
    successes: tuple[int, ...] | None
    """None while the rolls are secret."""
    bets: tuple[Bet, ...]
    winner: int | None
    called_off: bool
    wagers: tuple[Bet, ...] = ()
    """This hand's wagers in order, the lead's first."""
    reads: tuple[str, ...] = ()
    """Under secret rolls, how the viewer's own reads went in this hand: `won`, `lost` or `tied`."""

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
        successes=None if now.is_secret else now.successes,
        bets=now.bets,
        winner=now.winner,
        called_off=now.called_off,
        wagers=now.wagers,
        reads=tuple(READS[r.result] for r in now.unseen if r.reader == seat and r.result in READS),
    )


def _offers(now: Position, seat: int) -> tuple[Offer, ...]:
    if not now.open_bets(seat):
        return ()
    return _priced(seat, now.coins[seat], now.bets[seat], now.bets[1 - seat], now.setup.rules)


@lru_cache(maxsize=256)
def _priced(seat: int, pool: int, own: Bet, facing: Bet, rules: Rules) -> tuple[Offer, ...]:
    offers = []
    for bet, effect in open_bets(pool, own, facing, rules).items():
        risks = loss(pool, bet, facing.wager if effect == "meet" else bet.wager, rules)
        adds = bet.coins - own.coins
        offers.append(Offer(Move(seat, bet.verb, bet.coins), bet, effect, adds, risks))
    return tuple(offers)
