"""What a game is waiting for: a card, a die or a move. A finished game's `due` is None."""

from dataclasses import dataclass
from typing import Literal

from holecard.core.dice import Roller


@dataclass(frozen=True)
class MoveDue:
    seats: tuple[int, ...]


@dataclass(frozen=True)
class CardDue:
    seat: int | None
    """Who gets it. None is the GM."""
    purpose: Literal["initiative", "tie-break", "first", "second", "upcard", "hole", "hit"]

    @property
    def face_down(self) -> bool:
        return self.purpose in ("initiative", "hole")


@dataclass(frozen=True)
class ShowDue:
    seat: int | None
    purpose: Literal["bid", "kept", "hole"]


@dataclass(frozen=True)
class PeekDue:
    pass


@dataclass(frozen=True)
class DieDue:
    seat: int
    skill: Literal["roll_off", "sense_motive", "bluff"]
    roller: Roller


Due = MoveDue | CardDue | ShowDue | PeekDue | DieDue | None
