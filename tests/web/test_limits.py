"""Past each limit the answer is a refusal, and other tables play on."""

import socket
from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace

import pytest
from desk import Desk
from serving import TableClient, eventually, loading
from websockets.exceptions import ConnectionClosed

from holecard.page import live, throttle
from holecard.page.throttle import RateLimiter
from holecard.service.tables import Visitors
from holecard.storage.sql.opening import open_database
from holecard.storage.sql.store import SqlStore
from holecard.table.commands.people.party import Row, SaveCharacters
from holecard.table.commands.people.seats import AddSeat
from holecard.table.errors import LimitError
from holecard.table.model.people import GM
from holecard.web import app
from holecard.web.hosting.sharing import Sharing, read_proxy


def test_a_rate_limiter_allows_a_burst_then_waits_then_refuses(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(throttle, "time", SimpleNamespace(monotonic=lambda: now[0]))
    limiter = RateLimiter(10, 3, longest_wait=0.2)
    waits = [limiter.wait_for("a") for _ in range(7)]
    assert waits[:5] == pytest.approx([0, 0, 0, 0.1, 0.2]) and waits[5:] == [None, None]
    assert limiter.wait_for("b") == 0
    now[0] += 0.3
    assert limiter.wait_for("a") == pytest.approx(0)


def test_a_flood_of_requests_is_refused_and_spares_the_tables(own_server):
    server = own_server(PYTHONPATH=loading("stopped_clock"))
    table = TableClient(server, "Mira")
    request = f"GET /api/tables/{table.id} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    with ExitStack() as stack:
        lines = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(400)]
        for line in lines:
            stack.enter_context(line).sendall(request)
        table.check("Mira")
        table.play_out()
        statuses = {line.recv(12)[-3:] for line in lines}
    assert statuses == {b"401", b"429"}
    assert server.call("GET", f"/api/tables/{table.id}").status_code == 429
    assert table.get("Mira").status_code == 200


def test_a_body_that_is_too_large_is_refused_before_it_is_sent(table):
    head = "POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n"
    with socket.create_connection(("127.0.0.1", table.server.port), timeout=10) as line:
        line.sendall(head.encode())
        assert line.recv(12).endswith(b"413")
    endless = (b" " * 10_000 for _ in range(10))
    assert table.server.call("POST", "/api/door", content=endless).status_code == 413


def test_a_body_that_never_comes_is_given_up_on(server, monkeypatch):
    monkeypatch.setattr(app, "BODY_SECONDS", 0.1)
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as line:
        line.sendall(b"POST /api/door HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        assert line.recv(12).endswith(b"408")


@pytest.mark.parametrize("ending", ["import", "characters"])
def test_a_path_that_only_ends_like_an_uploads_gets_no_more_room(table, ending):
    assert table.post(None, f"seats/{ending}", name="x" * 70_000).status_code == 413


@pytest.mark.parametrize(("messages", "code"), [(["ping"] * 500, 1008), (["x" * 5000], 1009)])
def test_a_page_that_says_too_much_is_closed(table, messages, code):
    # With a full queue of answers the client stops reading, and only a timeout ends the socket.
    with table.page("Mira", max_queue=None) as line, pytest.raises(ConnectionClosed) as closed:
        with suppress(ConnectionClosed):
            for each in messages:
                line.send(each)
        while True:
            line.recv(10)
    assert closed.value.rcvd.code == code


def test_a_full_table_turns_pages_away_and_another_does_not(table):
    with ExitStack() as stack:
        for _ in range(live.MOST_AT_A_TABLE):
            stack.enter_context(table.page("TV"))
        with pytest.raises(ConnectionClosed, match="already has 150 pages"):
            table.first_frame("Mira")
        assert TableClient(table.server).first_frame("TV")["view"]


def test_a_full_server_turns_newcomers_away_and_keeps_those_it_has(start_server):
    server = start_server(PYTHONPATH=loading("small_limits"))
    table, address = TableClient(server, "Mira"), ("127.0.0.1", server.port)

    def is_refused():
        try:
            return not table.first_frame("TV")
        except ConnectionClosed as closed:
            return closed.rcvd.reason == "The server has too many pages open."

    with table.socket(), table.socket():
        eventually(is_refused)
    server.stop()
    server.start()
    with table.page("GM") as gm, table.page("GM"), ExitStack() as stack:
        stack.enter_context(table.page("GM"))
        assert is_refused()
        table.check("Mira")
        assert "A check" in gm.recv(10)
        for _ in range(20):
            stack.enter_context(socket.create_connection(address))
        eventually(lambda: server.call("GET", "/health").status_code == 503)


def test_a_viewer_who_stops_reading_is_dropped_while_the_table_plays_on(start_server):
    table = TableClient(start_server(), "Mira", "Kes")
    table.do("GM", "characters", characters={n: {"name": f"{n} {'ø' * 55}"} for n in range(90)})
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    deaf.connect(("127.0.0.1", table.server.port))
    kes = f"seats/{table.seat('Kes')}"
    with table.page("Mira", sock=deaf, max_queue=1, ping_interval=None, close_timeout=0):
        answers = (table.do("GM", kes, away=n % 2) for n in range(5000))
        assert any(not view["seats"][0]["online"] for view in answers)


def test_tables_and_a_visitors_history_are_limited(tmp_path, address, monkeypatch):
    monkeypatch.setattr("holecard.storage.store.MOST_TABLES", 2)
    monkeypatch.setattr("holecard.service.tables.MOST_VISITORS_ENTRIES", 2)
    with closing(open_database(tmp_path, address)) as database:
        service = Desk(SqlStore(database), Visitors(tables=9))
        hosts, visitors = (service.open(visiting=each) for each in (False, True))
        with pytest.raises(LimitError, match="at most 2 tables"):
            service.open()
        three_seats = SaveCharacters(dict(enumerate(map(Row, "ABC"))))
        service.execute(hosts, GM, three_seats)
        service.execute(hosts, GM, AddSeat("D"))
        service.execute(visitors, GM, three_seats)
        with pytest.raises(LimitError, match="history is full"):
            service.execute(visitors, GM, AddSeat("D"))
        assert len(service.table(visitors).seats) == 3


def test_only_our_own_proxy_says_who_is_asking():
    sharing = Sharing(
        port=1, public_url="https://a.example", proxies=(read_proxy("172.17.0.0/16"),)
    )
    assert sharing.client("172.17.0.1", "192.0.2.1, 192.0.2.7") == "192.0.2.7"
    assert sharing.client("198.51.100.1", "192.0.2.7") == "198.51.100.1"
    assert Sharing(port=1).client("127.0.0.1", "192.0.2.7") == "127.0.0.1"
    assert sharing.client("::1", "2001:db8::1") == sharing.client("::1", "2001:db8::2")
