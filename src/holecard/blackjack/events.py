"""What happens in a check. Every event is public: none holds a card that is face down."""

from dataclasses import dataclass

from holecard.blackjack.scoring import Outcome, Verdict
from holecard.core.cards import Card


@dataclass(frozen=True)
class Reshuffled:
    pass


@dataclass(frozen=True)
class BidsOpened:
    pass


@dataclass(frozen=True)
class BidMade:
    seat: int


@dataclass(frozen=True)
class BidsShown:
    bids: tuple[tuple[int, Card], ...]


@dataclass(frozen=True)
class TieBreak:
    cards: tuple[tuple[int, Card], ...]


@dataclass(frozen=True)
class OrderSettled:
    order: tuple[int, ...]


@dataclass(frozen=True)
class HandsDealt:
    hands: tuple[tuple[Card, ...], ...]
    order: tuple[int, ...]
    upcard: Card


@dataclass(frozen=True)
class NoNatural:
    """The GM looked under an ace or a ten, and play goes on."""


@dataclass(frozen=True)
class Drew:
    seat: int | None
    card: Card
    total: int


@dataclass(frozen=True)
class Stood:
    seat: int
    adjust: int
    total: int


@dataclass(frozen=True)
class HoleShown:
    card: Card
    total: int
    natural: bool


@dataclass(frozen=True)
class DifficultyMoved:
    """The difficulty has moved the total of the GM's cards."""

    cards: int
    total: int


@dataclass(frozen=True)
class Judged:
    seat: int
    verdict: Verdict
    gm_total: int
    gm_natural: bool


@dataclass(frozen=True)
class FortuneSpent:
    seat: int
    outcome: Outcome


@dataclass(frozen=True)
class Chose:
    seat: int
    took: bool


@dataclass(frozen=True)
class Granted:
    seat: int


@dataclass(frozen=True)
class GroupJudged:
    outcome: Outcome


@dataclass(frozen=True)
class GroupDecided:
    decision: str


@dataclass(frozen=True)
class ContestWon:
    winners: tuple[int, ...]


@dataclass(frozen=True)
class Voided:
    pass


Event = (
    Reshuffled
    | BidsOpened
    | BidMade
    | BidsShown
    | TieBreak
    | OrderSettled
    | HandsDealt
    | NoNatural
    | Drew
    | Stood
    | HoleShown
    | DifficultyMoved
    | Judged
    | GroupJudged
    | GroupDecided
    | ContestWon
    | FortuneSpent
    | Chose
    | Granted
    | Voided
)
