"""The actor's turn, solved backwards over every hand that they could draw to.

Each array has a row for each of those hands, and a column for each situation that is solved at
once: the upcards for an actor alone, or the supporter's first two cards. Its last axis is the
chance of neutral, partial and full, each joint with "the GM has no natural".
"""

from typing import NamedTuple

import numpy as np

from holecard.blackjack.scoring import BEST_TOTAL, Count, declarable
from holecard.odds.arrays import EQUAL, Floats, Ints, first_best
from holecard.odds.check.gm import shared_endings
from holecard.odds.check.hands import VALUES, Hands
from holecard.odds.check.payoffs import payoff, simplest
from holecard.odds.check.question import Question
from holecard.odds.check.support import Beside, Habit, Unions, effects, payoff_with

NO_CARDS = Count(0)


class Turn(NamedTuple):
    moves: Floats
    """The chances after each first move. The stands come in the rules' order, then the hit."""
    chosen: Ints
    best: Floats


def kinds(hands: Hands, held: Count) -> tuple[list[Count], Ints]:
    """The hands that the rules can tell apart, and which of them each row makes."""
    codes = (hands.hard + held.hard) * 3 + np.minimum(hands.counts[:, 0] + min(held.aces, 2), 2)
    distinct, places = np.unique(codes, return_inverse=True)
    return [simplest(*divmod(int(code), 3)) for code in distinct], places


def alone(
    question: Question, hands: Hands, held: Count, upcards: list[int], habit: Habit | None = None
) -> Turn:
    """Solve the turn of an actor with no supporter.

    The hands' shoe still holds the upcard, and no longer holds the cards that are `held`.
    """
    rules, skill = question.rules, question.skill
    gm = shared_endings(hands, upcards, rules, question.gm.totals[-1])
    counts, places = kinds(hands, held)
    stands = [
        gm @ np.array([payoff(count, question.gm, skill, declared) for count in counts])[places]
        for declared in declarable(skill, rules)
    ]
    out = (np.array(upcards)[:, None] == VALUES).astype(np.int64)
    return _backwards(question, hands, held, np.array(stands), np.arange(len(hands)), out, habit)


def counting_on(question: Question, hands: Hands, upcards: list[int], earns: Floats) -> Turn:
    """Solve a turn from no cards, beside a supporter whose hand is known only by its chances.

    `earns` is the chance of each amount earned, by upcard and the GM's ending.
    """
    gm = shared_endings(hands, upcards, question.rules, question.gm.totals[-1])
    counts, places = kinds(hands, NO_CARDS)
    stands = []
    for declared in declarable(question.skill, question.rules):
        tables = [
            [payoff_with(question, c, declared, n) for n in range(len(earns))] for c in counts
        ]
        mixed = np.einsum("kneo,nue->kueo", np.array(tables), earns)
        stands.append((gm[:, :, None] @ mixed[places])[:, :, 0])
    out = (np.array(upcards)[:, None] == VALUES).astype(np.int64)
    return _backwards(question, hands, NO_CARDS, np.array(stands), np.arange(len(hands)), out, None)


def supported(
    question: Question,
    hands: Hands,
    held: Count,
    upcard: int,
    unions: Unions,
    supporters: list[tuple[Count, int, Ints]],
    habit: Habit | None = None,
) -> Turn:
    """Solve the turn of an actor with a supporter, for each of the supporter's possible hands.

    Each of those is a hand, and the key and counts of its cards that the shoe still holds.
    """
    adjustments = declarable(question.skill, question.rules)
    blocks: list[Floats] = []
    stand_of = np.zeros(len(hands), np.int64)
    counts, places = kinds(hands, held)
    beside = Beside.of(supporters)
    for kind, count in enumerate(counts):
        rows, level = np.flatnonzero(places == kind), count.hard - held.hard
        unaided = np.array([payoff_with(question, count, declared) for declared in adjustments])
        changes = [effects(question, count, declared) for declared in adjustments]
        turns = {
            move: unions.supporter(change, level - beside.already)
            for move, change in enumerate(changes)
            if change.any()
        }
        block = unions.stands(level, hands.keys[rows], beside, unaided, turns)
        stand_of[rows] = sum(each.shape[1] for each in blocks) + np.arange(block.shape[1])
        blocks.append(block)
    out = np.array([cards for _, _, cards in supporters]) + (upcard == VALUES)
    return _backwards(question, hands, held, np.concatenate(blocks, axis=1), stand_of, out, habit)


def _backwards(
    question: Question,
    hands: Hands,
    held: Count,
    stands: Floats,
    stand_of: Ints,
    out: Ints,
    habit: Habit | None,
) -> Turn:
    """Choose between standing and hitting for every hand, from the highest total down.

    `stand_of` is each hand's row of `stands`. `out` is each column's other cards, by value.
    """
    worth = np.array(question.score.above_failure)
    stand, stood = _best_stand(stands, worth)
    # The spare last row stays zero. A card that busts the hand past saving leads there.
    best = np.zeros((len(hands) + 1, *stands.shape[2:]))
    stood.take(stand_of, axis=0, out=best[:-1], mode="clip")
    chosen = stand[stand_of]
    hit = np.zeros_like(best[:1])
    for hard in range(hands.most, -1, -1):
        level = hands.level(hard)
        may_hit = hard + held.hard <= BEST_TOTAL
        if may_hit:
            hit = _hit(hands, hard, out, best)
        if habit:
            for row, aces in enumerate(hands.counts[level, 0].tolist(), level.start):
                hits, declared = habit(simplest(hard + held.hard, aces + held.aces))
                best[row] = (1 - hits) * stands[declared, stand_of[row]]
                if may_hit:
                    best[row] += hits * hit[row - level.start]
        elif may_hit:
            better = (hit - best[level]) @ worth > EQUAL
            chosen[level][better] = len(stands)
            best[level][better] = hit[better]
    return Turn(np.concatenate([stands[:, stand_of[0]], hit]), chosen, best[:-1])


def _best_stand(stands: Floats, worth: Floats) -> tuple[Ints, Floats]:
    if len(stands) == 1:
        return np.zeros(stands.shape[1:3], np.int64), stands[0]
    stand = first_best(stands @ worth)
    places = stand * stand.size + np.arange(stand.size).reshape(stand.shape)
    return stand, stands.reshape(-1, 3).take(places, axis=0)


def _hit(hands: Hands, hard: int, out: Ints, best: Floats) -> Floats:
    """What one more card is worth to each hand of this total."""
    level, reach = hands.level(hard), min(10, hands.most - hard)
    left = (hands.shoe - hands.counts[level]).astype(np.float64)
    unseen = np.maximum(left.sum(axis=1)[:, None] - out.sum(axis=1), 1)
    chances = np.maximum(left[:, None, :reach] - out[:, :reach], 0) / unseen[..., None]
    after = best.take(hands.after[level, :reach], axis=0).transpose(0, 2, 1, 3)
    hit: Floats = (chances[:, :, None] @ after)[:, :, 0]
    return hit
