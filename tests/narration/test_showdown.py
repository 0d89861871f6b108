"""The cards that are turned over at a showdown, judged as poker hands."""

from collections import Counter
from itertools import product

import pytest

from holecard.core.cards import DECK, RANKS
from holecard.folly.events import HandEnded
from holecard.narration.story import Storyteller
from holecard.narration.theme import ORIGINAL

KINDS = ["nothing but a high", "a pair", "two pair", "three", "a straight to", "a flush"]
KINDS += ["a full house", "four", "a straight flush"]
RANK_NAMES = {"9": "nine", "10": "ten", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}


def poker_value(cards):
    """The hand's place in `KINDS`, and then its ranks in the order that breaks ties."""
    held = Counter(RANKS.index(card.rank) for card in cards)
    ranks = sorted(held, key=lambda rank: (held[rank], rank), reverse=True)
    shape = "".join(str(held[rank]) for rank in ranks)
    straight, flush = ranks[0] - ranks[-1] == 4, len({card.suit for card in cards}) == 1
    unpaired = 8 if straight and flush else 5 if flush else 4 if straight else 0
    return {"2111": 1, "221": 2, "311": 3, "32": 6, "41": 7, "11111": unpaired}[shape], ranks


def showdowns(first, second):
    winner = None if first == second else int(second > first)
    teller = Storyteller(("Aden", "Rob"), ORIGINAL, "a")
    for _ in range(200):
        yield teller.tell(HandEnded(0, (first, second), winner, 1, (3, 3))), teller.shown


@pytest.mark.parametrize("first", range(11))
def test_more_successes_show_the_better_cards_from_one_pack(first):
    for second in range(11):
        for _, shown in showdowns(first, second):
            one, other = (poker_value(each.cards) for each in shown)
            assert (one > other, one == other) == (first > second, first == second)
            cards = [card for each in shown for card in each.cards]
            assert len(set(cards) & set(DECK)) == len(cards) == 10, shown


def test_a_hand_is_what_the_story_calls_it():
    for successes in product(range(9), repeat=2):
        for line, shown in showdowns(*successes):
            for scored, (name, cards) in zip(successes, shown, strict=True):
                kind, ranks = poker_value(cards)
                assert name.startswith(KINDS[kind]) and RANK_NAMES[RANKS[ranks[0]]] in name
                assert name in line
                # One pack cannot give both players three or four of the same rank.
                assert kind == scored or successes in ((3, 3), (6, 6), (7, 7))
