"""The page that fetches an audit, or sheets to print."""

from playwright.sync_api import expect


def test_a_paper_that_is_refused_for_now_is_asked_for_again(room):
    table = room.table("Mira")
    gm = table.open("GM")
    busy = {"detail": "too many odds are being worked out"}
    gm.page.route("**/api/tables/*/papers/**", lambda route: route.fulfill(status=429, json=busy))
    gm.page.goto(f"/t/{table.id}/papers/sheets/folly")
    expect(gm.page.get_by_role("status")).to_contain_text("keeps trying")
    gm.page.unroute("**/api/tables/*/papers/**")
    expect(gm.page.locator("main")).to_contain_text("a pool of 3")
