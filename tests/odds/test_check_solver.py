"""The check solver against brute force through the real referee, on a short shoe."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from holecard import Check, advise
from holecard.blackjack import dealer
from holecard.blackjack.round import Round
from holecard.blackjack.rules import Rules
from holecard.blackjack.scoring import Outcome
from holecard.blackjack.setup import Player, Setup
from holecard.blackjack.view import view_of
from holecard.core.cards import DECK, read_cards
from holecard.core.due import MoveDue
from holecard.core.steps import Deal, read_step
from holecard.odds.check.cached import check_odds
from holecard.odds.check.question import Question, Score
from holecard.odds.temperaments import choose
from holecard.play.temperaments import TEMPERAMENTS

OUTCOMES = (Outcome.FULL, Outcome.PARTIAL, Outcome.NEUTRAL, Outcome.FAILURE)
USUAL = (3, 2, 1, 0)
SHOE = "A A 3 5 5 6 6 9 9 9 K K K K K K K K"
# A second hand multiplies the positions, so a supporter gets fewer low cards.
SHORTER = "A 5 6 6 9 9 9 K K K K K K K K"
TINY = "A 6 6 6 K K K K K K K K"
ROLES = {
    "solo": [],
    "ally": [Player("Kes", 1, assists="Mira")],
    "rival": [Player("Kes", 1, hinders="Mira")],
}
each_role = pytest.mark.parametrize("role", ROLES)
each_timing = pytest.mark.parametrize("timing", ["own_turn", "last_word"])


def short(shoe, players, initiative=False, **rules):
    seen = [*DECK, *DECK]
    for card in read_cards(shoe):
        seen.remove(next(each for each in seen if each.rank == card.rank))
    return Setup(tuple(players), Rules(decks=2, **rules), initiative, tuple(seen))


def dealt(state, card):
    return dealer.apply(state, Deal(next(c for c in state.shoe.cards() if c.rank == card)))[0]


def played(setup, script):
    state = Round.start(setup)
    for part in script.split(","):
        if "p" in part:
            state = dealer.apply(state, *read_step(part))[0]
        else:
            for card in part.split():
                state = dealt(state, card)
    return state


def public(state):
    gm = state.gm if state.hole_up else state.gm[:1]
    hands = tuple(tuple(sorted(card.rank for card in hand)) for hand in (*state.hands, gm))
    return hands, state.stands, state.due, state.hole_up, state.gm[:1] and state.gm[0].rank


class BruteForce:
    """Tries every card and move. Worlds are weighted rounds that differ only in the hole card."""

    def __init__(self, score=USUAL):
        self.score, self.known = score, {}

    def worth(self, chances):
        return sum(a * b for a, b in zip(chances, self.score, strict=True))

    def after(self, worlds, move):
        return self.mixed([(weight, dealer.apply(state, move)[0]) for weight, state in worlds])

    def mixed(self, worlds):
        alike, whole = defaultdict(list), sum(weight for weight, _ in worlds)
        for world in worlds:
            alike[public(world[1])].append(world)
        chances = [0.0] * 4
        for key, group in alike.items():
            if key not in self.known:
                self.known[key] = self.solve(group)
            share = sum(weight for weight, _ in group) / whole
            chances = [a + share * b for a, b in zip(chances, self.known[key], strict=True)]
        return chances

    def solve(self, worlds):
        state = worlds[0][1]
        if state.due is None:
            return [float(state.verdicts[0].outcome == each) for each in OUTCOMES]
        if isinstance(state.due, MoveDue):
            return self.best(worlds)[1]
        return self.mixed(
            [
                (weight * copies / each.shoe.size, dealt(each, rank))
                for weight, each in worlds
                for rank, copies in Counter(card.rank for card in each.shoe.cards()).items()
            ]
        )

    def best(self, worlds):
        state = worlds[0][1]
        seat = state.due.seats[0]
        aim = -1 if state.setup.players[seat].hinders else 1
        moves = sorted(state.moves(seat), key=lambda move: move.verb == "hit")
        weighed = [(move, self.after(worlds, move)) for move in moves]
        top = max(aim * self.worth(chances) for _, chances in weighed)
        return next(pair for pair in weighed if aim * self.worth(pair[1]) > top - 1e-11)


def worlds_of(setup, script):
    """The position, once for each hole card that `?` could be."""
    left = Counter(card.rank for card in Round.start(setup).shoe.cards())
    left.subtract(word for part in script.split(",") if "p" not in part for word in part.split())
    before = script[: script.index("?")]
    return [
        (copies, played(setup, script.replace("?", rank)))
        for rank, copies in left.items()
        if copies > 0 and not played(setup, before + rank).hole_up
    ]


def assert_advice_is_right(setup, script, score=USUAL):
    worlds, force = worlds_of(setup, script), BruteForce(score)
    state = worlds[0][1]
    view = view_of(state, state.due.seats[0])
    advice = advise(view, score=score)
    assert advice["exact"]
    assert sorted(advice["moves"]) == sorted(view.legal)
    for move in view.moves:
        chances = force.after(worlds, move)
        expected = [*chances, force.worth(chances)]
        assert [*advice["moves"][str(move)].values()] == pytest.approx(expected, abs=1e-9), move
    assert advice["best"] == str(force.best(worlds)[0])


@each_timing
@pytest.mark.parametrize("skill", [0, 1, 2])
@pytest.mark.parametrize("script", ["K K 3 ?", "A A 5 ?", "5 6 6 ?", "K 9 6 ?, p1 hit, 5"])
def test_a_lone_actors_moves(timing, skill, script):
    assert_advice_is_right(short(SHOE, [Player("Mira", skill)], skill_timing=timing), script)


@each_timing
@pytest.mark.parametrize("role", ["ally", "rival"])
@pytest.mark.parametrize(
    "script",
    [
        "K 9 K 6 5 ?",
        "9 A K 9 K ?",
        "K K A 6 9 ?, p1 hit, 6",
        "K 9 K 9 5 ?, p1 stand",
        "A K 9 K 6 ?",
        "K A 6 K 5 ?, p1 stand, p2 hit, 9",
        "K 9 6 5 9 ?, p1 hit, 6, p1 stand",
    ],
)
def test_an_actors_and_a_supporters_moves(timing, role, script):
    setup = short(SHORTER, [Player("Mira", 1), *ROLES[role]], skill_timing=timing)
    assert_advice_is_right(setup, script)


@each_role
@pytest.mark.parametrize("score", [USUAL, (1, 1, 0, 0), (0, 5, 1, -2)])
def test_house_rules_and_other_scores(role, score):
    shoe = SHOE if role == "solo" else SHORTER
    setup = short(shoe, [Player("Mira", 2), *ROLES[role]], soft_17="hit", gm_bust="by_total")
    assert_advice_is_right(setup, "K 6 6 ?" if role == "solo" else "K 9 6 K K ?", score)


@pytest.mark.parametrize(
    ("role", "aim"), [*((role, "own_hand") for role in ROLES), ("rival", "on_actor")]
)
@each_timing
def test_the_odds_before_the_deal(role, aim, timing):
    shoe = "A A 5 5 6 K K K K K" if role == "solo" else TINY
    setup = short(shoe, [Player("Mira", 1), *ROLES[role]], skill_timing=timing, rival_skill=aim)
    odds, exact = check_odds(Question.about(setup, 0, Score(*USUAL)), setup.seen)
    assert exact
    assert odds[:4] == pytest.approx(BruteForce().mixed([(1, Round.start(setup))]), abs=1e-9)


@each_role
@pytest.mark.parametrize("difficulty", ["trivial", "hard", "desperate"])
def test_moves_at_a_difficulty(role, difficulty):
    setup = replace(short(SHORTER, [Player("Mira", 1), *ROLES[role]]), difficulty=difficulty)
    assert_advice_is_right(setup, "K 6 6 ?" if role == "solo" else "K 9 6 9 K ?")


@each_timing
@pytest.mark.parametrize("script", ["A K 6 6 9 ?", "K A 6 K 5 ?, p1 stand"])
def test_moves_when_a_rival_aims_their_skill_at_the_actor(timing, script):
    players = [Player("Mira", 2), Player("Kes", 2, hinders="Mira")]
    setup = short(SHORTER, players, rival_skill="on_actor", skill_timing=timing)
    assert_advice_is_right(replace(setup, difficulty="trivial"), script)


@cache
def starting_with(card, rest):
    return BruteForce().mixed([(1, played(short(f"{card} {rest}", [Player("Mira", 1)]), card))])


@pytest.mark.parametrize("bids", ["value", "rank"])
def test_what_each_bid_is_worth(bids):
    shoe = "A A 6 6 6 9 9 Q Q Q Q Q Q K K K K K K K K"
    setup = short(shoe, [Player("Mira", 1), Player("Tam")], initiative=True, bids=bids)
    advice = advise(view_of(played(setup, "Q 9 6 9"), 0))
    assert (advice["best"], advice["exact"]) == (None, True)
    rest = shoe.replace("Q ", "", 1).replace("6 ", "", 1)
    rung = {"6": 0, "9": 1, "Q": 2, "K": 2 + (bids == "rank"), "A": 4}
    theirs = [max(rung[a], rung[b]) for a, b in combinations(rest.split(), 2)]
    for figures, bid, kept in zip(advice["moves"].values(), "Q6", "6Q", strict=True):
        first = sum((each < rung[bid]) + (each == rung[bid]) / 2 for each in theirs) / len(theirs)
        assert figures["first"] == pytest.approx(first)
        assert [*figures.values()][:4] == pytest.approx(starting_with(kept, rest))


@each_role
def test_the_hole_card_changes_no_hint_and_no_computers_move(role):
    setup = short(SHOE, [Player("Mira", 1), *ROLES[role]])
    scripts = ["K 9 5 ?"] if role == "solo" else ["K 6 9 5 9 ?", "K 6 9 9 9 ?, p1 stand"]
    for script in scripts:
        views = [view_of(state, state.due.seats[0]) for _, state in worlds_of(setup, script)]
        answers = [(advise(view), [choose(each, view) for each in TEMPERAMENTS]) for view in views]
        assert len(answers) > 3
        assert answers == answers[:1] * len(answers)


@each_role
def test_a_shoe_that_could_run_out_gives_an_estimate(role):
    script = "2 3 4 5" if role == "solo" else "K 9 8 6 7 7"
    setup = short(f"{script} 6 K", [Player("Mira"), *ROLES[role]])
    state = played(setup, script)
    assert not advise(view_of(state, 0))["exact"]
    assert not check_odds(Question.about(setup, 0), setup.seen, quick=True)[1]


@pytest.mark.parametrize("temperament", TEMPERAMENTS)
def test_the_computer_plays_every_role_to_the_end_of_a_shoe(temperament):
    players = [Player("Mira", 2), "Tam", *ROLES["rival"]]
    seen = [str(card) for card in (*DECK, *DECK[::2], *DECK[1::4])]
    check = Check(players, rules={"decks": 2}, initiative=True, seen=seen, seed=temperament)
    while not check.finished:
        check.play(str(choose(temperament, check.view(check.to_move[0]))))
    assert len(check.result()["players"]) == 3


class WithComputers(BruteForce):
    def __init__(self, temperaments):
        super().__init__()
        self.temperaments = temperaments

    def best(self, worlds):
        state = worlds[0][1]
        seat = state.due.seats[0]
        if self.temperaments[seat] == "perfect":
            return super().best(worlds)
        move = choose(self.temperaments[seat], view_of(state, seat))
        return move, self.after(worlds, move)


@pytest.mark.parametrize(
    ("role", "temperaments", "timing"),
    [
        ("ally", ("reckless", "perfect"), "own_turn"),
        ("ally", ("perfect", "cautious"), "own_turn"),
        ("ally", ("cautious", "cautious"), "last_word"),
        ("rival", ("cautious", "reckless"), "own_turn"),
        ("rival", ("perfect", "cautious"), "last_word"),
    ],
)
def test_the_odds_before_the_deal_allow_for_temperaments(role, temperaments, timing):
    setup = short(TINY, [Player("Mira", 1), *ROLES[role]], skill_timing=timing)
    question = Question.about(setup, 0)
    odds, exact = check_odds(question, setup.seen, temperaments=temperaments)
    expected = WithComputers(temperaments).mixed([(1, Round.start(setup))])
    assert exact and odds[:4] == pytest.approx(expected, abs=1e-9)
    assert odds != pytest.approx(check_odds(question, setup.seen)[0])
