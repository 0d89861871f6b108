"""What happens in a match. Every event is public but `ReadTold`, which is the reader's alone.

Under `rolls=secret` a roll is announced as `RolledUnseen`. Its `Rolled` comes when the hand ends.
"""

from dataclasses import dataclass

from holecard.core.steps import Throw
from holecard.folly.setup import RollResult
from holecard.folly.wagers import Bet, Effect


@dataclass(frozen=True)
class RolledOff:
    throws: tuple[Throw, Throw]
    lead: int | None


@dataclass(frozen=True)
class HandBegun:
    number: int
    lead: int


@dataclass(frozen=True)
class Rolled:
    reader: int
    throws: tuple[Throw, Throw]
    """Both throws, with the reader's first."""
    result: RollResult
    successes: tuple[int, ...]


@dataclass(frozen=True)
class RolledUnseen:
    reader: int


@dataclass(frozen=True)
class ReadTold:
    reader: int
    result: RollResult


@dataclass(frozen=True)
class Wagered:
    seat: int
    bet: Bet
    effect: Effect
    facing: int


@dataclass(frozen=True)
class HandEnded:
    lead: int
    successes: tuple[int, ...]
    winner: int | None
    paid: int
    coins: tuple[int, ...]


@dataclass(frozen=True)
class MatchWon:
    winner: int


@dataclass(frozen=True)
class CalledOff:
    coins: tuple[int, ...]


Event = (
    RolledOff
    | HandBegun
    | Rolled
    | RolledUnseen
    | ReadTold
    | Wagered
    | HandEnded
    | MatchWon
    | CalledOff
)
