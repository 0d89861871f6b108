"""The match solver against plain value iteration through the real referee."""

from collections import Counter
from functools import cache
from itertools import product

import pytest
from msgspec import structs

from holecard import Gambler, Match, SetupError, advise, match_odds
from holecard.core.steps import Throw
from holecard.folly import referee
from holecard.folly.position import Position
from holecard.folly.rules import Rules
from holecard.folly.setup import Setup
from holecard.folly.view import view_of
from holecard.folly.wagers import Bet, open_bets
from holecard.odds.match.hand import CLEAR_LEAD
from holecard.odds.temperaments import choose, match_chances, match_habit
from holecard.play.temperaments import TEMPERAMENTS

UNEQUAL = (Gambler("Aden", 3, -1), Gambler("Rob", 0, 3))


@cache
def rolls(reading, bluffing):
    """Totals that are higher, equal and lower, each with its chance."""
    reads, bluffs = (
        Counter(each.throw(faces).total for faces in product(range(1, 21), repeat=each.dice))
        for each in (reading, bluffing)
    )
    ways = Counter()
    for read, bluff in product(reads, bluffs):
        ways[(read > bluff) - (read < bluff)] += reads[read] * bluffs[bluff]
    return [(count / ways.total(), (10 + sign, 10)) for sign, count in ways.items()]


def after(position, *steps):
    for step in steps:
        position = referee.apply(position, step)[0]
    level = min(position.successes)
    successes = tuple(each - level for each in position.successes)
    return structs.replace(position, hand=0, draws=0, successes=successes)


def iterated(setup):
    """The positions after each roll-off, and p1's chance in every position."""
    starts = [after(Position.start(setup), Throw(a), Throw(b)) for a, b in ((2, 1), (1, 2))]
    positions, numbers, links = [*starts], {each: n for n, each in enumerate(starts)}, []

    def number(position):
        if position not in numbers:
            numbers[position] = len(positions)
            positions.append(position)
        return numbers[position]

    for now in positions:
        if now.due is None:
            links.append([])
        elif now.rolled:
            links.append([number(after(now, move)) for move in now.moves(now.reader)])
        else:
            throws = rolls(*setup.rollers(now.reader))
            links.append([(p, number(after(now, *map(Throw, totals)))) for p, totals in throws])
    wins = [0.5 if each.due else float(each.winner == 0) for each in positions]
    before = [2] * len(wins)
    while max(abs(old - new) for old, new in zip(before, wins, strict=True)) > 1e-11:
        before = [*wins]
        for n in [*reversed(range(len(positions)))] * 5:
            if links[n] and positions[n].rolled:
                wins[n] = (min if positions[n].reader else max)(wins[m] for m in links[n])
            elif links[n]:
                wins[n] = sum(p * wins[m] for p, m in links[n])
    return starts, dict(zip(positions, wins, strict=True))


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        *((UNEQUAL, {"stake": stake}) for stake in (1, 2, 3)),
        *((UNEQUAL, {"tied_roll": each}) for each in ("bluffer", "nobody", "modifier", "hand")),
        (UNEQUAL, {"counter_double": "free", "stake": 3}),
        (UNEQUAL, {"proxies": "owed", "stake": 3}),
        (UNEQUAL, {"proxies": "owed", "counter_double": "free"}),
        ((Gambler("Aden", 0, 0, "advantage"), Gambler("Rob", 1, 0, "normal", "disadvantage")), {}),
        ((Gambler("Aden", 12, 5, "advantage"), Gambler("Rob", 9, 14)), {"dice": "roll_under"}),
    ],
)
def test_the_odds_and_every_move_match_value_iteration(players, rules):
    rules = {"stake": 2} | rules
    starts, wins = iterated(Setup(players, Rules(**rules)))
    odds = match_odds(*players, rules=rules)
    leading, following = (wins[each] for each in starts)
    found = [odds[key] for key in ("win_leading", "win_following", "win", "never_ends")]
    assert found == pytest.approx([leading, following, (leading + following) / 2, 0], abs=1e-8)
    turns = [each for each in wins if each.rolled]
    for now in turns[:: 1 + len(turns) // 60]:
        view = view_of(now, now.reader)
        advice = advise(view)
        worth = {str(move): abs(now.reader - wins[after(now, move)]) for move in view.moves}
        assert {k: v["win"] for k, v in advice["moves"].items()} == pytest.approx(worth, abs=1e-8)
        assert advice["best"] == next(k for k in worth if worth[k] > max(worth.values()) - 1e-9)


@pytest.mark.parametrize("skills", [(30, 0), (0, 30)])
def test_a_match_that_ties_for_ever_says_so(skills):
    odds = match_odds(Gambler("Aden", *skills), Gambler("Rob", *skills))
    assert (odds["win"], odds["never_ends"]) == pytest.approx((0.5, 1))


def test_a_player_who_cannot_lose_does_not_stall():
    match = Match([Gambler("Aden", 30, 30), "Rob"], seed=1)
    for _ in range(100):
        if not match.finished:
            match.play(advise(match.view(match.to_move[0]))["best"])
    assert match.result()["winner"] == "Aden"


def test_past_the_limit_the_solver_refuses_and_the_computer_still_plays():
    match = Match(UNEQUAL, rules={"stake": 100}, seed=1)
    view = match.view(match.to_move[0])
    with pytest.raises(SetupError, match="only up to a stake of"):
        advise(view)
    assert all(choose(each, view) in view.moves for each in TEMPERAMENTS)


@pytest.mark.parametrize("temperament", ["cautious", "reckless", "drunk"])
def test_a_temperament_is_weaker_than_best_play_in_either_seat(temperament):
    setup = Setup((Gambler("Aden"), Gambler("Rob")))
    first = match_chances(setup, (temperament, "perfect")).win()
    assert first < 0.5
    assert match_chances(setup, ("perfect", temperament)).win() == pytest.approx(1 - first)


@pytest.mark.parametrize("temperament", ["cautious", "reckless", "drunk"])
def test_a_habit_asks_only_whether_its_lead_is_clear(temperament):
    """The solver asks a habit about two leads, and takes those answers for all the rest."""
    for facing in (Bet(), Bet(2), Bet(2, doubled=True)):
        bets = open_bets(6, Bet(), facing, Rules(stake=6))
        for ahead in range(-18, 19):
            asked = CLEAR_LEAD if ahead >= CLEAR_LEAD else 0
            assert match_habit(temperament, bets, ahead) == match_habit(temperament, bets, asked)
