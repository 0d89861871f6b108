"""The terms and the rules summary say all of the rules, and say what the referee does."""

import html
import re
from dataclasses import replace

import pytest
from helpers import check, record

from holecard.blackjack.rules import Rules as CheckRules
from holecard.core.errors import IllegalStepError
from holecard.core.settings import Choice, settings_of
from holecard.folly.rules import Rules as MatchRules
from holecard.narration.terms import check_terms, match_terms
from holecard.narration.theme import ORIGINAL
from holecard.play.kinds import legal_moves
from holecard.records.reading import replay

OUTCOMES = ("full", "partial", "neutral", "failure")


def term(key, **rules):
    return check_terms(CheckRules(**rules))[key][1]


def match_term(key, **rules):
    return match_terms(MatchRules(**rules), ORIGINAL)[key][1]


def match(*steps, **rules):
    return replay(record("folly", ["Mira", "Kes"], "roll 20 1", *steps, rules=rules))


def outcome(*steps, **rules):
    return check(["Mira"], *steps, rules=rules).state.aftermaths[0].outcome


def numbers(text):
    return [*map(int, re.findall(r"\d+", text))]


@pytest.mark.parametrize(
    ("kind", "terms"), [(CheckRules, check_terms), (MatchRules, lambda r: match_terms(r, ORIGINAL))]
)
def test_each_value_of_each_house_rule_reads_differently(kind, terms):
    for name, setting in settings_of(kind).items():
        # The summary gives these two as settings of their own.
        if name not in ("decks", "supporters"):
            is_choice = isinstance(setting, Choice)
            values = setting.options if is_choice else range(setting.least, setting.most + 1)
            assert len({str(terms(replace(kind(), **{name: v}))) for v in values}) == len(values)


def test_card_values_and_naturals():
    assert "J, Q and K count 10" in term("total") and "11" in term("soft")
    assert "Yours is a full success" in term("natural")
    assert outcome("deal A 9 K ?", "show 9") == "full"
    assert "everyone fails, except that your own natural is then a partial" in term("natural")
    assert outcome("deal 10 A K ?", "peek natural", "show K") == "failure"
    assert outcome("deal A A K ?", "peek natural", "show K") == "partial"


@pytest.mark.parametrize("stands", range(14, 20))
@pytest.mark.parametrize("soft_17", ["stand", "hit"])
def test_the_gms_draw(stands, soft_17):
    rules = {"gm_stands": stands, "soft_17": soft_17}
    words = term("hole", **rules)

    def stops(*steps):
        return check(["Mira"], *steps, rules=rules).finished

    (said,) = re.findall(r"draws up to (\d+) or more", words)
    for total in range(13, 20):
        dealt = (f"deal 10 {total - 10} 9 ?", "p1 stand", "show 10")
        assert stops(*dealt) == (total >= int(said))
    soft = stops(f"deal 10 {stands - 11} 9 ?", "p1 stand", "show A")
    assert f"{'stands on' if soft else 'hits'} a soft {stands}" in words


@pytest.mark.parametrize("full_from", range(18, 22))
@pytest.mark.parametrize("gm_bust", ["full", "by_total"])
def test_which_totals_are_a_full_success_and_what_the_gms_bust_gives(full_from, gm_bust):
    rules = {"full_from": full_from, "gm_bust": gm_bust}

    def full_totals(*gm):
        hands = {n: ("deal 10 7 2 ?", "p1 hit", f"deal {n - 12}") for n in range(14, 22)}
        return [n for n in hands if outcome(*hands[n], "p1 stand", *gm, **rules) == "full"]

    assert numbers(term("full", **rules)) == full_totals("show 10")
    assert numbers(term("partial", **rules)) == [full_from]
    after_a_bust = term("hole", **rules).split("If the GM busts")[1]
    assert (numbers(after_a_bust) or [*range(14, 22)]) == full_totals("show 9", "deal 10")
    assert ("partial" in after_a_bust) == (gm_bust == "by_total")


def test_every_bid_is_discarded():
    assert "Every bid is discarded, and the card that you kept starts your hand" in term("bid")
    game = check(["Mira", "Kes"], "deal KH 4D 2S 5C", initiative=True)
    held = [[move.card for move in game.state.moves(player)] for player in (0, 1)]
    bids = [f"p{player + 1} bid {cards[0]}" for player, cards in enumerate(held)]
    game = check(["Mira", "Kes"], "deal KH 4D 2S 5C", *bids, initiative=True)
    assert [[*hand] for hand in game.state.hands] == [cards[1:] for cards in held]


@pytest.mark.parametrize("stake", [1, 2, 3, 4, 6, 30])
def test_the_stake_the_opening_wager_and_no_folding(stake):
    assert numbers(match_term("pool", stake=stake)) == [stake]
    opening = legal_moves(match("roll 15 3", stake=stake).state)
    most = max(move.amount * (1 + (move.verb == "double")) for move in opening)
    assert numbers(match_term("wager", stake=stake)) == [most]
    assert "Nobody may fold" in match_term("wager", stake=stake)
    facing = match("roll 15 3", "p1 wager 1", "roll 3 15", stake=stake)
    assert {move.verb for move in legal_moves(facing.state)} <= {"wager", "double"}


def test_how_a_match_ends():
    assert "ends when one has them all, or when the GM calls it off" in match_term("pool")
    hand = ("roll 15 3", "p1 wager 2", "roll 3 15", "p2 wager 2")
    assert match(*hand, stake=2).finished and not match(*hand, stake=3).finished
    assert match(*hand, "gm call off").finished


@pytest.mark.parametrize(
    ("tied_roll", "words", "successes"),
    [
        ("reader", "goes to whoever's turn it is", (1, 0)),
        ("bluffer", "goes to the one who is being read", (0, 1)),
        ("nobody", "Nobody scores", (0, 0)),
    ],
)
def test_a_tied_roll(tied_roll, words, successes):
    assert words in match_term("read", tied_roll=tied_roll)
    assert match("roll 9 9", tied_roll=tied_roll).state.successes == successes


@pytest.mark.parametrize("doubles", ["any", "forced_only"])
@pytest.mark.parametrize("counter_double", ["forced_only", "free"])
def test_when_a_double_may_be_called(doubles, counter_double):
    rules = {"doubles": doubles, "counter_double": counter_double}
    words = match_term("double", **rules)

    def allowed(*steps):
        try:
            return bool(match("roll 15 3", *steps, **rules))
        except IllegalStepError:
            return False

    assert allowed("p1 double 1") == words.startswith("You may")
    assert allowed("p1 double 1", "roll 3 15", "p2 double 1") == ("or with another" in words)


def test_every_viewers_summary_has_every_term_under_the_tables_rules(table):
    usual = table.get("TV", "sheets/terms").json()
    rules = {"blackjack": {"gm_stands": 15, "decks": 4}, "folly": {"stake": 9}}
    table.do("GM", "settings", theme={"coins": "<b>bits"}, **rules)
    for who in table.tokens:
        terms, page = table.get(who, "sheets/terms").json(), table.get(who, "sheets/rules").text
        assert terms.keys() == usual.keys() >= {*OUTCOMES, "natural", "hole", "bid", "pot"}
        assert "up to 15" in terms["hole"][1] and "9 <b>bits" in terms["pool"][1]
        assert "<b>bits" not in page and "Decks in the shoe: 4." in page
        assert all(words in html.unescape(page) for each in terms.values() for words in each)


def test_a_games_terms_follow_its_own_rules(table):
    game = table.start("folly", ["Mira", "Kes"], rules={"stake": 5})["games"][0]["id"]
    table.do("GM", "settings", folly={"stake": 9})
    assert numbers(table.get("TV", "sheets/terms").json()["pool"][1]) == [5]
    table.rule("void")
    for query, stake in ((f"?game={game}", 5), ("", 9), ("?game=gone", 9)):
        assert numbers(table.get("TV", f"sheets/terms{query}").json()["pool"][1]) == [stake]


def test_the_terms_do_not_betray_a_private_check(table):
    table.do("GM", "checks", actors=[table.seat("Mira")], privacy="chosen")
    table.do("GM", "settings", blackjack={"gm_stands": 15})
    path = f"sheets/terms?game={table.game()['id']}"
    assert "up to 17" in table.get("Mira", path).text
    assert table.get("Kes", path).text == table.get("Kes", "sheets/terms").text
