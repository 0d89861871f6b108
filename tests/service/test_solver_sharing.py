"""Through a real server: no solve holds up another table's, or outlives those who want it."""

import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest
from serving import TableClient, eventually, loading

EXACT_ALLY_SOLVE = r"^check_odds.*\(\), False"


class Holds:
    """Keeps chosen jobs running, by way of `held_solvers/sitecustomize.py`."""

    def __init__(self, folder):
        self.folder = folder

    def add(self, name, pattern):
        (self.folder / f"{name}.hold").write_text(pattern)

    def lift(self, name):
        (self.folder / f"{name}.hold").unlink()

    def marks(self, name):
        return [*self.folder.glob(f"{name}.*.held")]

    def solver(self, name):
        """The process in which the held job runs, once it does."""
        (mark, *_) = eventually(lambda: self.marks(name))
        return psutil.Process(int(mark.name.split(".")[1]))


@pytest.fixture
def holds(tmp_path):
    return Holds(tmp_path)


@pytest.fixture
def server(start_server, holds):
    yield start_server(PYTHONPATH=loading("held_solvers"), HOLDS=str(holds.folder))
    for hold in holds.folder.glob("*.hold"):
        hold.unlink()


def ally_odds(table, skill=0):
    support = {"seat": table.seat("Kes"), "skill": skill}
    return table.post("GM", "odds/check", actors=[table.seat("Mira")], support=support).text


def with_computer(table, **more):
    table.do("GM", "guests", name="Reeve", kind="npc")
    table.do("GM", f"seats/{table.seat('Reeve')}", computer="cautious", **more)


@contextmanager
def asking(table, path):
    """A request that hangs up when the block ends."""
    with socket.create_connection(("127.0.0.1", table.server.port), timeout=60) as line:
        line.sendall(
            f"GET /api/tables/{table.id}/{path} HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: Bearer {table.tokens['GM']}\r\n\r\n".encode()
        )
        yield line


def status_of(line):
    return int(line.recv(100).split()[1])


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_one_tables_long_solve_does_not_hold_up_anothers(server, table, holds):
    other = TableClient(server, "Mira", "Kes")
    holds.add("audit", "^audit_page")
    with asking(table, "papers/audit/blackjack"):
        solver = holds.solver("audit")
        eventually(lambda: "data-pending" not in ally_odds(other))
        assert "estimate" not in ally_odds(other) and not has_ended(solver)


def test_a_solve_is_stopped_when_its_page_stops_asking(table, holds):
    holds.add("ally", EXACT_ALLY_SOLVE)
    assert "data-pending" in ally_odds(table)
    # The page asks until the job has begun, since a solver can be slower to start than to lapse.
    eventually(lambda: ally_odds(table) and holds.marks("ally"))
    solver = holds.solver("ally")
    eventually(lambda: has_ended(solver))


def test_a_solve_is_stopped_when_its_client_hangs_up(table, holds):
    holds.add("sheets", "^sheets_page")
    with asking(table, "papers/sheets/folly"):
        solver = holds.solver("sheets")
    eventually(lambda: has_ended(solver))
    holds.lift("sheets")
    assert table.get("GM", "papers/sheets/folly").status_code == 200


def test_a_solve_is_stopped_when_its_table_is_deleted(table, holds):
    holds.add("audit", "^audit_page")
    with asking(table, "papers/audit/blackjack") as line:
        solver = holds.solver("audit")
        table.do("GM", "remove")
        assert status_of(line) == 404
        eventually(lambda: has_ended(solver))


def test_an_audit_is_not_refused_behind_odds_that_nobody_wants_now(table, holds):
    holds.add("ally", EXACT_ALLY_SOLVE)
    for skill in (0, 1, 2):
        ally_odds(table, skill)
    assert table.get("GM", "papers/audit/folly?stake=1").status_code == 200


def test_moves_and_hints_do_not_wait_for_a_seats_strengths(table, holds):
    with_computer(table)
    table.do("GM", "settings", folly={"stake": 15}, hints="request")
    holds.add("strengths", "^strengths")
    with asking(table, "odds/temperaments"):
        holds.solver("strengths")
        table.check("Reeve", "Mira")
        eventually(lambda: table.view("Mira")["legal"])
        assert (
            "Best: " in table.get("Mira", f"hint?turn={table.view('Mira')['turn']}&player=1").text
        )


def test_slow_odds_arrive_for_a_page_that_keeps_asking(table, holds):
    table.do("GM", "settings", folly={"stake": 9})
    sides = {"first": {"seat": table.seat("Mira")}, "second": {"seat": table.seat("Kes")}}
    holds.add("match", "^match_odds")
    assert "data-pending" in table.post("GM", "odds/match", **sides).text
    holds.lift("match")
    eventually(lambda: "wins 50.0%" in table.post("GM", "odds/match", **sides).text)


def press_ctrl_c(server):
    """A terminal sends it to the whole process group, which here also holds the tests."""
    parent = psutil.Process(server.process.pid)
    for process in (*parent.children(), parent):
        if os.getpgid(process.pid) == os.getpgid(parent.pid):
            process.send_signal(signal.SIGINT)
    server.process.wait(60)


@pytest.mark.parametrize("moment", ["starting", "choose"])
def test_ctrl_c_during_a_computers_move_is_quiet_and_it_moves_after_a_restart(
    server, table, holds, moment
):
    with_computer(table)
    holds.add("move", f"^{moment}")
    table.check("Reeve", "Mira")
    solver, before = holds.solver("move"), server.log.read_text()
    press_ctrl_c(server)
    assert server.log.read_text() == before and has_ended(solver)
    holds.lift("move")
    server.start()
    eventually(lambda: table.view("Mira")["legal"])


def test_stopping_tells_whoever_awaits_a_solve(server, table, holds):
    with_computer(table, waits=True)
    game = table.check("Reeve")["games"][0]
    holds.add("move", "^choose")
    holds.add("audit", "^audit_page")
    with (
        ThreadPoolExecutor() as threads,
        asking(table, "papers/audit/blackjack") as solving,
        asking(table, "papers/audit/folly") as queued,
    ):
        tap = threads.submit(table.post, "GM", f"games/{game['id']}/computer", turn=game["turn"])
        solvers = [holds.solver("move"), holds.solver("audit")]
        server.process.terminate()
        assert status_of(solving) == status_of(queued) == tap.result().status_code == 503
    server.process.wait(60)
    assert tap.result().json() == {"detail": "the server is stopping"}
    assert all(map(has_ended, solvers))


def test_a_solver_ends_with_a_server_that_is_killed(server, table, holds):
    holds.add("audit", "^audit_page")
    with asking(table, "papers/audit/blackjack"):
        solver = holds.solver("audit")
        server.kill()
        eventually(lambda: has_ended(solver))


def test_a_solver_that_is_killed_answers_503(table, holds):
    holds.add("audit", "^audit_page")
    with asking(table, "papers/audit/blackjack") as line:
        holds.solver("audit").kill()
        assert status_of(line) == 503
