"""Seals and luck on the page, and a visitor's own table."""

import re

from browsing import LAPTOP, Room
from playwright.sync_api import expect
from serving import Server


def test_a_player_sees_the_seal_first_and_then_the_seed_and_their_luck(room):
    table = room.table("Mira", "Kes")
    mira = table.open("Mira")
    sealed = table.view("Mira")["next_commitment"][:4]
    mira.open_sheet("Fair play")
    expect(mira.sheet.locator("dt:text('The next game') + dd")).to_contain_text(f"Seal {sealed}")
    mira.close_sheet()
    table.start("blackjack", ["Kes", "Mira"])
    expect(mira.felt.locator(".mine")).to_contain_text("Mira")
    mira.open_sheet("Fair play")
    expect(mira.sheet.locator("dd")).to_contain_text([f"Seal {sealed}", "still secret", "Seal"])
    mira.close_sheet()
    table.play_out()
    mira.open_sheet("Fair play")
    expect(mira.sheet).to_contain_text(f"Seed {table.game()['seed']}")
    expect(mira.sheet.locator(".luck")).to_contain_text(["Kes", "Mira"])
    mira.audit()


def test_a_visitor_opens_a_table_carries_it_to_another_device_and_deletes_it(browser, tmp_path):
    room = Room(browser, Server(tmp_path / "data", "--visitor-tables", 3))
    try:
        laptop = room.device("/", LAPTOP)
        laptop.field("Its name").fill("<i>Ours")
        laptop.audit()
        laptop.tap("Open it")
        expect(laptop.headline).to_have_text("Ready when you are")
        laptop.tap("Menu")
        link = laptop.page.get_by_label("Your own link")
        expect(link).to_have_value(re.compile("#token=."))
        phone = room.device(link.input_value())
        expect(phone.page).to_have_title(re.compile("<i>Ours"))
        assert "token" not in phone.page.url
        phone.page.goto("/")
        phone.page.get_by_role("link", name="<i>Ours").click()
        expect(phone.headline).to_have_text("Ready when you are")
        laptop.tap("Close")
        laptop.open_sheet("This table")
        laptop.sheet.get_by_text("Delete this table").click()
        laptop.tap("Delete it for good")
        expect(phone.headline).to_contain_text("This table has been deleted")
        expect(laptop.page.locator("#visiting")).to_be_visible()
        room.close()
    finally:
        room.server.stop()
