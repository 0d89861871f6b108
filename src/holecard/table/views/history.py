"""Past games, to step through or to read as an account of the evening."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta, tzinfo

from holecard.core.errors import HolecardError
from holecard.core.values import Value
from holecard.folly.events import CalledOff, HandEnded, MatchWon
from holecard.table.model.past import PastGame
from holecard.table.model.people import Viewer
from holecard.table.model.secrets import known_to
from holecard.table.model.table import Table, table_game
from holecard.table.model.transcript import Transcript
from holecard.table.views.challenges import challenge_views
from holecard.table.views.game import Felt, felt_of
from holecard.table.views.match import settlement
from holecard.table.views.story import Story

BETWEEN_EVENINGS = timedelta(hours=8)
# Only where Markdown would act on them, since the file is also read as plain text.
_MARKDOWN_SIGNS = re.compile(
    r"[\\`*\[\]<|~$]|(?<![^\W_])_|_(?![^\W_])|^[-+=#>]|#$|&(?=#?\w+;)|:(?=//)"
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


class Frame(Value):
    """One moment of a replay."""

    at: int
    last: int
    lines: list[str]
    felt: Felt | None
    """None if today's rules no longer accept the steps. The words still stand."""


def account(past: PastGame) -> list[str]:
    """The whole game in words."""
    lines = [line for _, line in _lines(past)]
    happened = [each.what for each in past.transcript.announced]
    ends = [each for each in happened if isinstance(each, HandEnded | CalledOff)]
    if ends and any(isinstance(each, MatchWon | CalledOff) for each in happened):
        worth = getattr(past.header, "worth", 0)
        lines += filter(None, [settlement(past.narrator.setup.names, ends[-1].coins, worth)])
    return lines


def frame(past: PastGame, at: int) -> Frame:
    """The table as the room saw it, after one of the steps that had something to say."""
    moments: dict[int, list[str]] = {}
    for steps, line in _lines(past):
        moments.setdefault(steps, []).append(line)
    at = max(0, min(at, len(moments) - 1))
    steps, lines = [*moments.items()][at]
    so_far = Transcript(past.transcript.steps[:steps])
    try:
        view = table_game(past.header, so_far).view_of(None)
    except HolecardError:
        return Frame(at, len(moments) - 1, lines, None)
    so_far.announced = [each for each in past.transcript.announced if each.after <= steps]
    story = Story(past.header.but(notes={}), so_far, past.narrator)
    return Frame(at, len(moments) - 1, lines, felt_of(view, story))


def _lines(past: PastGame) -> Iterator[tuple[int, str]]:
    """Each line of the game, with how many steps had been taken."""
    story = Story(past.header, past.transcript, past.narrator)
    scenes = story.scenes()
    yield 0, story.narrator.introduce()
    for each in past.transcript.announced:
        yield from (
            (each.after, line) for line in (story.line(each), scenes.get(each.number)) if line
        )


def last_evening(newest_first: Iterable[PastGame]) -> list[PastGame]:
    """The latest run of games with no long gap between them, oldest first."""
    evening: list[PastGame] = []
    for past in newest_first:
        if evening and evening[-1].begun - past.begun > BETWEEN_EVENINGS:
            break
        evening.append(past)
    return evening[::-1]


def as_markdown(table: Table, viewer: Viewer, games: list[PastGame], zone: tzinfo | None) -> str:
    """These games, with the challenges and secrets that the viewer knows of."""
    table_name, learned = table.settings.name, known_to(table, viewer)
    day = f", {games[0].begun.astimezone(zone):%d %B %Y}" if games else ""
    lines = [f"# {_escaped(table_name)}{day}"]
    for past in games:
        private = " (private)" if past.header.audience is not None else ""
        lines += [f"\n## {_escaped(past.title)}{private}\n\n{_escaped(past.summary())}\n"]
        lines += [f"- {_escaped(line)}" for line in account(past)]
    if clocks := challenge_views(table, viewer, past=True):
        lines += ["\n## Challenges\n", *(f"- {_escaped(each.line)}" for each in clocks)]
    since = games[0].begun - BETWEEN_EVENINGS if games else None
    if tonight := [r for r in learned if since is None or datetime.fromisoformat(r.when) >= since]:
        lines += ["\n## Secrets\n", *(f"- {_escaped(f'{r.teller}: {r.text}')}" for r in tonight)]
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN_SIGNS.sub(r"\\\g<0>", text))
