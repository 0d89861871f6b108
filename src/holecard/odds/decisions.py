"""The real choices that were made in a game, each with what its player could see."""

from typing import NamedTuple

from holecard.core.steps import Move
from holecard.play.game import Game
from holecard.play.kinds import View, view_of


class Judgement(NamedTuple):
    """One line of a review. It is not in `review.py`, so that the server need not load NumPy."""

    name: str
    position: str
    played: str
    played_worth: str
    best: str
    """Empty where the move played was as good as any."""
    best_worth: str
    is_bid: bool
    exact: bool


def decisions(game: Game) -> list[tuple[View, Move]]:
    found, before = [], game.opening
    for entry in game.entries:
        if isinstance(entry.step, Move):
            view = view_of(before, entry.step.seat)
            forced = game.kind.forced_move(before)
            if entry.step in view.moves and len(view.moves) > 1 and not forced:
                found.append((view, entry.step))
        before = entry.state
    return found
