"""A game that a release saved at the terminal resumes with all of its steps, and plays on."""

import json
import re
import shutil
from pathlib import Path

import pytest
from helpers import holecard, part_of

from holecard import load
from holecard.records.verifying import verify

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", ["check", "match"])
def test_a_saved_sitting_resumes(name, tmp_path):
    path = shutil.copy(HERE / f"sitting-{name}.toml", tmp_path)
    ended = json.loads((HERE / f"sitting-{name}.json").read_text(encoding="utf-8"))
    assert not load(path).finished
    so_far = load(path).record()["steps"][1:-1]
    ran = holecard(*ended["resume"], path, typed=ended["typed"])
    assert ran.returncode == 0, ran.stderr
    assert load(path).finished
    assert load(path).record()["steps"][1 : 1 + len(so_far)] == so_far != []
    assert not verify(load(path).record()).fault
    # The computer's later moves may differ from that release's.
    del ended["record"]["steps"]
    assert part_of(load(path).record(), ended["record"]) == ended["record"]


BY_HAND = """# The night at the vault
holecard = 1
game = "blackjack"  # not Folly
real = true
Steps = [
  "deal th 9c 2d ?",  # what a start
  # She always does this.
  "p1 hit",  # again!
]

[[players]]  # just the one
name = "Mira"
"""


@pytest.mark.parametrize("typed", ["5\n", "5\ns\n10\n", "u\ns\n10\n"])
def test_resuming_keeps_the_comments_of_a_file_written_by_hand(tmp_path, typed):
    (path := tmp_path / "vault.toml").write_text(BY_HAND.replace("\n", "\r\n"), "utf-8-sig")
    for keys in (typed, ""):
        holecard("play", "--resume", path, typed=keys)
    text = path.read_text("utf-8")
    assert sorted(re.findall("#.*", text)) == sorted(re.findall("#.*", BY_HAND))
    # Once the hole card is known, the first step is written again with it.
    assert ('"deal th 9c 2d ?",  # what a start' in text) == ("10" not in typed)
    assert load(path).finished == ("10" in typed)
    assert len(load(path).view("Mira").hand) == (3 if "5" in typed else 2)
