"""From Python too, a secret roll that has been shown does not come again after an undo."""

import pytest

from holecard import Match
from holecard.records.verifying import verify


@pytest.mark.parametrize(("rolls", "same"), [("open", True), ("secret", False)])
def test_an_undo_into_a_finished_hand(rolls, same):
    match = Match(["Aden", "Rob"], rules={"rolls": rolls}, seed=3)
    match.play("wager 1")
    first = match.record()["steps"]
    match.play("wager 1")
    match.undo()
    assert match.record()["steps"] == first
    match.undo()
    match.play("wager 1")
    assert (match.record()["steps"] == first) == same
    assert not verify(match.record()).fault


def test_an_undo_within_a_hand_keeps_its_rolls():
    match = Match(["Aden", "Rob"], rules={"rolls": "secret"}, seed=3)
    match.play("wager 1")
    first = match.record()
    match.undo()
    match.play("wager 1")
    assert match.record() == first
