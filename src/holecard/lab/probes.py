"""A probe is one question asked of a set of rules, with the range in which its answer is sound."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from holecard.lab.findings import Account, Figure, Unit, amount, in_words

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Probe:
    account: Callable[[Any], Account]
    """Explains the figure. Its name is the finding's id."""
    question: str
    flaw: str
    """What to say when the figure is out of range. It starts in lower case."""
    measure: str
    unit: Unit
    figure: Callable[[Any], Figure]
    serious_by: float
    """How far out of range the figure must be for the flaw to be serious."""
    least: float = -math.inf
    most: float = math.inf
    levers: tuple[str, ...] | None = None
    """For a figure that is slow to find, the only house rules that are tried as cures."""

    def harm(self, figure: Figure) -> float:
        """Score how far a figure is out of range: 0 if sound, 1 or more for a serious flaw."""
        excess = max(self.least - figure.value, figure.value - self.most)
        return round(excess / self.serious_by, 6) if excess > _ROUNDING else 0

    @property
    def aim(self) -> str:
        if self.least == -math.inf:
            return f"at most {in_words(self.most, self.unit)}"
        if self.most == math.inf:
            return f"at least {in_words(self.least, self.unit)}"
        return f"{amount(self.least, self.unit)} to {in_words(self.most, self.unit)}"
