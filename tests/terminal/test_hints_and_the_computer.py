"""Odds, hints, reviews and computer seats at the terminal."""

import re

import pytest
from helpers import holecard
from terminals import converse, exit_code, on_a_terminal, resuming, terminal

from holecard import load

SIXTEEN = "10 10 6\nn\n"
BIDDERS = ["blackjack", "-p", "Mira", "-p", "Old Tam", "--initiative", "--seed", "1"]
# Stranger has the lead on this seed, so the computer answers a person's opening.
RECKLESS = ["folly", "--seed", "7", "--computer", "Player=reckless"]


def test_the_odds_follow_the_deal_with_their_d20_number():
    out = holecard("play", "blackjack", "--seed", "1").stdout
    odds = "Odds before the deal: Player succeeds 44.0%, like needing 12 or more"
    assert out.index("The GM shows") < out.index(odds)
    assert "(an estimate)" in holecard("play", "blackjack", "-p", "A", "-p", "B assists=A").stdout


def test_a_stake_past_the_solver_says_so_and_the_computer_still_plays():
    flags = ["--seed", "7", "--rule", "stake=40", "--computer", "Stranger"]
    out = holecard("play", "folly", *flags, typed="hint\n").stdout
    assert "No odds: a match is solved only up to" in out
    assert re.search(r"Stranger (calls double and )?opens with \d", out)
    assert "No hint" in out


@pytest.mark.parametrize(
    ("when", "typed", "hints"),
    [("off", "hint\n", 0), ("request", "", 0), ("request", "hint\n", 1), ("always", "", 1)],
)
def test_hints_come_as_the_gm_chose(when, typed, hints):
    out = holecard("play", "blackjack", "--real", "--hints", when, typed=SIXTEEN + typed).stdout
    assert len(re.findall(r"hit +succeeds .*\d\n  stand on 16 +succeeds .* best", out)) == hints
    assert out.count("Hint:") == hints


@on_a_terminal
def test_a_hint_on_a_bid_is_wiped_with_it():
    program = terminal(*BIDDERS, "--hints", "always", NO_COLOR="1")
    program.expect_exact("Mira bids in secret")
    assert not re.search("[♣♦♥♠]", program.before)
    program.sendline("")
    program.expect(r"Bid \(a\) \S+ first \d+%, succeeds \d+% or [^\n]*\?")
    shown = program.after
    program.sendline("a")
    program.expect(r"\r( +)\r")
    assert (program.before.strip(), len(program.match[1]) >= len(shown)) == ("", True)
    converse(program, ("Old Tam bids in secret", "quit"))
    assert exit_code(program) == 0


@on_a_terminal
def test_a_slow_solve_does_not_hold_up_the_prompt(tmp_path):
    gate = tmp_path / "gate"
    # An audit hook, since a finder would wait with the lock that every other import needs.
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys, time\n"
        "def slow(event, details):\n"
        "    if event == 'import':\n"
        "        assert details[0] != 'numba'\n"
        f"        while details[0] == 'numpy' and not os.path.exists({str(gate)!r}):\n"
        "            time.sleep(0.02)\n"
        "sys.addaudithook(slow)\n"
    )
    program = terminal("blackjack", "--real", "--hints", "always", PYTHONPATH=str(tmp_path))
    converse(program, ("first card", "2 9 3"), ("(s)tand on 5", "h"), ("next card", "K"))
    program.expect_exact("(s)tand on 15")
    gate.touch()
    program.expect_exact("Hint")
    program.expect(r"stand on (\d+)")
    assert program.match[1] == "15"
    converse(program, ("(s)tand on 15", "quit"))
    assert exit_code(program) == 0


def test_a_review_puts_each_decision_beside_the_best():
    out = holecard("play", "blackjack", "--real", typed="2 9 3\nh\n4\ns\n9\n\nr\n").stdout
    assert re.search(r"2 3 against 9: hit.*\n  Nothing was better.\n.*\n  Better: hit", out)


def test_a_review_says_whose_chances_a_supporter_changes():
    flags = ["-p", "Mira", "-p", "Kes hinders=Mira", "--real"]
    out = holecard("play", "blackjack", *flags, typed="10 10 9 9 8\ns\ns\n9\nr\n").stdout
    assert re.search(r"Kes, 10 8 against 9: stand on 18, Mira succeeds \d", out)


def test_the_odds_say_when_they_leave_other_actors_out():
    assert "leave out the other actors" in holecard("play", *BIDDERS).stdout


def test_the_computers_bid_stays_secret():
    out = holecard("play", *BIDDERS, "--computer", "mira=drunk", "--wait", typed="\n").stdout
    assert "Mira has chosen a bid" in out
    assert not re.search("[♣♦♥♠]", out)


def test_undo_goes_back_past_the_computer_even_after_a_resume():
    ran = holecard("play", *RECKLESS, "--hints", "off", typed="o1\n")
    assert "Player raises" in ran.stdout
    assert resuming(ran)[-4:] == ["--hints", "off", "--computer", "Player=reckless"]
    assert "Undone: Stranger's wager 1" in holecard(*resuming(ran), typed="u\n").stdout


@pytest.mark.parametrize(("flags", "typed"), [([], "overrule"), (["--wait"], "o")])
def test_the_computer_can_be_overruled(flags, typed):
    ran = holecard("play", *RECKLESS, *flags, typed=f"o1\n{typed}\nm\n")
    steps = load(resuming(ran)[3]).record()["steps"]
    assert [step for step in steps if step.startswith("p")][:2] == ["p2 wager 1", "p1 wager 1"]
    assert ("--wait" in resuming(ran)) == bool(flags)


def test_two_computers_that_tie_for_ever_stop_to_ask():
    players = ["-p", "A bluff=30", "-p", "B bluff=30", "--computer", "A", "--computer", "B"]
    assert "Enter goes on, or (o)verrule" in holecard("play", "folly", *players).stdout


def test_the_questions_offer_the_computer_with_its_strength():
    ran = holecard("play", "blackjack", typed="Old Tam\n\n\n\ny\nold tam\nwild\nc\ny\n")
    assert re.search(r"perfect +succeeds 44.0%", ran.stdout)
    assert resuming(ran)[-3:] == ["--computer", "Old Tam=cautious", "--wait"]


def test_undoing_a_persons_bid_leaves_the_computer_its_own():
    out = holecard("play", *BIDDERS, "--computer", "Old Tam=drunk", typed="\na\nu\n\na\n").stdout
    assert out.count("Old Tam has chosen a bid") == 2
    assert "Old Tam bids in secret" not in out
