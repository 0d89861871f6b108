"""The simulator against the solvers and the referee, and its intervals, seeds and cache."""

import json
import threading
from collections import Counter

import numpy as np
import pytest
from helpers import holecard

from holecard import (
    Gambler,
    Match,
    Player,
    SetupError,
    check_odds,
    simulate_checks,
    simulate_matches,
)
from holecard.blackjack import dealer
from holecard.blackjack.round import Round
from holecard.blackjack.rules import Rules
from holecard.blackjack.setup import Setup
from holecard.core.due import CardDue
from holecard.core.steps import Deal
from holecard.folly import rules as match_rules
from holecard.folly import setup as match_setup
from holecard.odds import temperaments
from holecard.odds.check import before_deal, cached
from holecard.odds.check.hands import shoe_without
from holecard.odds.check.question import Question
from holecard.odds.simulator import checks, compiling, kernels, matches
from holecard.odds.simulator.intervals import estimate
from holecard.odds.words import OUTCOMES
from holecard.play.kinds import view_of

ADEN, ROB = Gambler("Aden", 3, -1), Gambler("Rob", 0, 1, "advantage")


def exact(temperament, skill):
    return cached.check_odds(Question(skill=skill), temperaments=(temperament, "perfect"))[0]


def assert_near(found, expected, slack=0.0):
    """Within twice the interval's reach, which is four standard errors."""
    for key in found["intervals"].keys() - {"any_success"}:
        low, high = found["intervals"][key]
        assert found[key] == pytest.approx(expected[key], abs=high - low + slack), key


@pytest.mark.parametrize(
    "asked",
    [
        {},
        {"skill": 2, "rules": {"soft_17": "hit", "gm_bust": "by_total"}},
        {"skill": 1, "rules": {"skill_timing": "last_word"}, "score": (0, 1, 5, 0)},
        {"difficulty": "trivial", "rules": {"gm_stands": 14}},
        {"skill": 1, "difficulty": "desperate", "rules": {"gm_stands": 19}},
    ],
)
def test_a_lone_actor_gets_the_solvers_odds(asked):
    found = simulate_checks(rounds=4_000_000, seed=1, **asked)
    assert_near(found, check_odds(**asked))
    assert not found["near_best"]


def test_each_temperament_gets_its_own_odds_alone_and_at_a_full_table():
    names = ["perfect", "cautious", "reckless", "drunk"]
    table = simulate_checks(rounds=500_000, seed=1, skill=1, players=8, temperament=names * 2)
    for seat, name in enumerate(names):
        expected = exact(name, 1)._asdict()
        assert_near(simulate_checks(seed=1, skill=1, temperament=name), expected)
        assert_near(table["players"][seat + 4], expected)


def test_each_actor_gets_the_odds_of_their_own_skill():
    flags = ["--players=4", "--seed=1", "--json", *(f"--skill={n}" for n in (2, 0, 1, 0))]
    ways = ["perfect", "perfect", "drunk", "drunk"]
    ran = holecard("simulate", "blackjack", *flags, *(f"--temperament={way}" for way in ways))
    actors = json.loads(ran.stdout)["players"]
    for actor, way, skill in zip(actors, ways, (2, 0, 1, 0), strict=True):
        assert_near(actor, exact(way, skill)._asdict())
        assert actor["skill"] == skill


@pytest.mark.parametrize("role", ["assist", "hinder"])
def test_a_supported_actor_plays_as_well_beside_one_of_more_skill(role):
    beside = simulate_checks(seed=1, players=2, skill=[0, 2], **{role: 1})
    assert_near(beside["players"][0], simulate_checks(rounds=4_000_000, seed=2, **{role: 1}))


@pytest.mark.parametrize("role", ["assist", "hinder"])
def test_a_supporter_plays_close_to_the_solvers_estimate(role):
    question = Question(supporter=1, hinders=role == "hinder")
    expected = before_deal.solve(question, shoe_without(1, ()), quick=True)
    found = simulate_checks(seed=1, **{role: 1})
    assert_near(found, expected._asdict(), slack=0.003)
    assert found["near_best"]


def watch_the_cards(monkeypatch):
    """Run the kernels uncompiled, and give a list that gains the value of each card they deal."""
    dealt, draw = [], kernels._draw

    def watched(*arguments):
        drawn = draw(*arguments)
        dealt.append(int(drawn[0]) + 1)
        return drawn

    monkeypatch.setattr(kernels, "_draw", watched)
    monkeypatch.setattr(checks, "call", np.errstate(over="ignore")(lambda run, *args: run(*args)))
    return dealt


def referee_round(setup, ways, points):
    state = Round.start(setup)
    while state.due:
        if isinstance(state.due, CardDue):
            wanted = next(points)
            cards = [card for card in state.next_shoe.cards() if card.points == wanted]
            assert cards, "the simulator dealt a card that is not in the shoe"
            step = Deal(cards[0])
        else:
            [seat] = state.due.seats
            step = temperaments.choose(ways[seat], view_of(state, seat))
        state, _ = dealer.apply(state, step)
    return state


@pytest.mark.parametrize("skills", [[1, 1, 1], [0, 2, 1]])
@pytest.mark.parametrize(
    ("role", "rules"),
    [
        ("assist", {"decks": 2, "supporters": "one_per_actor", "soft_17": "hit"}),
        ("hinder", {"decks": 2, "skill_timing": "last_word", "gm_bust": "by_total"}),
        ("hinder", {"supporters": "one_per_actor"}),
    ],
)
def test_the_referee_gives_the_same_outcomes_for_the_same_cards(role, rules, skills, monkeypatch):
    assert_same_outcomes_for_the_same_cards(role, rules, skills, monkeypatch)


def assert_same_outcomes_for_the_same_cards(role, rules, skills, monkeypatch):
    rounds, ways = 150, ["reckless", "cautious", "reckless"]
    asked = {"rounds": rounds, "seed": 1, "skill": skills, "rules": rules, "players": 3, role: 2}
    asked |= {"temperament": ways, "supporter_temperament": "cautious"}
    found = simulate_checks(**asked)

    dealt = watch_the_cards(monkeypatch)
    assert simulate_checks(**asked) == found

    players = [Player(f"A{n}", skill) for n, skill in enumerate(skills)]
    players += [
        Player(f"S{n}", 2, **{f"{role}s": f"A{n}"})
        for n in range(3 if "supporters" in rules else 1)
    ]
    points, seen, outcomes = iter(dealt), (), Counter()
    for _ in range(rounds):
        setup = Setup(tuple(players), Rules(**rules), seen=seen)
        state = referee_round(setup, ways + ["cautious"] * 3, points)
        outcomes.update(enumerate(verdict.outcome for verdict in state.verdicts))
        seen = state.seen_after
    assert next(points, None) is None
    for seat, actor in enumerate(found["players"]):
        assert [actor[name] for name in OUTCOMES] == [outcomes[seat, n] / rounds for n in OUTCOMES]


def test_intervals_cover_a_dealt_down_shoe_95_times_in_100():
    asked = {"rules": {"decks": 2}, "players": 3, "threads": 1}
    truth = simulate_checks(rounds=2_000_000, seed="long", **asked)["score"]
    runs = (simulate_checks(rounds=1000, seed=seed, **asked) for seed in range(400))
    covered = sum(low <= truth <= high for low, high in (r["intervals"]["score"] for r in runs))
    assert 368 <= covered <= 392


def test_rounds_that_go_together_widen_the_interval():
    counts = np.array([50_000, 50_000])
    _, alone = estimate((0, 1), counts)
    _, in_fours = estimate((0, 1), counts, np.diag(4 * counts))
    assert np.ptp(in_fours) == pytest.approx(2 * np.ptp(alone), rel=1e-3)
    assert estimate((0, 1), np.array([10, 0]))[1] == pytest.approx([0, 0.2775], abs=1e-4)


@pytest.mark.parametrize(
    ("ways", "rules"),
    [
        (["perfect", "perfect"], {}),
        (["perfect", "perfect"], {"stake": 4, "tied_roll": "hand", "proxies": "owed"}),
        (["drunk", "reckless"], {"tied_roll": "nobody", "counter_double": "free"}),
        (["cautious", "drunk"], {"stake": 5, "tied_roll": "modifier", "proxies": "owed"}),
    ],
)
def test_matches_get_the_solvers_odds(ways, rules):
    setup = match_setup.Setup((ADEN, ROB), match_rules.Rules(**rules))
    found = simulate_matches(ADEN, ROB, matches=400_000, seed=1, rules=rules, temperament=ways)
    assert_near(found, {"win": temperaments.match_chances(setup, ways).win()})
    assert found["cut_off"] == 0


def test_matches_get_the_referees_odds():
    players, ways = (Gambler("Aden", 1, 1), Gambler("Rob")), ["perfect", "reckless"]
    played, wins = 500, 0
    for seed in range(played):
        match = Match(players, seed=seed)
        while not match.finished:
            view = match.view(match.to_move[0])
            match.play(str(temperaments.choose(ways[view.seat], view)))
        wins += match.result()["coins"][0] > 0
    found = simulate_matches(*players, seed=1, temperament=ways)
    assert found["win"] == pytest.approx(wins / played, abs=0.06)


def test_a_match_too_large_for_tables_gets_the_same_odds(monkeypatch):
    asked = {"seed": 1, "rules": {"stake": 16}, "temperament": ["drunk", "perfect"]}
    tabled = simulate_matches(ADEN, ROB, matches=20_000, **asked)
    monkeypatch.setattr(matches, "_MOST_EDGES", 0)
    assert_near(simulate_matches(ADEN, ROB, matches=1500, **asked), tabled)
    assert tabled["rule_of_thumb"]


def test_a_match_that_cannot_end_is_half_a_win():
    seers = Gambler("Aden", 30), Gambler("Rob", 30)
    found = simulate_matches(*seers, matches=1000, seed=1, temperament="cautious")
    assert (found["win"], found["cut_off"]) == (0.5, 1000)


def test_a_long_match_is_cut_off(monkeypatch):
    monkeypatch.setattr(matches, "_STEPS", 3)
    assert 0 < simulate_matches(ADEN, ROB, matches=1000, seed=1)["cut_off"] < 1000


@pytest.mark.parametrize(
    "run",
    [
        lambda **keys: simulate_checks(rounds=1_500_000, **keys),
        lambda **keys: simulate_checks(rounds=400_000, players=4, rules={"decks": 2}, **keys),
        lambda **keys: simulate_matches(ADEN, ROB, **keys),
    ],
)
def test_a_seed_gives_one_result_on_any_number_of_threads(run):
    first = run(threads=1, seed=7)
    assert run(threads=3, seed="7") == first
    assert run(threads=1, seed=8)["intervals"] != first["intervals"]


def test_an_interrupted_run_leaves_no_thread_behind():
    before, told = set(threading.enumerate()), []

    def progress(done, total):
        told.append(done)
        if len(told) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate_checks(rounds=10**13, threads=2, progress=progress)
    assert told[0] < told[1] < told[2]
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize(
    ("asked", "complaint"),
    [
        ({"rounds": 0}, "rounds must be"),
        ({"threads": 0}, "threads must be"),
        ({"seed": 1.5}, "the seed is"),
        ({"players": 11}, "players must be"),
        ({"players": 10, "assist": 0}, "this has 11"),
        ({"temperament": "bold"}, "temperament must be"),
        ({"players": 3, "temperament": ["drunk", "drunk"]}, "each of the 3 players"),
        ({"players": 3, "skill": [1, 2]}, "one skill, or one for each of the 3 players"),
        ({"players": 2, "skill": [1, 3]}, "skill must be"),
        ({"supporter_temperament": "drunk"}, "needs a supporter"),
    ],
)
def test_a_senseless_question_is_refused(asked, complaint):
    with pytest.raises(SetupError, match=complaint):
        simulate_checks(**asked)


def test_a_damaged_or_unwritable_cache_still_works(tmp_path, monkeypatch):
    def run():
        monkeypatch.setattr(compiling, "_ready", {})
        return simulate_matches(ADEN, ROB, matches=1000, seed=1)

    expected = run()
    [kept] = (tmp_path / "cache").rglob("*.nbc")
    whole = kept.read_bytes()
    damaged = whole[:500] + bytes(200) + whole[700:]
    kept.write_bytes(damaged)
    assert run() == expected
    assert kept.read_bytes() != damaged
    monkeypatch.setenv("HOLECARD_CACHE", str(kept / "beneath a file"))
    assert run() == expected


def test_the_commands_print_what_python_returns():
    flags = ("--sense-motive", 3, "--bluff", -1, "--vs-temperament", "drunk", "--seed", 1)
    printed = holecard("simulate", "folly", "--matches", 5000, *flags, "--json")
    assert json.loads(printed.stdout) == simulate_matches(
        ADEN, Gambler("Rob"), matches=5000, seed=1, temperament=["perfect", "drunk"]
    )
    printed = holecard("simulate", "blackjack", "--rounds", 5000, "--seed", 1, "--skill", 1)
    found = simulate_checks(rounds=5000, seed=1, skill=1)
    assert f"{found['full']:.2%}  {found['intervals']['full'][0]:.2%} to" in printed.stdout
