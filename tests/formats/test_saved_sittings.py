"""A game that a release saved at the terminal resumes, and ends as it did under that release."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import holecard, part_of

from holecard import load

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", ["check", "match"])
def test_a_saved_sitting_resumes(name, tmp_path):
    path = shutil.copy(HERE / f"sitting-{name}.toml", tmp_path)
    ended = json.loads((HERE / f"sitting-{name}.json").read_text(encoding="utf-8"))
    assert not load(path).finished
    ran = holecard(*ended["resume"], path, typed=ended["typed"])
    assert ran.returncode == 0, ran.stderr
    assert load(path).finished
    assert part_of(load(path).record(), ended["record"]) == ended["record"]
