"""What one viewer is shown of a table, and what they are asked. Pages are made from this alone."""

from collections.abc import Set
from dataclasses import dataclass, replace
from typing import Literal

from holecard.blackjack.round import Round
from holecard.core.due import DieDue, MoveDue, PeekDue
from holecard.core.frozen import assemble
from holecard.core.steps import Move, Ruling
from holecard.narration.narrator import Narrator
from holecard.play.chance import commitment_to
from holecard.play.kinds import View, awaited
from holecard.records.writing import seed_is_revealed
from holecard.table.commands import joining as seating
from holecard.table.commands.moves import IDLE, held_up, holds_fortune
from holecard.table.model import secrets
from holecard.table.model.game import Bout, Slot
from holecard.table.model.npcs import Revelation
from holecard.table.model.people import GM, Pass, Seat, Viewer
from holecard.table.model.table import Announcement, Hints, Table
from holecard.table.model.transcript import Told
from holecard.table.views.hidden_numbers import veil_told, veil_view
from holecard.table.views.story import Voice

RECENT = 40
PromptKind = Literal["bid", "pass", "turn", "wager", "tap", "die", "card", "peek", "after", "nudge"]


@dataclass(frozen=True)
class Prompt:
    """Something that this viewer can answer now."""

    kind: PromptKind
    turn: str
    player: int | None
    own: bool
    """False where the GM would be acting for someone who can answer it themselves."""
    view: View | None = None
    """The player's own view, for a move."""
    options: tuple[Move | Ruling, ...] = ()
    covered: bool = False
    """The GM's screen shows secrets, so it should be passed before this player looks at it."""


@dataclass(frozen=True)
class BoutView:
    id: str
    slot: Slot
    about: str
    view: View
    seats: tuple[str, ...]
    turn: str
    undo_turn: str | None
    overrule_turn: str | None
    hints: Hints
    private: bool
    taking_offers: bool
    held_up: bool
    real_cards: bool
    waiting_on: tuple[int, ...]
    prompts: tuple[Prompt, ...]
    told: tuple[Told, ...]
    notes: dict[int, str]
    voice: Voice
    veiled: tuple[int, ...]
    scenes: dict[int, str]
    """The story that goes with each of `told`, by its number."""
    worth: int
    commitment: str | None
    """None where every card or die is real."""
    seed: str | None
    """Once it is revealed."""

    @property
    def finished(self) -> bool:
        return self.view.due is None

    @property
    def narrator(self) -> Narrator:
        return self.voice.narrator


@dataclass(frozen=True)
class SeatView:
    id: str
    name: str
    kind: str
    away: bool
    online: bool
    awaited: bool
    computer: str
    fortune: int
    """Zero for other players' seats, since spending one in private would show."""


@dataclass(frozen=True)
class Knock:
    id: str
    name: str
    returning: bool
    for_npc: bool


@dataclass(frozen=True)
class TableView:
    id: str
    viewer: Viewer
    name: str
    locked: bool
    join_code: str
    seats: tuple[SeatView, ...]
    knocks: tuple[Knock, ...]
    bouts: tuple[BoutView, ...]
    """Foremost first."""
    earned: tuple[secrets.Earned, ...]
    """Secrets on offer. Only the GM has any."""
    revelations: tuple[Revelation, ...]
    next_commitment: str
    announcement: Announcement | None

    @property
    def turn(self) -> str:
        return self.bouts[0].turn if self.bouts else IDLE

    @property
    def own_prompts(self) -> list[Prompt]:
        """What the game is waiting on this viewer for."""
        prompts = self.bouts[0].prompts if self.bouts else ()
        return [prompt for prompt in prompts if prompt.own and prompt.kind != "after"]

    @property
    def legal(self) -> list[str]:
        return [move for prompt in self.own_prompts if prompt.view for move in prompt.view.legal]

    @property
    def me(self) -> SeatView | None:
        return next((seat for seat in self.seats if seat.id == self.viewer.seat), None)


def table_view(table: Table, viewer: Viewer, online: Set[str] = frozenset()) -> TableView:
    bouts = tuple(_bout_view(table, viewer, bout) for bout in table.visible(viewer))
    waiting = {bout.seats[player] for bout in bouts for player in bout.waiting_on}
    on_stage = {seat_id for bout in bouts for seat_id in bout.seats}
    # An NPC that the GM has prepared is a surprise until it sits down to a game.
    seats = [s for s in table.seats.values() if viewer.is_gm or s.kind != "npc" or s.id in on_stage]
    return TableView(
        id=table.id,
        viewer=viewer,
        name=table.settings.name,
        locked=table.settings.locked,
        join_code=table.join_code,
        seats=tuple(
            _seat_view(each, viewer, each.id in online, each.id in waiting) for each in seats
        ),
        knocks=tuple(_knock(table, each) for each in seating.knocks(table)) if viewer.is_gm else (),
        bouts=bouts,
        earned=tuple(secrets.earned(table) if viewer.is_gm else ()),
        revelations=tuple(secrets.known_to(table, viewer)),
        next_commitment=commitment_to(table.next_seed),
        announcement=table.settings.announcement,
    )


def _knock(table: Table, asking: Pass) -> Knock:
    name = asking.knocking_as or ""
    seat = None if asking.newcomer or asking.role == "tv" else table.seat_named(name)
    for_npc = seat is not None and seat.kind == "npc"
    return Knock(asking.id, name, seat is not None and not for_npc, for_npc)


def _seat_view(seat: Seat, viewer: Viewer, online: bool, is_awaited: bool) -> SeatView:
    fortune = seat.fortune if viewer.is_gm or viewer.seat == seat.id else 0
    # A temperament is the GM's secret, since knowing it is an edge.
    computer = seat.computer if viewer.is_gm else "yes" * bool(seat.computer)
    return SeatView(seat.id, seat.name, seat.kind, seat.away, online, is_awaited, computer, fortune)


def _bout_view(table: Table, viewer: Viewer, bout: Bout) -> BoutView:
    game, terms = bout.game, bout.terms
    mine = table.players_of(viewer, bout)
    paused = held_up(table, viewer, bout)
    idle = paused or terms.taking_offers
    seat_due = getattr(game.state.due, "seat", None)
    hidden, told = terms.hidden_from(viewer), bout.transcript.told
    recent, scenes = told[-RECENT:], {}
    if terms.slot == "match":
        story = bout.scenes.of(
            told, game.setup.names, table.settings.theme, bout.id, terms.all_tells
        )
        scenes = {each.number: story[each.number] for each in recent}
    prompts = [] if idle or viewer.role == "tv" else _prompts(table, viewer, bout, mine)
    view = veil_view(bout.view_of(None if viewer.is_gm else min(mine, default=None)), hidden)
    return assemble(
        BoutView,
        id=bout.id,
        slot=terms.slot,
        about=game.about,
        view=view,
        seats=terms.seats,
        turn=bout.turn(mine),
        undo_turn=bout.undo_turn if viewer.is_gm else None,
        overrule_turn=bout.whole_turn if viewer.is_gm and bout.last_computer_move() else None,
        hints="off" if terms.veiled else table.settings.hints,
        private=terms.audience is not None,
        taking_offers=terms.taking_offers,
        held_up=paused,
        real_cards=game.chance.real_cards,
        waiting_on=() if idle else awaited(game.state) if seat_due is None else (seat_due,),
        prompts=tuple(
            replace(p, view=p.view and veil_view(p.view, hidden)) if hidden else p for p in prompts
        ),
        told=tuple([veil_told(each, hidden) for each in recent] if hidden else recent),
        notes=dict(terms.notes),
        voice=bout.voice(Narrator(view.setup, table.settings.theme), hidden),
        veiled=hidden,
        scenes=scenes,
        worth=terms.worth,
        commitment=commitment_to(game.chance.seed) if game.chance.uses_seed else None,
        # The faces of the dice would give a hidden modifier away.
        seed=game.chance.seed if seed_is_revealed(game) and not hidden else None,
    )


def _prompts(table: Table, viewer: Viewer, bout: Bout, mine: set[int]) -> list[Prompt]:
    state, due = bout.game.state, bout.game.state.due

    def on_this_screen(player: int | None) -> bool:
        if player is None or player in mine:
            return player is not None or viewer.is_gm
        seat = table.seats.get(bout.terms.seats[player])
        return viewer.is_gm and seat is not None and seat.kind == "screen" and not seat.computer

    def prompt(kind: PromptKind, player: int | None, view: View | None = None) -> Prompt:
        turn = bout.turn(mine if player is None else {player})
        return Prompt(kind, turn, player, on_this_screen(player), view)

    prompts = []
    if isinstance(due, MoveDue):
        for player in due.seats:
            if not isinstance(state, Round) or state.order:
                kind: PromptKind = "turn" if isinstance(state, Round) else "wager"
                prompts.append(prompt(kind, player, bout.view_of(player)))
            elif player in mine:
                prompts.append(prompt("bid", player, bout.view_of(player)))
            else:
                prompts.append(prompt("pass", player))
    elif isinstance(due, DieDue):
        prompts.append(prompt("die" if due.seat in bout.game.chance.real_dice else "tap", due.seat))
    elif due is not None:
        asked = prompt("peek" if isinstance(due, PeekDue) else "card", getattr(due, "seat", None))
        prompts.append(Prompt(asked.kind, asked.turn, asked.player, asked.own or viewer.is_gm))
    elif isinstance(state, Round):
        for player in state.order:
            may_spend = holds_fortune(table, bout, player)
            steps = [s for s in state.afterwards(player) if may_spend or s.verb != "fortune"]
            options = tuple(step for step in steps if viewer.is_gm or isinstance(step, Move))
            if options:
                turn, own = bout.turn({player}), on_this_screen(player)
                prompts.append(Prompt("after", turn, player, own, options=options))
    if not viewer.is_gm:
        return [each for each in prompts if each.own]
    return [shown for each in prompts for shown in _with_computer(table, bout, each)]


def _with_computer(table: Table, bout: Bout, prompt: Prompt) -> list[Prompt]:
    """What the GM is asked instead, where the computer has the seat."""
    seat = None if prompt.player is None else table.computer_at(bout, prompt.player)
    if seat is None:
        return [replace(prompt, covered=_needs_cover(table, bout, prompt))]
    if prompt.kind in ("die", "card", "after"):
        return [replace(prompt, own=True)]
    waits = seat.waits or bout.unattended
    return [replace(prompt, kind="nudge", own=True, view=None)] * waits + [prompt]


def _needs_cover(table: Table, bout: Bout, prompt: Prompt) -> bool:
    if prompt.player is None or prompt.kind not in ("turn", "wager", "tap", "die"):
        return False
    seats = [table.seats.get(seat_id) for seat_id in bout.terms.seats]
    seat = seats[prompt.player]
    if not seat or seat.kind != "screen" or prompt.player in table.players_of(GM, bout):
        return False
    has_secrets = bout.terms.slot == "match" and any(each and each.secrets for each in seats)
    return bool(bout.terms.veiled or has_secrets or secrets.earned(table))
