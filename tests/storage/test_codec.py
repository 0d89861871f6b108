"""The tags under which steps and events are stored."""

from typing import get_args

from holecard.core.steps import Step
from holecard.play.kinds import Event
from holecard.storage.codec import TAGGED


def test_every_step_and_event_has_one_tag():
    kinds = {*get_args(Step), *get_args(Event)}
    assert {*TAGGED.values()} == kinds
    assert len(TAGGED) == len(kinds)
