"""Commands work in a Windows code page, and on a computer that has no Numba."""

import os
import subprocess
import sys

import pytest

NO_NUMBA = "sys.modules['numba'] = None"
CODE_PAGE = "sys.stdout.reconfigure(encoding='cp1252'); sys.stderr.reconfigure(encoding='cp1252')"


def run(before, command, chosen=""):
    program = f"import sys; {before}; from holecard.cli.main import main; main()"
    return subprocess.run(
        [sys.executable, "-c", program, *command.split()],
        input="",
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": chosen},
    )


@pytest.mark.parametrize(("chosen", "name"), [("", "Łoś"), ("cp1252", r"\u0141o\u015b")])
def test_redirected_output_loses_no_letters(tmp_path, monkeypatch, chosen, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "party.csv").write_text("Name,Bluff,Sense Motive\nŁoś,1,2\n", encoding="utf-8")
    ran = run(CODE_PAGE, "characters party.csv", chosen)
    assert name in ran.stdout
    assert name in run(CODE_PAGE, "verify Łoś.json", chosen).stderr


@pytest.mark.parametrize("command", ["simulate blackjack", "simulate folly", "audit blackjack"])
def test_what_needs_numba_says_why_it_is_missing(command):
    ran = run(NO_NUMBA, command)
    assert ran.returncode == 2
    assert ran.stderr.splitlines()[-1].startswith("holecard: this needs the simulator")
    assert "Intel Mac" in ran.stderr


@pytest.mark.parametrize("command", ["odds blackjack", "odds folly"])
def test_exact_odds_need_no_numba(command):
    ran = run(NO_NUMBA, command)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "%" in ran.stdout
