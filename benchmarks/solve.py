"""The whole solo solve, beside icepool finding only how the GM's hand ends, and the ladder."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np
from icepool import Die

from benchmarks.measure import Row, duration, medians
from holecard.blackjack.rules import Rules
from holecard.odds.check import before_deal, gm
from holecard.odds.check.hands import Hands, shoe_without
from holecard.odds.check.question import Question

DECK = shoe_without(1, ())


def rows() -> Iterator[Row]:
    _check_agreement()
    ours, theirs = medians(
        lambda: before_deal.solve(Question(), DECK), with_icepool, runs=21, cold=True
    )
    yield Row(
        "Whole one-deck solve, nothing cached",
        f"{duration(ours)}, {ours / theirs:.2f} ×",
        "at most 0.7 ×",
        ours <= 0.7 * theirs,
        f"icepool {duration(theirs)}",
    )
    for skill in range(3):
        question = Question(skill=skill)
        six, one = medians(
            partial(before_deal.ladder, question, DECK),
            partial(before_deal.solve, question, DECK),
            runs=21,
            cold=True,
        )
        yield Row(
            f"All six difficulties, skill {skill}, nothing cached",
            f"{duration(six)}, {six / one:.2f} ×",
            "at most 2 ×",
            six <= 2 * one,
            f"normal alone {duration(one)}",
        )


def with_icepool() -> list[Die]:
    """By upcard, the GM's total from one deck. The upcards share the hands that they both reach."""

    @cache
    def ending(hand: tuple[int, ...]) -> Die | int:
        hard = sum(hand)
        total = hard + 10 if hand[0] == 1 and hard <= 11 else hard
        if total >= 17:
            return min(total, 22)
        left = {card: n - hand.count(card) for card, n in enumerate(DECK, 1)}
        cards = [card for card, n in left.items() if n]
        endings = [ending(tuple(sorted((*hand, card)))) for card in cards]
        return Die(endings, times=[left[card] for card in cards])

    return [ending((upcard,)) for upcard in range(1, 11)]


def _check_agreement() -> None:
    ours = gm.endings(Hands(DECK, 0), before_deal.UPCARDS, Rules())[0]
    # Holecard keeps a natural apart from other hands of 21.
    ours[:, -2] += 1 - ours.sum(axis=1)
    theirs = [[float(die.probability(total)) for total in range(17, 23)] for die in with_icepool()]
    np.testing.assert_allclose(ours, theirs, atol=1e-12)
