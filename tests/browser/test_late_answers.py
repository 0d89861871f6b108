"""A dialog whose markup arrives after the table, or the screen, has moved on."""

from playwright.sync_api import expect
from serving import eventually


class Late:
    """Holds back the next answer for one of the GM's dialogs, as it stood when it was asked for."""

    def __init__(self, table, gm, name):
        self._page, self._held = gm.page, []

        def hold(route):
            self._held.append((route, table.get("GM", f"sheets/{name}").text))

        gm.page.route(f"**/sheets/{name}", hold, times=1)

    def wait_until_asked(self):
        # Playwright runs a route's handler only during one of its own calls.
        eventually(lambda: self._page.title() and self._held)

    def arrive(self):
        route, markup = self._held[0]
        route.fulfill(body=markup, content_type="text/html")
        route.request.response().finished()
        self._page.evaluate("fetch('/health').then(answer => answer.text())")


def test_a_late_refresh_does_not_undo_a_newer_one(room):
    table = room.table("Mira")
    gm = table.open("GM")
    gm.open_sheet("Seats")
    late = Late(table, gm, "seats")
    table.do("GM", "guests", name="Oda")
    late.wait_until_asked()
    table.do("GM", "guests", name="Pat")
    expect(gm.sheet).to_contain_text("Pat")
    late.arrive()
    assert "Pat" in gm.sheet.inner_text()


def test_a_dialog_shows_who_joined_while_it_was_opening(room):
    table = room.table("Mira")
    gm = table.open("GM")
    late = Late(table, gm, "seats")
    gm.tap("Seats")
    late.wait_until_asked()
    table.do("GM", "guests", name="Oda")
    expect(gm.choice("Oda")).to_be_visible()
    late.arrive()
    expect(gm.sheet).to_contain_text("Oda")


def test_the_dialog_that_was_asked_for_last_stays_open(room):
    table = room.table("Mira")
    gm = table.open("GM")
    late = Late(table, gm, "seats")
    gm.tap("Seats")
    late.wait_until_asked()
    gm.open_sheet("Rules")
    late.arrive()
    expect(gm.button("Edit Mira")).to_have_count(0)


def test_a_dialog_of_the_gms_does_not_open_once_the_screen_is_passed(room):
    table = room.table()
    for name in ("Mira", "Tam"):
        table.do("GM", "guests", name=name)
    table.check("Mira", "Tam", initiative=True)
    gm = table.open("GM")
    late = Late(table, gm, "prepare")
    gm.tap("Prepare")
    late.wait_until_asked()
    gm.tap("Pass the screen to Mira")
    expect(gm.button("I am Mira")).to_be_visible()
    late.arrive()
    expect(gm.sheet).to_be_hidden()
