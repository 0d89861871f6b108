"""Draws from a seed are uniform, and a run of luck is judged by the right range."""

import math
from collections import Counter

import pytest
from msgspec.structs import replace

from holecard import Gambler
from holecard.blackjack.round import Round
from holecard.blackjack.rules import Rules
from holecard.blackjack.setup import Player, Setup
from holecard.folly.setup import Setup as MatchSetup
from holecard.odds.check.question import Question
from holecard.play.chance import Chance
from holecard.play.kinds import kind_of
from holecard.table.views.luck import Run


def test_a_revealed_seed_foretells_no_later_draw():
    def card(chance, draw):
        return chance.next_step(replace(Round.start(Setup((Player("A"),), Rules())), draws=draw))

    reopened = Chance("old").reseeded("new", 5)
    expected = [card(Chance("old" if n < 5 else "new"), n) for n in range(9)]
    assert [card(reopened, n) for n in range(9)] == expected
    assert [card(reopened.redrawn(2), n) for n in range(2, 9)] == [
        card(Chance("new").redrawn(2), n) for n in range(2, 9)
    ]


def standard_errors(counts, cells):
    """How far the chi-squared statistic is from its mean, by Wilson and Hilferty's cube root."""
    assert len(counts) == cells
    each, spread = counts.total() / cells, 2 / (9 * (cells - 1))
    statistic = sum((count - each) ** 2 / each for count in counts.values())
    return abs((statistic / (cells - 1)) ** (1 / 3) - 1 + spread) / math.sqrt(spread)


@pytest.mark.parametrize(
    ("setup", "sides"),
    [(Setup((Player("A"),), Rules()), 52), (MatchSetup((Gambler("A"), Gambler("B"))), 20)],
)
def test_a_million_draws_are_uniform_alone_and_in_pairs(setup, sides):
    states = [replace(kind_of(setup).start(setup), draws=draw) for draw in range(10)]
    chances = (Chance(str(seed)) for seed in range(100_000))
    draws = [str(chance.next_step(state)) for chance in chances for state in states]
    assert standard_errors(Counter(draws), sides) < 3.3
    assert standard_errors(Counter(zip(draws[::2], draws[1::2], strict=True)), sides**2) < 3.3
    loaded = Counter(draws) + Counter({draws[0]: len(draws) // sides // 10})
    assert standard_errors(loaded, sides) > 3.3


def test_the_usual_range_of_luck_is_the_binomial_one():
    checks = [(Question(), n < 39) for n in range(100)]
    (passed, dice) = Run("Mira", checks, faces=[20] * 4).tallies({Question(): 0.5})
    assert (passed.usual, passed.expected, passed.verdict) == ((40, 60), 50, "unlucky")
    assert dice.verdict == "lucky" and dice.usual == pytest.approx((4.85, 16.15), abs=0.01)
