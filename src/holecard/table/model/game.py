"""One check or match at a table: the game, who sits where in it, and who may see it."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from holecard.blackjack.auto_stand import forced_stand
from holecard.blackjack.round import Round
from holecard.blackjack.view import view_of
from holecard.core.due import DieDue
from holecard.core.steps import Move, Ruling, Step
from holecard.narration.narrator import Narrator
from holecard.play import kinds
from holecard.play.chance import Chance
from holecard.play.game import Entry, Game
from holecard.play.kinds import State, View, awaited
from holecard.records.reading import read_setup
from holecard.records.writing import setup_keys
from holecard.table.model.notices import Notice
from holecard.table.model.people import Viewer
from holecard.table.model.transcript import LogEntry, Taken, Transcript
from holecard.table.views.match import Scenes, Tells
from holecard.table.views.story import Voice

Slot = Literal["aside", "check", "match"]
"""A table shows at most one check and one match. An aside is a check that began as private."""
_SIMULTANEOUS = ("bid", "fortune", "take", "pass", "grant")
LONGEST_RUN = 100
"""The computer's moves in a row before it waits for the GM, since two can tie for ever."""


@dataclass(frozen=True)
class Terms:
    """What is stored of a bout besides its steps."""

    id: str
    slot: Slot
    begun: str
    setup: dict[str, Any]
    """A record with no steps."""
    chance: Chance
    seats: tuple[str, ...]
    """The seat id of each player."""
    audience: tuple[str, ...] | None = None
    """The seats that may see it. None is everyone."""
    taking_offers: bool = False
    paced: bool = False
    """Each roll waits for the reader's tap."""
    revision: int = 0
    """Counts undos and corrections, so that a decision that is reopened has a new `turn`."""
    hole_seen: bool = False
    """The hole card was face up before the game was wound back, and has not been redrawn."""
    overruled: str = ""
    """The `turn` of a decision that the GM has taken from the computer."""
    skill_name: str = ""
    """What the GM called for, by which a supporter's rating is filled in."""
    worth: int = 0
    """What one coin of a match is worth in the players' purses."""
    veiled: tuple[int, ...] = ()
    """The players whose numbers only the GM sees."""
    tells: Tells = ()
    later_tells: dict[int, Tells] = field(default_factory=dict)
    """Tells as they were rewritten in mid-match, by the number of the last event before."""
    attended: int = 0
    """How many steps had been taken when the GM last tapped for the computer to move."""
    answered: dict[str, int] = field(default_factory=dict)
    """For each listener and trigger, the last moment at which the GM ruled on a secret."""
    notes: dict[int, str] = field(default_factory=dict)
    closed: bool = False
    record: dict[str, Any] | None = None
    """The record as it stood on closing."""

    @property
    def all_tells(self) -> dict[int, Tells]:
        return {0: self.tells} | self.later_tells

    def seen_by(self, viewer: Viewer) -> bool:
        return self.audience is None or viewer.is_gm or viewer.seat in self.audience

    def hidden_from(self, viewer: Viewer) -> tuple[int, ...]:
        return () if viewer.is_gm else self.veiled


def new_game(terms: Terms) -> Game:
    return Game(read_setup(terms.setup), terms.chance, terms.setup.get("about", ""))


def stand_due(state: State) -> Move | None:
    """The stand that the table plays for someone, where no choice could matter."""
    seats = awaited(state)
    return forced_stand(view_of(state, seats[0])) if seats and isinstance(state, Round) else None


class Bout:
    def __init__(self, terms: Terms, transcript: Transcript | None = None) -> None:
        self.terms = terms
        self.transcript = transcript or Transcript()
        self.game = new_game(terms)
        for step, _, chosen in self.transcript.steps:
            self.game.add(step, chosen=chosen)
        self._written: list[Entry] = list(self.game.entries)
        self._notices: list[Notice] = []
        self.scenes = Scenes()
        self._voices: dict[tuple[int, ...], Voice] = {}
        self._views: tuple[State | None, dict[int | None, View]] = None, {}

    @property
    def id(self) -> str:
        return self.terms.id

    @property
    def finished(self) -> bool:
        return self.game.finished

    def view_of(self, player: int | None) -> View:
        """Kept until the next step, since every page at the table asks for some of the same."""
        state, views = self._views
        if state is not self.game.state:
            self._views = state, views = self.game.state, {}
        if player not in views:
            views[player] = kinds.view_of(self.game.state, player)
        return views[player]

    def voice(self, narrator: Narrator, hidden: tuple[int, ...]) -> Voice:
        """Those from whom numbers are hidden have one of their own."""
        if hidden not in self._voices or self._voices[hidden].narrator != narrator:
            self._voices[hidden] = Voice(narrator)
        return self._voices[hidden]

    def amend(self, **changes: Any) -> None:
        self.terms = replace(self.terms, **changes)

    def restart_as(self, game: Game) -> None:
        """Go on with a game whose setup or past has been changed."""
        self.game = game
        self.amend(setup=setup_keys(game.setup, game.about), chance=game.chance)

    def reopen(self, *left_to_gm: int) -> None:
        """Give every decision a new `turn`. The computer leaves the named player's to the GM."""
        self.amend(revision=self.terms.revision + 1)
        for player in left_to_gm:
            self.amend(overruled=self.turn({player}))

    def notice(self, notice: Notice) -> None:
        self._notices.append(notice)

    @property
    def awaits_tap(self) -> bool:
        due = self.game.state.due
        return self.terms.paced and isinstance(due, DieDue) and due.skill == "sense_motive"

    def advance(self, *, tapped: bool = False) -> None:
        """Deal, roll and play forced stands until a person is needed."""
        game = self.game
        while not self.terms.taking_offers and (tapped or not self.awaits_tap):
            step = game.chance.next_step(game.state) or stand_due(game.state)
            if step is None:
                return
            game.add(step, chosen=False)
            tapped = False

    def turn(self, players: set[int]) -> str:
        """Names the decision that these players face.

        Others' bids and choices after the outcome are not counted, since those are made at once.
        """
        entries = self.game.entries
        at_once = []
        if isinstance(self.game.state, Round):
            at_once = [entry.step for entry in entries if _is_simultaneous(entry.step)]
        # Named, since with a mere count one player's old turn could be another's new one.
        own = "".join(f".{player}" for player in map(player_of, at_once) if player in players)
        return f"{self.id}.{self.terms.revision}.{len(entries) - len(at_once)}{own}"

    @property
    def holds_secrets(self) -> bool:
        """Whether players hold face-down cards that the table knows."""
        state = self.game.state
        dealt = isinstance(state, Round) and not state.order and state.draws > 0
        return dealt and not self.game.chance.real_cards

    def was_passed_to(self, player: int) -> bool:
        notice = Notice("passed", self.game.setup.names[player])
        return any(each.what == notice for each in self.transcript.told)

    @property
    def undo_turn(self) -> str | None:
        """Names the decision that an undo would take back, if there is one."""
        return None if self.game.last_decision() is None else self.whole_turn

    @property
    def whole_turn(self) -> str:
        return self.turn(set(range(len(self.terms.seats))))

    def last_computer_move(self) -> int | None:
        """The place of its latest move, unless a person has decided something since."""
        entries = self.game.entries
        for place in reversed(range(len(entries))):
            step = entries[place].step
            if entries[place].chosen:
                break
            if isinstance(step, Move) and step != stand_due(entries[place - 1].state):
                return place
        return None

    @property
    def unattended(self) -> bool:
        """Whether the computer has played so long by itself that it should wait for a tap."""
        entries, run = self.game.entries, 0
        for place in range(len(entries) - 1, self.terms.attended - 1, -1):
            if entries[place].chosen or run >= LONGEST_RUN:
                break
            run += isinstance(entries[place].step, Move)
        return run >= LONGEST_RUN

    def write_down(self) -> LogEntry | None:
        """The log entry for whatever has happened since the last one."""
        entries, written = self.game.entries, self._written
        keep = min(len(entries), len(written))
        while keep and entries[keep - 1] is not written[keep - 1]:
            keep -= 1
        # A correction replays the whole game, but only what comes out differently is news.
        while keep < min(len(entries), len(written)) and _taken(entries[keep]) == _taken(
            written[keep]
        ):
            keep += 1
        if keep == len(entries) == len(written) and not self._notices:
            return None
        entry = LogEntry(keep, self._notices, [*map(_taken, entries[keep:])])
        self.transcript.add(entry)
        self._written, self._notices = list(entries), []
        return entry


def _taken(entry: Entry) -> Taken:
    return Taken(entry.step, entry.events, entry.chosen)


def player_of(step: Step) -> int | None:
    return step.seat if isinstance(step, Move | Ruling) else None


def _is_simultaneous(step: Step) -> bool:
    return isinstance(step, Move | Ruling) and step.verb in _SIMULTANEOUS
