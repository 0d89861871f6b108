"""A challenge at the terminal: its flag, and its clocks in words."""

import re

from holecard.blackjack.challenge import Clocks, Ticks
from holecard.core.errors import SetupError
from holecard.core.text import quote
from holecard.terminal.output import can_print

_CLOCK = r"\s*(?:(\d{1,4})\s*/\s*)?(\d{1,4})\s*"


def read_clocks(text: str) -> Clocks:
    """Read the sizes of two clocks, as `5,4`, or how they stand, as `2/5,1/4`."""
    found = re.fullmatch(f"{_CLOCK},{_CLOCK}", text)
    if not found:
        raise SetupError(f"give PROGRESS,DANGER, such as 5,4, not {quote(text)}")
    made, progress, risked, danger = map(int, found.groups("0"))
    clocks = Clocks(progress, danger, Ticks(made, risked))
    if clocks.ending:
        raise SetupError(f"{quote(text)} is already {clocks.ending}, since a clock is full")
    return clocks


def spell_clocks(clocks: Clocks) -> str:
    return f"{clocks.filled.progress}/{clocks.progress},{clocks.filled.danger}/{clocks.danger}"


def tell_clocks(clocks: Clocks) -> str:
    full, empty = "●○" if can_print("●○") else "#-"

    def clock(filled: int, size: int) -> str:
        return f"{full * filled}{empty * (size - filled)} {filled} of {size}"

    return (
        f"The challenge{f' is {clocks.ending}' * bool(clocks.ending)}: "
        f"progress {clock(clocks.filled.progress, clocks.progress)}, "
        f"danger {clock(clocks.filled.danger, clocks.danger)}."
    )
