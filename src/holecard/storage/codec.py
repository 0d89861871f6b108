"""A table's values as JSON, for the database and the export file.

The tags here and the values' field names are the stored format. A class may be renamed, but a tag
or a field may not, and a new field needs a default.
"""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from holecard.blackjack import events as check
from holecard.core import steps
from holecard.folly import events as match
from holecard.table.model.headers import CheckHeader, Header, MatchHeader
from holecard.table.model.notices import Notice
from holecard.table.model.transcript import LogEntry, Taken

T = TypeVar("T")

TAGGED: dict[str, type] = {
    "Deal": steps.Deal,
    "Show": steps.Show,
    "Peek": steps.Peek,
    "Throw": steps.Throw,
    "Move": steps.Move,
    "Ruling": steps.Ruling,
    "Reshuffled": check.Reshuffled,
    "BidsOpened": check.BidsOpened,
    "BidMade": check.BidMade,
    "BidsShown": check.BidsShown,
    "TieBreak": check.TieBreak,
    "OrderSettled": check.OrderSettled,
    "HandsDealt": check.HandsDealt,
    "NoNatural": check.NoNatural,
    "Drew": check.Drew,
    "Stood": check.Stood,
    "HoleShown": check.HoleShown,
    "Judged": check.Judged,
    "FortuneSpent": check.FortuneSpent,
    "Chose": check.Chose,
    "Granted": check.Granted,
    "DifficultyMoved": check.DifficultyMoved,
    "GroupJudged": check.GroupJudged,
    "GroupDecided": check.GroupDecided,
    "ContestWon": check.ContestWon,
    "Voided": check.Voided,
    "RolledOff": match.RolledOff,
    "HandBegun": match.HandBegun,
    "Rolled": match.Rolled,
    "RolledUnseen": match.RolledUnseen,
    "ReadTold": match.ReadTold,
    "Wagered": match.Wagered,
    "HandEnded": match.HandEnded,
    "MatchWon": match.MatchWon,
    "CalledOff": match.CalledOff,
}
_TAGS = {kind: tag for tag, kind in TAGGED.items()}
_HEADERS: dict[str, type[Header]] = {
    "aside": CheckHeader,
    "check": CheckHeader,
    "match": MatchHeader,
}


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: object) -> dict[str, Any]:
    kind: type = type(value)
    plain: dict[str, Any] = _adapter(kind).dump_python(value, mode="json")
    return plain


def load(kind: type[T], plain: object) -> T:
    key: type = kind
    value: T = _adapter(key).validate_python(plain)
    return value


def load_header(plain: dict[str, Any]) -> Header:
    return load(_HEADERS[plain["slot"]], plain)


def dump_entry(entry: LogEntry) -> dict[str, Any]:
    def tagged(value: object) -> dict[str, Any]:
        return {"is": _TAGS[type(value)], **dump(value)}

    taken = [[tagged(step), [*map(tagged, events)], chosen] for step, events, chosen in entry.steps]
    return {"keep": entry.keep, "notices": [*map(dump, entry.notices)], "steps": taken}


def load_entry(plain: dict[str, Any]) -> LogEntry:
    def untagged(value: dict[str, Any]) -> Any:
        return load(TAGGED[value["is"]], value)

    taken = [
        Taken(untagged(step), [*map(untagged, events)], chosen)
        for step, events, chosen in plain["steps"]
    ]
    return LogEntry(plain["keep"], [load(Notice, each) for each in plain["notices"]], taken)
