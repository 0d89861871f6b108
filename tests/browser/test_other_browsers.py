"""WebKit and Firefox each play a check and a match, with the animations on."""

import os

import pytest
from other_browsers import MissingBrowser, firefox, webkit
from serving import TableClient, eventually

from holecard.core.cards import in_words, read_card

CARDS = "#felt .cards .card"
# A card's name, or what is wrong with its drawing. Its size comes from container units.
AS_DRAWN = """
  each.offsetWidth < 40 ? "too small"
  : new DOMMatrix(getComputedStyle(each.querySelector(".turner")).transform).m11 < 0.99 ? "back"
  : [...each.querySelectorAll(".face use")].some((pip) => !pip.getBBox().width) ? "no pips"
  : each.getAttribute("aria-label")
"""


@pytest.fixture(scope="module", params=[webkit, firefox])
def window(request, tmp_path_factory):
    try:
        with request.param(tmp_path_factory.mktemp("profile")) as opened:
            yield opened
    except MissingBrowser as missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))


@pytest.fixture
def table(known_cards):
    return TableClient(known_cards, "Mira", "Kes")


def open_link(window, table, who):
    role = "/gm" if who == "GM" else ""
    window.open(f"{table.server.url}/t/{table.id}{role}#token={table.tokens[who]}")


def cards_at_rest(window):
    moving = "return document.getAnimations().some((each) => each.playState === 'running')"
    eventually(lambda: not window.find("html[data-playing]") and not window.run(moving))
    return window.each(CARDS, f"({AS_DRAWN})")


def test_a_check_is_called_and_played(window, table):
    open_link(window, table, "GM")
    window.tap(f"#actors input[value='{table.seat('Mira')}']")
    window.tap("#new-check button", "Deal")
    window.wait_for(CARDS)
    assert window.faults() == []

    open_link(window, table, "Mira")
    window.tap("#controls button", "Hit")
    window.wait_for("#controls button", "Stand on 12")
    hand = ["5 of spades", "6 of spades", "ace of spades"]
    assert cards_at_rest(window) == ["3 of diamonds", "back", *hand]

    window.tap("#controls button", "Stand on 12")
    window.wait_for("#felt .stamp.failure")
    gm = ["3 of diamonds", "6 of clubs", "4 of clubs", "4 of diamonds"]
    assert cards_at_rest(window) == [*gm, *hand]
    assert window.faults() == []


def test_a_match_is_played_to_its_showdown(window, table):
    open_link(window, table, "Mira")
    window.wait_for(".character")
    table.start("folly", ["Mira", "Kes"], rules={"stake": 2}, seed="4")
    window.wait_for("#controls button", "Open with 1")
    assert cards_at_rest(window) == ["back"] * 10

    window.tap("[aria-label='Wager more']")
    window.tap("#controls button", "Open with 2")
    eventually(lambda: table.view("Kes")["legal"])
    table.step("Kes", "p2 wager 2")
    window.wait_for("#headline", "Mira wins the match")
    # The seed does not fix the cards that illustrate a showdown.
    mira, kes = table.first_frame("Mira")["view"]["games"][0]["felt"]["showdown"]["cards"]
    assert cards_at_rest(window) == [in_words(read_card("".join(card))) for card in kes + mira]
    assert window.each(".purse", "each.querySelectorAll('.coin').length") == [0, 4]
    assert window.faults() == []
