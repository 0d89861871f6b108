"""A game as its setup and a list of steps. Replay, undo, saving and resuming all use this."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from holecard.core.errors import IllegalStepError
from holecard.core.steps import Step
from holecard.play.chance import Chance
from holecard.play.kinds import Event, Setup, State, kind_of


class Entry(NamedTuple):
    step: Step
    state: State
    """The state after the step."""
    events: Sequence[Event]
    chosen: bool
    """Whether a person gave this step. An undo goes back to the last one that is."""


class Game:
    def __init__(self, setup: Setup, chance: Chance, about: str = "") -> None:
        self.entries: list[Entry] = []
        self.kind = kind_of(setup)
        self.opening = self.state = self.kind.start(setup)
        self.chance, self.about = chance, about

    @property
    def setup(self) -> Setup:
        return self.opening.setup

    @property
    def finished(self) -> bool:
        return self.state.due is None

    @property
    def events(self) -> list[Event]:
        return [event for entry in self.entries for event in entry.events]

    def add(self, step: Step, *, chosen: bool) -> None:
        self.state, events = self.kind.apply(self.state, step)
        self.entries.append(Entry(step, self.state, events, chosen))

    def draw(self) -> None:
        """Deal and roll until a person is needed."""
        while step := self.chance.next_step(self.state):
            self.add(step, chosen=False)

    def play(self, steps: Iterable[Step], *, chosen: bool = True) -> None:
        """Play the steps as one decision. If any is refused, none of them is kept."""
        before = len(self.entries)
        try:
            for step in steps:
                self.add(step, chosen=chosen and len(self.entries) == before)
        except IllegalStepError:
            self.rewind(before)
            raise
        self.draw()

    def rewind(self, length: int) -> None:
        del self.entries[length:]
        self.state = self.state_before(len(self.entries))

    def state_before(self, place: int) -> State:
        """The state in which the step at this place was taken."""
        return self.entries[place - 1].state if place else self.opening

    def last_decision(self) -> int | None:
        places = reversed(range(len(self.entries)))
        return next((place for place in places if self.entries[place].chosen), None)

    def undo(self) -> Step:
        """Take back the last decision and all that followed from it."""
        place = self.last_decision()
        if place is None:
            raise IllegalStepError("there is nothing to undo")
        step = self.entries[place].step
        self.rewind(place)
        return step
