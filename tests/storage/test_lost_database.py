"""A database that is deleted, replaced or damaged takes no more moves, and the host is told."""

import os
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest
from helpers import holecard
from serving import HOST_KEY, TableClient, eventually

FILE = "holecard.sqlite"
pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows protects an open file")


@pytest.fixture
def table(start_server, tmp_path):
    """A table with a finished check. Whatever the server rescues stays in the test's folder."""
    table = TableClient(start_server(HOME=str(tmp_path)), "Mira")
    table.check("Mira")
    table.play_out()
    return table


def swap_for_a_copy(folder):
    shutil.copytree(folder.rename(folder.with_name("old")), folder)


def zero_a_page(server, name, *, keep_time=False):
    """Wipe the first page of this table or index."""
    path = server.folder / FILE
    with closing(sqlite3.connect(path)) as connection:
        (size,) = connection.execute("PRAGMA page_size").fetchone()
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = connection.execute(query, [name]).fetchone()
    before = path.stat()
    with path.open("rb+") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    if keep_time:
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def assert_refuses_and_advises(table, fault):
    server = table.server
    for _ in range(2):
        refused = table.post("GM", "guests", name="Oda")
        assert refused.status_code == 503 and "nothing more can be saved" in refused.text
        assert str(server.folder) not in refused.text
    assert server.call("POST", "/api/tables", HOST_KEY, {"name": "A"}).status_code == 503
    assert server.call("GET", "/health").status_code == 503
    for told in (server.log.read_text(), server.call("GET", "/api/tables", HOST_KEY).text):
        assert told.count(fault) == 1 and "holecard restore" in told


def restore_as_advised(server):
    server.stop()
    rescued = re.search('holecard restore "(.+)"', server.log.read_text())
    assert rescued, "the log names no copy"
    assert Path(rescued[1]).parents[1] == server.folder.parent, "it is not in the home folder"
    assert holecard("restore", rescued[1], "--data", server.folder).returncode == 0
    server.start()


@pytest.mark.parametrize(
    "lose",
    [
        shutil.rmtree,
        swap_for_a_copy,
        lambda folder: (folder / FILE).unlink(),
        lambda folder: (folder / f"{FILE}-wal").unlink(),
    ],
    ids=["folder", "replaced", "file", "side file"],
)
def test_a_lost_database_refuses_moves_and_every_earlier_one_is_rescued(table, lose):
    records = table.records()
    lose(table.server.folder)
    assert_refuses_and_advises(table, "was deleted, moved or replaced")
    assert table.records() == records and table.get("GM", "export").is_success
    restore_as_advised(table.server)
    assert table.records() == records
    assert [seat["name"] for seat in table.do("GM", "guests", name="Oda")["seats"]] == [
        "Mira",
        "Oda",
    ]


def test_a_loss_that_nobody_noticed_is_rescued_when_the_server_stops(table):
    records = table.records()
    shutil.rmtree(table.server.folder)
    restore_as_advised(table.server)
    assert table.records() == records


@pytest.mark.parametrize("running", [False, True])
def test_a_zeroed_page_refuses_moves_and_what_is_left_can_be_saved(table, tmp_path, running):
    server, records = table.server, table.records()
    assert holecard("backup", tmp_path / "backup", "--data", server.folder).returncode == 0
    server.stop()
    if running:
        server.start()
    zero_a_page(server, "sqlite_autoindex_tables_2")
    if not running:
        # The helper expects a healthy server.
        with suppress(AssertionError):
            server.start()
        assert "is damaged" in server.log.read_text()
    assert_refuses_and_advises(table, "is damaged")
    assert table.records() == records and table.get("GM", "export").is_success
    server.stop()
    assert holecard("restore", tmp_path / "backup", "--data", server.folder).returncode == 0
    server.start()
    table.do("GM", "guests", name="Oda")


def test_damage_that_a_read_runs_into_stops_every_change(table):
    table.server.stop()
    table.server.start()
    zero_a_page(table.server, "seats", keep_time=True)
    assert table.get("GM").status_code == 503
    assert_refuses_and_advises(table, "is damaged")


def test_a_backup_or_a_touch_is_no_damage(table):
    assert holecard("backup", "--data", table.server.folder).returncode == 0
    (table.server.folder / FILE).touch()
    assert table.server.call("GET", "/health").status_code == 200
    table.do("GM", "guests", name="Oda")


def test_health_fails_while_postgres_is_down(start_server, new_cluster):
    cluster = new_cluster()
    server = start_server(database=cluster.new_database())
    cluster.crash()
    eventually(lambda: server.call("GET", "/health").status_code == 503, 20)
    cluster.start()
    eventually(lambda: server.call("GET", "/health").status_code == 200)
