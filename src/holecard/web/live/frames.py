"""The frames that keep one screen up to date. `docs/live.md` describes them as an API."""

import hashlib
from collections.abc import Set
from itertools import compress
from operator import is_not, ne
from typing import Any

from msgspec.structs import asdict, astuple

from holecard.table.model.people import Viewer
from holecard.table.model.table import Table
from holecard.table.views.feed import Feed
from holecard.table.views.shared import Shared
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
        self,
        table: Table,
        viewer: Viewer,
        online: Set[str],
        sharing: Sharing,
        shared: Shared | None = None,
    ) -> dict[str, Any] | None:
        """The frame that brings the screen up to date, or None if it already is."""
        shared = Shared() if shared is None else shared
        view = asdict(table_view(table, viewer, online, shared))
        view["forms"] = self._forms_version(table, viewer, view, sharing)
        is_host = viewer.is_gm and not table.keep_days
        view["tunnel_lost"] = bool(is_host and sharing.tunnel.trouble)
        view["online_at"] = sharing.online_url if viewer.is_gm else ""
        before, self._view, events = self._view, view, self.feed.news(table, viewer, shared)
        if before is None:
            return {"v": VERSION, "view": view, "events": events}
        patch = _changes(before, view)
        return {"patch": patch, "events": events} if patch or events else None

    def _forms_version(
        self, table: Table, viewer: Viewer, view: dict[str, Any], sharing: Sharing
    ) -> str:
        """A text that changes when this viewer's forms and odds should be fetched again."""
        settings = table.settings
        basis: list[object] = [sharing, settings.rules, settings.theme, view["join_code"]]
        basis += [table.rules_in_play(viewer), view["locked"]]
        if viewer.is_gm:
            shoe = check.shoe_after if (check := table.check) and check.finished else settings.shoe
            endings = [(each.id, each.title, each.goes_on) for each in view["challenges"]]
            basis += [[*table.seats.values()], settings.prepared, endings, shoe.seen]
        if basis != self._forms[0]:
            self._forms = basis, hashlib.sha256(repr(basis).encode()).hexdigest()[:16]
        return self._forms[1]


def _changes(old: dict[str, Any], new: dict[str, Any]) -> list[tuple[Path, object]]:
    """The keys at which two views differ, or for a seat or a game, its own fields that do.

    Going deeper costs more time than it saves, since what is sent again compresses to little.
    """
    patch: list[tuple[Path, object]] = []
    for key in compress(new, map(is_not, old.values(), new.values())):
        before, after = old[key], new[key]
        if key in ("games", "seats") and len(before) == len(after):
            for place, now in enumerate(after):
                differs = map(ne, astuple(before[place]), astuple(now))
                for name in compress(now.__struct_fields__, differs):
                    patch.append(((key, place, name), getattr(now, name)))
        elif before != after:
            patch.append(((key,), after))
    return patch
