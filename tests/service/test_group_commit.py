"""Commands that arrive together share one commit, and each keeps its own outcome."""

import asyncio
import threading
from contextlib import closing

import pytest
import sqlalchemy as sa

from holecard.service.tables import TableService
from holecard.storage.sql.opening import open_database
from holecard.storage.sql.store import SqlStore
from holecard.table.commands.seats import AddSeat
from holecard.table.errors import ConflictError, NotAllowedError, StorageError
from holecard.table.model.people import GM, TV


@pytest.fixture
def service(tmp_path):
    with closing(open_database(tmp_path)) as database:
        yield TableService(SqlStore(database))


def open_tables(service, count):
    ids = [service.open_table("Friday")[0].id for _ in range(count)]
    for table_id in ids:
        service.execute(table_id, GM, AddSeat("Mira"))
    return ids


def together(service, *orders):
    async def submit():
        return await asyncio.gather(*(service.submit(*o) for o in orders), return_exceptions=True)

    return asyncio.run(submit())


def stored(service, table_id):
    return [seat.name for seat in service.store.load(table_id).seats.values()]


def test_one_commit_serves_all_and_nobody_is_told_before_it(service):
    ids, commits, told = open_tables(service, 5), [], []
    sa.event.listen(service.store.database.engine, "commit", commits.append)
    service.subscribe(lambda change: told.append(stored(service, change.table_id)))
    assert together(service, *((each, GM, AddSeat("Kes")) for each in ids)) == [[]] * 5
    assert len(commits) == 1 and told == [["Mira", "Kes"]] * 5


def test_a_refusal_is_its_senders_alone_and_one_tables_commands_keep_their_order(service):
    first, second = open_tables(service, 2)
    orders = [(first, GM, AddSeat(name)) for name in ("Kes", "Kes", "Oda")]
    outcomes = together(service, (second, TV, AddSeat("Kes")), *orders)
    assert [*map(type, outcomes)] == [NotAllowedError, list, ConflictError, list]
    assert (stored(service, first), stored(service, second)) == (["Mira", "Kes", "Oda"], ["Mira"])


def test_a_failed_commit_keeps_none_of_its_commands_even_in_memory(service):
    ids, told = open_tables(service, 2), []
    service.subscribe(told.append)

    def fail(_):
        raise StorageError("the disk is full")

    sa.event.listen(service.store.database.engine, "commit", fail, once=True)
    orders = [(each, GM, AddSeat("Kes")) for each in ids]
    assert [*map(type, together(service, *orders))] == [StorageError] * 2 and not told
    assert together(service, *orders) == [[], []]
    assert [stored(service, each) for each in ids] == [["Mira", "Kes"]] * 2


def test_a_table_that_is_busy_holds_up_no_other(service):
    busy, free = open_tables(service, 2)
    is_held, told, order = threading.Event(), threading.Event(), []
    # Subscribed first, so that a change is noted before it lets the busy table go.
    service.subscribe(lambda change: order.append(change.table_id))
    service.subscribe(lambda change: told.set() if change.table_id == free else None)

    def hold():
        with service.reading(busy):
            is_held.set()
            told.wait(60)

    (holder := threading.Thread(target=hold)).start()
    is_held.wait()
    together(service, (busy, GM, AddSeat("Kes")), (free, GM, AddSeat("Kes")))
    holder.join()
    assert order == [free, busy] and stored(service, busy) == ["Mira", "Kes"]
