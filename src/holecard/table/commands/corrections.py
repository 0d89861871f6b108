"""Correcting a skill or a mistyped card, by playing the game again and keeping all that applies."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from holecard.blackjack.aftermath import PLAYER_VERBS
from holecard.blackjack.auto_stand import best_total_stand
from holecard.blackjack.round import Round
from holecard.blackjack.scoring import count
from holecard.blackjack.view import view_of
from holecard.core.cards import UNKNOWN, Card
from holecard.core.due import DieDue, MoveDue, PeekDue
from holecard.core.errors import IllegalStepError, SetupError
from holecard.core.settings import build
from holecard.core.steps import Deal, Move, Ruling, Show, Step, Throw
from holecard.core.text import listing
from holecard.play.game import Entry, Game
from holecard.play.kinds import Setup, State, awaited
from holecard.table.commands.moves import settling
from holecard.table.commands.undo import describe, going_back
from holecard.table.model.game import Bout, player_of, stand_due
from holecard.table.model.notices import Notice
from holecard.table.model.table import Table

_AFTER_THE_OUTCOME = (*PLAYER_VERBS, "grant")


def correct_skills(table: Table, bout_id: str, skills: Mapping[int, Mapping[str, Any]]) -> None:
    """Set the skills of the players at these places."""
    bout, theme = table.open_bout(bout_id), table.settings.theme
    setup: Any = bout.game.setup
    before = setup.players
    players = tuple(
        build(type(player), asdict(player) | dict(skills.get(n, {})), "skill")
        for n, player in enumerate(before)
    )
    changes = [
        f"{new.name}'s {getattr(theme, key, key)} from {getattr(old, key)} to {value}"
        for old, new in zip(before, players, strict=True)
        for key, value in asdict(new).items()
        if value != getattr(old, key)
    ]
    if changes:
        _correct(table, bout, replace(setup, players=players), {}, listing(changes))


def typed_cards(bout: Bout) -> dict[int, Card]:
    """The cards that were typed in, by their place among the steps."""
    if not bout.game.chance.real_cards:
        return {}
    steps = enumerate(entry.step for entry in bout.game.entries)
    return {n: s.card for n, s in steps if isinstance(s, Deal | Show) and s.card != UNKNOWN}


def correct_card(table: Table, bout_id: str, place: int, card: Card) -> None:
    """Replace the card that was typed in at this place among the steps."""
    bout = table.open_bout(bout_id)
    wrong = typed_cards(bout).get(place)
    if wrong is None:
        raise SetupError("only a card that was typed in can be corrected")
    if card != wrong:
        fixed = Show(card) if isinstance(bout.game.entries[place].step, Show) else Deal(card)
        _correct(table, bout, bout.game.setup, {place: fixed}, f"a card from {wrong} to {card}")


def _correct(table: Table, bout: Bout, setup: Setup, fixes: Mapping[int, Step], what: str) -> None:
    replay = _Replay(bout.game, setup, fixes)
    theme, game = table.settings.theme, replay.game
    effects = [
        f"{setup.names[stand.seat]} now stands with {stand.amount:+} from skill."
        for stand in replay.new_stands
    ]
    if dropped := [*dict.fromkeys(describe(step, game, theme) for step in replay.dropped)]:
        shown = [*dropped[:6], "all that followed"] if dropped[7:] else dropped
        effects.append(f"That takes back {listing(shown)}.")
    overruled = [n for n in awaited(bout.game.state) if bout.terms.overruled == bout.turn({n})]
    with settling(table, bout):
        with going_back(table, bout):
            bout.restart_as(game)
        bout.reopen(*overruled)
        bout.notice(Notice("corrected", detail=what, effects=" ".join(effects)))
        bout.advance()


class _Replay:
    """An old game's steps, played again with a corrected setup or corrected cards."""

    def __init__(self, old: Game, setup: Setup, fixes: Mapping[int, Step]) -> None:
        self.game = Game(setup, old.chance, old.about)
        self.new_stands: list[Move] = []
        """Stands whose adjustment has changed."""
        self.dropped: list[Step] = []
        """People's decisions that no longer apply."""
        before, in_step = old.opening, True
        for place, entry in enumerate(old.entries):
            step = fixes.get(place, entry.step)
            ends_it = isinstance(step, Ruling) and step.verb in ("void", "call off")
            try:
                taken = (in_step or ends_it) and self._take(step, entry, before, ends_it)
            except IllegalStepError:
                if place in fixes:
                    raise
                taken = False
            if not taken:
                self.dropped += [step] * entry.chosen
                in_step = in_step and _can_skip(before, self.game.state)
            before = entry.state

    def _take(self, step: Step, entry: Entry, before: State, at_any_time: bool) -> bool:
        """Play the step, if it still means what it did."""
        game = self.game
        if isinstance(step, Move) and step.verb == "stand" and game.state.due == before.due:
            return self._stand(step, entry.chosen, before)
        if forced := stand_due(game.state):
            game.add(forced, chosen=False)
        due = game.state.due
        if not at_any_time and _asks(due) != _asks(before.due):
            return False
        if isinstance(step, Move | Ruling) and step.verb in _AFTER_THE_OUTCOME:
            if _outcome(before, player_of(step)) != _outcome(game.state, player_of(step)):
                return False
        elif isinstance(step, Throw) and step.faces and isinstance(due, DieDue):
            step = due.roller.throw(step.faces, drawn=step.drawn)
        game.add(step, chosen=entry.chosen)
        return True

    def _stand(self, stand: Move, chosen: bool, before: State) -> bool:
        """Keep an adjustment that the player picked on purpose, and redo one that was obvious."""
        now = self.game.state
        assert isinstance(before, Round) and isinstance(now, Round)
        view, was_forced = view_of(now, stand.seat), stand == stand_due(before)
        if was_forced and count(view.hand).may_hit:
            return False
        was_obvious = was_forced or stand == best_total_stand(view_of(before, stand.seat))
        wanted = stand
        if was_obvious or stand not in view.moves:
            wanted = stand_due(now) or best_total_stand(view)
        self.new_stands += [wanted] * (wanted != stand)
        self.game.add(wanted, chosen=chosen or (was_forced and not stand_due(now)))
        return True


def _can_skip(before: State, now: State) -> bool:
    """Whether later steps may still apply without the one that was taken from `before`."""
    if not (isinstance(before, Round) and isinstance(now, Round)):
        return False
    if now.due is None or isinstance(before.due, PeekDue):
        return True
    seat = before.due.seats[0] if isinstance(before.due, MoveDue) else None
    seat = getattr(before.due, "seat", seat)
    # A turn that the correction has cut short leaves the later players' turns as they were.
    return seat is not None and (now.stands[seat] is not None or count(now.hands[seat]).natural)


def _asks(due: object) -> object:
    return (due.seat, due.skill) if isinstance(due, DieDue) else due


def _outcome(state: State, player: int | None) -> object:
    assert isinstance(state, Round) and player is not None
    return state.aftermaths and state.aftermaths[player].outcome
