"""The seats that the computer plays: what it chooses, and taking a choice away from it."""

from contextlib import nullcontext

from holecard.core.errors import IllegalStepError
from holecard.core.steps import Move, Ruling
from holecard.odds.decisions import decisions
from holecard.play.game import Game
from holecard.play.kinds import View, awaited, view_of
from holecard.terminal.background import SOLVING
from holecard.terminal.options import Aids

_LONGEST_RUN = 100
"""Moves in a row before it asks, since two computers can tie for ever."""
_ITS_VERBS = ("bid", "hit", "stand", "wager", "double")


class Computer:
    def __init__(self, game: Game, aids: Aids) -> None:
        self._game, self._aids = game, aids
        self._overruled: View | None = None
        self._run = 0
        # A resumed record does not say who chose each move.
        for place, entry in enumerate(game.entries):
            if self._is_its(entry.step):
                game.entries[place] = entry._replace(chosen=False)

    def _is_its(self, step: object) -> bool:
        return (
            isinstance(step, Move) and step.seat in self._aids.computers and step.verb in _ITS_VERBS
        )

    def to_move(self) -> View | None:
        """Its view, if the next move is its to make."""
        seats = awaited(self._game.state)
        if not seats or seats[0] not in self._aids.computers:
            return None
        view = view_of(self._game.state, seats[0])
        return None if view == self._overruled else view

    @property
    def waits(self) -> bool:
        return self._aids.wait or self._run >= _LONGEST_RUN

    def choose(self, view: View) -> Move:
        from holecard.odds.temperaments import choose

        temperament = self._aids.computers[view.moves[0].seat]
        with SOLVING if temperament == "perfect" else nullcontext():
            return choose(temperament, view)

    def play(self, move: Move) -> None:
        """It is no human decision, so an undo goes back past it."""
        self._game.play([move], chosen=False)
        self._run += 1

    def heard(self) -> None:
        self._run = 0

    def reinstate(self) -> None:
        self._overruled = None

    def stand_aside(self) -> None:
        """Leave the move that is due to a person."""
        self._overruled = self.to_move()

    def take_back(self) -> Move:
        """Rewind to its last real choice, and leave that to a person."""
        game = self._game
        choices = {id(move) for _, move in decisions(game)}
        for place in reversed(range(len(game.entries))):
            step, chosen = game.entries[place].step, game.entries[place].chosen
            if chosen and isinstance(step, Move | Ruling):
                break
            if isinstance(step, Move) and self._is_its(step) and id(step) in choices:
                game.rewind(place)
                self.reinstate()
                self.stand_aside()
                return step
        raise IllegalStepError("the computer has made no choice since the last person's move")
