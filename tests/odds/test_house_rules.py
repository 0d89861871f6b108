"""No house rule is half added: each changes the game, and referee, solver and simulator agree.

The rules are found from the fields of `Rules`, so a new one is tested without being named here.
"""

import random
from dataclasses import fields, replace
from functools import cache

import pytest
from odds.refereed_hands import RefereedMatch
from odds.test_check_solver import ROLES, SHORTER, BruteForce, assert_advice_is_right
from odds.test_match_solver import iterated
from odds.test_simulator import assert_near, assert_same_outcomes_for_the_same_cards

from holecard import Gambler, Player, SetupError, match_odds, simulate_checks, simulate_matches
from holecard.blackjack.round import Round
from holecard.blackjack.rules import Rules
from holecard.blackjack.setup import Setup
from holecard.core.cards import DECK, read_cards
from holecard.core.settings import Choice, settings_of
from holecard.folly.rules import Rules as MatchRules
from holecard.folly.setup import Setup as MatchSetup
from holecard.lab.html import sheets_page
from holecard.narration.theme import ORIGINAL
from holecard.odds.check import before_deal
from holecard.odds.check.cached import check_odds
from holecard.odds.check.hands import shoe_without
from holecard.odds.check.question import Question, plainest
from holecard.play.chance import Chance
from holecard.play.game import Game
from holecard.play.kinds import legal_moves
from holecard.records.house_rules import described

# These skills are legal both as modifiers and as goal numbers.
GAMBLERS = (Gambler("Aden", 12, 10), Gambler("Rob", 9, 11))


def changed(kind):
    """Each rule at every other choice, or else at the next number and its affordable extremes."""
    for field in fields(kind):
        setting = settings_of(kind)[field.name]
        if isinstance(setting, Choice):
            values = set(setting.options)
        else:
            values = {setting.least, min(field.default + 1, setting.most)}
            values |= {setting.most} if setting.most - setting.least < 10 else set()
        for value in sorted(values - {field.default}):
            yield pytest.param(kind, {field.name: value}, id=f"{field.name}={value}")


def each_change(*kinds):
    return pytest.mark.parametrize(("kind", "rule"), [c for kind in kinds for c in changed(kind)])


def check_setups(rules):
    mira, tam = Player("Mira", 1), Player("Tam")
    yield Setup((mira, tam, *ROLES["rival"]), rules, initiative=True)
    yield Setup((mira, tam, *ROLES["ally"], Player("Oda", hinders="Tam")), rules)


SETUPS = {Rules: check_setups, MatchRules: lambda rules: [MatchSetup(GAMBLERS, rules)]}


def random_play(rules, seed):
    """All that happens in each setup that the rules allow, under moves picked at random."""
    happened, dice = [], random.Random(seed)
    try:
        for setup in SETUPS[type(rules)](rules):
            game = Game(setup, Chance(str(seed)))
            game.draw()
            while not game.finished:
                happened.append(moves := legal_moves(game.state))
                game.play([dice.choice(moves)])
            happened.append(game.events)
    except SetupError:
        happened.append("refused")
    return happened


@each_change(Rules, MatchRules)
def test_a_rule_changes_some_game(kind, rule):
    assert any(random_play(kind(**rule), seed) != random_play(kind(), seed) for seed in range(500))


@cache
def printed(rules):
    """The first sheet, without the line that only names the rules."""
    page = sheets_page(rules, ORIGINAL).split("</section>")[0]
    assert described(rules) in page
    return page.replace(described(rules), "")


@each_change(Rules, MatchRules)
def test_a_rule_changes_the_printed_rules(kind, rule):
    assert printed(kind(**rule)) != printed(kind())


def dealt_down(shoe, role, rule):
    rules = replace(Rules(decks=3), **rule)
    seen = [*DECK] * rules.decks
    for card in read_cards(shoe):
        seen.remove(next(each for each in seen if each.rank == card.rank))
    return Setup((Player("Mira", 1), *ROLES[role]), rules, seen=tuple(seen))


@each_change(Rules)
def test_advice_beside_a_rival_agrees_with_brute_force_through_the_referee(kind, rule):
    """From dealt hands, since every deal for two players takes seconds for each rule."""
    setup = dealt_down(SHORTER, "rival", rule)
    for script in ("K 9 6 9 9 ?", "9 K 6 6 K ?", "K K 5 K 6 ?, p1 stand"):
        assert_advice_is_right(setup, script)


@each_change(Rules)
def test_the_check_solver_agrees_with_brute_force_through_the_referee(kind, rule):
    setup = dealt_down("A A 5 5 9 K K K K K", "solo", rule)
    odds, exact = check_odds(Question.about(setup, 0), setup.seen)
    assert exact
    assert odds[:4] == pytest.approx(BruteForce().mixed([(1, Round.start(setup))]), abs=1e-9)


@each_change(Rules)
@pytest.mark.parametrize("hinder", [None, 1])
def test_the_check_simulator_agrees_with_the_solver(kind, rule, hinder):
    """Within about 0.2 points alone, and 0.7 with a rival, where the solver's is an estimate."""
    rules = kind(**rule)
    # Cached answers are shared by `plainest`, so it must drop no rule that matters.
    question = Question(plainest(rules), 1, hinder, hinders=bool(hinder))
    solved = before_deal.solve(question, shoe_without(rules.decks, ()), quick=True)
    found = simulate_checks(seed=1, skill=1, hinder=hinder, rules=rule)
    assert_near(found, solved._asdict(), slack=0.005 if hinder else 0)


@each_change(Rules)
@pytest.mark.parametrize("role", ["assist", "hinder"])
def test_the_check_simulator_agrees_with_the_referee(kind, rule, role, monkeypatch):
    assert_same_outcomes_for_the_same_cards(role, rule, [0, 2, 1], monkeypatch)


@each_change(MatchRules)
def test_the_match_referee_solver_and_simulator_agree(kind, rule):
    setup = MatchSetup(GAMBLERS, kind(**rule))
    if setup.rules.rolls == "secret":
        refereed = {"win": sum(RefereedMatch(setup).wins()) / 2}
    else:
        starts, wins = iterated(setup)
        refereed = {"win": sum(wins[start] for start in starts) / 2}
    assert match_odds(*GAMBLERS, rules=rule)["win"] == pytest.approx(refereed["win"], abs=1e-8)
    assert_near(simulate_matches(*GAMBLERS, matches=400_000, seed=1, rules=rule), refereed)
