"""The one place that tells the two games apart, so that the layers above need not."""

from holecard.blackjack import dealer
from holecard.blackjack import events as check_events
from holecard.blackjack import setup as check_setup
from holecard.blackjack import view as check_view
from holecard.blackjack.round import Round
from holecard.core.due import MoveDue
from holecard.core.steps import Move, Step
from holecard.folly import events as match_events
from holecard.folly import referee
from holecard.folly import setup as match_setup
from holecard.folly import view as match_view
from holecard.folly.position import Position

Setup = check_setup.Setup | match_setup.Setup
State = Round | Position
Event = check_events.Event | match_events.Event
View = check_view.CheckView | match_view.MatchView


def game_name(setup: Setup) -> str:
    return "blackjack" if isinstance(setup, check_setup.Setup) else "folly"


def start(setup: Setup) -> State:
    return Round.start(setup) if isinstance(setup, check_setup.Setup) else Position.start(setup)


def apply(
    state: State, step: Step
) -> tuple[Round, list[check_events.Event]] | tuple[Position, list[match_events.Event]]:
    return dealer.apply(state, step) if isinstance(state, Round) else referee.apply(state, step)


def view_of(state: State, seat: int | None) -> View:
    if isinstance(state, Round):
        return check_view.view_of(state, seat)
    return match_view.view_of(state, seat)


def awaited(state: State) -> tuple[int, ...]:
    """The seats that have a move to choose."""
    due = state.due
    return due.seats if isinstance(due, MoveDue) else ()


def legal_moves(state: State) -> list[Move]:
    return [move for seat in awaited(state) for move in state.moves(seat)]
