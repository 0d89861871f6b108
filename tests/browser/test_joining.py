"""Getting to the table, and getting back to it."""

from browsing import LAPTOP, TV
from playwright.sync_api import expect
from serving import HOST_KEY


def test_the_host_opens_a_table_and_everyone_joins(room):
    gm = room.device(f"/#host={HOST_KEY}", LAPTOP)
    expect(gm.button("Open it")).to_be_visible()
    assert HOST_KEY not in gm.page.url
    assert not gm.page.evaluate("isSecureContext")
    gm.audit()
    gm.tap("Open it")
    expect(gm.button("Add players by name")).to_be_visible()
    code = gm.page.locator("#top .code").text_content()
    gm.audit()

    mira = room.device(f"/j/{code}")
    mira.field("Your name").fill("Mira")
    mira.tap("Sit down")
    expect(mira.page.get_by_role("heading", name="Mira")).to_be_visible()
    mira.audit()

    kes = room.device("/")
    kes.audit()
    kes.field("The table's code").fill(code.lower())
    kes.tap("Find it")
    kes.field("Your name").fill("<i>Kes</i>")
    kes.audit()
    kes.tap("Sit down")

    tv = room.device(f"/j/{code}", TV)
    tv.tap("This screen is the TV")
    expect(kes.page.locator(".character h2")).to_have_text("<i>Kes</i>")
    expect(gm.page.locator("#actors label")).to_have_text(["Mira", "<i>Kes</i>"])
    gm.open_sheet("Seats")
    expect(gm.sheet.locator("li b")).to_have_text(["Mira", "<i>Kes</i>"])
    expect(tv.page.locator("#lobby")).to_contain_text(code)
    tv.audit()

    mira.page.goto(f"/j/{code}")
    expect(mira.page.locator("#me")).to_have_text("Mira")


def test_a_new_device_sees_nothing_until_it_is_admitted(room):
    table = room.table("Mira")
    table.check("Mira", about="Pick the lock")
    gm, spare = table.open("GM"), room.device(f"/j/{table.code}")
    spare.tap("Mira")
    expect(spare.headline).to_have_text("Waiting for the GM to let you in")
    assert "Pick the lock" not in spare.received()
    spare.audit()
    expect(gm.button("Admit")).to_be_visible()
    gm.audit()
    gm.tap("Admit")
    spare.tap("Hit")
    gm.hears("Mira hits and draws A♠")


def test_a_removed_seat_is_shown_the_door(room):
    table = room.table("Mira")
    mira = table.open("Mira")
    table.do("GM", f"seats/{table.seat('Mira')}/remove")
    expect(mira.headline).to_have_text("This device has no place at this table")
    mira.audit()


def test_a_signed_out_tab_leaves_a_newer_token_alone(room):
    table = room.table("Mira")
    mira, key = table.open("Mira"), f"holecard:seat:{table.id}"
    mira.page.evaluate("key => localStorage.setItem(key, 'newer')", key)
    table.do("GM", f"seats/{table.seat('Mira')}/remove")
    expect(mira.page.get_by_text("The GM may have signed it out")).to_be_visible()
    assert mira.page.evaluate("key => localStorage.getItem(key)", key) == "newer"


def test_a_deleted_table_says_so_and_is_forgotten(room):
    table = room.table("Mira")
    mira = table.open("Mira")
    mira.page.evaluate("key => localStorage.setItem(key, 'a token')", f"holecard:tv:{table.id}")
    table.do("GM", "remove")
    expect(mira.page.get_by_text("This table has been deleted")).to_be_visible()
    expect(mira.page.get_by_role("link", name="Join")).to_have_count(0)
    assert table.id not in mira.page.evaluate("Object.keys(localStorage).join()")
    mira.audit()


def test_a_seats_own_link_lets_another_browser_in_and_displaces_nobody(room):
    table = room.table("Mira", "Kes")
    mira, kes = table.open_all("Mira", "Kes")
    mira.tap("Menu")
    link = mira.page.get_by_label("Your own link").input_value()
    spare = room.device(link)
    table.check("Mira")
    spare.tap("Hit")
    mira.hears("Mira hits")
    assert "token" not in spare.page.url
    spare.page.reload()
    expect(spare.page.locator("#me")).to_have_text("Mira")
    kes.page.goto("/")
    kes.page.goto(link)
    expect(kes.page.locator("#me")).to_have_text("Kes")
