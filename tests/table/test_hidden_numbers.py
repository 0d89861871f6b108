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


def hidden_check(table):
    """The Stranger's cards come to 4, 8 and 5, and stand on 19 with skill, beside Mira's."""
    table.do("GM", f"seats/{table.seat('Stranger')}/sheet", veiled=True)
    table.start("blackjack", [{"name": "Stranger", "skill": 2}, "Mira"], real=True)
    steps(table, "deal 4H 10S 9D 8H 7S", "p1 hit", "deal 5H")


def test_a_hidden_npcs_cards_stay_face_down_and_only_its_final_total_is_told(table, screens):
    def secrets_in(text):
        cards = r'[4583](H\b|♥|", ?"H| of hearts)'
        return re.findall(rf'{cards}|from skill|for skill|adjust": ?[12]', text)

    hidden_check(table)
    table.undo()
    steps(table, "deal 3H")
    table.rule("cards", place=7, card="5H")
    steps(table, "p1 stand +2", "p2 stand", "show 9C")
    table.rule("skills", players={0: {"skill": 1}})
    table.rule("skills", players={0: {"skill": 2}})
    assert secrets_in(screens["GM"].text())
    for who in ("Mira", "TV"):
        assert not secrets_in(screens[who].text() + all_that_reaches(table, who))
        hand = table.shown(who)["games"][0]["felt"]["hands"][0]
        assert (hand["cards"], hand["face_down"], hand["total"]["value"]) == ([], 3, 19)
        assert "Stranger: 19 against the GM's 18" in " ".join(table.game(who)["account"])


def test_a_hidden_npcs_total_waits_for_the_verdict_but_whoever_plays_it_sees_all(table):
    hidden_check(table)
    assert table.shown("Mira")["games"][0]["felt"]["hands"][0]["total"] is None
    own = table.first_frame("GM", seat=table.seat("Stranger"))["view"]
    assert own["games"][0]["felt"]["hands"][0]["total"]["value"] == 17


def test_a_hidden_npcs_cards_are_not_among_the_next_records_discards(table):
    table.do("GM", "settings", blackjack={"decks": 2})
    hidden_check(table)
    steps(table, "p1 stand", "p2 stand", "show 9C")
    table.start("blackjack", ["Mira"], real=True)
    assert "5H" not in table.get("Mira", f"records/{table.game()['id']}").text


def test_removing_a_hidden_npc_leaves_its_earlier_games_hidden(table):
    miras_match(table)
    game, stranger = table.game()["id"], table.seat("Stranger")
    table.rule("clear")
    table.do("GM", f"seats/{stranger}/sheet", veiled=True)
    table.do("GM", f"seats/{stranger}/remove")
    assert "+37" in table.get("GM", f"sheets/replay/{game}").text
    assert "+37" not in table.get("Mira", f"sheets/replay/{game}").text
    assert table.get("Mira", f"records/{game}").status_code == 403
