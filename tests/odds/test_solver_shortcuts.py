"""The check solver's shortcuts change no answer, and its largest solve keeps to its memory."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from holecard.blackjack.difficulty import DIFFICULTIES
from holecard.blackjack.rules import Rules
from holecard.core.cards import DECK
from holecard.core.errors import SetupError
from holecard.odds.check import before_deal, cached
from holecard.odds.check.actor import NO_CARDS, alone, supported
from holecard.odds.check.hands import Hands, shoe_without
from holecard.odds.check.payoffs import contenders
from holecard.odds.check.question import USUAL_SCORE, Question, Score
from holecard.odds.check.support import ExactUnions
from holecard.service import jobs

FAILURE, NEUTRAL, PARTIAL, FULL = np.eye(4)[:, 1:]
SHORT = (2, 1, 1, 1, 2, 2, 0, 0, 2, 3)


@pytest.mark.parametrize(
    ("question", "seen", "temperament"),
    [
        (Question(), (), "perfect"),
        (Question(skill=2, score=Score(0, 5, 1, -2)), (), "perfect"),
        (Question(Rules(gm_stands=15, gm_bust="by_total"), 1), (), "drunk"),
        (Question(Rules(decks=2, skill_timing="last_word"), 2), DECK[::3], "cautious"),
        (Question(Rules(decks=2)), (*DECK, *DECK[3:]), "perfect"),
    ],
)
def test_six_difficulties_solved_together_are_as_each_alone(question, seen, temperament):
    how = temperament, "perfect"
    for difficulty in DIFFICULTIES:
        asked = replace(question, difficulty=difficulty)
        odds, exact = cached.check_odds(asked, seen, temperaments=how)
        together, also_exact = jobs.check_odds(asked, seen, True, how)
        assert together == pytest.approx(odds, abs=1e-12)
        assert also_exact == exact


@pytest.mark.parametrize("score", [USUAL_SCORE, Score(1, 1, 0, 0), Score(0, 5, 1, -2)])
@pytest.mark.parametrize("role", ["solo", "ally", "rival"])
def test_skipping_stands_changes_no_chance(score, role):
    question = Question(Rules(), 2, None if role == "solo" else 1, role == "rival", score, "easy")
    hands = Hands(SHORT, question.savable)

    def best(**how):
        if role == "solo":
            return alone(question, hands, NO_CARDS, [1, 6, 10], **how).best
        unions = ExactUnions(Hands(SHORT, hands.most + 22), question)
        unions.turn_up(10)
        pairs, _ = before_deal.first_pairs(SHORT)
        return supported(question, hands, NO_CARDS, 10, unions, pairs, **how).best

    np.testing.assert_allclose(best(chances_only=True), best(), atol=1e-15)


@pytest.mark.parametrize(
    ("stands", "staying"),
    [
        ([(NEUTRAL, FAILURE), (FULL, FAILURE), (FULL, NEUTRAL)], [2]),
        ([(FULL, NEUTRAL), (FULL, NEUTRAL), (FAILURE, NEUTRAL)], [0]),
        ([(FULL, FAILURE), (FAILURE, FULL)], [0, 1]),
        # Were the first dropped for the last, the second would win a tie of all three.
        ([(PARTIAL, FAILURE), (FAILURE, FULL), (PARTIAL, NEUTRAL)], [0, 1, 2]),
    ],
)
def test_only_a_stand_that_cannot_be_best_is_skipped(stands, staying):
    assert contenders(np.array(stands), np.array(USUAL_SCORE.above_failure)) == staying


def test_no_check_can_be_larger_than_eight_decks_with_skills_of_two():
    with pytest.raises(SetupError):
        Rules(decks=9)
    for skill, assist in ((3, 2), (2, 3)):
        with pytest.raises(SetupError):
            Question.of(Rules(), skill, assist, None, USUAL_SCORE)


def test_the_largest_exact_solve_keeps_to_its_memory():
    def stop_at_the_third_upcard(done, _):
        if done == 2:
            raise InterruptedError

    question = Question(Rules(decks=8), 2, 2)
    tracemalloc.start()
    try:
        with pytest.raises(InterruptedError):
            before_deal.solve(question, shoe_without(8, ()), progress=stop_at_the_third_upcard)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 320e6
