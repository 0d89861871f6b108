"""The story of a match, beside its events. It is worked out from them, and never stored."""

from collections.abc import Mapping, Sequence

from holecard.folly.events import CalledOff, HandEnded
from holecard.narration.story import Storyteller
from holecard.narration.theme import Theme
from holecard.table.model.transcript import Told

Tells = tuple[tuple[str, ...], ...]
"""Each player's tells."""


class Scenes:
    """Remembers what it has told, and starts again only after an undo or a change of theme."""

    def __init__(self) -> None:
        self._lines: dict[int, str] = {}
        self._teller: tuple[Theme, Storyteller] | None = None

    def of(
        self,
        told: Sequence[Told],
        names: Sequence[str],
        theme: Theme,
        seed: str,
        tells: Mapping[int, Tells],
    ) -> dict[int, str]:
        """The scene for each event, by its number. `tells` apply after the events that key them."""
        known = len(self._lines)
        carries_on = known <= len(told) and (
            not known or told[known - 1].number == next(reversed(self._lines))
        )
        if self._teller is None or self._teller[0] != theme or not carries_on:
            self._lines, self._teller = {}, (theme, Storyteller(names, theme, seed))
        for each in told[len(self._lines) :]:
            self._teller[1].use_tells(tells[max(since for since in tells if since < each.number)])
            self._lines[each.number] = self._teller[1].tell(each.what)
        return self._lines


def settlement(names: Sequence[str], coins: Sequence[int], worth: int) -> str:
    """How the purses were settled at the end of a match, or nothing if none changed."""
    gain = (coins[0] - coins[1]) // 2 * worth
    payer, paid = (names[1], names[0]) if gain > 0 else names
    return f"{payer} pays {paid} {abs(gain)} from their purse." if gain else ""


def final_coins(told: Sequence[Told]) -> Sequence[int]:
    ends = [each.what for each in told if isinstance(each.what, HandEnded | CalledOff)]
    return ends[-1].coins if ends else (0, 0)
