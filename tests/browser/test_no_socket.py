"""Play on a network that lets no WebSocket through."""

from browsing import fill_in_check
from playwright.sync_api import expect


def test_a_check_and_a_match_are_played_over_http(room):
    table = room.table("Mira", "Kes")
    gm, mira = table.open_all("GM", "Mira")
    for device in (gm, mira):
        device.page.route_web_socket("**/live", lambda socket: socket.close())
        device.page.reload()
        device.frames.clear()
    fill_in_check(gm, "Ford the river", "Mira")
    gm.tap("Deal")
    mira.tap("Hit")
    mira.hears("draws A♠")
    mira.tap("Stand")
    for device in (gm, mira):
        expect(device.stamps).to_have_text(["failure"])
        expect(device.story.get_by_text("draws A♠")).to_have_count(1)
        expect(device.page.locator("#offline")).to_be_empty()

    gm.open_sheet("Reeve's Folly")
    gm.sheet.get_by_role("spinbutton", name="Sense Motive").first.fill("20")
    gm.tap("Begin")
    mira.tap("Roll")
    mira.wager()
    expect(gm.headline).to_have_text("Waiting for Kes to roll")

    table.do("GM", f"seats/{table.seat('Mira')}/remove")
    expect(mira.headline).to_contain_text("no place")
    assert not gm.frames and not mira.frames
