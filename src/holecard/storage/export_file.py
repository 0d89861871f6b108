"""A whole table as one file, to keep or to carry to another machine. It holds no token."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from holecard.blackjack.setup import Player
from holecard.blackjack.setup import Setup as CheckSetup
from holecard.core.errors import UnreadableError, at
from holecard.core.seats import check_distinct
from holecard.core.text import clean_name, one_line, printable
from holecard.records.files import decode
from holecard.records.reading import LONGEST_ABOUT
from holecard.storage import codec
from holecard.storage.store import LoggedGame
from holecard.table.commands.challenges import MOST_CHALLENGES
from holecard.table.commands.party import LONGEST_SECRET, WriteSheet
from holecard.table.commands.prepared import MOST_PREPARED, checked
from holecard.table.errors import LimitError
from holecard.table.model.headers import CheckHeader, Header, MatchHeader
from holecard.table.model.npcs import Revelation
from holecard.table.model.past import PastGame
from holecard.table.model.people import GM, MOST_SEATS, TV, Seat, is_id, new_id, new_join_code
from holecard.table.model.table import Settings, Table
from holecard.table.model.transcript import Transcript
from holecard.table.views.history import account

FORMAT = 1
LARGEST = 100_000_000
_KEY = "holecard_table"
_YEARS = range(1971, 3000)
"""Those that every platform can turn into local time."""
_KEYS_OF_EVERY_GAME: dict[str, Any] = {
    "taking_offers": False,
    "hole_seen": False,
    "skill_name": "",
    "paced": False,
    "worth": 0,
    "tells": [],
    "answered": {},
}
"""Format 1 gives a check a match's keys too, and a match a check's. Programs may read them."""


class _Game(BaseModel):
    terms: Annotated[CheckHeader | MatchHeader, Field(discriminator="slot")]
    log: list[dict[str, Any]]


class _File(BaseModel):
    settings: Settings
    seats: list[Seat]
    revelations: list[Revelation]
    games: list[_Game]


def pack(table: Table, games: Iterable[LoggedGame]) -> dict[str, Any]:
    return {
        _KEY: FORMAT,
        "settings": codec.dump(table.settings),
        "seats": [*map(codec.dump, table.seats.values())],
        "revelations": [*map(codec.dump, table.revelations.values())],
        "games": [
            {
                "terms": _KEYS_OF_EVERY_GAME | codec.dump(header),
                "log": [*map(codec.dump_entry, log)],
            }
            for header, log in games
        ],
    }


def unpack(content: bytes) -> tuple[Table, list[LoggedGame]]:
    """A new table, checked all through, since the file may have been edited or cut short."""
    try:
        plain = json.loads(decode(content))
    except (ValueError, RecursionError):
        raise UnreadableError("this is not a table's file, or it has been cut short") from None
    if not isinstance(plain, dict) or type(plain.get(_KEY)) is not int:
        raise UnreadableError("this is not a table's file; a party is imported from inside a table")
    if plain[_KEY] != FORMAT:
        raise UnreadableError("this table is from a later release of Holecard")
    try:
        json.dumps(plain, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        raise UnreadableError("the file is damaged: it has a broken character or number") from None
    try:
        file = _File.model_validate(plain)
    except ValidationError as error:
        first = error.errors()[0]
        place = printable(".".join(map(str, first["loc"])))[:100]
        raise UnreadableError(f"the file is damaged at {place}: {first['msg']}") from None
    table = _table_from(file)
    headers = [game.terms for game in file.games]
    _check_ids([header.id for header in headers])
    slots = [header.slot for header in headers if not header.closed and header.slot != "aside"]
    if len(set(slots)) < len(slots):
        raise UnreadableError("the file is damaged: it has two open games in one place")
    games = []
    for number, game in enumerate(file.games, 1):
        with at(f"game {number}"):
            games.append(_checked_game(table, game.terms, game.log))
    return table, games


def _table_from(file: _File) -> Table:
    name = clean_name(file.settings.name, "the table's name")
    table = Table(new_id(), new_join_code(), replace(file.settings, name=name))
    with at("the shoe"):
        shoe = table.settings.shoe
        rules = replace(table.settings.check_rules, decks=shoe.decks)
        CheckSetup((Player("Anyone"),), rules, seen=shoe.seen)
    _check_campaign(table.settings)
    if len(file.seats) > MOST_SEATS:
        raise LimitError(f"a table has at most {MOST_SEATS} seats")
    check_distinct([seat.character.name for seat in file.seats])
    _check_ids([seat.id for seat in file.seats])
    _check_ids([secret.id for seat in file.seats for secret in seat.secrets])
    _check_ids([each.id for each in file.revelations])
    for seat in file.seats:
        table.seats[seat.id] = replace(seat, **vars(seat.character))
        secrets = [(each.id, each.text, each.trigger) for each in seat.secrets]
        WriteSheet(seat.id, tells=seat.tells, secrets=secrets).apply(table, GM)
    for each in file.revelations:
        one_line(each.text, "a secret", LONGEST_SECRET)
        if not _is_time(each.when):
            raise UnreadableError("the file is damaged: a secret has no time")
        table.revelations[each.id] = each
    return table


def _check_campaign(settings: Settings) -> None:
    _check_ids([each.id for each in settings.challenges] + [each.id for each in settings.prepared])
    if len(settings.challenges) > MOST_CHALLENGES or len(settings.prepared) > MOST_PREPARED:
        raise LimitError("the file has more challenges or prepared checks than a table holds")
    for challenge in settings.challenges:
        clean_name(challenge.title, "a challenge's title")
    for entry in settings.prepared:
        checked(entry)


def _is_time(text: str) -> bool:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return False
    return time.tzinfo is not None and time.year in _YEARS


def _check_ids(ids: list[str]) -> None:
    if not all(map(is_id, ids)) or len(set(ids)) < len(ids):
        raise UnreadableError("the file is damaged: an id is odd, or used twice")


def _checked_game(table: Table, header: Header, log: list[dict[str, Any]]) -> LoggedGame:
    """The game, once everything that history will ask of it has been tried."""
    one_line(header.setup.get("about", ""), "its title", LONGEST_ABOUT)
    with suppress(ValueError, TypeError, LookupError, AssertionError, AttributeError):
        entries = [*map(codec.load_entry, log)]
        past = PastGame(0, header, Transcript.of(entries), table.settings.theme)
        "".join([*account(past), past.summary()]).encode()
        if header.record is not None:
            past.record(TV)
        setup = past.narrator.setup
        if (
            _is_time(header.begun)
            and len(header.seats) == len(setup.names)
            and header.game == setup.rules.game
            and header.chance.real_dice <= header.may_roll
            and (header.closed or past.replayed().finished)
        ):
            return header, entries
    raise UnreadableError("the file is damaged")
