"""Taking a step at the table: whose it is to take, and whether it is still wanted."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from holecard.blackjack.round import Round
from holecard.characters.character import FULLEST_PURSE
from holecard.core.due import CardDue, DieDue
from holecard.core.errors import IllegalStepError
from holecard.core.steps import Move, Ruling, Step, Throw, read_step
from holecard.table.commands.checks import clear
from holecard.table.errors import MOVED_ON, ConflictError, NotAllowedError
from holecard.table.model.game import Bout, player_of
from holecard.table.model.notices import Notice
from holecard.table.model.people import MOST_FORTUNE, Viewer
from holecard.table.model.table import Table

IDLE = "idle"
"""The `turn` of a viewer with no game in sight."""


def take_step(table: Table, viewer: Viewer, text: str, turn: str) -> None:
    steps = read_step(text)
    bout = _bout_at(table, viewer, turn, player_of(steps[0]))
    if any(isinstance(step, Ruling) and step.verb != "grant" for step in steps):
        bout.amend(taking_offers=False)
    else:
        _check_not_held_up(table, viewer, bout)
    with settling(table, bout):
        for place, step in enumerate(steps):
            _check_may_take(table, viewer, bout, step)
            bout.game.add(step, chosen=place == 0)
        bout.advance()
    _resume_match(table, bout)


def roll(table: Table, viewer: Viewer, turn: str, faces: tuple[int, ...]) -> None:
    """Tap for the table to roll, or give the faces of real dice."""
    bout = _bout_at(table, viewer, turn)
    _check_not_held_up(table, viewer, bout)
    due = bout.game.state.due
    if not isinstance(due, DieDue):
        raise IllegalStepError("no roll is due")
    _check_may_act_for(table, viewer, bout, due.seat)
    with settling(table, bout):
        if due.seat in bout.game.chance.real_dice:
            bout.game.add(due.roller.throw(faces), chosen=True)
            bout.advance()
        elif faces:
            raise IllegalStepError("the table rolls for this player")
        else:
            bout.advance(tapped=True)
    _resume_match(table, bout)


def pass_screen(table: Table, seat_id: str) -> None:
    """Tell everyone if the GM's screen is about to show a seat's face-down cards."""
    seat = table.seat(seat_id)
    for bout in table.visible(Viewer("seat", seat.id)):
        if table.keeps_from_gm(seat.id, bout):
            bout.notice(Notice("passed", bout.game.setup.names[bout.terms.seats.index(seat.id)]))


@contextmanager
def settling(table: Table, bout: Bout) -> Iterator[None]:
    """Keep the seats' fortune, purses and notes in step with the game, whichever way it moves."""
    before, won_before, outcomes = _fortune_spent(bout), _winnings(bout), _outcomes(bout)
    yield
    for player, text in bout.terms.notes.items():
        if text and outcomes[player] != _outcomes(bout)[player]:
            bout.amend(notes=bout.terms.notes | {player: ""})
            bout.notice(Notice("unnoted", bout.game.setup.names[player]))
    for seat_id, earlier, won in zip(bout.terms.seats, won_before, _winnings(bout), strict=True):
        if won != earlier and seat_id in table.seats:
            purse = table.seats[seat_id].purse + won - earlier
            table.amend_seat(seat_id, purse=max(-FULLEST_PURSE, min(purse, FULLEST_PURSE)))
    for seat_id, was, now in zip(bout.terms.seats, before, _fortune_spent(bout), strict=True):
        if was != now and seat_id in table.seats:
            held = table.seats[seat_id].fortune + was - now
            table.amend_seat(seat_id, fortune=max(0, min(held, MOST_FORTUNE)))


def end_game(table: Table, bout: Bout) -> None:
    """Void a check or call off a match, whatever has been played meanwhile."""
    bout.amend(taking_offers=False)
    with settling(table, bout):
        bout.game.add(Ruling("call off" if bout.terms.slot == "match" else "void"), chosen=True)


def abandon_games(table: Table) -> None:
    """End every game that is being played, as if it had never begun: no purse is settled."""
    for bout in table.bouts.values():
        if not bout.finished:
            worth = bout.terms.worth
            bout.amend(worth=0)
            end_game(table, bout)
            if worth:
                # An undo would go on with the match for nothing.
                clear(table, bout)


def _outcomes(bout: Bout) -> Sequence[object]:
    """What a note on each player would be about."""
    state = bout.game.state
    if isinstance(state, Round) and state.aftermaths and not state.void:
        return [after.outcome for after in state.aftermaths]
    return [bout.finished] * len(bout.terms.seats)


def _winnings(bout: Bout) -> list[int]:
    state = bout.game.state
    if isinstance(state, Round) or not bout.finished:
        return [0] * len(bout.terms.seats)
    return [(coins - state.setup.rules.stake) * bout.terms.worth for coins in state.coins]


def _fortune_spent(bout: Bout) -> list[bool]:
    state = bout.game.state
    if isinstance(state, Round) and state.aftermaths and not state.void:
        return [after.lifted for after in state.aftermaths]
    return [False] * len(bout.terms.seats)


def _bout_at(table: Table, viewer: Viewer, turn: str, mover: int | None = None) -> Bout:
    """The game that this turn is still good for. The GM may send the turn of whoever moves."""
    bouts = table.visible(viewer)
    for bout in bouts:
        sides = [table.players_of(viewer, bout)]
        if viewer.is_gm:
            sides += [{n} for n in range(len(bout.terms.seats)) if mover in (None, n)]
        if any(bout.turn(players) == turn for players in sides):
            return bout
    if not bouts and turn == IDLE:
        raise IllegalStepError("no game is being played")
    raise ConflictError(MOVED_ON)


def held_up(table: Table, viewer: Viewer, bout: Bout) -> bool:
    """Whether a check that this viewer can see has interrupted this match."""
    return bout.terms.slot == "match" and not bout.finished and table.visible(viewer)[0] is not bout


def _check_not_held_up(table: Table, viewer: Viewer, bout: Bout) -> None:
    if held_up(table, viewer, bout):
        raise ConflictError("the match waits until the check is over")
    if bout.terms.taking_offers:
        raise IllegalStepError("the GM has not dealt yet")


def _check_may_take(table: Table, viewer: Viewer, bout: Bout, step: Step) -> None:
    chance, due = bout.game.chance, bout.game.state.due
    if isinstance(step, Ruling):
        viewer.must_be_gm()
        if step.card:
            raise IllegalStepError("a hole card is redrawn only by an undo")
    elif isinstance(step, Move):
        _check_may_act_for(table, viewer, bout, step.seat)
        if step.card and step.seat not in table.players_of(viewer, bout):
            # A refusal that depended on the card would tell the GM what the player holds.
            raise NotAllowedError("pass the screen to bid for a player")
        if step.verb == "fortune" and not holds_fortune(table, bout, step.seat):
            raise IllegalStepError("that player holds no fortune token")
    else:
        player = getattr(due, "seat", None)
        real = player in chance.real_dice if isinstance(step, Throw) else chance.real_cards
        if not real:
            raise IllegalStepError("the table deals and rolls here, so nothing can be typed in")
        if isinstance(due, CardDue) and due.face_down:
            raise IllegalStepError("a face-down card is named only when it turns over")
        if not viewer.is_gm and player not in table.players_of(viewer, bout):
            raise NotAllowedError("you can only type in your own cards and dice")


def holds_fortune(table: Table, bout: Bout, player: int) -> bool:
    """False if the token that a player began this check with has since gone."""
    seat = table.seats.get(bout.terms.seats[player]) if player < len(bout.terms.seats) else None
    return seat is None or seat.fortune > 0


def _check_may_act_for(table: Table, viewer: Viewer, bout: Bout, player: int) -> None:
    if player in table.players_of(viewer, bout):
        return
    if not viewer.is_gm:
        raise NotAllowedError("you can only move for your own seat")
    seat = table.seats.get(bout.terms.seats[player]) if player < len(bout.terms.seats) else None
    if seat and (seat.kind == "phone" or seat.computer):
        bout.notice(Notice("acted", bout.game.setup.names[player]))


def _resume_match(table: Table, bout: Bout) -> None:
    """Clear a check away once the match that it interrupted goes on, unless a choice is left."""
    check = table.in_slot("check")
    if bout.terms.slot != "match" or check is None or not isinstance(check.game.state, Round):
        return
    state = check.game.state
    choices = (step for seat in state.order for step in state.afterwards(seat))
    if check.finished and not any(isinstance(step, Move) for step in choices):
        clear(table, check)
