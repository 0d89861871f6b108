"""A table to and from its rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa
from sqlalchemy import Connection, bindparam

from holecard.storage import codec
from holecard.storage.export_file import Logged
from holecard.storage.sql.schema import (
    bouts,
    log,
    passes,
    revelations,
    seats,
    server_settings,
    tables,
)
from holecard.table.model.game import Bout, Terms
from holecard.table.model.npcs import Revelation
from holecard.table.model.people import Pass, Seat
from holecard.table.model.table import Settings, Table
from holecard.table.model.transcript import LogEntry, Transcript
from holecard.table.views.history import Past

T = TypeVar("T")
_PAGE = 25

# Built once, since these run at every move.
_VERSION = sa.select(tables.c.version).where(tables.c.id == bindparam("key"))
_VERSION_LOCKED = _VERSION.with_for_update()
_UPDATE_TABLE = tables.update().where(tables.c.id == bindparam("key"))
_UPDATE_BOUT = bouts.update().where(
    bouts.c.table_id == bindparam("owner"), bouts.c.id == bindparam("key")
)
_INSERT_BOUT, _INSERT_LOG = bouts.insert(), log.insert()


class Listed(NamedTuple):
    id: str
    name: str
    played: datetime
    seats: list[str]
    expires: datetime | None
    """Only a visitor's table does."""


@dataclass(frozen=True)
class Snapshot:
    """A table's rows before a change. They are immutable, so what differs is what to store."""

    settings: Settings
    seats: Mapping[str, Seat]
    passes: Mapping[str, Pass]
    revelations: Mapping[str, Revelation]
    terms: Mapping[str, Terms]

    @classmethod
    def of(cls, table: Table) -> "Snapshot":
        terms = {key: bout.terms for key, bout in table.bouts.items()}
        return cls(
            table.settings, dict(table.seats), dict(table.passes), dict(table.revelations), terms
        )


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def version_of(connection: Connection, table_id: str, *, lock: bool) -> int | None:
    return connection.execute(_VERSION_LOCKED if lock else _VERSION, {"key": table_id}).scalar()


def table_with_code(connection: Connection, join_code: str) -> str | None:
    query = sa.select(tables.c.id).where(tables.c.join_code == join_code)
    found: str | None = connection.scalar(query)
    return found


def list_tables(connection: Connection) -> list[Listed]:
    names: dict[str, list[str]] = {}
    for seat in connection.execute(sa.select(seats).order_by(seats.c.place)):
        names.setdefault(seat.table_id, []).append(seat.data["name"])
    return [
        Listed(
            row.id,
            row.settings["name"],
            datetime.fromisoformat(row.played),
            names.get(row.id, []),
            _expiry(row) if row.keep_days else None,
        )
        for row in connection.execute(sa.select(tables).order_by(tables.c.played.desc()))
    ]


def count_tables(connection: Connection) -> tuple[int, int]:
    """All of them, and those of visitors."""
    counts = sa.select(sa.func.count(), sa.func.count(tables.c.keep_days)).select_from(tables)
    everyones, visitors = connection.execute(counts).one()
    return everyones, visitors


def expired_tables(connection: Connection) -> dict[str, int]:
    """With the version of each."""
    kept = sa.select(tables.c.id, tables.c.version, tables.c.played, tables.c.keep_days)
    return {
        row.id: row.version
        for row in connection.execute(kept.where(tables.c.keep_days.is_not(None)))
        if _expiry(row) < datetime.now(UTC)
    }


def _expiry(row: Any) -> datetime:
    return datetime.fromisoformat(row.played) + timedelta(row.keep_days)


def set_played(connection: Connection, table_id: str, when: datetime) -> None:
    connection.execute(_UPDATE_TABLE, {"key": table_id, "played": when.isoformat()})


def delete_table(connection: Connection, table_id: str, version: int) -> bool:
    """Unless it has changed since that version."""
    this = (tables.c.id == table_id) & (tables.c.version == version)
    return bool(connection.execute(tables.delete().where(this)).rowcount)


def insert_table(connection: Connection, table: Table, games: list[Logged]) -> None:
    row = {"id": table.id, "join_code": table.join_code, "version": 0, "logged": 0}
    row |= {"keep_days": table.keep_days}
    connection.execute(
        tables.insert(), row | {"played": _now(), "settings": codec.dump(table.settings)}
    )
    for terms, entries in games:
        table.logged += 1
        place = {"table_id": table.id, "id": terms.id, "place": table.logged}
        connection.execute(
            _INSERT_BOUT, place | {"closed": terms.closed, "terms": codec.dump(terms)}
        )
        if entries:
            numbered = enumerate(entries, table.logged + 1)
            owner = {"table_id": table.id, "bout_id": terms.id}
            connection.execute(
                _INSERT_LOG, [owner | {"sequence": n, "entry": e} for n, e in numbered]
            )
            table.logged += len(entries)
    store_changes(connection, table, Snapshot(table.settings, {}, {}, {}, {}))


def whole_log(connection: Connection, table_id: str) -> list[Logged]:
    entries: dict[str, list[dict[str, Any]]] = {}
    for row in connection.execute(
        sa.select(log).where(log.c.table_id == table_id).order_by(log.c.sequence)
    ):
        entries.setdefault(row.bout_id, []).append(row.entry)
    games = connection.execute(
        sa.select(bouts).where(bouts.c.table_id == table_id).order_by(bouts.c.place)
    )
    return [(codec.load(Terms, row.terms), entries.get(row.id, [])) for row in games]


def load_table(connection: Connection, table_id: str) -> Table:
    """The table with its open games. History is left on disk."""
    row = connection.execute(sa.select(tables).where(tables.c.id == table_id)).one()
    settings = codec.load(Settings, row.settings)
    table = Table(
        row.id, row.join_code, settings, row.version, row.logged, row.next_seed, row.keep_days
    )
    table.seats = _load_all(connection, seats, Seat, table_id)
    table.passes = _load_all(connection, passes, Pass, table_id)
    table.revelations = _load_all(connection, revelations, Revelation, table_id)
    still_open = sa.select(bouts).where(bouts.c.table_id == table_id, bouts.c.closed == sa.false())
    for past in _with_transcripts(connection, table, still_open.order_by(bouts.c.place)):
        table.bouts[past.terms.id] = Bout(past.terms, past.transcript)
    return table


def past_games(
    connection: Connection, table: Table, *, before: int | None = None, only: str | None = None
) -> list[Past]:
    """A page of games, newest first."""
    wanted = bouts.c.id == only if before is None else bouts.c.place < before
    query = sa.select(bouts).where(bouts.c.table_id == table.id, wanted)
    return _with_transcripts(connection, table, query.order_by(bouts.c.place.desc()).limit(_PAGE))


def store_changes(
    connection: Connection, table: Table, before: Snapshot, *, played: bool = True
) -> None:
    table.version += 1
    _store_all(connection, seats, table, table.seats, before.seats)
    _store_all(connection, passes, table, table.passes, before.passes)
    _store_all(connection, revelations, table, table.revelations, before.revelations)
    for bout in list(table.bouts.values()):
        _store_bout(connection, table, bout, before.terms.get(bout.id))
        if bout.terms.closed:
            del table.bouts[bout.id]
    changes: dict[str, Any] = {"version": table.version, "logged": table.logged}
    changes["next_seed"] = table.next_seed
    if played:
        changes["played"] = _now()
    if table.settings is not before.settings:
        changes["settings"] = codec.dump(table.settings)
    connection.execute(_UPDATE_TABLE, {"key": table.id, **changes})


def read_setting(connection: Connection, name: str) -> Any:
    return connection.scalar(
        sa.select(server_settings.c.value).where(server_settings.c.name == name)
    )


def write_setting(connection: Connection, name: str, value: object) -> None:
    connection.execute(server_settings.delete().where(server_settings.c.name == name))
    connection.execute(server_settings.insert(), {"name": name, "value": value})


def _store_bout(connection: Connection, table: Table, bout: Bout, before: Terms | None) -> None:
    if bout.terms is not before:
        row = {"closed": bout.terms.closed, "terms": codec.dump(bout.terms)}
        # A closed game that was taken out again has a row, though the snapshot does not hold it.
        may_exist = before is not None or bout.terms.closed
        key = {"owner": table.id, "key": bout.id}
        if not (may_exist and connection.execute(_UPDATE_BOUT, key | row).rowcount):
            table.logged += 1
            place = {"table_id": table.id, "id": bout.id, "place": table.logged}
            connection.execute(_INSERT_BOUT, place | row)
    if entry := bout.write_down():
        table.logged += 1
        connection.execute(
            _INSERT_LOG,
            {
                "table_id": table.id,
                "sequence": table.logged,
                "bout_id": bout.id,
                "entry": entry.dump(),
            },
        )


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


def _with_transcripts(connection: Connection, table: Table, query: sa.Select[Any]) -> list[Past]:
    found: Sequence[Any] = connection.execute(query).all()
    transcripts = {row.id: Transcript() for row in found}
    if found:
        entries = sa.select(log).where(log.c.table_id == table.id, log.c.bout_id.in_(transcripts))
        for row in connection.execute(entries.order_by(log.c.bout_id, log.c.sequence)):
            transcripts[row.bout_id].add(LogEntry.load(row.entry))
    theme = table.settings.theme
    return [Past(r.place, codec.load(Terms, r.terms), transcripts[r.id], theme) for r in found]
