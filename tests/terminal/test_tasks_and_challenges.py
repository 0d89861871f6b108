"""Difficulty, groups and challenges at the terminal."""

import pytest
from helpers import holecard
from terminals import resuming

from holecard import load

REAL = ["play", "blackjack", "--real"]
PAIR = [*REAL, "-p", "Mira", "-p", "Kes"]
FULL, FAILED = "10 9 10\ns\n8\n", "10 9 6\ns\n8\n"


def test_the_task_is_named_and_the_moved_total_is_drawn():
    task = ["--skill", "stealth", "--difficulty", "severe", "--opposition", "the door"]
    out = holecard(*REAL, *task, typed="10 9 8\ns\n8\n").stdout
    assert "A severe Stealth check for Player, against the door." in out
    assert "The door  [9] [8]  17, moved to 19 (severe)" in out
    assert "18 against the door's 19: failure" in out


def test_help_follows_the_house_rules():
    out = holecard(*REAL, "--rule", "full_from=19", typed="10 9 8\nhelp\n").stdout
    assert "19, 20 or 21 is a full success" in out


def test_the_gm_chooses_once_for_a_group(tmp_path):
    flags = ["--together", "any", "--challenge", "3,3", "--save", tmp_path / "r.toml"]
    out = holecard(*PAIR, *flags, typed="10 10 9 7 6\ns\ns\n8\nt\n").stdout
    assert out.count("Enter goes on") == 1
    assert load(tmp_path / "r.toml").record()["steps"][-1] == "gm take"
    assert out.count("1 of 3") == 2


def test_an_actor_in_a_group_may_still_spend_fortune():
    flags = ["-p", "Mira fortune=1", "-p", "Kes", "--together", "all"]
    out = holecard(*REAL, *flags, typed="10 10 9 7 10\ns\ns\n8\nf\n").stdout
    assert "Mira may spend (f)ortune; Enter" in out
    assert "The group's verdict: partial success" in out


def test_the_clocks_carry_from_round_to_round_and_through_a_resume():
    ran = holecard(*REAL, "--challenge", "4,2", typed=f"{FULL}a\n{FAILED}\nn\nKes\n\n\nhard\n\n")
    assert "A hard blackjack check for Kes" in ran.stdout
    assert resuming(ran)[-2:] == ["--challenge", "2/4,1/2"]
    out = holecard(*resuming(ran), typed=f"{FULL}a\n").stdout
    assert "challenge" not in out.partition("The challenge is won")[2]
    assert "The challenge is won: " in out


def test_an_undo_takes_the_ticks_back():
    out = holecard(*REAL, "--challenge", "2,1", typed=f"{FULL}u\nu\nh\nK\n8\n\n").stdout
    assert out.index("The challenge is won") < out.index("The challenge is lost")


def test_quitting_says_how_to_take_a_challenge_up_again():
    assert "--challenge 2/4,0/2" in holecard(*REAL, "--challenge", "4,2", typed=f"{FULL}q\n").stdout


def test_the_questions_ask_for_the_task():
    typed = "Mira, Kes\n\n\n\n\ncontest\nmost\nbrutal\nsev\ny\n\n"
    ran = holecard("play", "blackjack", "--challenge", "4,4", typed=typed)
    assert "A contest cannot be tied" in ran.stdout
    record = load(resuming(ran)[3]).record()
    assert (record["together"], record["difficulty"]) == ("most", "severe")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--difficulty sever", "did you mean severe?"),
        ("--together all", "two or more actors"),
        ("-p A -p B --together contest --challenge 4,4", "a contest cannot be tied"),
        ("--challenge 0,4", "progress must be a whole number from 1 to 12"),
        ("--challenge 4,13", "danger must be a whole number from 1 to 12"),
        ("--challenge 4", "PROGRESS,DANGER"),
        ("--challenge 4/4,2", "already won"),
        ("--skill 1", "--skill takes a name"),
    ],
)
def test_a_bad_task_gets_one_plain_message(flags, message):
    ran = holecard(*REAL, *flags.split())
    assert (ran.returncode, len(ran.stderr.splitlines())) == (2, 1)
    assert message in ran.stderr
