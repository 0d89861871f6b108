"""The regions of the table's page, which are pushed as they change."""

from typing import Any

from holecard.blackjack.view import CheckView
from holecard.core.frozen import evolve
from holecard.table.model.npcs import Revelation
from holecard.table.model.table import Table
from holecard.table.views.table import BoutView, TableView
from holecard.web import wording
from holecard.web.hosting.sharing import Sharing
from holecard.web.render import render

_SHARED = ("felt", "seats", "seal", "lore")
_MOST_KEPT = 4


class Easel:
    """What has been drawn for one change at one table. Pages with equal inputs share the work."""

    def __init__(self) -> None:
        self._drawn: dict[str, list[tuple[dict[str, Any], str]]] = {name: [] for name in _SHARED}

    def draw(self, name: str, inputs: dict[str, Any]) -> str:
        drawn = self._drawn.get(name, [])
        for given, html in drawn:
            if given == inputs:
                return html
        html = render(f"regions/{name}", **inputs)
        if len(drawn) < _MOST_KEPT:
            drawn.append((inputs, html))
        return html


class Picture:
    """What one connected page has been sent, so that only what has changed is sent again."""

    def __init__(self) -> None:
        self._inputs: dict[str, object] = {}
        self._html: dict[str, str] = {}
        self._state: dict[str, object] = {}
        self._heard: dict[str, int] = {}
        """Each game and secret that has been told of, with the last of its events."""

    def update(
        self, table: Table, view: TableView, sharing: Sharing, easel: Easel | None = None
    ) -> dict[str, Any] | None:
        """The message that brings the page up to date, or None if it already is."""
        regions, easel = {}, easel or Easel()
        for name, inputs in _regions(table, view, sharing).items():
            if self._inputs.get(name) != inputs:
                html = easel.draw(name, inputs)
                for place in _own_places(view) if name == "felt" else ():
                    html = html.replace(place, f"{place} data-mine")
                if html != self._html.get(name):
                    regions[name] = self._html[name] = html
                # A game changes with nearly every message, so keeping it would save nothing.
                self._inputs[name] = None if inputs.get("bouts") else inputs
        state: dict[str, object] = {
            "title": view.name,
            "asked": " ".join(prompt.turn for prompt in view.own_prompts),
            "headline": wording.headline(view),
        }
        said = self._news(view)
        if not regions and not said and state == self._state:
            return None
        self._state = state
        return {"regions": regions, "said": said, **state}

    def _news(self, view: TableView) -> list[tuple[str, str, str]]:
        """Each new event: a key, and how it is written and spoken."""
        news, heard = [], {}
        for bout in reversed(view.bouts):
            if bout.id not in self._heard:
                line = f"{bout.about}: " * bool(bout.about) + bout.narrator.introduce()
                news.append((f"{bout.id}.0", line, line))
            last = self._heard.get(bout.id, 0)
            heard[bout.id] = max([last, *(told.number for told in bout.told)])
            for told in (told for told in bout.told if told.number > last):
                key = f"{bout.id}.{told.number}"
                news.append((key, bout.voice.write(told), bout.voice.speak(told)))
                if scene := bout.scenes.get(told.number):
                    news.append((f"{key}.scene", scene, scene))
        for each in view.revelations:
            heard[each.id] = 0
            if each.id not in self._heard and each in _fresh(view):
                line = f"A secret of {each.teller}'s: {each.text}"
                news.append((each.id, line, line))
        if word := view.announcement:
            heard[word.id] = 0
            news += [(word.id, word.text, word.text)] * (word.id not in self._heard)
        self._heard = heard
        return news


def _fresh(view: TableView) -> list[Revelation]:
    """The latest secrets, for as long as the game that they were told in is on the table."""
    during = [bout.id for bout in view.bouts] or [""]
    return [each for each in view.revelations[-2:] if each.during in during]


def _as_the_room_sees(bout: BoutView) -> BoutView:
    """Without what differs between viewers, unless this one holds cards that are face down."""
    view = bout.view
    if not isinstance(view, CheckView):
        view = evolve(view, seat=None, offers=())
    elif not view.secret:
        view = evolve(view, seat=None, moves=(), own_bid=None)
    return evolve(bout, view=view, turn="", undo_turn=None, overrule_turn=None, prompts=())


def _own_places(view: TableView) -> list[str]:
    """The markup of this viewer's own places. No name can hold it, since quotes are escaped."""
    seated = (bout for bout in view.bouts if bout.view.seat is not None)
    return [f'id="g{bout.id}-p{bout.view.seat}"' for bout in seated]


def _regions(table: Table, view: TableView, sharing: Sharing) -> dict[str, dict[str, Any]]:
    viewer, theme = view.viewer, table.settings.theme
    invitation = {"code": view.join_code, "sharing": sharing, "viewer": viewer}
    regions: dict[str, dict[str, Any]] = {
        "top": {
            "name": view.name,
            "code": view.join_code,
            "viewer": viewer,
            "me": view.me and view.me.name,
            "knocks": view.knocks,
        },
        "felt": {"bouts": [*map(_as_the_room_sees, view.bouts)]}
        | ({} if view.bouts else invitation | {"seats": view.seats}),
        "lore": {
            "earned": view.earned,
            "fresh": [] if viewer.is_gm else _fresh(view),
            "announcement": view.announcement,
        },
        "seats": {"seats": view.seats, "is_gm": viewer.is_gm},
        "seal": {
            "commitment": view.bouts[0].commitment if view.bouts else None,
            "next_commitment": view.next_commitment,
            "is_tv": viewer.role == "tv",
        },
    }
    if viewer.role == "tv":
        return regions | {"call": invitation | {"seats": None}}
    offering = any(bout.taking_offers for bout in view.bouts)
    seats = view.seats if offering else ()
    # A player with nothing to do has no controls, and those need no drawing again.
    busy = viewer.is_gm or offering or any(bout.prompts or bout.finished for bout in view.bouts)
    regions["controls"] = {"bouts": view.bouts if busy else (), "viewer": viewer, "seats": seats}
    if viewer.is_gm:
        present = [table.seats[seat.id] for seat in view.seats]
        rules = table.settings.check_rules, table.settings.match_rules
        # A shoe of several decks is dealt on, so each finished check changes the next one's odds.
        played = [(b.id, len(b.told)) for b in view.bouts if b.finished and rules[0].decks > 1]
        regions["call"] = {"seats": present, "viewer": viewer, "theme": theme}
        regions["call"]["odds_basis"] = rules, played
    return regions
