"""One screen, passed from the GM to players with no phone."""

import pytest
from browsing import cards_in
from playwright.sync_api import expect

DEALT = ("5S", "6S", "3D", "6C")


@pytest.fixture
def gm(room):
    table = room.table()
    for name in ("Mira", "Tam"):
        table.do("GM", "guests", name=name)
    table.check("Mira", "Tam", initiative=True)
    return table.open("GM")


def expect_cover(gm, words):
    expect(gm.page.get_by_role("dialog", name=words)).to_be_visible()
    assert not cards_in(gm.page.content(), *DEALT)


def test_each_seat_sees_only_its_own_cards_between_two_covers(gm):
    gm.tap("Pass the screen to Mira")
    expect_cover(gm, "Pass the screen to Mira")
    gm.audit()
    gm.tap("I am Mira")
    expect(gm.button("Bid 6 of spades")).to_be_visible()
    assert cards_in(gm.received(), *DEALT) == ["5S", "6S"]
    expect(gm.button("Invite")).to_have_count(0)
    expect(gm.button("Deal")).to_have_count(0)
    gm.audit()
    gm.tap("Bid 5 of spades")
    expect_cover(gm, "Your cards are hidden")
    gm.tap("Back to the table")

    expect(gm.button("Invite")).to_be_visible()
    assert not cards_in(gm.page.content(), *DEALT)
    gm.tap("Pass the screen to Tam")
    gm.tap("I am Tam")
    expect(gm.button("Bid 3 of diamonds")).to_be_visible()
    assert cards_in(gm.page.content(), *DEALT) == ["3D", "6C"]
    gm.tap("Hand back")
    expect_cover(gm, "Your cards are hidden")


def test_a_reload_does_not_lift_either_cover(gm):
    gm.tap("Pass the screen to Mira")
    expect_cover(gm, "Pass the screen to Mira")
    gm.page.reload()
    expect_cover(gm, "Pass the screen to Mira")
    gm.tap("I am Mira")
    gm.tap("Hand back")
    gm.page.reload()
    expect_cover(gm, "Your cards are hidden")
    gm.tap("Back to the table")
    expect(gm.button("Invite")).to_be_visible()


def test_a_double_tap_does_not_lift_the_cover(gm):
    gm.double_tap(gm.button("Pass the screen to Mira"), gm.button("I am Mira"))
    expect_cover(gm, "Pass the screen to Mira")
