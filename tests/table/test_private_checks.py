"""A private check disturbs no other screen, and revealing it tells everyone."""

import pytest
from campaigns import with_stranger
from serving import HOST_KEY


@pytest.fixture
def table(table):
    return with_stranger(table)


def private_check(table, name, about, privacy="chosen"):
    table.do("GM", "checks", actors=[table.seat(name)], privacy=privacy, about=about)
    game = next(g["id"] for g in table.view("GM")["games"] if g["about"] == about)
    if not table.game()["finished"]:
        table.play_out()
    return game


def test_a_private_check_takes_nothing_off_another_screen(table):
    table.do("GM", f"games/{private_check(table, 'Mira', 'Poison')}/reveal")
    private_check(table, "Kes", "Rats")
    private_check(table, "Mira", "Trap", "gm")
    assert [each["about"] for each in table.view("TV")["games"]] == ["Poison"]
    assert {each["about"] for each in table.view("Kes")["games"]} == {"Poison", "Rats"}
    saved = table.get("GM", "export").json()
    assert table.server.call("POST", "/api/import", HOST_KEY, saved).status_code == 200


def test_revealing_a_cleared_check_tells_everyone(table):
    game = private_check(table, "Mira", "Poison")
    table.rule("clear")
    table.do("GM", f"games/{game}/reveal")
    assert "reveals an earlier private check. Poison: Mira" in str(table.first_frame("TV"))
    table.check("Kes")
    assert "Poison" not in str(table.first_frame("TV"))


def test_a_title_that_is_a_question_takes_no_colon(table):
    game = private_check(table, "Mira", "Is it poison?")
    assert "Is it poison? A blackjack check" in str(table.first_frame("Mira"))
    table.rule("clear")
    table.do("GM", f"games/{game}/reveal")
    assert "Is it poison? Mira" in str(table.first_frame("TV"))
