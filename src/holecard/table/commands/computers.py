"""Seats that the computer plays. The table gives out a view, and takes back a move."""

from dataclasses import dataclass

from holecard.core.due import DieDue
from holecard.core.errors import IllegalStepError
from holecard.core.steps import Move
from holecard.play.kinds import View, awaited, view_of
from holecard.table.commands.moves import held_up, settling
from holecard.table.commands.undo import going_back
from holecard.table.errors import MOVED_ON, ConflictError
from holecard.table.model.game import Bout
from holecard.table.model.notices import Notice
from holecard.table.model.people import Viewer
from holecard.table.model.table import Table


@dataclass(frozen=True)
class Errand:
    """A decision that is waiting on the computer."""

    table: str
    bout: str
    player: int
    turn: str
    temperament: str
    view: View | None
    """None where it need only roll."""
    waits: bool
    """For the GM's tap."""


def errands(table: Table) -> list[Errand]:
    if not any(seat.computer for seat in table.seats.values()):
        return []
    return [errand for bout in table.bouts.values() for errand in _errands_in(table, bout)]


def _errands_in(table: Table, bout: Bout) -> list[Errand]:
    state, due = bout.game.state, bout.game.state.due
    to_roll = isinstance(due, DieDue) and due.seat not in bout.game.chance.real_dice
    found = []
    for player in (due.seat,) if to_roll and isinstance(due, DieDue) else awaited(state):
        seat = table.computer_at(bout, player)
        if seat and not (bout.terms.taking_offers or held_up(table, Viewer("seat", seat.id), bout)):
            view = None if to_roll else view_of(state, player)
            turn, waits = bout.turn({player}), seat.waits or bout.unattended
            found.append(Errand(table.id, bout.id, player, turn, seat.computer, view, waits))
    return found


def carry_out(table: Table, errand: Errand, move: Move | None) -> None:
    """It is no human decision, so an undo goes back past it."""
    if errand not in errands(table):
        raise ConflictError(MOVED_ON)
    bout = table.bouts[errand.bout]
    if errand.waits:
        bout.amend(attended=len(bout.game.entries))
    with settling(table, bout):
        if move:
            bout.game.add(move, chosen=False)
        bout.advance(tapped=move is None)


def overrule(table: Table, bout_id: str, turn: str) -> None:
    """Take back the computer's last move, and leave that decision to the GM."""
    bout = table.open_bout(bout_id)
    if turn != bout.whole_turn:
        raise ConflictError(MOVED_ON)
    place = bout.last_computer_move()
    if place is None:
        raise IllegalStepError("the computer has made no move since the last decision")
    move = bout.game.entries[place].step
    assert isinstance(move, Move)
    with settling(table, bout):
        with going_back(table, bout):
            bout.game.rewind(place)
        bout.reopen(move.seat)
        bout.notice(Notice("overruled", bout.game.setup.names[move.seat]))
