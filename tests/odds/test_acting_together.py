"""The estimate for a group or a contest, against the simulator, and that against the referee."""

from collections import Counter

import numpy as np
import pytest
from odds.test_simulator import referee_round, watch_the_cards

from holecard import Player, check_odds, simulate_checks
from holecard.blackjack.rules import Rules
from holecard.blackjack.setup import Setup
from holecard.blackjack.together import contest_winners, group_verdict
from holecard.odds.check import cached
from holecard.odds.check.hands import shoe_without
from holecard.odds.check.question import Question
from holecard.odds.check.standings import by_outcome, gm_chances, standings
from holecard.odds.words import OUTCOMES
from holecard.play.temperaments import TEMPERAMENTS


def joint(answer):
    if "verdict" in answer:
        return [answer["verdict"][name] for name in OUTCOMES]
    return [*(actor["win"] for actor in answer["players"]), answer["shared"]]


@pytest.mark.parametrize("temperament", TEMPERAMENTS)
def test_an_actors_standings_add_up_to_their_exact_odds(temperament):
    question, shoe = Question(skill=1, difficulty="severe"), shoe_without(1, ())
    how = (temperament, "perfect")
    found = by_outcome(np.tensordot(gm_chances(question, shoe), standings(question, shoe, how)))
    exact, _ = cached.check_odds(question, temperaments=how)
    assert found[::-1] == pytest.approx(exact[:4], abs=1e-9)


@pytest.mark.parametrize(
    ("asked", "within"),
    [
        ({"together": "all", "skill": [0, 2]}, 0.004),
        ({"together": "most", "skill": [0, 1, 2, 0], "difficulty": "hard"}, 0.004),
        ({"together": "any", "skill": [0] * 6}, 0.008),
        ({"together": "contest", "skill": [0, 2, 1], "difficulty": "easy"}, 0.005),
        ({"together": "all", "skill": [0, 1], "assist": 2}, 0.02),
        ({"together": "contest", "skill": [2, 1], "hinder": 1}, 0.02),
    ],
)
def test_the_estimate_is_near_the_simulators(asked, within):
    estimate = check_odds(**asked)
    assert not estimate["exact"]
    assert joint(estimate) == pytest.approx(joint(simulate_checks(seed=1, **asked)), abs=within)


@pytest.mark.parametrize("together", ["any", "most", "all", "contest"])
def test_the_simulator_gives_the_referees_result_for_the_same_cards(together, monkeypatch):
    rounds, skills, dealt = 150, [0, 2, 1], watch_the_cards(monkeypatch)
    rules = {"rival_skill": "on_actor", "skill_timing": "last_word"}
    task = {"difficulty": "hard", "together": together}
    ways = {"temperament": "cautious", "supporter_temperament": "cautious"}
    found = simulate_checks(
        rounds=rounds, seed=1, skill=skills, hinder=1, rules=rules, **task, **ways
    )

    players = [Player(f"A{n}", skill) for n, skill in enumerate(skills)]
    setup = Setup((*players, Player("Kes", 1, hinders="A0")), Rules(**rules), **task)
    points, counts = iter(dealt), Counter()
    for _ in range(rounds):
        verdicts = referee_round(setup, ["cautious"] * 4, points).verdicts[:3]
        winners = contest_winners(dict(enumerate(verdicts)))
        counts.update([*winners, group_verdict([each.outcome for each in verdicts], together)])
        counts["shared"] += len(winners) > 1
    keys = (0, 1, 2, "shared") if together == "contest" else OUTCOMES
    assert joint(found) == [counts[key] / rounds for key in keys]
