"""The two kinds of game, each described by one `Kind`.

Code that needs more of a game than a `Kind` holds keeps its own dict, keyed by `Kind.name`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from holecard.blackjack import dealer
from holecard.blackjack import events as check_events
from holecard.blackjack import rules as check_rules
from holecard.blackjack import setup as check_setup
from holecard.blackjack import view as check_view
from holecard.blackjack.auto_stand import stand_due
from holecard.blackjack.round import Round
from holecard.core.due import MoveDue
from holecard.core.steps import Move, Ruling, Step
from holecard.folly import events as match_events
from holecard.folly import referee
from holecard.folly import rules as match_rules
from holecard.folly import setup as match_setup
from holecard.folly import view as match_view
from holecard.folly.position import Position

GameName = Literal["blackjack", "folly"]
Setup = check_setup.Setup | match_setup.Setup
State = Round | Position
Event = check_events.Event | match_events.Event
View = check_view.CheckView | match_view.MatchView


@dataclass(frozen=True)
class Kind:
    name: str
    """The game's name, as records and the command line spell it."""
    noun: str
    rules: type
    player: type
    setup: Callable[..., Setup]
    options: tuple[str, ...]
    """The fields of its setup besides the players and the rules."""
    rolls_dice: bool
    """Whether its chance comes from dice. If not, it comes from cards."""
    start: Callable[[Any], State]
    apply: Callable[[Any, Step], tuple[State, Sequence[Event]]]
    view_of: Callable[[Any, int | None], View]
    forced_move: Callable[[Any], Move | None]
    """The move that a front end plays for someone, where no choice could matter."""
    ending: Ruling
    """The ruling by which the GM ends the game with no result."""


CHECK = Kind(
    name="blackjack",
    noun="check",
    rules=check_rules.Rules,
    player=check_setup.Player,
    setup=check_setup.Setup,
    options=("initiative", "seen", "difficulty", "together", "opposition", "skill_name"),
    rolls_dice=False,
    start=Round.start,
    apply=dealer.apply,
    view_of=check_view.view_of,
    forced_move=stand_due,
    ending=Ruling("void"),
)
MATCH = Kind(
    name="folly",
    noun="match",
    rules=match_rules.Rules,
    player=match_setup.Gambler,
    setup=match_setup.Setup,
    options=(),
    rolls_dice=True,
    start=Position.start,
    apply=referee.apply,
    view_of=match_view.view_of,
    forced_move=lambda position: None,
    ending=Ruling("call off"),
)
KINDS = {kind.name: kind for kind in (CHECK, MATCH)}


def kind_of(setup: Setup) -> Kind:
    return KINDS[setup.rules.game]


def apply(state: State, step: Step) -> tuple[State, Sequence[Event]]:
    return kind_of(state.setup).apply(state, step)


def view_of(state: State, seat: int | None) -> View:
    return kind_of(state.setup).view_of(state, seat)


def awaited(state: State) -> tuple[int, ...]:
    """The seats that have a move to choose."""
    due = state.due
    return due.seats if isinstance(due, MoveDue) else ()


def legal_moves(state: State) -> list[Move]:
    return [move for seat in awaited(state) for move in state.moves(seat)]
