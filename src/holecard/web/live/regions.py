"""The regions of the table's page, which are pushed as they change."""

from collections.abc import Set
from typing import Any

from holecard.table.model.people import Viewer
from holecard.table.model.table import Table
from holecard.table.views.feed import Feed
from holecard.table.views.table import TableView, table_view
from holecard.web.hosting.sharing import Sharing
from holecard.web.render import render


class SentRegions:
    """What one connected page has been sent, so that only what has changed is sent again."""

    def __init__(self) -> None:
        self._inputs: dict[str, object] = {}
        self._html: dict[str, str] = {}
        self._state: dict[str, object] = {}
        self._feed = Feed()

    def update(
        self, table: Table, viewer: Viewer, online: Set[str], sharing: Sharing
    ) -> dict[str, Any] | None:
        """The message that brings the page up to date, or None if it already is."""
        view, regions = table_view(table, viewer, online), {}
        for name, inputs in _regions(table, view, sharing).items():
            if self._inputs.get(name) != inputs:
                self._inputs[name], html = inputs, render(f"regions/{name}", **inputs)
                if html != self._html.get(name):
                    regions[name] = self._html[name] = html
        asked = " ".join(prompt.turn for prompt in view.own_prompts)
        state: dict[str, object] = {"title": view.name, "asked": asked, "headline": view.headline}
        said = [(each.key, each.text, each.speech) for each in self._feed.news(table, viewer)]
        if not regions and not said and state == self._state:
            return None
        self._state = state
        return {"regions": regions, "said": said, **state}


def _regions(table: Table, view: TableView, sharing: Sharing) -> dict[str, dict[str, Any]]:
    viewer, theme = view.viewer, table.settings.theme
    invitation = {"code": view.join_code, "sharing": sharing, "viewer": viewer}
    me = next((seat.name for seat in view.seats if seat.id == viewer.seat), None)
    regions: dict[str, dict[str, Any]] = {
        "top": {
            "name": view.name,
            "code": view.join_code,
            "viewer": viewer,
            "me": me,
            "knocks": view.knocks,
        },
        "felt": {"games": view.games, "theme": theme, "seats": view.seats} | invitation,
        "lore": {
            "earned": view.earned,
            "fresh": view.fresh_secrets,
            "bulletin": view.bulletin,
            "challenges": view.challenges,
        },
        "seats": {"seats": view.seats, "is_gm": viewer.is_gm},
        "seal": {
            "commitment": view.games[0].commitment if view.games else None,
            "next_commitment": view.next_commitment,
            "is_tv": viewer.role == "tv",
        },
    }
    if viewer.role == "tv":
        return regions | {"call": invitation | {"seats": None}}
    regions["controls"] = {
        "games": view.games,
        "viewer": viewer,
        "seats": view.seats,
        "theme": theme,
    }
    if viewer.is_gm:
        # A shoe of several decks is dealt on, so each finished check changes the next one's odds.
        shoe = (
            check.shoe_after if (check := table.check) and check.finished else table.settings.shoe
        )
        basis = table.settings.rules, shoe.seen
        regions["call"] = {
            "seats": [*table.seats.values()],
            "viewer": viewer,
            "theme": theme,
            "odds_basis": basis,
            "challenges": view.challenges,
            "prepared": table.settings.prepared,
        }
    return regions
