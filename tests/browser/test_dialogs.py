"""Getting into dialogs, and out of them again."""

from playwright.sync_api import expect


def test_back_closes_a_dialog_and_only_then_leaves_the_table(room):
    table = room.table("Mira")
    mira = table.open("Mira")
    address, dialog = mira.page.url, mira.page.get_by_role("dialog")
    mira.page.goto("/")
    mira.page.get_by_role("link", name="You are Mira").click()
    expect(mira.headline).to_contain_text("Waiting for the GM")
    mira.open_sheet("Rules")
    mira.close_sheet()
    mira.open_sheet("History")
    mira.page.go_back()
    expect(dialog).to_have_count(0)
    mira.tap("Menu")
    mira.audit()
    mira.tap("What happened")
    expect(dialog).to_contain_text("What happened")
    mira.audit()
    mira.page.go_back()
    expect(dialog).to_have_count(0)
    assert mira.page.url == address
    mira.page.evaluate("history.back()")
    expect(mira.field("The table's code")).to_be_visible()


def test_a_review_leads_back_to_its_replay(room):
    table = room.table("Mira")
    table.check("Mira", about="Climb")
    table.play_out()
    mira = table.open("Mira")
    mira.open_sheet("History")
    mira.tap("Climb", mira.sheet)
    mira.tap("Review", mira.sheet)
    mira.tap("Back to the replay")
    mira.tap("End")
    expect(mira.sheet.locator(".stamp")).to_have_text(["failure"])


def test_an_npc_is_given_four_secrets_at_once(room):
    table = room.table()
    table.do("GM", "guests", name="Guard", kind="npc")
    gm = table.open("GM")
    gm.open_sheet("Characters")
    gm.tap("Guard", gm.sheet)
    secrets = ["A debt", "A twin", "A key", "A limp"]
    for _ in range(2):
        gm.tap("Another secret")
    for number, text in enumerate(secrets, 1):
        gm.field(f"Secret {number}").fill(text)
    gm.audit()
    gm.tap("Save", gm.sheet)
    expect(gm.sheet).to_contain_text("4 secrets")
    saved = table.get("GM", "export").json()["seats"][0]["secrets"]
    assert [each["text"] for each in saved] == secrets
