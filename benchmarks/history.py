"""A table with a long history beside a new one: opening it, and a move."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Row, duration, medians
from holecard.page.frames import Frames
from holecard.page.reach import Reach
from holecard.storage.sql.opening import open_database
from holecard.storage.sql.store import SqlStore
from holecard.storage.store import StoredGame
from holecard.table.commands.people.seats import AddSeat
from holecard.table.commands.play.moves import TakeStep
from holecard.table.commands.play.records import StartFromRecord
from holecard.table.model.people import GM, Viewer, new_id
from holecard.table.model.table import Table
from holecard.table.views.shared import Shared
from holecard.table.views.table import table_view
from tests.support.desk import Desk

STEPS = 100_000


def rows() -> Iterator[Row]:
    with (
        TemporaryDirectory() as one,
        TemporaryDirectory() as other,
        closing(open_database(Path(one))) as full,
        closing(open_database(Path(other))) as empty,
    ):
        old, new = Desk(SqlStore(full)), Desk(SqlStore(empty))
        tables = [(old, with_history(old)), (new, seated(new))]
        for service, table_id in tables:
            start(service, table_id, "folly", stake=100)
        for what, work in (("Opening", open_it), ("A move at", move)):
            long, short = medians(*(partial(work, *each) for each in tables), runs=41)
            yield Row(
                f"{what} a table with {STEPS:,} steps of history",
                f"{duration(long)}, {long / short:.2f} ×",
                "at most 2 ×",
                long <= 2 * short,
                f"a new table {duration(short)}",
            )


def seated(service: Desk) -> str:
    table_id = service.open()
    for name in ("Mira", "Kes"):
        service.execute(table_id, GM, AddSeat(name, "phone"))
    return table_id


def with_history(service: Desk) -> str:
    """A hundred checks are played, and then stored over and over."""
    table_id = seated(service)
    for _ in range(100):
        start(service, table_id, "blackjack")
        while move(service, table_id):
            pass
    table, stored = service.store.whole(table_id)
    games = [game.read() for game in stored]
    steps = sum(len(entry.steps) for _, log in games[:-1] for entry in log)
    again = games[:-1] * -(-STEPS // steps)
    copies = [StoredGame.of(header.but(id=new_id()), log) for header, log in again]
    twin = Table(new_id(), table.join_code, table.settings, seats=table.seats)
    return service.import_table(twin, copies, None).id


def start(service: Desk, table_id: str, game: str, **rules: int) -> None:
    record = {"holecard": 1, "game": game, "players": ["Mira", "Kes"], "rules": rules}
    service.execute(table_id, GM, StartFromRecord(record | ({"seed": "a"} if rules else {})))


def move(service: Desk, table_id: str) -> bool:
    table = service.table(table_id)
    for seat in table.seats:
        view = table_view(table, Viewer("seat", seat))
        if view.legal:
            service.execute(table_id, view.viewer, TakeStep(view.legal[0], view.turn))
            return True
    return False


def open_it(service: Desk, table_id: str) -> None:
    Frames().next(service.store.load(table_id), GM, frozenset(), Reach(), Shared())
