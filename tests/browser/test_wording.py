"""The page speaks in the table's words, and by the reader's clock."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

NONSENSE = {
    "game": "Zib",
    "coin": "zog",
    "coins": "zogs",
    "lead": "zeel",
    "pot": "zup",
    "pool": "zarn",
    "double": "oozle",
    "sense_motive": "Zeek",
    "bluff": "Zarf",
}
PLAIN = r"\b(reeve|folly|coin|firebird|lead|pot|pool|double|sense motive|bluff|bluffer|reader)s?\b"


@pytest.mark.parametrize("who", ["GM", "Mira"])
def test_the_rules_are_told_in_the_themes_words(room, who):
    table = room.table("Mira")
    table.do("GM", "settings", theme=NONSENSE)
    device = table.open(who)
    device.open_sheet("Rules")
    dialog = device.page.get_by_role("dialog")
    titles = dialog.locator("[title]").evaluate_all("all => all.map(each => each.title)")
    words = " ".join([dialog.text_content(), *titles])
    assert not re.findall(PLAIN, words, re.IGNORECASE)
    assert "call an oozle: each zog that you stake" in words
    assert "3 zogs" in words
    if who == "GM":
        assert "When a player may call an oozle" in words
        assert "Zogs that each player starts with" in words


def test_history_and_its_markdown_use_the_readers_clock(room):
    zone = "Asia/Kathmandu"
    table = room.table("Mira")
    table.check("Mira", about="Climb")
    table.play_out()
    mira = table.open("Mira", timezone_id=zone, locale="de-DE")
    mira.open_sheet("History")
    time = mira.page.get_by_role("dialog").get_by_role("time")
    begun = datetime.fromisoformat(time.get_attribute("datetime")).astimezone(ZoneInfo(zone))
    day = ("Mo", "Di", "Mi", "Do", "Fr", "Sa", "So")[begun.weekday()]
    expect(time).to_have_text(re.compile(rf"{day}\., {begun.day}\. .*\b0?{begun.hour}:{begun:%M}"))
    with mira.page.expect_request("**/evening.md?offset=345"):
        assert "Climb" in mira.download("Save the evening")
