"""What a game is waiting for: a card, a die or a move. A finished game's `due` is None."""

from typing import Literal

from holecard.core.dice import Roller
from holecard.core.values import Value


class MoveDue(Value):
    seats: tuple[int, ...]


class CardDue(Value):
    seat: int | None
    """Who gets it. None is the GM."""
    purpose: Literal["initiative", "tie-break", "first", "second", "upcard", "hole", "hit"]

    @property
    def face_down(self) -> bool:
        return self.purpose in ("initiative", "hole")


class ShowDue(Value):
    seat: int | None
    purpose: Literal["bid", "kept", "hole"]


class PeekDue(Value):
    pass


class DieDue(Value):
    seat: int
    skill: Literal["roll_off", "sense_motive", "bluff"]
    roller: Roller


Due = MoveDue | CardDue | ShowDue | PeekDue | DieDue | None
