"""One game's log, and what stands once its entries are folded together.

The log is append-only. An entry says how many of the steps so far to `keep`, which is how an undo
is stored, and then adds notices and steps. No rule is run here, so a later fix to the rules cannot
rewrite a game that is over.
"""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from holecard.core.steps import Step
from holecard.core.values import Value
from holecard.play.kinds import Event
from holecard.play.notices import Notice


class Taken(NamedTuple):
    """A step, the events that it caused, and whether a person chose it."""

    step: Step
    events: Sequence[Event]
    chosen: bool


class Announcement(NamedTuple):
    """An event of a game, or a notice of what the GM did to it."""

    number: int
    """Never used twice in a game."""
    after: int
    """How many steps had been taken."""
    what: Event | Notice


class LogEntry(Value):
    keep: int
    notices: Sequence[Notice]
    steps: Sequence[Taken]


class Transcript(Struct):
    steps: list[Taken] = []
    announced: list[Announcement] = []
    numbered: int = 0
    """The number of the latest announcement."""

    @classmethod
    def of(cls, log: Sequence[LogEntry]) -> "Transcript":
        transcript = cls()
        for entry in log:
            transcript.add(entry)
        return transcript

    def copy(self) -> "Transcript":
        return Transcript([*self.steps], [*self.announced], self.numbered)

    def add(self, entry: LogEntry) -> None:
        """Fold an entry in. A correction or a note is announced after the play that it is about."""
        corrects = any(notice.kind == "corrected" for notice in entry.notices)
        late = [n for n in entry.notices if corrects or n.kind in ("noted", "unnoted")]
        displaced: list[Announcement] = []
        if entry.keep < len(self.steps):
            del self.steps[entry.keep :]
            later = (each for each in self.announced if each.after > entry.keep)
            displaced = [each for each in later if isinstance(each.what, Notice)]
            self.announced = [each for each in self.announced if each.after <= entry.keep]
        if not corrects:
            self._add_notices(displaced, [n for n in entry.notices if n not in late])
        for taken in entry.steps:
            self.steps.append(taken)
            for event in taken.events:
                self._announce(event)
        self._add_notices(displaced if corrects else [], late)

    def since(self, number: int, most: int | None = None) -> list[Announcement]:
        """The announcements after this number, among the latest `most`."""
        most = min(self.numbered - number, most or self.numbered)
        if most <= 0:
            return []
        # A correction can move older notices in among the new announcements.
        found = (each for each in reversed(self.announced) if each.number > number)
        return [*islice(found, most)][::-1]

    def _add_notices(self, displaced: list[Announcement], new: Sequence[Notice]) -> None:
        self.announced += [each._replace(after=len(self.steps)) for each in displaced]
        for notice in new:
            self._announce(notice)

    def _announce(self, what: Event | Notice) -> None:
        self.numbered += 1
        self.announced.append(Announcement(self.numbered, len(self.steps), what))
