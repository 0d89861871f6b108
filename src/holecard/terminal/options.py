"""The options that a record does not store: hints, a theme, a challenge and computer seats."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from holecard.blackjack.challenge import Clocks
from holecard.core.errors import SetupError, at
from holecard.core.seats import seat_named
from holecard.core.text import clean_name, listing, quote
from holecard.narration.theme import ORIGINAL, THEMES, Theme
from holecard.play.temperaments import TEMPERAMENTS, Temperament
from holecard.terminal.clocks import read_clocks, spell_clocks

Word = TypeVar("Word", bound=str)
HINTS = ("off", "request", "always")
USUAL_HINTS = "request"


@dataclass(frozen=True)
class Options:
    hints: str = USUAL_HINTS
    computers: Mapping[int, Temperament] = field(default_factory=dict)
    """The temperament of each seat that the computer plays."""
    wait: bool = False
    """Whether the computer waits for Enter before each move."""
    theme: Theme = ORIGINAL
    challenge: Clocks | None = None
    """How the clocks stood before this check."""

    def flags(self, names: Sequence[str]) -> list[str]:
        """Return the flags that set these options, for the command that resumes a game."""
        flags = [] if self.hints == USUAL_HINTS else ["--hints", self.hints]
        for seat, temperament in self.computers.items():
            flags += ["--computer", f"{names[seat]}={temperament}"]
        for name, theme in THEMES.items():
            flags += ["--theme", name] * (theme == self.theme != ORIGINAL)
        flags += ["--challenge", spell_clocks(self.challenge)] if self.challenge else []
        return flags + ["--wait"] * self.wait


def read_options(
    hints: str | None,
    computers: Iterable[str] | None,
    wait: bool,
    names: Sequence[str] = (),
    theme: Theme = ORIGINAL,
    challenge: str | None = None,
) -> Options:
    with at("--hints"):
        when = USUAL_HINTS if hints is None else completed(hints, HINTS)
    seats: dict[int, Temperament] = {}
    for flag in computers or ():
        name, _, temperament = flag.rpartition("=") if "=" in flag else (flag, "", "perfect")
        with at("--computer"):
            seat = seat_named(clean_name(name), names)
            if seat in seats:
                raise SetupError(f"{names[seat]} is given twice")
            seats[seat] = completed(temperament, [*TEMPERAMENTS])
    if wait and not seats:
        raise SetupError("--wait holds the computer's moves, so it needs --computer")
    with at("--challenge"):
        clocks = None if challenge is None else read_clocks(challenge)
    return Options(when, seats, wait, theme, clocks)


def completed(answer: str, words: Sequence[Word]) -> Word:
    """Return the first of the words that starts with the answer."""
    start = answer.strip().lower()
    for word in words:
        if start and word.startswith(start):
            return word
    raise SetupError(f"choose {listing(words, 'or')}, not {quote(answer)}")
