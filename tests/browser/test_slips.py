"""A player asks to take a move back, and the GM answers with one tap."""

from playwright.sync_api import expect


def test_a_slip_is_taken_back_only_when_the_gm_allows_it(room):
    table = room.table("Mira", "Kes")
    table.check("Mira", "Kes")
    gm, mira, kes = table.open_all("GM", "Mira", "Kes")
    asked = gm.notices.get_by_role("alert")
    mira.tap("Stand")
    mira.tap("Ask to take it back")
    expect(asked).to_contain_text("Mira asks to take their last move back")
    expect(mira.controls).to_contain_text("The GM has been asked")
    expect(kes.button("Ask to take it back")).to_have_count(0)
    gm.audit()
    gm.tap("Allow it")
    expect(mira.button("Hit")).to_be_visible()
    expect(kes.headline).to_have_text("Waiting for Mira to hit or stand")
    expect(asked).to_have_count(0)

    mira.tap("Stand")
    mira.tap("Ask to take it back")
    gm.tap("It stands")
    expect(asked).to_have_count(0)
    expect(mira.controls).not_to_contain_text("The GM has been asked")
    expect(kes.button("Hit")).to_be_visible()


def test_a_slip_that_dealt_a_card_can_be_asked_about_too(room):
    table = room.table("Mira")
    table.check("Mira")
    gm, mira = table.open_all("GM", "Mira")
    cards = mira.felt.locator(".mine .card")
    mira.tap("Hit")
    expect(cards).to_have_count(3)
    mira.tap("Ask to take it back")
    gm.tap("Allow it")
    expect(cards).to_have_count(2)
