"""Under secret rolls, the shared screen keeps a read as secret as a bid."""

import json
import re

from helpers import holecard, record
from terminals import converse, exit_code, on_a_terminal, terminal

MATCH = ["folly", "-p", "Aden", "-p", "Rob", "--rule", "poker_face"]
GIVEN_AWAY = re.compile(r"\bwon\b|\blost\b|success|Sense Motive is|Best:|Hint")


@on_a_terminal
def test_a_read_and_its_hint_are_wiped():
    program = terminal(*MATCH, "--seed", "3", "--hints", "always", NO_COLOR="1")
    for name, answer in (("Rob", "o1"), ("Aden", "m")):
        program.expect_exact(f"{name}'s read is secret")
        assert not GIVEN_AWAY.search(program.before)
        program.sendline("")
        program.expect(r"Your reads: lost\. Best: \w+ \d+%[^\n]* Wager:")
        shown = program.after
        program.sendline(answer)
        program.expect(r"\r( +)\r")
        assert (program.before.strip(), len(program.match[1]) >= len(shown)) == ("", True)
    program.expect_exact("Rob's Sense Motive is 13 against Aden's Bluff of 20")
    converse(program, ("read is secret", "call off"), ("calls the match off", "quit"))
    assert exit_code(program) == 0


@on_a_terminal
def test_real_dice_are_typed_unseen():
    program = terminal(*MATCH, "--real", NO_COLOR="1")
    converse(program, ("high card", "20"), ("high card", "1"))
    for face in ("17", "4"):
        program.expect(r"Behind the screen, [^\n]*:")
        program.sendline(face)
        program.expect(r"\r +\r")
        assert program.before.strip() == ""
    converse(program, ("read is secret", ""), ("Your reads: won.", "quit"))
    assert exit_code(program) == 0


def test_a_lone_person_is_told_their_own_read_and_not_the_computers():
    out = holecard("play", *MATCH, "--seed", "3", "--computer", "Rob").stdout
    assert GIVEN_AWAY.findall(out) == ["lost"]
    assert "Aden's read lost." in out and "press Enter" not in out


def test_the_computers_read_changes_nothing_that_a_person_sees(tmp_path):
    def seen(roll):
        steps = ["roll 1 20", roll, "p2 wager 2", "roll 15 5"]
        match = record("folly", ["Aden", "Rob"], *steps, rules={"rolls": "secret"})
        (path := tmp_path / "match.json").write_text(json.dumps(match))
        ran = holecard("play", "--resume", path, "--computer", "Rob", typed="hint\n")
        assert "Hint" in ran.stdout
        return ran.stdout

    assert seen("roll 19 2") == seen("roll 2 19")


def test_an_undo_into_a_hand_that_was_shown_says_that_it_rolls_afresh():
    out = holecard("play", *MATCH, "--seed", "3", typed="\no1\n\nm\nu\n").stdout
    assert "Undone: Aden's wager 1. What follows is rolled afresh." in out
