"""A table with a long history beside a new one: opening it, and a move."""

import json
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Row, duration, medians
from holecard.service.tables import House
from holecard.storage import export_file as parcel
from holecard.storage.sql.opening import open_database
from holecard.table.commands import checks as calling
from holecard.table.commands import joining as seating
from holecard.table.commands import moves
from holecard.table.model.people import GM, Viewer, new_id
from holecard.table.views.table import table_view
from holecard.web.hosting.sharing import Sharing
from holecard.web.live.regions import Picture

STEPS = 100_000


def rows() -> Iterator[Row]:
    with (
        TemporaryDirectory() as one,
        TemporaryDirectory() as other,
        closing(open_database(Path(one))) as full,
        closing(open_database(Path(other))) as empty,
    ):
        old, new = House(full), House(empty)
        tables = [(old, with_history(old)), (new, seated(new))]
        for house, table_id in tables:
            start(house, table_id, "folly", stake=100)
        for what, work in (("Opening", open_it), ("A move at", move)):
            long, short = medians(*(partial(work, *each) for each in tables), runs=41)
            yield Row(
                f"{what} a table with {STEPS:,} steps of history",
                f"{duration(long)}, {long / short:.2f} ×",
                "at most 2 ×",
                long <= 2 * short,
                f"a new table {duration(short)}",
            )


def seated(house: House) -> str:
    with house.change(house.open_table("Friday")[0].id) as table:
        for name in ("Mira", "Kes"):
            seating.add_seat(table, name, "phone")
    return table.id


def with_history(house: House) -> str:
    """A hundred checks are played, and then stored over and over."""
    table_id = seated(house)
    for _ in range(100):
        start(house, table_id, "blackjack")
        while move(house, table_id):
            pass
    exported = house.export(table_id)
    table, games = parcel.unpack(json.dumps(exported).encode())
    steps = sum(len(entry["steps"]) for _, log in games[:-1] for entry in log)
    again = games[:-1] * -(-STEPS // steps)
    return house.move_in(table, [(replace(t, id=new_id()), log) for t, log in again])[0].id


def start(house: House, table_id: str, game: str, **rules: int) -> None:
    record = {"holecard": 1, "game": game, "players": ["Mira", "Kes"], "rules": rules}
    with house.change(table_id) as table:
        calling.call_from_record(table, record | ({"seed": "a"} if rules else {}))


def move(house: House, table_id: str) -> bool:
    with house.change(table_id) as table:
        for seat in table.seats:
            view = table_view(table, Viewer("seat", seat))
            if view.legal:
                moves.take_step(table, view.viewer, view.legal[0], view.turn)
                return True
    return False


def open_it(house: House, table_id: str) -> None:
    house.forget_all()
    with house.visit(table_id) as table:
        Picture().update(table, table_view(table, GM), Sharing(8021))
