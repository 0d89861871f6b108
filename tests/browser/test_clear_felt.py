"""The felt shows one game at a time, all of it, and nothing that is out of date."""

import pytest
from browsing import PHONE
from playwright.sync_api import expect

UNCOVERED = """all => all.length > 0 && all.every((each) => {
  const {x, y, width, height} = each.getBoundingClientRect();
  return each.closest(".place, .dealer, .side").contains(
    document.elementFromPoint(x + width / 2, y + height / 2));
})"""
OVERLAPS = """all => all.flatMap((one, place) => all.slice(0, place).filter((other) => {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
}).map((other) => [one, other].map((each) => each.id || each.className)))"""
NAMES = ("Mira", "Kes", "Tam", "Oda")
ROWS = "all => new Set(all.map((each) => Math.round(each.getBoundingClientRect().y))).size"


def real_dice_match(table, *steps):
    first, second = ({"seat": table.seat(name), "real": True} for name in ("Mira", "Kes"))
    table.do("GM", "matches", first=first, second=second)
    for step in ("roll 20 1", *steps):
        table.step("GM", step)


def test_two_checks_at_once_each_have_their_own_buttons_and_headline(room):
    table = room.table("Mira")
    actors = [table.seat("Mira")]
    table.do("GM", "checks", actors=actors, about="Climb")
    mira = table.open("Mira")
    table.do("GM", "checks", actors=actors, about="Palm the ring", privacy="chosen")
    title, tabs = mira.page.locator("#heading h2"), mira.page.locator(".tab")
    expect(tabs).to_have_count(2)
    expect(title).to_have_text("Climb")
    expect(mira.button("Stand")).to_have_count(1)
    order = tabs.all_text_contents()
    assert sorted(order) == ["Climb", "Private: Palm the ring"]
    mira.audit()

    mira.tap("Private: Palm the ring")
    mira.tap("Stand")
    expect(mira.stamps).to_have_count(1)
    expect(title).to_have_text("Palm the ring")
    expect(mira.headline).to_contain_text("Back to the other check")
    expect(tabs).to_have_text(order)
    mira.tap("Your turn in Climb")
    expect(mira.headline).to_have_text("Your turn: hit or stand")
    expect(mira.stamps).to_have_count(0)
    mira.tap("Hit")
    expect(mira.felt.locator(".mine .card")).to_have_count(3)
    expect(title).to_have_text("Climb")
    expect(tabs).to_have_text(order)


def test_a_showdown_clears_the_dice_and_calling_off_clears_the_rest(room):
    table = room.table("Mira", "Kes")
    real_dice_match(table, "roll 15 5", "p1 wager 1", "roll 2 12")
    tv = table.open("TV")
    dice, tally = tv.felt.locator(".die"), tv.felt.locator(".tally")
    expect(dice).to_have_count(2)
    table.step("Kes", "p2 wager 1")
    expect(tv.felt.locator(".result")).to_contain_text("Mira wins")
    expect(dice).to_have_count(0)
    expect(tally).to_have_text(["0 successes", "2 successes"])

    for step in ("roll 15 5", "p1 wager 1"):
        table.step("GM", step)
    table.undo()
    expect(tv.notices).to_contain_text("The GM undoes")
    table.rule("void")
    expect(tv.headline).to_have_text("Called off")
    expect(tv.notices).not_to_contain_text("The GM undoes")
    expect(tv.felt.locator(".die, .result, .successes, .scene:not(:empty)")).to_have_count(0)


def test_hands_lie_in_one_row_throughout_and_a_phone_marks_its_bid(room):
    table = room.table(*NAMES)
    table.check(*NAMES, initiative=True)
    mira, tv = table.open_all("Mira", "TV")
    hands = tv.felt.locator(".place")
    expect(hands).to_have_count(4)
    assert hands.evaluate_all(ROWS) == 1
    mira.tap("Bid 5 of spades")
    marked = mira.felt.locator(".mine [data-bid]")
    expect(marked).to_have_attribute("aria-label", "5 of spades")
    mira.page.reload()
    expect(marked).to_have_attribute("aria-label", "5 of spades")
    assert mira.felt.locator(".mine .card").evaluate_all(ROWS) == 2
    table.play_out()
    expect(tv.stamps).to_have_count(4)
    assert hands.evaluate_all(ROWS) == 1


def test_the_keypad_for_real_dice_hides_no_cards(room):
    table = room.table("Mira", "Kes")
    real_dice_match(table)
    mira = table.open("Mira")
    keypad, cards = (
        mira.controls.locator(".keypad"),
        mira.felt.locator(":is(.holding, .side) .cards"),
    )
    expect(keypad).to_be_in_viewport(ratio=0.99)
    assert cards.evaluate_all(UNCOVERED)
    table.check("Mira")
    mira.tap("Stand")
    expect(mira.stamps).to_have_text(["failure"])
    expect(keypad).to_have_count(0)
    assert cards.evaluate_all(UNCOVERED)
    mira.tap("Your turn in")
    expect(keypad).to_be_visible()


def test_typed_markup_stays_text_on_the_tv_and_in_its_compact_form(room):
    name, task = "<img src=x>", "<script>task</script>"
    table = room.table(name)
    table.check(name, about=task, opposition="<u>a door</u>")
    table.play_out()
    table.rule("notes", player=0, text="<em>a price</em>")
    tv = table.open("TV")
    stage = tv.page.locator("#stage")
    for address in (tv.page.url, f"{tv.page.url}?compact"):
        tv.page.goto(address)
        for typed in (name, task, "<u>a door</u>", "<em>a price</em>"):
            expect(stage).to_contain_text(typed)
        expect(tv.page.locator(":is(#heading, #felt) :is(img, script, u, em)")).to_have_count(0)
    expect(stage).to_have_css("background-image", "none")
    expect(tv.page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")


@pytest.mark.parametrize(
    ("names", "together"),
    [(NAMES[:1], "each"), (NAMES[:2], "each"), (NAMES[:2], "most"), (NAMES, "most")],
)
def test_a_long_note_covers_nothing_on_a_phone_and_a_tap_shows_all_of_it(room, names, together):
    table = room.table(*names)
    table.check(*names, about="Slip past the watch", difficulty="hard", together=together)
    table.play_out()
    note = "His dog follows you to the door, whining for the sausage in your pack. " * 4 + "Run!"
    for player in (0, -1) if together == "most" else (0,):
        table.rule("notes", player=player, text=note)
    for who in ("GM", "Mira"):
        phone = table.open(who, PHONE)
        parts = phone.page.locator(".note:not(:empty), #felt .cards, #headline").locator(
            "visible=true"
        )
        expect(phone.felt).to_contain_text(note)
        assert parts.evaluate_all(OVERLAPS) == []
    phone.felt.locator(".mine .note").click()
    expect(phone.page.locator("#tip")).to_have_text(note)
    expect(phone.page.locator("#tip")).to_be_in_viewport(ratio=0.99)


def test_someone_at_the_door_does_not_cover_the_form_on_the_gms_phone(room):
    table = room.table("Mira", "Kes")
    gm = table.open("GM", PHONE)
    room.device(f"/j/{table.code}").tap("Mira")
    expect(gm.button("Admit")).to_be_in_viewport(ratio=0.99)
    assert gm.page.locator(".alert, #new-check").evaluate_all(OVERLAPS) == []
    gm.pick("Kes")
    gm.tap("Deal")
    expect(gm.headline).to_contain_text("Kes")
