"""The public `pit` function. It imports the solvers late, for a quick start."""

from collections.abc import Callable, Sequence
from typing import Any

from holecard.api.games import Check, Match
from holecard.core.errors import SetupError
from holecard.core.text import quote
from holecard.play.temperaments import TEMPERAMENTS


def pit(
    strategy: Callable[[Any], object],
    game: Check | Match,
    *,
    against: str | Sequence[str] = tuple(TEMPERAMENTS),
    games: int = 1000,
    seed: str | int | None = None,
) -> dict[str, Any]:
    """Measure a strategy, which is a function from a view to a move, against the temperaments.

    It plays the first player in fresh games that are set up like `game`, which is left as it is.
    """
    from holecard.lab import trials

    if not callable(strategy):
        raise SetupError(f"a strategy is a function from a view to a move, not {quote(strategy)}")
    if not isinstance(game, Check | Match):
        raise SetupError(f"the game to play is a Check or a Match, not {quote(game)}")
    return trials.pit(strategy, game.view().setup, against, games, seed)
