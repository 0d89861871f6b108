"""Commands tell the truth through closed pipes, full disks, Ctrl-C and repeated flags."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import holecard

from holecard import Check, load

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX pipes and signals")
needs_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
PLAY = "play blackjack -p Mira --seed a --hints off --save game.json"


@pytest.fixture
def record(tmp_path, monkeypatch):
    """A finished check, which is also saved whole, tampered with, and among many."""
    monkeypatch.chdir(tmp_path)
    check = Check(["Mira"], seed="a")
    check.play("stand")
    good, tampered = check.record(), check.record() | {"seed": "b"}
    files = {"good": good, "tampered": tampered, "many": [good] * 300, "last": [good] * 300}
    files["last"].append(tampered)
    for name, content in files.items():
        Path(f"{name}.json").write_text(json.dumps(content))
    return good


def run(command, typed="", **streams):
    return subprocess.run(
        [sys.executable, "-m", "holecard", *command.split()],
        input=typed,
        encoding="utf-8",
        env=os.environ | {"PYTHONUNBUFFERED": ""},
        **{"stderr": subprocess.PIPE, **streams},
    )


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@posix
@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("verify tampered.json", 1),
        ("verify tampered.json --json", 1),
        ("verify last.json", 1),
        ("verify many.json", 0),
        ("referee good.json gone.json", 2),
        ("referee many.json gone.json", 2),
        ("referee many.json", 0),
        ("--help", 0),
    ],
)
def test_a_closed_pipe_does_not_change_the_exit_code(record, closed_pipe, command, code):
    ran = run(command, stdout=closed_pipe)
    assert ran.returncode == code
    assert len(ran.stderr.splitlines()) == (code == 2)


@posix
def test_bad_input_exits_2_when_nobody_reads_the_complaint(record, closed_pipe):
    assert run("verify gone.json", stdout=closed_pipe, stderr=closed_pipe).returncode == 2


@posix
def test_a_game_that_nobody_can_see_is_saved_and_left(record, closed_pipe):
    ran = run(PLAY, "s\n", stdout=closed_pipe)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert load("game.json").to_move == ["Mira"]


@needs_full
@pytest.mark.parametrize(
    ("command", "code"),
    [("rules", 2), ("--help", 2), ("referee many.json", 2), ("verify tampered.json", 1), (PLAY, 2)],
)
def test_a_full_disk_gets_one_plain_line(record, command, code):
    with Path("/dev/full").open("w") as full:
        ran = run(command, stdout=full)
    assert ran.stderr == "holecard: cannot write the output: no space left on device\n"
    assert ran.returncode == code


@posix
@pytest.mark.parametrize("loading", ["dataclasses", "typer"])
@pytest.mark.parametrize(
    "start",
    [
        "import runpy; runpy.run_module('holecard', run_name='__main__')",
        "from holecard.cli.main import main; main()",
    ],
)
def test_ctrl_c_while_the_program_loads_is_quiet(start, loading):
    interrupt = (
        "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler); "
        f"sys.addaudithook(lambda event, of: event == 'import' and of[0] == {loading!r} "
        f"and signal.raise_signal({signal.SIGINT:d}))"
    )
    ran = subprocess.run(
        [sys.executable, "-c", f"{interrupt}; {start}", "rules"], capture_output=True, text=True
    )
    assert (ran.returncode, ran.stdout, ran.stderr) == (130, "", "")


def test_a_long_campaigns_records_are_verified_to_the_last(record):
    noted = record | {"interventions": ["The GM undid Mira's stand. " * 100]}
    path = Path("records.json")
    path.write_text(json.dumps([noted] * 1500 + [record | {"seed": "b"}]))
    assert path.stat().st_size > 4_000_000
    ran = holecard("verify", path)
    assert ran.returncode == 1, ran.stderr
    assert "1500 of 1501 records are verified" in ran.stdout
    assert len(holecard("referee", path, "--json").stdout.splitlines()) == 1501


def test_a_single_record_keeps_its_limit(record):
    Path("big.json").write_text(json.dumps(record) + " " * 4_000_000)
    assert "limit of 4 MB" in holecard("verify", "big.json").stderr


@pytest.mark.parametrize(
    ("command", "dropped", "name"),
    [
        (["odds", "blackjack", "--skill=0"], ["--skill", "2"], "--skill"),
        (["odds", "folly", "--bluff", "1", "--json", "--json"], ["--bluff", "3"], "--bluff"),
        (["advise", "blackjack", "--hand", "10 6", "--gm", "9"], ["--gm", "2"], "--gm"),
    ],
)
def test_a_flag_that_is_overridden_is_named(command, dropped, name):
    once, twice = holecard(*command), holecard(*command[:2], *dropped, *command[2:])
    assert (once.returncode, once.stderr) == (0, "")
    assert (twice.returncode, twice.stdout) == (0, once.stdout)
    assert twice.stderr == f"holecard: {name} is given 2 times, and only the last counts\n"


def test_a_players_key_that_is_overridden_is_named():
    ran = holecard("play", "blackjack", "-p", "Mira skill=2 skill=0", "-p", "Kes", "--hints", "off")
    assert ran.stderr == "holecard: Mira's skill is given 2 times, and only the last counts\n"
