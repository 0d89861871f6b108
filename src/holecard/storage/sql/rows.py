"""A table to and from its rows."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy import Connection, bindparam

from holecard.storage import codec
from holecard.storage.sql.schema import bouts, log, passes, revelations, seats, tables
from holecard.storage.store import LoggedGame, Snapshot
from holecard.table.model.headers import Header
from holecard.table.model.npcs import Revelation
from holecard.table.model.past import PastGame
from holecard.table.model.people import Access, Seat
from holecard.table.model.table import Settings, Table
from holecard.table.model.transcript import LogEntry, Transcript

T = TypeVar("T")

# Built once, since these run at every move.
_UPDATE_TABLE = tables.update().where(tables.c.id == bindparam("key"))
_UPDATE_GAME = bouts.update().where(
    bouts.c.table_id == bindparam("owner"), bouts.c.id == bindparam("key")
)
_INSERT_GAME, _INSERT_LOG = bouts.insert(), log.insert()


def insert_table(connection: Connection, table: Table, games: Sequence[LoggedGame]) -> None:
    row = {"id": table.id, "join_code": table.join_code, "keep_days": table.keep_days}
    row |= {"version": 0, "logged": 0, "played": _now()}
    connection.execute(tables.insert(), row | {"settings": codec.dump(table.settings)})
    for header, entries in games:
        _store_game(connection, table, header, None, entries)
    empty = Table(table.id, table.join_code, table.settings)
    store_changes(connection, table, Snapshot(empty, {}), True)


def store_changes(connection: Connection, table: Table, before: Snapshot, played: bool) -> None:
    table.version += 1
    _store_all(connection, seats, table, table.seats, before.table.seats)
    _store_all(connection, passes, table, table.tokens, before.table.tokens)
    _store_all(connection, revelations, table, table.revelations, before.table.revelations)
    for game in table.games.values():
        _store_game(connection, table, game.header, before.headers.get(game.id), game.unsaved)
    changes: dict[str, Any] = {
        "version": table.version,
        "logged": table.logged,
        "next_seed": table.next_seed,
    }
    if played:
        changes["played"] = _now()
    if table.settings is not before.table.settings:
        changes["settings"] = codec.dump(table.settings)
    connection.execute(_UPDATE_TABLE, {"key": table.id, **changes})


def load_table(connection: Connection, table_id: str) -> Table:
    """The table with its open games. History is left on disk."""
    row = connection.execute(sa.select(tables).where(tables.c.id == table_id)).one()
    settings = codec.load(Settings, row.settings)
    table = Table(
        row.id, row.join_code, settings, row.version, row.logged, row.next_seed, row.keep_days
    )
    table.seats = _load_all(connection, seats, Seat, table_id)
    table.tokens = _load_all(connection, passes, Access, table_id)
    table.revelations = _load_all(connection, revelations, Revelation, table_id)
    for past in reversed(read_games(connection, table, bouts.c.closed == sa.false())):
        table.games[past.header.id] = past.replayed()
    return table


def read_games(
    connection: Connection, table: Table, wanted: sa.ColumnElement[bool], most: int | None = None
) -> list[PastGame]:
    """The games that meet a condition, newest first."""
    query = sa.select(bouts).where(bouts.c.table_id == table.id, wanted)
    found = connection.execute(query.order_by(bouts.c.place.desc()).limit(most)).all()
    logs = (
        _read_logs(connection, table.id, log.c.bout_id.in_([r.id for r in found])) if found else {}
    )
    return [
        PastGame(
            r.place,
            codec.load_header(r.terms),
            Transcript.of(logs.get(r.id, ())),
            table.settings.theme,
        )
        for r in found
    ]


def whole_log(connection: Connection, table_id: str) -> list[LoggedGame]:
    logs = _read_logs(connection, table_id, sa.true())
    games = sa.select(bouts).where(bouts.c.table_id == table_id).order_by(bouts.c.place)
    return [
        (codec.load_header(row.terms), logs.get(row.id, [])) for row in connection.execute(games)
    ]


def _read_logs(
    connection: Connection, table_id: str, wanted: sa.ColumnElement[bool]
) -> dict[str, list[LogEntry]]:
    logs: dict[str, list[LogEntry]] = {}
    query = sa.select(log).where(log.c.table_id == table_id, wanted)
    for row in connection.execute(query.order_by(log.c.bout_id, log.c.sequence)):
        logs.setdefault(row.bout_id, []).append(codec.load_entry(row.entry))
    return logs


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _store_game(
    connection: Connection,
    table: Table,
    header: Header,
    before: Header | None,
    entries: Sequence[LogEntry],
) -> None:
    if header is not before:
        row = {"closed": header.closed, "terms": codec.dump(header)}
        if before:
            connection.execute(_UPDATE_GAME, row | {"owner": table.id, "key": header.id})
        else:
            table.logged += 1
            connection.execute(
                _INSERT_GAME, row | {"table_id": table.id, "id": header.id, "place": table.logged}
            )
    if entries:
        owner, numbered = (
            {"table_id": table.id, "bout_id": header.id},
            enumerate(entries, table.logged + 1),
        )
        connection.execute(
            _INSERT_LOG,
            [owner | {"sequence": n, "entry": codec.dump_entry(e)} for n, e in numbered],
        )
        table.logged += len(entries)


def _load_all(connection: Connection, rows: sa.Table, kind: type[T], table_id: str) -> dict[str, T]:
    query = sa.select(rows).where(rows.c.table_id == table_id).order_by(rows.c.place)
    return {row.id: codec.load(kind, row.data) for row in connection.execute(query)}


def _store_all(
    connection: Connection,
    rows: sa.Table,
    table: Table,
    now: Mapping[str, object],
    before: Mapping[str, object],
) -> None:
    for key in (*before, *(key for key in now if key not in before)):
        if now.get(key) is before.get(key):
            continue
        this = (rows.c.table_id == table.id) & (rows.c.id == key)
        if key not in now:
            connection.execute(rows.delete().where(this))
        elif key in before:
            connection.execute(rows.update().where(this), {"data": codec.dump(now[key])})
        else:
            table.logged += 1
            row = {"table_id": table.id, "id": key, "place": table.logged}
            connection.execute(rows.insert(), row | {"data": codec.dump(now[key])})
