"""The GM's power to put things right: undo, note and reveal."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from holecard.blackjack.events import BidsShown, Drew, HandsDealt, HoleShown, TieBreak
from holecard.blackjack.round import Round
from holecard.core.cards import Card, in_words
from holecard.core.errors import SetupError
from holecard.core.steps import Deal, Move, Peek, Ruling, Show, Step
from holecard.core.text import listing, one_line
from holecard.narration.theme import Theme
from holecard.play.game import Entry, Game
from holecard.table.commands.checks import clear
from holecard.table.commands.moves import settling
from holecard.table.errors import MOVED_ON, ConflictError
from holecard.table.model import seeds
from holecard.table.model.game import Bout
from holecard.table.model.notices import Kind, Notice
from holecard.table.model.people import new_id
from holecard.table.model.table import Announcement, Table
from holecard.table.views.history import Past

LONGEST_NOTE = 300


def undo(table: Table, bout_id: str, turn: str, *, redraw: bool) -> None:
    bout = table.open_bout(bout_id)
    if turn != bout.undo_turn:
        raise ConflictError(MOVED_ON)
    game, redraws = bout.game, bout.game.chance.redraws
    seen = [] if game.chance.real_cards else _cards_shown(game.entries[game.last_decision() :])
    with settling(table, bout):
        with going_back(table, bout, redraw=redraw):
            step = game.undo()
        # A move that the GM made for the computer is the GM's to make again.
        bout.reopen(*[step.seat] if isinstance(step, Move) else [])
        kind: Kind = "redrew" if redraw or game.chance.redraws != redraws else "undid"
        saw = f"Everyone saw {listing(f'the {in_words(card)}' for card in seen)}." * bool(seen)
        bout.notice(Notice(kind, detail=describe(step, game, table.settings.theme), effects=saw))
        bout.advance()


def _cards_shown(entries: Sequence[Entry]) -> list[Card]:
    """The cards that these steps turned face up."""
    cards = []
    for event in (event for entry in entries for event in entry.events):
        match event:
            case Drew(_, card) | HoleShown(card):
                cards.append(card)
            case BidsShown(pairs) | TieBreak(pairs):
                cards += [card for _, card in pairs]
            case HandsDealt(hands, order, upcard):
                cards += [*(card for seat in order for card in hands[seat]), upcard]
    return cards


def after_restore(table: Table) -> None:
    """Renew the seeds and redraw the face-down cards, which later play may have shown."""
    seeds.renew(table)
    for bout in list(table.bouts.values()):
        state = bout.game.state
        if not isinstance(state, Round) or state.hole_up or bout.game.chance.real_cards:
            continue
        if state.void:
            clear(table, bout)
        elif state.draws:
            bout.amend(hole_seen=True)
            _redraw(bout)
            bout.reopen()
            what = "the hole card is" if state.order else "the face-down cards are"
            bout.notice(Notice("restored", detail=what))
            bout.advance()


@contextmanager
def going_back(table: Table, bout: Bout, *, redraw: bool = False) -> Iterator[None]:
    """Around whatever takes steps back, to keep track of what has been seen."""
    new_holes = _new_holes(bout.game)
    if isinstance(bout.game.state, Round) and bout.game.state.hole_up:
        bout.amend(hole_seen=True)
    with seeds.winding_back(table, bout):
        yield
    # Going back past a redraw would restore the hole card that everyone has seen.
    if _new_holes(bout.game) < new_holes:
        redraw = True
        bout.amend(hole_seen=True)
    if redraw and not bout.game.chance.real_cards:
        _redraw(bout)


def _new_holes(game: Game) -> int:
    return sum(isinstance(each.step, Ruling) and bool(each.step.card) for each in game.entries)


def _redraw(bout: Bout) -> None:
    game = bout.game
    if isinstance(game.state, Round) and not game.state.order:
        game.rewind(0)
        bout.amend(hole_seen=False)
    game.chance = game.chance.redrawn(game.state.draws)
    bout.amend(chance=game.chance)
    if bout.terms.hole_seen and isinstance(game.state, Round) and game.state.hole_may_be_redrawn:
        game.add(game.chance.new_hole(game.state), chosen=False)
        bout.amend(hole_seen=False)


def describe(step: Step, game: Game, theme: Theme) -> str:
    """Name a person's decision, such as `Mira's hit`."""
    names = game.setup.names
    match step:
        case Move(seat, verb):
            deeds = {"take": "choice", "pass": "choice", "double": theme.double}
            return f"{names[seat]}'s {deeds.get(verb, verb)}"
        case Ruling("grant", int(seat)):
            return f"the goal granted to {names[seat]}"
        case Deal(card) | Show(card):
            return f"the {in_words(card)}"
        case Peek():
            return "the look at the hole card"
    return "the last ruling" if isinstance(step, Ruling) else "the last roll"


def note(table: Table, bout_id: str, player: int, text: str) -> None:
    """The drawback, bonus or consequence that goes with an outcome."""
    bout = table.open_bout(bout_id)
    if not bout.finished or not 0 <= player < len(bout.terms.seats):
        raise SetupError("a note goes with a player's outcome")
    text = one_line(text, "a note", LONGEST_NOTE)
    if text != bout.terms.notes.get(player, ""):
        bout.amend(notes=bout.terms.notes | {player: text})
        bout.notice(Notice("noted", bout.game.setup.names[player], text or "nothing after all."))


def reveal(table: Table, bout: Bout) -> None:
    """Show a private check to everyone. One that has been cleared is announced instead."""
    if bout.terms.audience is None:
        return
    for other in table.bouts.values():
        was_revealed = other.terms.slot == "aside" and other.terms.audience is None
        if was_revealed and other.finished and not (other.terms.closed or bout.terms.closed):
            clear(table, other)
    bout.amend(audience=None)
    bout.notice(Notice("revealed"))
    if bout.terms.closed:
        past = Past(0, bout.terms, bout.transcript, table.settings.theme)
        text = f"The GM reveals an earlier private check. {past.title}: {past.summary()}."
        table.amend(announcement=Announcement(new_id(), text))
