"""Commands that arrive together share one commit, and each keeps its own outcome."""

import asyncio
from contextlib import closing

import pytest
import sqlalchemy as sa
from desk import Desk

from holecard.storage.sql.opening import open_database
from holecard.storage.sql.schema import tables
from holecard.storage.sql.store import SqlStore
from holecard.table.commands.people.seats import AddSeat
from holecard.table.errors import ConflictError, NotAllowedError, StorageError
from holecard.table.model.people import GM, TV


@pytest.fixture
def service(tmp_path, address):
    with closing(open_database(tmp_path, address)) as database:
        yield Desk(SqlStore(database))


def open_tables(service, count):
    ids = [service.open() for _ in range(count)]
    for table_id in ids:
        service.execute(table_id, GM, AddSeat("Mira"))
    return ids


def together(desk, *orders):
    """The kind of outcome that each command has."""

    async def submit():
        given = (desk.service.execute(*each) for each in orders)
        return await asyncio.gather(*given, return_exceptions=True)

    return [*map(type, asyncio.run(submit()))]


def stored(service, table_id):
    return [seat.name for seat in service.store.load(table_id).seats.values()]


def test_one_commit_serves_all_and_nobody_is_told_before_it(service):
    ids, commits, told = open_tables(service, 5), [], []
    sa.event.listen(service.store.database.engine, "commit", commits.append)
    service.subscribers.append(lambda change: told.append(stored(service, change.table_id)))
    assert together(service, *((each, GM, AddSeat("Kes")) for each in ids)) == [tuple] * 5
    assert len(commits) == 1 and told == [["Mira", "Kes"]] * 5


def test_a_refusal_is_its_senders_alone_and_one_tables_commands_keep_their_order(service):
    first, second = open_tables(service, 2)
    orders = [(first, GM, AddSeat(name)) for name in ("Kes", "Kes", "Oda")]
    outcomes = together(service, (second, TV, AddSeat("Kes")), *orders)
    assert outcomes == [NotAllowedError, tuple, ConflictError, tuple]
    assert (stored(service, first), stored(service, second)) == (["Mira", "Kes", "Oda"], ["Mira"])


def test_a_failed_commit_keeps_none_of_its_commands_even_in_memory(service):
    ids, told = open_tables(service, 2), []
    service.subscribers.append(told.append)

    def fail(_):
        raise StorageError("the disk is full")

    sa.event.listen(service.store.database.engine, "commit", fail, once=True)
    orders = [(each, GM, AddSeat("Kes")) for each in ids]
    assert together(service, *orders) == [StorageError] * 2 and not told
    assert together(service, *orders) == [tuple] * 2
    assert [stored(service, each) for each in ids] == [["Mira", "Kes"]] * 2


def test_a_table_that_another_server_holds_holds_up_no_other(tmp_path, cluster):
    with closing(open_database(tmp_path, cluster.new_database())) as database:
        busy, free = open_tables(service := Desk(SqlStore(database)), 2)
        order = []
        with database.engine.connect() as other:
            other.execute(sa.select(tables).where(tables.c.id == busy).with_for_update())
            service.subscribers += [lambda c: order.append(c.table_id), lambda _: other.rollback()]
            together(service, (busy, GM, AddSeat("Kes")), (free, GM, AddSeat("Kes")))
        assert order == [free, busy] and stored(service, busy) == ["Mira", "Kes"]


def test_a_command_is_tried_again_on_what_another_server_has_stored(tmp_path, cluster):
    with closing(open_database(tmp_path, cluster.new_database())) as database:
        one, other = Desk(SqlStore(database)), Desk(SqlStore(database))
        (table_id,) = open_tables(one, 1)
        other.execute(table_id, GM, AddSeat("Kes"))
        assert together(one, (table_id, GM, AddSeat("Kes"))) == [ConflictError]
        other.execute(table_id, GM, AddSeat("Oda"))
        one.execute(table_id, GM, AddSeat("Tam"))
        assert stored(one, table_id) == ["Mira", "Kes", "Oda", "Tam"]
