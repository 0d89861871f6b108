"""A whole table as one file, to keep or to carry to another machine. It holds no token."""

import json
from dataclasses import replace
from datetime import datetime
from typing import Any

from pydantic import BaseModel, ValidationError

from holecard.blackjack.setup import Player
from holecard.blackjack.setup import Setup as CheckSetup
from holecard.core.errors import HolecardError, UnreadableError, at
from holecard.core.seats import check_distinct
from holecard.core.text import clean_name, one_line, printable
from holecard.records.files import decode
from holecard.records.writing import seed_is_revealed
from holecard.storage import codec
from holecard.table.commands import joining as seating
from holecard.table.commands import party
from holecard.table.errors import ConflictError, LimitError
from holecard.table.model.game import Bout, Terms
from holecard.table.model.npcs import Revelation
from holecard.table.model.people import Seat, Viewer, is_id, new_id, new_join_code
from holecard.table.model.table import Settings, Table
from holecard.table.model.transcript import LogEntry, Transcript
from holecard.table.views.history import Past

FORMAT = 1
LARGEST = 100_000_000
_KEY = "holecard_table"
_YEARS = range(1971, 3000)
"""Those that every platform can turn into local time."""
Logged = tuple[Terms, list[dict[str, Any]]]
"""A game and its log entries."""


class _Game(BaseModel):
    terms: Terms
    log: list[dict[str, Any]]


class _Parcel(BaseModel):
    settings: Settings
    seats: list[Seat]
    revelations: list[Revelation]
    games: list[_Game]


def must_be_quiet(table: Table) -> None:
    if not all(bout.finished for bout in table.bouts.values()):
        raise ConflictError("a game is still being played; finish it or void it first")


def still_secret(table: Table) -> list[Bout]:
    """Games whose seed and hidden cards a file would give away, while an undo can reopen them."""
    games = (bout for bout in table.bouts.values() if bout.game.chance.uses_seed)
    return [bout for bout in games if not (bout.terms.closed or seed_is_revealed(bout.game))]


def pack(table: Table, games: list[Logged]) -> dict[str, Any]:
    return {
        _KEY: FORMAT,
        "settings": codec.dump(table.settings),
        "seats": [*map(codec.dump, table.seats.values())],
        "revelations": [*map(codec.dump, table.revelations.values())],
        "games": [{"terms": codec.dump(terms), "log": log} for terms, log in games],
    }


def unpack(content: bytes) -> tuple[Table, list[Logged]]:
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
        parcel = _Parcel.model_validate(plain)
    except ValidationError as error:
        first = error.errors()[0]
        place = printable(".".join(map(str, first["loc"])))[:100]
        raise UnreadableError(f"the file is damaged at {place}: {first['msg']}") from None
    table = _table_from(parcel)
    games = [(game.terms, game.log) for game in parcel.games]
    _check_ids([terms.id for terms, _ in games])
    slots = [terms.slot for terms, _ in games if not terms.closed and terms.slot != "aside"]
    if len(set(slots)) < len(slots):
        raise UnreadableError("the file is damaged: it has two open games in one place")
    for number, (terms, log) in enumerate(games, 1):
        with at(f"game {number}"):
            _check_game(table, terms, log)
    return table, games


def _table_from(parcel: _Parcel) -> Table:
    name = clean_name(parcel.settings.name, "the table's name")
    table = Table(new_id(), new_join_code(), replace(parcel.settings, name=name))
    with at("the shoe"):
        shoe = table.settings.shoe
        rules = replace(table.settings.check_rules, decks=shoe.decks)
        CheckSetup((Player("Anyone"),), rules, seen=shoe.seen)
    if len(parcel.seats) > seating.MOST_SEATS:
        raise LimitError(f"a table has at most {seating.MOST_SEATS} seats")
    check_distinct([seat.character.name for seat in parcel.seats])
    _check_ids([seat.id for seat in parcel.seats])
    _check_ids([secret.id for seat in parcel.seats for secret in seat.secrets])
    _check_ids([each.id for each in parcel.revelations])
    for seat in parcel.seats:
        table.seats[seat.id] = replace(seat, **vars(seat.character))
        party.write_tells(table, seat.id, seat.tells)
        party.write_secrets(table, seat.id, [(s.id, s.text, s.trigger) for s in seat.secrets])
    for each in parcel.revelations:
        one_line(each.text, "a secret", party.LONGEST_SECRET)
        if not _is_time(each.when):
            raise UnreadableError("the file is damaged: a secret has no time")
        table.revelations[each.id] = each
    return table


def _is_time(text: str) -> bool:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return False
    return time.tzinfo is not None and time.year in _YEARS


def _check_ids(ids: list[str]) -> None:
    if not all(map(is_id, ids)) or len(set(ids)) < len(ids):
        raise UnreadableError("the file is damaged: an id is odd, or used twice")


def _check_game(table: Table, terms: Terms, log: list[dict[str, Any]]) -> None:
    try:
        transcript = Transcript()
        for entry in log:
            transcript.add(LogEntry.load(entry))
        past = Past(0, terms, transcript, table.settings.theme)
        "".join([*past.lines(), past.summary()]).encode()
        if terms.record is not None:
            past.record(Viewer("tv"))
        setup = past.narrator.setup
        sound = (
            _is_time(terms.begun)
            and len(terms.seats) == len(setup.names)
            and (terms.slot == "match") != isinstance(setup, CheckSetup)
            and terms.chance.real_dice <= ({0, 1} if terms.slot == "match" else set())
        )
        if not terms.closed:
            sound = sound and Bout(terms, transcript).finished
    except HolecardError:
        raise
    except (ValueError, TypeError, LookupError, AssertionError, AttributeError):
        sound = False
    if not sound:
        raise UnreadableError("the file is damaged")
