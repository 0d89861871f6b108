"""`holecard odds` and `holecard advise`, and the answers that they keep on disk."""

import json
import shlex

import pytest
from helpers import cases, part_of, record

import holecard
from holecard.blackjack.rules import Rules
from holecard.core.cards import DECK
from holecard.odds import cache
from holecard.odds.check.cached import check_odds
from holecard.odds.check.question import Question, read_score

ALLY = Question(Rules(decks=2), supporter=0)
SEEN = [card for card in DECK * 2 if card.points < 9]


def roughly(value):
    if isinstance(value, dict):
        return {key: roughly(each) for key, each in value.items()}
    return value if isinstance(value, str) else pytest.approx(value, abs=1e-8)


@pytest.mark.parametrize(
    "case",
    [case for case in cases("odds") + cases("campaign-check-odds") if not case.get("slow")],
    ids=lambda case: " ".join(case["args"]),
)
def test_a_command_has_its_known_answer(run, case, tmp_path):
    arguments = case["args"]
    if "record" in case:
        (tmp_path / "r.json").write_text(json.dumps(case["record"]))
        arguments = [tmp_path / "r.json" if each == "FILE" else each for each in arguments]
    _, out, _ = run(*arguments, "--json")
    assert part_of(json.loads(out), case["expect"]) == roughly(case["expect"])


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("advise blackjack --hand 'A A A' --gm A --seen A", "no ace left"),
        ("advise blackjack --hand 'K Q J 2' --gm 9", "past 21"),
        ("advise blackjack --hand 'AS 5' --gm AS", "ace of spades"),
        ("advise blackjack --hand 'A K' --gm 9", "natural"),
        ("advise blackjack --hand 5 --gm 9", "two cards"),
        ("advise blackjack --hand '5 X' --gm 9", "--hand"),
        ("advise blackjack --hand '5 6' --gm '9 9'", "--gm"),
        ("advise blackjack --hand '5 6'", "--gm"),
        ("advise blackjack --hand '5 6' --gm 9 --assist 1", "supporter"),
        ("advise blackjack --hand '5 6' --gm 9 --support-hand '2 3'", "supporter"),
        (f"advise blackjack --hand '5 6' --gm 10 --seen '{'10 ' * 16}'", "ten-value"),
        ("advise folly", "record"),
        ("advise missing.toml", "missing.toml"),
        ("advise missing.toml --difficulty hard", "its own position"),
        ("odds blackjack --difficulty hrad", "hard"),
        ("odds blackjack --together most", "two or more actors"),
        ("odds blackjack --together most" + " --skill 0" * 11, "10 players"),
        ("odds blackjack --together contst --skill 0 --skill 1", "contest"),
        ("odds blackjack --together all --skill 3 --skill 1", "0 to 2"),
        ("simulate blackjack --together any", "two or more actors"),
        ("odds challenge --progress 0", "progress"),
        ("odds challenge --danger 13", "1 to 12"),
        ("odds blackjack --skill 3", "0 to 2"),
        ("odds blackjack --hinder -1", "the supporter"),
        ("odds blackjack --assist 1 --hinder 1", "not both"),
        ("odds blackjack --score 3,2,1", "--score"),
        ("odds blackjack --score nan,2,1,0", "--score"),
        ("odds blackjack --rule stake=3", "--rule"),
        ("odds folly --rule stake=100", "up to a stake"),
        ("odds folly --rule dice=roll_under", "goal number"),
        ("odds folly --bluff-roll lucky", "advantage"),
    ],
)
def test_nonsense_gets_one_plain_message(run, command, message):
    code, out, error = run(*shlex.split(command), "--json")
    assert (code, out, len(error.splitlines())) == (2, "", 1)
    assert message in error


def test_a_record_with_no_move_due_gets_no_advice(run, tmp_path):
    path = tmp_path / "r.json"
    path.write_text(json.dumps(record("blackjack", ["Mira"], "deal 10 9 6 9", "p1 hit")))
    code, _, error = run("advise", path)
    assert (code, "nobody is to move" in error) == (2, True)


def test_estimates_and_endless_matches_are_labelled(run):
    seen = " ".join(str(card) for card in DECK if card.suit != "S" or card.points > 6)
    assert "estimate" in run("advise", "blackjack", "--hand", "2 3", "--gm", 4, "--seen", seen)[1]
    assert "for ever" in run("odds", "folly", "--bluff", 30, "--vs-bluff", 30)[1]


def test_a_groups_odds_are_labelled_and_are_the_same_in_python(run):
    asked = ("odds", "blackjack", "--together", "most", "--skill", 0, "--skill", 2)
    assert "An estimate" in run(*asked)[1]
    assert json.loads(run(*asked, "--json")[1]) == holecard.check_odds(
        skill=[0, 2], together="most"
    )


def test_without_together_the_last_skill_counts_and_the_user_is_told(run):
    _, out, error = run("odds", "blackjack", "--skill", 0, "--skill", 2, "--json")
    assert json.loads(out) == holecard.check_odds(skill=2)
    assert error == "holecard: --skill is given 2 times, and only the last counts\n"


def test_the_chance_of_a_challenge(run):
    odds = holecard.check_odds(skill=1, difficulty="hard")
    full, partial = (odds[name] / (1 - odds["neutral"]) for name in ("full", "partial"))
    flags = ("--progress", 2, "--danger", 1, "--skill", 1, "--difficulty", "hard", "--json")
    found = json.loads(run("odds", "challenge", *flags)[1])
    assert found == {"win": pytest.approx(full + partial * (full + partial))}
    assert found == holecard.challenge_odds(progress=2, danger=1, skill=1, difficulty="hard")


def test_a_hint_in_a_contest_says_what_it_aims_at(run, tmp_path):
    path, check = tmp_path / "r.json", record("blackjack", ["Mira", "Kes"], "deal 10 9 6 9 8 7")
    for together in ("contest", "all"):
        path.write_text(json.dumps(check | {"together": together}))
        assert ("outcome alone" in run("advise", path)[1]) == (together == "contest")


def is_kept(question=ALLY):
    return check_odds(question, SEEN, quick=True)[1]


def test_a_solve_serves_everyone_who_asks_the_same_thing():
    assert not is_kept()
    check_odds(Question(Rules(decks=2, bids="rank"), 0, 0, score=read_score("3,2,1,0")), SEEN)
    assert is_kept()
    assert not is_kept(Question(Rules(decks=2), supporter=0, hinders=True))


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:40],
        lambda text: text.replace(b"0.", b"1.", 1),
        lambda _: b"\xff\x00",
        lambda _: b"[]",
    ],
)
def test_a_damaged_answer_is_found_again(tmp_path, damage):
    right = check_odds(ALLY, SEEN)
    (path,) = (tmp_path / "cache").rglob("*.json")
    path.write_bytes(damage(path.read_bytes()))
    assert not is_kept()
    assert check_odds(ALLY, SEEN) == right
    assert is_kept()


def test_an_answer_from_another_solver_is_not_used(monkeypatch):
    check_odds(ALLY, SEEN)
    monkeypatch.setattr(cache, "_source", lambda: "newer")
    assert not is_kept()


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert check_odds(ALLY, SEEN)[1]
    assert not is_kept()
