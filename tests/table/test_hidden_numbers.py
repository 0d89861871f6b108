"""What the GM keeps hidden of an NPC stays off every other screen."""

import re

import pytest
from campaigns import all_that_reaches, begin, miras_match, steps, with_stranger


@pytest.fixture
def table(table):
    return with_stranger(table)


def test_an_npc_is_unknown_until_it_plays(table):
    assert "Stranger" not in all_that_reaches(table, "Kes")


@pytest.mark.parametrize("veiled", [False, True])
def test_hidden_numbers_leave_only_totals(table, veiled):
    table.do("GM", "settings", hints="always")
    table.do("GM", f"seats/{table.seat('Stranger')}/sheet", veiled=veiled)
    begin(table)
    steps(table, "roll 20 1")
    for faces in ([19], [13]):
        table.do("GM", "rolls", turn=table.view("GM")["turn"], faces=faces)
    hint = table.get("Mira", f"hint?player=0&turn={table.view('Mira')['turn']}")
    assert hint.status_code == (403 if veiled else 200)
    side = table.shown("Mira")["games"][0]["felt"]["sides"][1]
    assert (side["skills"] == [], side["dice"]["faces"] == []) == (veiled, veiled)
    steps(table, "p1 wager 2", "gm call off")
    seen = all_that_reaches(table, "Mira")
    assert "Bluff of 54" in seen
    for giveaway in ("+37", "+41", "rolled 13", '"bluff":41', "Review"):
        assert (giveaway in seen) != veiled, giveaway
    (roll,) = (each["data"] for each in table.poll("Mira")["events"] if each["kind"] == "roll")
    assert [each["faces"] for each in roll["dice"]] == [[19], [] if veiled else [13]]


def test_hiding_numbers_takes_effect_in_the_match_on_the_table(table):
    begin(table)
    for veiled in (True, False):
        table.do("GM", f"seats/{table.seat('Stranger')}/sheet", veiled=veiled)
        assert ("+41" in all_that_reaches(table, "TV")) != veiled


def test_numbers_can_be_shown_again_once_a_player_has_the_seat(table):
    seat = table.seat("Stranger")
    table.do("GM", f"seats/{seat}/sheet", veiled=True)
    table.do("GM", f"seats/{seat}", kind="screen")
    assert 'name="veiled" checked' in table.get("GM", f"sheets/character/{seat}").text


def test_hidden_numbers_stay_hidden_in_a_check(table):
    stranger = table.seat("Stranger")
    table.do("GM", f"seats/{stranger}/sheet", veiled=True)
    table.start("blackjack", [{"name": "Stranger", "skill": 1}], seed="2")
    table.rule("skills", players={0: {"skill": 2}})
    table.step("GM", "p1 stand")
    numbers = r'(?i)skill(": ?| from | )[12]'
    assert table.shown("GM")["games"][0]["felt"]["hands"][0]["skill"] == 2
    assert re.search(numbers, table.page_data("GM"))
    for who in ("Kes", "TV"):
        assert not re.search(numbers, all_that_reaches(table, who))


def test_hiding_numbers_hides_them_in_earlier_matches(table):
    miras_match(table)
    game = table.game()["id"]
    table.rule("clear")
    assert "+37" in table.get("Mira", f"sheets/replay/{game}").text
    table.do("GM", f"seats/{table.seat('Stranger')}/sheet", veiled=True)
    assert "+37" not in table.get("Mira", f"sheets/replay/{game}").text
    assert table.get("Mira", f"records/{game}").status_code == 403
