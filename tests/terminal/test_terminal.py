"""The real program, through a pseudo-terminal and through pipes."""

import re
import shlex
import sys
import time

import psutil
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
    # Python holds back a Ctrl-C that comes between printing a prompt and starting to read.
    while psutil.Process(program.pid).status() == psutil.STATUS_RUNNING:
        time.sleep(0.01)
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


def test_fortune_spent_before_a_resume_stays_spent(tmp_path):
    flags = ["-p", "Mira fortune=2", "--real", "--save", tmp_path / "r.toml"]
    holecard("play", "blackjack", *flags, typed="10 9 6\ns\n9\nf\n")
    holecard("play", "--resume", tmp_path / "r.toml", typed="t\na\n")
    assert load(tmp_path / "r-2.toml").record()["players"][0]["fortune"] == 1
