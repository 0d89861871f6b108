"""A game's announcements in words, and the story that goes with them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from holecard.blackjack.events import Voided
from holecard.core.cards import in_words
from holecard.core.frozen import evolve
from holecard.folly.events import CalledOff
from holecard.narration.narrator import Narrator
from holecard.narration.showdown import ShownHand
from holecard.narration.story import Storyteller
from holecard.play.kinds import kind_of
from holecard.table.model.control import known_reads
from holecard.table.model.game import TableGame
from holecard.table.model.headers import Header
from holecard.table.model.notices import Notice, tell_notice
from holecard.table.model.people import Viewer
from holecard.table.model.table import Table
from holecard.table.model.transcript import Announcement, Transcript

RECENT = 40
"""How many of a game's announcements a new viewer is told."""
_RULINGS = ("undid", "redrew", "corrected", "restored", "overruled", "looked", "stands")


@dataclass
class Story:
    """One game as it is told to one audience. Each announcement is worded once, and remembered."""

    header: Header
    transcript: Transcript
    narrator: Narrator
    _lines: dict[int, str] = field(default_factory=dict)
    _scenes: dict[int, str] = field(default_factory=dict)
    _shown: dict[int, tuple[ShownHand, ...]] = field(default_factory=dict)
    _teller: Storyteller | None = None

    @classmethod
    def of(cls, table: Table, viewer: Viewer, game: TableGame) -> "Story":
        """The story of a game on the table, shared with all who may know the same."""
        hidden = table.hidden_numbers(game.header, viewer)
        reads = known_reads(table, viewer, game) if game.holds_secrets or game.rolled_by_gm else ()
        story: Story | None = game.memo.get((hidden, reads))
        if story is None or story.narrator.theme is not table.settings.theme:
            narrator = Narrator(game.setup, table.settings.theme, hidden=hidden, reads=reads)
            story = game.memo[hidden, reads] = cls(game.header, game.transcript, narrator)
        story.header = game.header
        return story

    @property
    def recent(self) -> Sequence[Announcement]:
        return self.transcript.announced[-RECENT:]

    def line(self, said: Announcement) -> str:
        """The announcement in words. It is empty for another player's secret read."""
        if (line := self._lines.get(said.number)) is None:
            what, narrator = said.what, self.narrator
            line = self._lines[said.number] = (
                tell_notice(what, discreetly=bool(narrator.hidden))
                if isinstance(what, Notice)
                else narrator.tell(what)
            )
        return line

    def speech(self, said: Announcement) -> str:
        """The line with its cards spelt out for a screen reader, or empty if it names none."""
        if isinstance(said.what, Notice) or kind_of(self.narrator.setup).rolls_dice:
            return ""
        spoken = evolve(self.narrator, write_card=in_words).tell(said.what)
        return spoken * (spoken != self.line(said))

    def scenes(self) -> Mapping[int, str]:
        """What the characters see at each announcement, by its number.

        Scenes are never stored. They are worked out in order, and afresh after an undo.
        """
        if not self.header.has_scenes:
            return {}
        announced, known = self.transcript.announced, len(self._scenes)
        last = announced[known - 1].number if 0 < known <= len(announced) else None
        if self._teller is None or last != next(reversed(self._scenes), None):
            names, theme = self.narrator.setup.names, self.narrator.theme
            self._scenes, self._teller = {}, Storyteller(names, theme, self.header.id)
        for each in announced[len(self._scenes) :]:
            tells = self.header.all_tells
            self._teller.use_tells(tells[max(since for since in tells if since < each.number)])
            self._scenes[each.number] = self._teller.tell(each.what)
            if self._teller.shown:
                self._shown[each.number] = self._teller.shown
        return self._scenes

    def shown_at(self, said: Announcement) -> tuple[ShownHand, ...]:
        """The cards that the characters turn over at this announcement, if they do."""
        return self._shown.get(said.number, ()) if self.scenes() else ()

    def last_ruling(self) -> str:
        """The GM's latest ruling, such as an undo, for as long as it is the latest news."""
        if not self.transcript.has_notices:
            return ""
        recent = self.recent
        for age, each in enumerate(reversed(recent)):
            if (age >= 3 and each.after < recent[-1].after) or isinstance(
                each.what, CalledOff | Voided
            ):
                break
            if isinstance(each.what, Notice) and each.what.kind in (*_RULINGS, "slipped"):
                return self.line(each) * (each.what.kind != "slipped")
        return ""


def stories_for(table: Table, viewer: Viewer) -> list[tuple[TableGame, Story]]:
    """Each game that this viewer sees, with its story. Those that need playing come first."""
    return [(game, Story.of(table, viewer, game)) for game in table.visible(viewer)]
