"""The parts of a check that the stored cases do not reach."""

import pytest
from helpers import check

from holecard import IllegalStepError
from holecard.blackjack.auto_stand import forced_stand, obvious_stand
from holecard.blackjack.scoring import count
from holecard.core.cards import read_cards
from holecard.narration.narrator import Narrator
from holecard.play.kinds import view_of
from holecard.records.results import result_of

MIRA = {"name": "Mira", "skill": 1, "fortune": 2}
FAILED = ("deal 10 10 6 8", "p1 stand")
TIED = ("deal 10 10 8 8", "p1 stand")


@pytest.mark.parametrize(
    ("cards", "shift", "total"),
    [("A 5 6", -1, 21), ("A A", -1, 21), ("A 9", 2, 12), ("A K Q 5", -2, 24), ("A A A", -4, 19)],
)
def test_aces_are_valued_last(cards, shift, total):
    assert count(read_cards(cards)).total(shift) == total


def test_the_account_shows_the_arithmetic():
    game = check(
        [MIRA, {"name": "Kes", "assists": "Mira"}],
        *("deal 10H 9C 7D 6S AD 10C", "p1 hit", "deal 7S", "p1 stand -1", "p2 stand"),
    )
    assert (
        Narrator(game.setup)
        .account(game)[-1]
        .startswith(
            "Mira: 23, less 1 for skill and 1 from Kes, is 21 against the GM's 17: full success"
        )
    )


def test_fortune_lifts_one_step_and_comes_before_the_neutral_choice():
    mira = result_of(check([MIRA], *FAILED, "p1 fortune", "p1 take"))["players"][0]
    assert (mira["outcome"], mira["lifted_to"], mira["decision"]) == ("failure", "neutral", "take")


@pytest.mark.parametrize(
    ("player", "steps", "reason"),
    [
        (MIRA, (*FAILED, "p1 fortune", "p1 fortune"), "only once"),
        ("Mira", (*FAILED, "p1 fortune"), "no fortune token"),
        (MIRA, (*TIED, "p1 pass", "p1 fortune"), "already settled"),
        (MIRA, (*FAILED, "p1 take"), "only a neutral"),
        (MIRA, (*TIED, "gm grant p1"), "only a failure"),
        (MIRA, ("deal A 9 K 9", "p1 fortune"), "cannot be lifted"),
        (MIRA, ("deal 10 10 6 8", "p1 fortune"), "must hit or stand"),
        (MIRA, (*FAILED, "gm void", "p1 fortune"), "void"),
        (MIRA, (*FAILED, "gm grant p2"), "no p2"),
        (MIRA, ("deal ?",), "face up"),
        (MIRA, ("deal 5 A 6 ?", "peek none", "p1 stand", "show K"), "said there was no natural"),
        (MIRA, ("deal 5 A 6 ?", "peek natural", "show 9"), "does not make one"),
        (MIRA, ("deal AS A A ?", "peek none", "p1 hit", "deal AH", "p1 stand", "show AD"), "all 4"),
    ],
)
def test_a_step_is_refused_with_its_reason(player, steps, reason):
    with pytest.raises(IllegalStepError, match=rf"step {len(steps)} .*{reason}"):
        check([player], *steps)


def test_the_shoe_is_carried_on_unless_the_round_is_void():
    keys = {"rules": {"decks": 2}, "seen": ["2C"]}
    assert check([MIRA], *FAILED, **keys).state.seen_after == read_cards("2C 10 6 10 8")
    assert check([MIRA], *FAILED, "gm void", **keys).state.seen_after == read_cards("2C")
    assert check([MIRA], *FAILED).state.seen_after == ()


@pytest.mark.parametrize(
    ("drawn", "ally", "forced"),
    [("6", False, False), ("7", False, True), ("8", True, False), ("9", True, True)],
)
def test_a_stand_is_forced_only_when_no_choice_could_matter(drawn, ally, forced):
    players = [MIRA, {"name": "Kes", "assists": "Mira"}] if ally else [MIRA]
    game = check(
        players, "deal 10 2 5 6 3 4" if ally else "deal 10 5 6 4", "p1 hit", f"deal {drawn}"
    )
    assert bool(forced_stand(view_of(game.state, 0))) == forced


@pytest.mark.parametrize(("second", "stand"), [("9", "stand +1"), ("A", "stand -1")])
def test_the_obvious_stand_has_the_best_total(second, stand):
    game = check([MIRA], f"deal A 5 {second} 4")
    assert obvious_stand(view_of(game.state, 0)).action == stand
