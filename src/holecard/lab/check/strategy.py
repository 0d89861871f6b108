"""Hit or stand, by total and upcard: best play made simple enough to print."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

from holecard.blackjack.rules import Rules
from holecard.blackjack.scoring import BEST_TOTAL, EARNED, Count, declarable, full_totals, gm_totals
from holecard.odds.arrays import Floats
from holecard.odds.check.actor import NO_CARDS, alone
from holecard.odds.check.hands import VALUES, Hands, draw_chances, shoe_without
from holecard.odds.check.question import Question

UPCARDS = [*range(2, 11), 1]


class Line(NamedTuple):
    totals: str
    moves: tuple[str, ...]
    """Against each upcard: `hit`, or the stand's adjustment."""


def strategy(rules: Rules, skill: int, difficulty: str = "normal") -> dict[str, Any]:
    """The `hard` and `soft` lines of a printed chart, and the rules' numbers that go with it.

    Hands with one total can differ in their best move, so the one most often best is given.
    """
    question = Question(rules, skill, difficulty=difficulty)
    hands = Hands(shoe_without(rules.decks, ()), question.savable)
    chosen = alone(question, hands, NO_CARDS, UPCARDS).chosen
    moves = [*(f"{each:+}" if each else "stand" for each in declarable(skill, rules)), "hit"]
    met = _how_often(hands, chosen == len(moves) - 1)
    votes: dict[tuple[bool, int], Floats] = defaultdict(lambda: np.zeros((len(moves), 10)))
    for row in np.flatnonzero(hands.sizes >= 2).tolist():
        hand = Count(int(hands.hard[row]), int(hands.counts[row, 0]))
        if hands.sizes[row] > 2 or hand.total() != BEST_TOTAL:
            # A hand that best play never reaches still has a small say, for players who stray.
            votes[hand.soft, hand.total()][chosen[row], range(10)] += met[row] + 1e-12
    lines: dict[str, list[Line]] = {"hard": [], "soft": []}
    for (soft, total), tally in sorted(votes.items()):
        line = Line(str(total), tuple(moves[n] for n in tally.argmax(axis=0)))
        table = lines["soft" if soft else "hard"]
        if table and table[-1].moves == line.moves:
            line = line._replace(totals=f"{table.pop().totals.partition('–')[0]}–{total}")
        table.append(line)
    return {**lines, "gm_stands": gm_totals(rules)[0], "full": full_totals(rules), "earned": EARNED}


def _how_often(hands: Hands, hits: np.ndarray) -> Floats:
    """By hand and upcard, the chance of holding it under best play."""
    met = np.zeros((len(hands) + 1, 10))
    met[0] = 1
    upcards = np.array(UPCARDS)[:, None] == VALUES
    for row in range(len(hands)):
        drawing = met[row] * (hits[row] | (hands.sizes[row] < 2))
        met[hands.after[row]] += drawing * draw_chances(hands.shoe - hands.counts[row] - upcards).T
    return met
