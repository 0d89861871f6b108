"""How a game is to be worded for one audience."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from holecard.core.cards import Card, with_symbol
from holecard.narration.theme import ORIGINAL, Theme


@dataclass(frozen=True)
class Wording:
    setup: Any
    theme: Theme = ORIGINAL
    write_card: Callable[[Card], str] = with_symbol
    hidden: tuple[int, ...] = ()
    """The players whose skills, cards and dice faces are left unsaid."""
    reads: tuple[int, ...] = ()
    """The players whose secret reads may be told."""
