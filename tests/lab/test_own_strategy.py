"""A designer's own strategy is measured against the temperaments."""

import json
from pathlib import Path

import pytest

from holecard import Check, Gambler, IllegalStepError, Match, Player, SetupError, advise, pit
from holecard.blackjack.rules import Rules as CheckRules
from holecard.folly.rules import Rules as MatchRules
from holecard.lab import trials
from holecard.lab.check.measures import copying_the_gm
from holecard.lab.match.measures import pairing
from holecard.odds.temperaments import match_chances

PAIR = ["Aden", "Rob"]


def like_the_gm(view):
    return "hit" if view.total < 17 else "stand"


def cautious(view):
    return next((move for move in view.moves if move.verb == "wager"), view.moves[0])


def test_a_checks_intervals_hold_the_exact_figures():
    found = pit(like_the_gm, Check(["Mira"]), games=4000, seed=1)
    for name, figure in copying_the_gm(CheckRules())._asdict().items():
        low, high = found["intervals"][name]
        assert low < figure < high < low + 0.1
    reckless = found["against"]["reckless"]
    assert reckless["gain"] == found["score"] - reckless["score"] > reckless["interval"][0] > 0


def test_a_checks_difficulty_and_skill_reach_both_sides():
    easy, severe = (
        pit(like_the_gm, Check([Player("Mira", 1)], difficulty=each), games=300, seed=1)
        for each in ("easy", "severe")
    )
    assert easy["intervals"]["score"][0] > severe["intervals"]["score"][1]
    assert easy["against"]["perfect"]["score"] > severe["against"]["perfect"]["score"] + 0.5


@pytest.mark.parametrize("opponent", ["reckless", "drunk"])
def test_a_matchs_interval_holds_the_exact_figure(opponent):
    found = pit(cautious, Match(PAIR), against=opponent, games=400, seed=1)["against"]
    low, high = found[opponent]["interval"]
    assert low < match_chances(pairing(MatchRules()), ("cautious", opponent)).win() < high
    assert [*found] == [opponent] and high - low < 0.1


def test_best_play_breaks_even_with_the_perfect_temperament():
    found = pit(lambda view: advise(view)["best"], Match(PAIR), games=100, seed=1)["against"]
    low, high = found["perfect"]["interval"]
    assert low < 0.5 < high < found["cautious"]["win"]


def test_the_seed_that_is_reported_gives_the_same_result_again():
    first = pit(cautious, Match(PAIR), games=10)
    assert pit(cautious, Match(PAIR), games=10, seed=first["seed"]) == first


def test_a_strategy_is_not_shown_secret_rolls():
    views = []
    match = Match(PAIR, rules={"rolls": "secret"})
    pit(lambda view: views.append(view) or view.legal[0], match, games=3, seed=1)
    assert views and all(view.successes is None and view.reads for view in views)


def test_a_match_that_never_ends_is_half_a_win(monkeypatch):
    monkeypatch.setattr(trials, "MOST_MOVES", 20)
    match = Match([Gambler(name, sense_motive=20) for name in PAIR])
    found = pit(cautious, match, against="cautious", games=2)["against"]["cautious"]
    assert (found["win"], found["unfinished"]) == (0.5, 2)


@pytest.mark.parametrize("answer", ["wager 9", "p2 wager 1", "call off", "hit", "", None, 1])
def test_an_illegal_move_is_named_with_the_legal_ones_and_the_games_seed(answer):
    with pytest.raises(IllegalStepError, match=r"chose .* only play 'wager 1'.*seed '7:1'"):
        pit(lambda view: answer, Match(PAIR), against="cautious", seed=7)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"strategy": "hit"}, "a function"),
        ({"game": "folly"}, "a Check or a Match"),
        ({"game": Check(PAIR)}, "one player"),
        ({"game": Match(PAIR, rules={"stake": 50})}, "up to a stake"),
        ({"against": "prefect"}, "perfect"),
        ({"against": []}, "at least one"),
        ({"games": 0}, "games"),
        ({"seed": 1.5}, "seed"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(given, cause):
    with pytest.raises(SetupError, match=cause):
        pit(**{"strategy": cautious, "game": Match(PAIR)} | given)


def test_the_manuals_example_runs(capsys):
    page = (Path(__file__).parents[2] / "docs/designer/lab.md").read_text(encoding="utf-8")
    exec(page.split("```python")[1].partition("```")[0], {})
    interval, gain = map(json.loads, capsys.readouterr().out.splitlines())
    assert 0.5 < interval[0] < interval[1] and abs(gain) < 0.2
