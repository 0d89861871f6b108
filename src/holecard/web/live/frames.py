"""The frames that keep one screen up to date. `docs/live.md` describes them as an API."""

import hashlib
from collections.abc import Iterator, Set
from typing import Any

from pydantic_core import to_jsonable_python

from holecard.table.model.people import Viewer
from holecard.table.model.table import Table
from holecard.table.views.feed import Feed
from holecard.table.views.table import table_view
from holecard.web.hosting.sharing import Sharing

VERSION = 1
Path = tuple[str | int, ...]


class Frames:
    """What one screen has been sent, so that only what has changed is sent again."""

    def __init__(self, feed: Feed | None = None) -> None:
        self.feed = feed or Feed()
        self._view: dict[str, Any] | None = None
        self._forms: tuple[object, str] = None, ""

    def next(
        self, table: Table, viewer: Viewer, online: Set[str], sharing: Sharing
    ) -> dict[str, Any] | None:
        """The frame that brings the screen up to date, or None if it already is."""
        view = to_jsonable_python(table_view(table, viewer, online))
        view["forms"] = self._forms_version(table, viewer, view, sharing)
        view["tunnel_lost"] = bool(sharing.tunnel.trouble and viewer.is_gm and not table.keep_days)
        before, self._view, events = self._view, view, self.feed.news(table, viewer)
        if before is None:
            return {"v": VERSION, "view": view, "events": events}
        patch = [*_changes(before, view, ())]
        return {"patch": patch, "events": events} if patch or events else None

    def _forms_version(
        self, table: Table, viewer: Viewer, view: dict[str, Any], sharing: Sharing
    ) -> str:
        """A text that changes when this viewer's forms and odds should be fetched again."""
        settings = table.settings
        basis: list[object] = [sharing, settings.rules, settings.theme]
        if viewer.is_gm:
            shoe = check.shoe_after if (check := table.check) and check.finished else settings.shoe
            endings = [(each["id"], each["title"], each["ending"]) for each in view["challenges"]]
            basis += [[*table.seats.values()], settings.prepared, endings, shoe.seen]
        if basis != self._forms[0]:
            self._forms = basis, hashlib.sha256(repr(basis).encode()).hexdigest()[:16]
        return self._forms[1]


def _changes(old: Any, new: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    """Each place at which two JSON values differ, with its new value."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key, value in new.items():
            yield from _changes(old[key], value, (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, value in enumerate(new):
            yield from _changes(old[place], value, (*path, place))
    else:
        yield path, new
