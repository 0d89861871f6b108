"""A match for money settles each purse once, and an undo puts it back."""

import pytest
from campaigns import MIRA, begin, miras_hand, miras_match, purses, save, steps, with_stranger

from holecard.characters.reading import read_characters


@pytest.fixture
def table(table):
    return with_stranger(table)


def test_purses_are_settled_once_and_put_back_by_an_undo(table):
    begin(table, worth=5)
    steps(table, "roll 20 1")
    miras_hand(table, 2)
    assert purses(table) == (20, 100)
    miras_hand(table, 1)
    assert purses(table) == (35, 85)
    table.undo()
    assert purses(table) == (20, 100)
    steps(table, "gm call off")
    table.rule("clear")
    assert purses(table) == (30, 90)
    assert "Stranger pays Mira 10" in table.get("Kes", "evening.md").text


def test_a_form_left_open_through_a_match_does_not_undo_the_settlement(table):
    miras_match(table, worth=5)
    sheet, shown = f"seats/{table.seat('Stranger')}/sheet", {"purse": "100"}
    table.do("GM", sheet, bluff="3", purse="100", shown=shown)
    save(table, MIRA | {"shown": {"purse": 20}})
    assert purses(table) == (35, 85)
    table.do("GM", sheet, purse="90", shown=shown)
    assert purses(table) == (35, 90)


def test_a_seat_with_money_on_a_match_outlasts_a_claim(table):
    table.do("GM", f"seats/{table.seat('Kes')}/sheet", purse=3)
    save(table, {"name": "Oda"})
    first, second = ({"seat": table.seat(name), "real": True} for name in ("Stranger", "Kes"))
    table.do("GM", "matches", first=first, second=second, worth=1)
    steps(table, "roll 20 1")
    miras_hand(table, 2)
    miras_hand(table, 1)
    table.do("Kes", f"seats/{table.seat('Oda')}/claim")
    table.undo()
    party = read_characters(table.get("GM", "characters.csv").content)
    assert {each.character.name: each.character.purse for each in party}["Kes"] == 3


def test_voiding_a_match_to_save_the_table_settles_no_purse(table):
    begin(table, worth=5)
    steps(table, "roll 20 1")
    miras_hand(table, 2)
    table.do("GM", "abandon")
    assert purses(table) == (20, 100)
    assert "purse" not in table.get("GM", "evening.md").text
