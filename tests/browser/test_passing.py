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
    expect(gm.page.locator("#new-check")).to_have_count(0)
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


def test_neither_a_reload_nor_escape_lifts_either_cover(gm):
    def try_to_lift(words):
        expect_cover(gm, words)
        # A browser lets a page refuse only the first Escape.
        for _ in range(3):
            gm.page.keyboard.press("Escape")
            expect_cover(gm, words)
        gm.page.reload()
        expect_cover(gm, words)

    gm.tap("Pass the screen to Mira")
    try_to_lift("Pass the screen to Mira")
    gm.tap("I am Mira")
    gm.tap("Hand back")
    try_to_lift("Your cards are hidden")
    gm.tap("Back to the table")
    expect(gm.button("Invite")).to_be_visible()


def test_a_double_tap_does_not_lift_the_cover(gm):
    gm.double_tap(gm.button("Pass the screen to Mira"), gm.button("I am Mira"))
    expect_cover(gm, "Pass the screen to Mira")
