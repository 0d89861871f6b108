"""The real program, through a pseudo-terminal and through pipes."""

import re
import shlex
import sys

import pytest
from helpers import holecard
from terminals import converse, exit_code, on_a_terminal, resuming, terminal

from holecard import load


@on_a_terminal
def test_a_whole_check_with_bids_and_a_supporter(tmp_path):
    path = tmp_path / "round.toml"
    players = ["-p", "Mira skill=1", "-p", "Old Tam", "-p", "Kes assists=Mira"]
    program = terminal("blackjack", *players, "--initiative", "--seed", "1", "--save", path)
    for name in ("Mira", "Old Tam"):
        converse(program, (f"{name} bids in secret", ""))
        program.expect(r"Bid \(a\) \S+ or \(b\) \S+\?")
        shown = program.after
        program.sendline("b")
        program.expect(r"\r( +)\r")
        assert program.before.strip() == ""
        assert len(program.match[1]) >= len(shown)
    while (prompt := program.expect([r"\(s\)tand", "Enter goes on", r"\(a\)gain"])) != 2:
        program.sendline("s" if prompt == 0 else "")
    program.sendline("q")
    assert exit_code(program) == 0
    saved = load(path)
    order = saved.result()["order"]
    assert saved.finished
    assert order[order.index("Mira") + 1] == "Kes"
    assert sum(" bid " in step for step in saved.record()["steps"]) == 2


@on_a_terminal
def test_a_whole_match_set_up_by_questions(tmp_path):
    program = terminal("folly", "--save", tmp_path / "match.json")
    converse(
        program,
        *[("name:", "Aden"), ("Sense Motive", "two"), ("whole number", "+2"), ("Bluff", "")],
        *[("name:", "aden"), ("players are named", "Rob"), ("Sense", ""), ("Bluff", "1")],
        *[("Aden roll real", "y"), ("Rob roll real", "y"), ("computer play", "")],
        *[("Aden's d20 for high card", "21"), ("1 to 20, not 21", "15"), ("Rob's d20", "8")],
        *[("Aden's d20 for Sense Motive (+2)", "18"), ("Rob's d20 for Bluff (+1)", "=5")],
        *[("open with 2: risks 2 firebirds", "o2"), ("Sense Motive", "2"), ("Bluff", "9")],
        *[("raise to 3: risks 3 firebirds", "r"), ("Sense Motive", "9"), ("Bluff", "2")],
        *[("meet: adds 1, risks 3 firebirds in all", "m"), ("wins the match", "")],
    )
    assert exit_code(program) == 0
    assert load(tmp_path / "match.json").result()["coins"] == [6, 0]


@on_a_terminal
def test_ctrl_c_loses_nothing():
    program = terminal("folly", "--seed", "7", NO_COLOR="1")
    program.expect_exact("risks")
    assert "\x1b" not in program.before
    program.sendline("o1")
    program.expect(r"(?s)meet: .*\nPlayer: ")
    program.sendintr()
    program.expect(r"holecard (play folly --resume .*?)\r\n")
    command = shlex.split(program.match[1])
    assert exit_code(program) == 130
    assert "opens with 1 firebird" in holecard(*command).stdout


def test_real_cards_are_asked_for_only_once_face_up(tmp_path):
    typed = "10\nA\nx\n6\nn\nh\n5\nu\n4\ns\nK\n7\n\n"
    path = tmp_path / "real.toml"
    ran = holecard("play", "blackjack", "-p", "Mira", "--real", "--save", path, typed=typed)
    asked = re.findall(r"^(?:Mira's|The GM's|Does the GM's) (\w+)", ran.stdout, re.MULTILINE)
    assert " ".join(asked) == "first upcard second second hole next next hole hole"
    assert load(path).record()["steps"] == ["deal 10 A 6 7", "p1 hit", "deal 4", "p1 stand"]


def test_undo_goes_back_past_a_forced_stand():
    ran = holecard("play", "blackjack", "--real", typed="10\n9\n6\nh\nK\nu\n5\ns\n8\n")
    assert "Player: 21 against the GM's 17: full success" in ran.stdout


def test_the_shoe_and_fortune_carry_to_the_next_round(tmp_path):
    flags = ["-p", "Mira fortune=1", "--rule", "decks=2", "--real", "--save", tmp_path / "r.toml"]
    holecard("play", "blackjack", *flags, typed="10\n9\n6\ns\n9\nf\nt\na\n")
    second = load(tmp_path / "r-2.toml").record()
    assert second["seen"] == ["10", "6", "9", "9"]
    assert second["players"] == [{"name": "Mira", "skill": 0}]


def test_a_console_with_no_suit_symbols_gets_letters():
    ran = holecard("play", "blackjack", "-p", "李雷", "--seed", "1", PYTHONIOENCODING="ascii")
    assert ran.returncode == 0
    assert re.search(r"\[\w+[CDHS]\]", ran.stdout)
    assert "\x1b" not in ran.stdout


def test_saving_never_overwrites_a_file(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("campaign notes")
    ran = holecard("play", "folly", "--save", path)
    assert (ran.returncode, path.read_text()) == (2, "campaign notes")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--rule", "deks=2"], "did you mean decks?"),
        (["--rule", "decks"], "NAME=VALUE"),
        (["-p", "Mira skill=3"], "skill must be a whole number from 0 to 2"),
        (["-p", "skill=1"], "put the name first"),
        (["--save", "nowhere/round.toml"], "no such folder"),
        (["--sead", "1"], "--seed"),
        (["--hints", "maybe"], "off, request or always"),
        (["--computer", "Rob=drunk"], "nobody here is named"),
        (["--computer", "Player=wild"], "perfect, cautious, reckless or drunk"),
        (["--wait"], "needs --computer"),
    ],
)
def test_a_bad_flag_gets_one_plain_message(flags, message):
    ran = holecard("play", "blackjack", *flags)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (2, 1)
    assert message in ran.stderr


def test_leaving_with_an_outcome_open_loses_nothing():
    ran = holecard("play", "blackjack", "-p", "Mira fortune=1", "--real", typed="10 9 6\ns\n9\n")
    assert "spend (f)ortune" in holecard(*resuming(ran)).stdout


def test_the_shoe_is_kept_between_rounds_unless_the_table_quits(tmp_path):
    ran = holecard("play", "blackjack", "--rule", "decks=2", "--real", typed="10 9 10\ns\n9\n")
    command = resuming(ran)
    assert load(command[-1]).discards == ["10", "10", "9", "9"]
    holecard(*command, typed="quit\n")
    assert not [*(tmp_path / "data/unfinished").iterdir()]


def test_a_resumed_file_is_rewritten_only_when_the_game_changes(tmp_path):
    path = tmp_path / "r.toml"
    text = 'holecard = 1 # the vault\ngame = "blackjack"\nplayers = ["Mira"]\n'
    text += 'steps = ["deal 10 9 6 9"]\n'
    path.write_text(text)
    holecard("play", "--resume", path)
    assert path.read_text() == text
    holecard("play", "--resume", path, typed="s\n")
    assert load(path).finished


def test_rounds_are_numbered_on_after_a_resume(tmp_path):
    holecard("play", "blackjack", "--real", "--save", tmp_path / "r.toml", typed="void\na\n")
    holecard("play", "--resume", tmp_path / "r-2.toml", typed="void\na\n")
    assert (tmp_path / "r-3.toml").exists()


def test_help_and_quit_are_not_taken_for_names():
    ran = holecard("play", "blackjack", typed="help\nquit\n")
    assert (ran.returncode, "skill, 0 to 2" in ran.stdout) == (0, False)
    assert "quit leaves" in ran.stdout
    assert "Again deals" in holecard("play", "blackjack", "--real", typed="void\nhelp\n").stdout


def test_a_supporter_may_be_typed_with_keys():
    ran = holecard("play", "blackjack", typed="Mira\n\nKes hinders=Bo\nKes hinders=Mira\n\n\ny\n\n")
    assert "Nobody here is named 'Bo'" in ran.stdout
    assert "for Mira and Kes (hindering Mira)" in ran.stdout


def test_an_answer_that_says_two_things_does_not_end_the_hand():
    ran = holecard("play", "folly", "--seed", "7", typed="o1\nr1\nm3\n")
    assert "1 only meets the wager" in ran.stdout
    assert "Meeting takes 1 in all" in ran.stdout
    assert "Hand 2" not in ran.stdout


def test_real_dice_narrows_real_to_those_named():
    ran = holecard("play", "folly", "--real", "--real-dice", "Stranger")
    assert "Player's d20" not in ran.stdout


def test_large_pools_line_up():
    ran = holecard("play", "folly", "--seed", "2", "--rule", "stake=10", typed="o1\n")
    assert len({line.index(" pot ") for line in ran.stdout.splitlines() if " pool " in line}) == 1


@on_a_terminal
def test_a_bid_stays_secret_when_the_output_is_copied_through_a_pipe():
    import pexpect

    command = f"{shlex.quote(sys.executable)} -m holecard play blackjack -p X -p Y --initiative"
    program = pexpect.spawn("sh", ["-c", f"{command} | cat"], encoding="utf-8", timeout=60)
    converse(program, ("press Enter", ""))
    program.expect(r"or \(b\) \S+\?")
    program.sendline("b")
    program.expect(r"\r +\r")
    assert program.before.strip() == ""
    converse(program, ("press Enter", "quit"))
    assert exit_code(program) == 0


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


def test_undoing_a_finished_game_keeps_its_seed(tmp_path):
    for name, typed in (("straight", "h\ns\n"), ("undone", "s\nu\nh\ns\n")):
        flags = ["--seed", "a", "--save", tmp_path / f"{name}.toml"]
        ran = holecard("play", "blackjack", *flags, typed=typed)
    assert "Undone: Player's stand" in ran.stdout
    assert load(tmp_path / "undone.toml").record() == load(tmp_path / "straight.toml").record()


def test_later_rounds_take_their_seeds_from_the_first(tmp_path):
    flags = ["--seed", "a", "--save", tmp_path / "r.toml"]
    holecard("play", "blackjack", *flags, typed="void\na\n")
    assert 'seed = "a/2"' in (tmp_path / "r-2.toml").read_text(encoding="utf-8")


def test_undoing_a_persons_bid_leaves_the_computer_its_own():
    out = holecard("play", *BIDDERS, "--computer", "Old Tam=drunk", typed="\na\nu\n\na\n").stdout
    assert out.count("Old Tam has chosen a bid") == 2
    assert "Old Tam bids in secret" not in out


def test_fortune_spent_before_a_resume_stays_spent(tmp_path):
    flags = ["-p", "Mira fortune=2", "--real", "--save", tmp_path / "r.toml"]
    holecard("play", "blackjack", *flags, typed="10 9 6\ns\n9\nf\n")
    holecard("play", "--resume", tmp_path / "r.toml", typed="t\na\n")
    assert load(tmp_path / "r-2.toml").record()["players"][0]["fortune"] == 1
