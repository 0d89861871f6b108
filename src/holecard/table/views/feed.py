"""The events that one viewer is told, numbered with no gaps.

A gap would betray a private check, so the numbers belong to the viewer and not to the table.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from holecard.table.model.npcs import Revelation
from holecard.table.model.people import Viewer
from holecard.table.model.secrets import known_to
from holecard.table.model.table import Table
from holecard.table.views.challenges import challenge_views
from holecard.table.views.story import RECENT, Story

Style = Literal["opening", "event", "scene"]


class FeedEvent(NamedTuple):
    number: int
    key: str
    """The same in every feed, so that a page that reconnects knows what it has already told."""
    style: Style
    text: str
    speech: str


class Feed:
    """Remembers how far one viewer has been told of each game."""

    def __init__(self) -> None:
        self._count = 0
        self._heard: dict[str, int] = {}

    def news(self, table: Table, viewer: Viewer) -> list[FeedEvent]:
        """Whatever this viewer may know and has not been told, even if another server did it."""
        found = [
            FeedEvent(n, *each)
            for n, each in enumerate(self._untold(table, viewer), self._count + 1)
        ]
        self._count += len(found)
        return found

    def _untold(self, table: Table, viewer: Viewer) -> Iterator[tuple[str, Style, str, str]]:
        heard, self._heard = self._heard, {}
        for game in reversed(table.visible(viewer)):
            story = Story.of(table, viewer, game)
            if game.id not in heard:
                line = f"{game.about}: " * bool(game.about) + story.narrator.introduce()
                yield f"{game.id}.0", "opening", line, line
            for each in game.transcript.since(heard.get(game.id, 0), RECENT):
                key = f"{game.id}.{each.number}"
                if line := story.line(each):
                    yield key, "event", line, story.line(each, aloud=True)
                if scene := story.scenes()[each.number]:
                    yield f"{key}.scene", "scene", scene, scene
            self._heard[game.id] = game.transcript.numbered
        lines = {r.id: f"A secret of {r.teller}'s: {r.text}" for r in fresh_secrets(table, viewer)}
        lines |= {word.id: word.text} if (word := table.settings.bulletin) else {}
        for clocks in challenge_views(table, viewer):
            lines[
                f"{clocks.id}.{clocks.progress.filled}.{clocks.danger.filled}.{clocks.ending}"
            ] = clocks.line
        yield from ((key, "event", line, line) for key, line in lines.items() if key not in heard)
        self._heard |= dict.fromkeys(
            (*lines, *(key for key in heard if key in table.revelations)), 0
        )


def fresh_secrets(table: Table, viewer: Viewer) -> list[Revelation]:
    """The latest secrets, for as long as the game that they were told in is on the table."""
    during = [game.id for game in table.visible(viewer)] or [""]
    return [each for each in known_to(table, viewer)[-2:] if each.during in during]
