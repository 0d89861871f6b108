"""A game at a table: its play so far, who sits where in it, and its log.

`TableGame` has what both games share. What differs is a method that `TableCheck` or `TableMatch`
overrides, so that commands ask the game and never test which one it is.
"""

import time
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, Self

from holecard.core.cards import UNKNOWN, Card
from holecard.core.steps import Deal, Move, Ruling, Show, Step
from holecard.play.chance import Chance
from holecard.play.game import Entry, Game
from holecard.play.kinds import View
from holecard.play.notices import Notice
from holecard.records.reading import read_setup
from holecard.records.writing import setup_keys
from holecard.table.model.campaign import GROUP
from holecard.table.model.headers import Header
from holecard.table.model.transcript import Announcement, LogEntry, Taken, Transcript

LONGEST_RUN = 100
"""The computer's moves in a row before it waits for the GM, since two can tie for ever."""


class TableGame(Game):
    """Its title and its chance live in its header, so that whatever is shown is also stored."""

    def __init__(self, header: Header, transcript: Transcript | None = None) -> None:
        self.header, self.transcript = header, transcript or Transcript()
        super().__init__(read_setup(header.setup), header.chance, header.about)
        for step, _, chosen in self.transcript.steps:
            self.add(step, chosen=chosen)
        self.unsaved: tuple[LogEntry, ...] = ()
        """Log entries that the store has yet to take."""
        self.memo: dict[object, Any] = {}
        """Where views keep what they have worked out for this game."""
        self._logged: list[Entry] = list(self.entries)
        self._notices: tuple[Notice, ...] = ()

    def copy(self) -> Self:
        """A copy that can be played on, and leaves this one as it is."""
        twin = copy(self)
        twin.entries, twin.transcript = list(self.entries), self.transcript.copy()
        return twin

    @property
    def id(self) -> str:
        return self.header.id

    @property
    def about(self) -> str:
        return self.header.about

    @about.setter
    def about(self, title: str) -> None:
        if title != self.about:
            self.amend(setup=setup_keys(self.setup, title))

    @property
    def chance(self) -> Chance:
        return self.header.chance

    @chance.setter
    def chance(self, chance: Chance) -> None:
        self.amend(chance=chance)

    @property
    def begun(self) -> bool:
        """False while the game is on the table, but waits for the GM to start it."""
        return True

    @property
    def holds_secrets(self) -> bool:
        """Whether players now know things that the GM's screen does not show."""
        return False

    @property
    def awaits_tap(self) -> bool:
        """Whether the next draw waits for a player to ask for it."""
        return False

    @property
    def reviewable(self) -> bool:
        """Whether every decision can now be judged without showing anything that is hidden."""
        return self.finished

    def typed_cards(self) -> dict[int, Card]:
        """The cards that were typed in, by their place among the steps."""
        steps = enumerate(entry.step for entry in self.entries if self.chance.real_cards)
        return {n: s.card for n, s in steps if isinstance(s, Deal | Show) and s.card != UNKNOWN}

    @property
    def rolled_by_gm(self) -> bool:
        """Whether the GM rolls every real die, out of the players' sight."""
        return False

    @property
    def behind_screen(self) -> str:
        """What the GM's `turn` has besides a player's: a count of dice that only the GM sees."""
        return ""

    @property
    def luck(self) -> float | None:
        """A secret number by which the computer mixes its next move, where it must bluff."""
        return None

    def outcomes(self) -> Mapping[int, object]:
        """Each result so far that a note from the GM could be about, by player."""
        return dict.fromkeys(range(len(self.header.seats)), True) if self.finished else {}

    def prepared_note(self, player: int) -> str:
        """The words that the GM has ready for this player's outcome."""
        return ""

    def name_of(self, player: int) -> str:
        return "the group" if player == GROUP else self.setup.names[player]

    def gains(self) -> Sequence[tuple[int, int]]:
        """What the game has so far added to each player's purse, and to their fortune."""
        return [(0, 0)] * len(self.header.seats)

    def end(self) -> None:
        """End the game with no result."""
        self.add(self.kind.ending, chosen=True)

    def going_back(self) -> Callable[[bool], None]:
        """Note what has been seen, before steps are taken back.

        Call the result afterwards, with whether the GM asked for a redraw.
        """
        return lambda redraw: self.redraw() if redraw else None

    def redraw(self) -> None:
        """Have everything that is still to come drawn afresh."""
        self.chance = self.chance.redrawn(self.state.draws)

    def view_of(self, player: int | None) -> View:
        return self.kind.view_of(self.state, player)

    def amend(self, **changes: Any) -> None:
        self.header = self.header.but(**changes)

    def restart_as(self, game: Game) -> None:
        """Go on from a game whose setup or past is different."""
        self.opening, self.state = game.opening, game.state
        self.entries, self.memo = game.entries, {}
        self.amend(setup=setup_keys(game.setup, self.about))

    def reopen(self, *left_to_gm: int) -> None:
        """Give every decision a new `turn`. The computer leaves the named player's to the GM."""
        self.amend(revision=self.header.revision + 1)
        for player in left_to_gm:
            # The player is named, since all who have yet to bid share one turn.
            self.amend(overruled=f"{self.turn({player})}/{player}")

    def is_overruled(self, player: int) -> bool:
        """Whether the GM has taken this player's next decision from the computer."""
        turn = self.turn({player})
        # Earlier releases stored the turn alone.
        return self.header.overruled in (f"{turn}/{player}", turn)

    def notice(self, notice: Notice) -> None:
        self._notices += (notice,)

    def advance(self, *, tapped: bool = False) -> None:
        """Deal, roll and play forced stands until a person is needed."""
        while self.begun and (tapped or not self.awaits_tap):
            step = self.chance.next_step(self.state) or self.kind.forced_move(self.state)
            if step is None:
                return
            self.add(step, chosen=False)
            tapped = False

    def turn(self, players: set[int]) -> str:
        """Name the decision that these players face, so that a stale move can be refused."""
        return f"{self.id}.{self.header.revision}.{self._progress(players)}"

    def _progress(self, players: set[int]) -> str:
        return str(len(self.entries))

    @property
    def whole_turn(self) -> str:
        """A turn that changes at any player's move."""
        return self.turn(set(range(len(self.header.seats)))) + self.behind_screen

    @property
    def undo_turn(self) -> str | None:
        """Names the decision that an undo would take back, if there is one."""
        return None if self.last_decision() is None else self.whole_turn

    @property
    def last_mover(self) -> int | None:
        """The player whose move an undo would take back, if it is a player's move."""
        if self.rolled_by_gm and not self.finished:
            # It would change at the GM's first die, and so betray a roll that is made again.
            return None
        place = self.last_decision()
        step = None if place is None else self.entries[place].step
        return step.seat if isinstance(step, Move) else None

    @property
    def slip_asked(self) -> bool:
        """Whether the last mover has asked to take that move back, and awaits the GM."""
        return self.header.slip == (self.header.revision, self.last_decision())

    def was_passed_to(self, player: int) -> bool:
        """Whether everyone has been told that the GM's screen shows this player's secrets."""
        notice = Notice("passed", self.setup.names[player])
        return any(each.what == notice for each in self.transcript.announced)

    def last_computer_move(self) -> int | None:
        """The place of the computer's latest move, unless a person has decided anything since."""
        for place in reversed(range(len(self.entries))):
            step, _, _, chosen = self.entries[place]
            if chosen:
                break
            if isinstance(step, Move) and step != self.kind.forced_move(self.state_before(place)):
                return place
        return None

    @property
    def unattended(self) -> bool:
        """Whether the computer has played so long by itself that it should wait for a tap."""
        run = 0
        for place in range(len(self.entries) - 1, self.header.attended - 1, -1):
            if self.entries[place].chosen or run >= LONGEST_RUN:
                break
            run += isinstance(self.entries[place].step, Move)
        return run >= LONGEST_RUN

    def write_log(self) -> list[Announcement]:
        """Log whatever has happened since the last entry, and give its announcements."""
        entries, logged = self.entries, self._logged
        keep = most = min(len(entries), len(logged))
        while keep and entries[keep - 1] is not logged[keep - 1]:
            keep -= 1
        # A correction replays the whole game, but only what comes out differently is news.
        while keep < most and _taken(entries[keep]) == _taken(logged[keep]):
            keep += 1
        self._logged = list(entries)
        if keep == len(entries) == len(logged) and not self._notices:
            return []
        if time.time() > self.header.last_played + 60 and not self.header.closed:
            self.amend(played=int(time.time()))
        entry = LogEntry(keep, [*self._notices], [*map(_taken, entries[keep:])])
        last, self._notices = self.transcript.numbered, ()
        self.transcript.add(entry)
        self.unsaved += (entry,)
        return self.transcript.since(last)


def _taken(entry: Entry) -> Taken:
    return Taken(entry.step, entry.events, entry.chosen)


def player_of(step: Step) -> int | None:
    """The player who takes this step, or whom a ruling is about."""
    return step.seat if isinstance(step, Move | Ruling) else None
