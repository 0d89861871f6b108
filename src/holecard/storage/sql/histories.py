"""A table's whole history: adding it, reading it and deleting it.

SQLite has one writer, for which every move waits. So a history is written in short transactions,
while its table is hidden.
"""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection

from holecard.storage.sql.database import Database, JsonText
from holecard.storage.sql.schema import bouts, log, tables
from holecard.storage.store import StoredGame
from holecard.table.model.table import Table

ROWS_AT_ONCE = 200


def add(database: Database, table: Table, games: Sequence[StoredGame]) -> None:
    unwritten = _rows(table, games)
    while some := [*islice(unwritten, ROWS_AT_ONCE)]:
        with _taking_turns(database) as connection:
            for target in (bouts, log):
                if rows := [row for into, row in some if into is target]:
                    connection.execute(target.insert(), rows)


def read(connection: Connection, table_id: str) -> list[StoredGame]:
    """Every game, oldest first."""
    logs = defaultdict(list)
    entries = sa.select(log.c.bout_id, log.c.entry.cast(sa.Text)).where(log.c.table_id == table_id)
    for game_id, entry in connection.execute(entries.order_by(log.c.sequence)):
        logs[game_id].append(entry)
    games = sa.select(bouts.c.id, bouts.c.closed, bouts.c.terms.cast(sa.Text))
    found = connection.execute(games.where(bouts.c.table_id == table_id).order_by(bouts.c.place))
    return [StoredGame(game_id, closed, header, logs[game_id]) for game_id, closed, header in found]


def delete(database: Database, table_id: str) -> None:
    """Delete a table's history, and then the table."""
    while True:
        with _taking_turns(database) as connection:
            if not any(_trim(connection, table_id, key) for key in (bouts.c.place, log.c.sequence)):
                connection.execute(tables.delete().where(tables.c.id == table_id))
                return


@contextmanager
def _taking_turns(database: Database) -> Iterator[Connection]:
    """Write, and then leave the database to others for as long again.

    The writer's lock is not fair: with no pause, whoever had it last would take it again.
    """
    with database.writing() as connection:
        start = time.perf_counter()
        yield connection
    time.sleep(time.perf_counter() - start)


def _rows(table: Table, games: Sequence[StoredGame]) -> Iterator[tuple[sa.Table, dict[str, Any]]]:
    for game in games:
        table.logged += 1
        row = {"table_id": table.id, "id": game.id, "place": table.logged, "closed": game.closed}
        yield bouts, row | {"terms": JsonText(game.header)}
        for entry in game.log:
            table.logged += 1
            row = {"table_id": table.id, "bout_id": game.id, "sequence": table.logged}
            yield log, row | {"entry": JsonText(entry)}


def _trim(connection: Connection, table_id: str, key: sa.Column[Any]) -> bool:
    """Delete the first rows by this key, if there are too many to go at once. Says if it did."""
    ours = key.table.c.table_id == table_id
    end = connection.scalar(sa.select(key).where(ours).order_by(key).offset(ROWS_AT_ONCE).limit(1))
    if end is not None:
        connection.execute(key.table.delete().where(ours, key < end))
    return end is not None
