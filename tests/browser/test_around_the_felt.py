"""The queue of notices, the lobby, Previously, copying, and dialogs that begin with a choice."""

from browsing import PHONE
from playwright.sync_api import expect
from scenes import NOTE, SECRET, a_week_later, judged_check, tell_a_secret

WATCH_COPIES = "addEventListener('copy', () => { window.copied = document.activeElement.value; })"


def copied_by(device, name):
    device.page.evaluate(WATCH_COPIES)
    device.tap(name)
    expect(device.page.locator(".copied").last).to_have_text("Copied")
    return device.page.evaluate("window.copied")


def test_on_the_tv_notices_take_turns_and_leave_by_themselves(room):
    table = room.table("Mira", "Kes")
    table.check("Mira", "Kes")
    tv = table.open("TV")
    tv.page.clock.install()
    card = tv.felt.locator(".card").last.bounding_box()
    tell_a_secret(table)
    expect(tv.notices).to_contain_text(SECRET)
    assert tv.felt.locator(".card").last.bounding_box() == card
    table.rule("difficulty", difficulty="hard")
    tv.hears("The GM corrects")
    expect(tv.notices).to_contain_text(SECRET)
    tv.page.clock.fast_forward(13_000)
    expect(tv.notices).to_contain_text("The GM corrects")
    tv.page.clock.fast_forward(13_000)
    expect(tv.notices).to_be_empty()


def test_a_new_request_never_takes_the_place_of_the_one_on_show(room):
    table = room.table("Mira", "Kes")
    table.check("Mira", "Kes")
    table.step("Mira", "p1 stand")
    table.do("Mira", f"games/{table.game()['id']}/slip")
    gm = table.open("GM")
    expect(gm.notices).to_contain_text("take their last move back")
    kes = room.device(f"/j/{table.code}")
    kes.tap("Kes")
    expect(kes.felt).to_have_text("Kes, you are at the door ofFriday")
    expect(gm.button("1 more")).to_be_visible()
    expect(gm.notices).to_contain_text("take their last move back")
    gm.tap("1 more")
    gm.tap("Admit")
    expect(gm.notices).to_contain_text("take their last move back")


def test_putting_a_notice_away_shows_the_next_request_and_skips_none(room):
    table = room.table("Mira", "Kes")
    table.check("Mira", "Kes")
    table.do("GM", "settings", locked=True)
    gm = table.open("GM")
    table.rule("difficulty", difficulty="hard")
    expect(gm.notices).to_contain_text("The GM corrects")
    table.do("GM", "guests", name="Osk", kind="npc")
    for name in ("Ana", "Osk"):
        table.do(None, "knocks", name=name, join_code=table.code)
        expect(gm.notices).to_contain_text("Ana asks")
    gm.tap("2 more")
    gm.tap("Put it away")
    expect(gm.notices).to_contain_text("your NPC, Osk")


def test_the_same_ruling_made_twice_is_shown_twice(room):
    table = room.table("Mira", "Kes")
    table.check("Mira", "Kes")
    kes = table.open("Kes")
    for _ in range(2):
        table.step("Mira", "p1 stand")
        table.undo()
        expect(kes.notices).to_contain_text("The GM undoes Mira's stand")
        kes.tap("Put it away")
        expect(kes.notices).to_be_empty()


def test_an_error_goes_with_its_dialog(room):
    gm = room.table("Mira").open("GM")
    gm.open_sheet("Seats")
    gm.field("A new seat's name").fill("Mira")
    gm.tap("Add")
    expect(gm.sheet).to_contain_text("already has a seat")
    gm.field("A new seat's name").fill("")
    gm.close_sheet()
    gm.open_sheet("Seats")
    assert "already has a seat" not in gm.page.content()


def test_the_lobby_shows_who_has_come(room):
    table = room.table("Mira", "Kes")
    arrivals = table.open("TV").page.locator(".arrivals li")
    expect(arrivals).to_have_text(["Miranot here yet", "Kesnot here yet"])
    table.open("Kes")
    expect(arrivals).to_have_text(["Miranot here yet", "Kes"])


def test_after_a_break_each_screen_opens_on_the_story_until_play_goes_on(room):
    table = room.table("Mira", "Kes")
    judged_check(table, ["Mira", "Kes"])
    table.rule("notes", player=1, text=NOTE)
    a_week_later(table)
    screens = [*table.open_all("TV", "GM", "Mira"), table.open("GM", PHONE)]
    for each in screens:
        expect(each.page.locator("#lobby .previously")).to_be_in_viewport()
        expect(each.page.locator("#lobby")).to_contain_text(NOTE)
        expect(each.stamps).to_have_count(0)
    screens[2].audit()
    screens[2].tap("Show the last game")
    expect(screens[2].stamps).to_have_count(2)
    table.check("Mira")
    for each in screens:
        expect(each.felt.locator(".place")).to_have_count(1)
        expect(each.page.locator("#lobby")).to_be_hidden()


def test_a_result_is_copied_from_the_felt_and_from_history(room):
    table = room.table("Mira", "Kes")
    judged_check(table, ["Mira", "Kes"])
    table.step("Mira", "p1 take")
    table.rule("notes", player=0, text="The rope frays.")
    text = (
        "Holecard · Cross the rope bridge before the watch cuts it down\n"
        "The GM has 18. Mira (18): neutral, taken. “The rope frays.” Kes (16): failure."
    )
    mira = table.open("Mira")
    assert copied_by(mira, "Copy result") == text
    assert copied_by(table.open("Kes"), "Copy result") == text
    table.rule("clear")
    mira.open_sheet("History")
    mira.tap("Cross the rope")
    mira.tap("End")
    assert copied_by(mira, "Copy result") == text


def test_rules_opens_on_presets_and_marks_the_one_in_use(room):
    table = room.table("Mira")
    table.do("GM", "settings", blackjack={"decks": 6})
    gm = table.open("GM")
    gm.open_sheet("Rules")
    expect(gm.sheet.locator(".own-rules")).to_contain_text("Decks in the shoe: 6")
    expect(gm.sheet.locator("select").first).to_be_hidden()
    gm.tap("Balanced", gm.sheet)
    expect(gm.sheet.locator("[aria-pressed=true]")).to_contain_text("Balanced ✓ In use")
    expect(gm.sheet.locator(".own-rules")).to_have_count(0)
    gm.audit()
    table.check("Mira")
    assert table.records()[0]["rules"]["gm_bust"] == "by_total"


def test_a_challenge_is_renamed_resized_put_away_and_brought_back(room):
    table = room.table("Mira")
    table.do("GM", "challenges", title="The vault")
    gm = table.open("GM")
    gm.open_sheet("Prepare")
    gm.tap("Edit The vault")
    gm.field("Its title").fill("The crypt")
    gm.field("Danger").fill("6")
    gm.tap("Save the challenge")
    gm.tap("Put away")
    gm.deliberately(gm.sheet.locator("#put-away summary").click)
    assert table.view("GM")["challenges"] == []
    gm.tap("Bring it back")
    expect(gm.sheet.locator(".challenge-row")).to_contain_text("The crypt")
    expect(gm.sheet.locator(".challenge-row")).to_contain_text("Danger 0/6")


def test_a_hidden_npcs_total_is_not_drawn_on_a_die(room):
    table = room.table("Mira")
    table.do("GM", "npcs", which="captain")
    table.do("GM", f"seats/{table.seat('Captain Ysolde Vane')}/sheet", veiled=True)
    table.do("GM", f"seats/{table.seat('Captain Ysolde Vane')}", computer="")
    table.start("folly", ["Mira", "Captain Ysolde Vane"], seed="a")
    expect(table.open("TV").felt.locator(".far .die")).to_have_text("?")
