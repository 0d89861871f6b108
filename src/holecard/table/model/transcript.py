"""One game's log entries folded into what stands: its steps, and what was announced.

The log is append-only. An entry says how many of the steps so far to `keep`, which is how an undo
is stored, and then adds notices and steps. No rule is run here, so a later fix to the rules cannot
rewrite a game that is over.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from holecard.core.steps import Step
from holecard.play.kinds import Event
from holecard.storage import codec
from holecard.table.model.notices import Notice


class Taken(NamedTuple):
    step: Step
    events: Sequence[Event]
    chosen: bool


class Told(NamedTuple):
    number: int
    """Never used twice in a game, so a page can tell two equal events apart."""
    after: int
    """How many steps had been taken."""
    what: Event | Notice


@dataclass(frozen=True)
class LogEntry:
    keep: int
    notices: Sequence[Notice]
    steps: Sequence[Taken]

    def dump(self) -> dict[str, Any]:
        return {
            "keep": self.keep,
            "notices": [codec.dump(notice) for notice in self.notices],
            "steps": [
                [codec.dump_tagged(step), [*map(codec.dump_tagged, events)], chosen]
                for step, events, chosen in self.steps
            ],
        }

    @classmethod
    def load(cls, plain: dict[str, Any]) -> "LogEntry":
        steps = [
            Taken(codec.load_tagged(step), [*map(codec.load_tagged, events)], chosen)
            for step, events, chosen in plain["steps"]
        ]
        return cls(plain["keep"], [codec.load(Notice, each) for each in plain["notices"]], steps)


@dataclass
class Transcript:
    steps: list[Taken] = field(default_factory=list)
    told: list[Told] = field(default_factory=list)
    numbered: int = 0

    def add(self, entry: LogEntry) -> None:
        """Fold an entry in. A correction is told last, after the play that it has retold."""
        corrects = any(notice.kind == "corrected" for notice in entry.notices)
        displaced: list[Told] = []
        if entry.keep < len(self.steps):
            del self.steps[entry.keep :]
            displaced = [
                t for t in self.told if t.after > entry.keep and isinstance(t.what, Notice)
            ]
            self.told = [each for each in self.told if each.after <= entry.keep]
        if not corrects:
            self._tell_notices(displaced, entry.notices)
        for taken in entry.steps:
            self.steps.append(taken)
            for event in taken.events:
                self._tell(event)
        if corrects:
            self._tell_notices(displaced, entry.notices)

    def _tell_notices(self, displaced: list[Told], new: Sequence[Notice]) -> None:
        self.told += [each._replace(after=len(self.steps)) for each in displaced]
        for notice in new:
            self._tell(notice)

    def _tell(self, what: Event | Notice) -> None:
        self.numbered += 1
        self.told.append(Told(self.numbered, len(self.steps), what))
