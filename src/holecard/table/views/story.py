"""A game's events and notices in words."""

from dataclasses import replace

from holecard.core.cards import in_words
from holecard.narration.narrator import Narrator
from holecard.play.kinds import Event
from holecard.table.model.notices import Notice, tell_notice
from holecard.table.model.transcript import Told


def tell(what: Event | Notice, narrator: Narrator) -> str:
    return tell_notice(what) if isinstance(what, Notice) else narrator.tell(what)


class Voice:
    """Words each event once, however many viewers are told of it and however often."""

    def __init__(self, narrator: Narrator) -> None:
        self.narrator, self._aloud = narrator, replace(narrator, write_card=in_words)
        self._written: dict[int, str] = {}
        self._spoken: dict[int, str] = {}

    def write(self, told: Told) -> str:
        if told.number not in self._written:
            self._written[told.number] = tell(told.what, self.narrator)
        return self._written[told.number]

    def speak(self, told: Told) -> str:
        """For a screen reader."""
        if told.number not in self._spoken:
            self._spoken[told.number] = tell(told.what, self._aloud)
        return self._spoken[told.number]
