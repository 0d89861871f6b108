"""Sets of house rules: how they are named, compared and printed."""

import csv
import json

import pytest
from helpers import holecard, record

from holecard.blackjack.rules import Rules as CheckRules
from holecard.core.errors import HolecardError, IllegalStepError
from holecard.folly.rules import Rules as MatchRules
from holecard.lab.check.strategy import UPCARDS, strategy
from holecard.lab.html import sheets_page
from holecard.narration.theme import Theme
from holecard.play.kinds import legal_moves
from holecard.records.house_rules import read_house_rules
from holecard.records.reading import replay


@pytest.mark.parametrize(
    "content",
    [
        b'stake = 2\ndoubles = "forced_only"',
        b'\xef\xbb\xbf# Ours\r\nPreset = "Balanced"\r\n',
        '[blackjack]\ndecks = 4\n[folly]\npreset = "balanced"'.encode("utf-16"),
        b'holecard = 1\ngame = "folly"\nrules = { stake = "2", doubles = "forced_only" }',
    ],
)
def test_house_rules_load_from_a_file(tmp_path, content):
    (path := tmp_path / "ours.toml").write_bytes(content)
    found = read_house_rules(MatchRules, ["proxies=owed", str(path), "tied_roll=nobody"])
    assert found == MatchRules(2, "nobody", proxies="owed", doubles="forced_only")


@pytest.mark.parametrize(
    ("content", "cause"),
    [("steak = 2", "stake"), ("stake = 0", "1 to 100"), ("preset = 3", "balanced"), ("=", "TOML")],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, cause):
    (path := tmp_path / "ours.toml").write_text(content)
    with pytest.raises(HolecardError, match=f"ours.toml.*{cause}"):
        read_house_rules(MatchRules, [str(path)])


def test_a_record_that_names_no_rules_changes_none(tmp_path):
    (path := tmp_path / "game.json").write_text('{"holecard": 1, "game": "folly"}')
    assert read_house_rules(MatchRules, [str(path)]) == MatchRules()


def test_a_file_serves_wherever_a_rule_is_taken(tmp_path):
    (path := tmp_path / "ours.toml").write_text('[blackjack]\ngm_bust = "by_total"')
    odds = json.loads(holecard("odds", "blackjack", "--rule", path, "--json").stdout)
    assert odds["partial"] == pytest.approx(0.204, abs=0.0005)


def test_only_a_player_who_cannot_meet_may_double_under_the_house_rule():
    def match(*steps):
        rules = {"doubles": "forced_only"}
        return replay(record("folly", ["A", "B"], "roll 20 1", "roll 9 1", *steps, rules=rules))

    def legal(*steps):
        return [str(move) for move in legal_moves(match(*steps).state)]

    assert legal() == ["p1 wager 1", "p1 wager 2"]
    with pytest.raises(IllegalStepError, match="only when their coins cannot meet"):
        match("p1 double 1")
    short = ("p1 wager 2", "roll 1 9", "p2 wager 2", "roll 9 1", "p1 wager 2", "roll 1 9")
    assert legal(*short) == ["p2 double 1"]


def test_a_sweep_gives_a_table_a_chart_and_csv(tmp_path):
    files = ("--csv", tmp_path / "a.csv", "--out", tmp_path / "a.html")
    told = holecard("compare", "folly", "--sweep", "edge=1,2,5", *files).stdout
    rows = [*csv.DictReader((tmp_path / "a.csv").read_text().splitlines())]
    assert [round(float(row["edge_wins"]), 3) for row in rows] == [0.687, 0.824, 0.977]
    assert "edge=5  97.7%" in told and "█" in told
    assert "<svg" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_difficulty_can_be_swept_or_fixed():
    rows = json.loads(holecard("compare", "blackjack", "--sweep", "difficulty", "--json").stdout)
    ladder = {row["difficulty"]: row["success"] for row in rows}
    assert [*ladder.values()] == pytest.approx([0.74, 0.6, 0.44, 0.31, 0.21, 0.13], abs=0.006)
    flags = ("--sweep", "full_from", "--difficulty", "Severe", "--json")
    rows = json.loads(holecard("compare", "blackjack", *flags).stdout)
    assert [row["rules"]["full_from"] for row in rows] == [18, 19, 20, 21]
    assert rows[2]["success"] == ladder["severe"]


def test_sets_are_laid_over_the_common_rules():
    sets = ("balanced", "soft_17=hit,decks=4", "--rule", "decks=2")
    rows = json.loads(holecard("compare", "blackjack", *sets, "--json").stdout)
    assert [row["label"] for row in rows] == ["decks=2 gm_bust=by_total", "decks=4 soft_17=hit"]
    assert rows[0]["partial"] > 0.2 > rows[1]["partial"]


def test_the_common_rules_reach_every_preset_and_are_named():
    told = " ".join(holecard("compare", "folly", "--rule", "dice=roll_under").stdout.split())
    assert "dice=roll_under 78.2%" in told and "Every row has dice=roll_under." in told


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        pytest.param("compare folly " + "é" * 200, "give NAME=VALUE", id="long name"),
        ("sheets folly --rule ~no-such-user/ours.toml", "cannot read the file"),
        ("compare folly --sweep steak", "unknown house rule"),
        ("compare folly --sweep stake=14..16", "up to a stake of 15"),
        ("compare folly balanced --sweep stake", "not both"),
        ("compare folly --skill 1", "--skill is for blackjack"),
        ("compare folly --rule rolls=secret --sweep stake", "secret rolls is solved only up to"),
        ("audit folly --rule poker_face --rule stake=9", "secret rolls is solved only up to"),
        ("compare folly --difficulty hard", "--difficulty is for blackjack"),
        ("compare blackjack --sweep difficulty=hrad", "hard"),
        ("sheets blackjack --difficulty sever", "severe"),
        ("audit poker", "blackjack or folly"),
        ("sheets folly --out notes.txt", "ends in .html"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(arguments, cause):
    ran = holecard(*arguments.split())
    assert (ran.returncode, ran.stdout) == (2, "") and cause in ran.stderr


def test_the_chart_knows_what_skill_can_save():
    def move(skill, kind, total, upcard):
        for line in strategy(CheckRules(), skill)[kind]:
            ends = [*map(int, line.totals.split("–"))]
            if ends[0] <= total <= ends[-1]:
                return line.moves[UPCARDS.index(upcard)]

    assert [move(0, "hard", 13, card) for card in (6, 7)] == ["stand", "hit"]
    assert [move(skill, "hard", 19, 9) for skill in (0, 1, 2)] == ["stand", "+1", "+2"]
    assert (move(2, "hard", 23, 5), move(1, "soft", 12, 5)) == ("-2", "-1")


def test_a_sheet_uses_the_tables_rules_and_words():
    page = sheets_page(MatchRules(stake=6), Theme(game="<b>Bones", coins="teeth"))
    assert "&lt;b&gt;Bones" in page and "6 teeth" in page and "at most 4" in page


def test_the_checks_sheets_show_the_ladder_and_chart_the_chosen_difficulty():
    rules, *charts = sheets_page(CheckRules(), Theme(), "severe").split("</section>")
    assert all(each in rules for each in ("Trivial", "4 less", "73.9%", "3 closer", "13.3%"))
    assert "severe tasks" in charts[0] and "succeed 21.3%" in charts[0]
    assert strategy(CheckRules(), 0, "severe")["hard"] != strategy(CheckRules(), 0)["hard"]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (CheckRules(rival_skill="on_actor"), "A rival adds their skill"),
        (CheckRules(gm_stands=18), "stands on an 18"),
        (CheckRules(full_from=21), "you have 21<"),
        (MatchRules(rolls="secret"), "your own roll won or lost"),
        (MatchRules(rolls="secret", tied_roll="nobody"), "won, lost or tied"),
    ],
)
def test_a_sheet_states_a_house_rule_only_when_it_is_played(rules, words):
    assert words in sheets_page(rules, Theme())
    assert words not in sheets_page(type(rules)(), Theme())
