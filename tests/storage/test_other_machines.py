"""A database on another computer: a network's disk, or a PostgreSQL whose client has vanished."""

from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest
from desk import Desk

from holecard.storage.sql.opening import open_database
from holecard.storage.sql.store import SqlStore
from holecard.table.commands.people.seats import AddSeat
from holecard.table.model.people import GM


@pytest.mark.parametrize(
    ("kind", "options", "journal"),
    [("ext4", "rw", "wal"), ("nfs4", "rw", "delete"), ("NTFS", "rw,remote", "delete")],
)
def test_a_folder_on_a_network_gets_no_write_ahead_log(
    tmp_path, monkeypatch, kind, options, journal
):
    with closing(open_database(tmp_path)) as database:
        table_id = Desk(SqlStore(database)).open()
    mounts = [(tmp_path.anchor, "cifs", "rw"), (str(tmp_path.resolve()), kind, options)]
    found = [SimpleNamespace(mountpoint=m, fstype=f, opts=o) for m, f, o in mounts]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: found)
    with closing(open_database(tmp_path)) as database:
        Desk(store := SqlStore(database)).execute(table_id, GM, AddSeat("Mira"))
        assert store.listing()[0].seats == ["Mira"]
        with database.reading() as connection:
            assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == journal


def test_postgres_is_asked_to_free_a_silent_servers_locks_within_a_minute(cluster, tmp_path):
    with closing(open_database(tmp_path, cluster.new_database())) as database:
        assert database.leads()
        for connection in (database._leading, database._line):
            idle, interval, count = (
                int(connection.execute(f"SHOW tcp_keepalives_{name}").fetchone()[0])
                for name in ("idle", "interval", "count")
            )
            assert 0 < idle + interval * count < 60
