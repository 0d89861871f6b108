"""Going online with one button. The real cloudflared is never run."""

import os
import socket

import pytest
from in_process import MemoryServer
from serving import HOST_KEY, eventually
from tunnels import standing_in

from holecard.web.hosting import tunnel
from holecard.web.hosting.sharing import Sharing
from holecard.web.hosting.tunnel import TunnelState

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in is a script with a #! line")


@pytest.fixture
def server():
    running = MemoryServer()
    yield running
    running.stop()


@pytest.fixture
def cloudflared(server, tmp_path, monkeypatch):
    with standing_in(tmp_path / "bin", monkeypatch, server.port) as stand_in:
        yield stand_in


def ask(server, open, key=HOST_KEY):
    return server.call("POST", "/api/tunnel", key, {"open": open})


def reaches(server, phase):
    def state():
        found = server.call("GET", "/api/tunnel", HOST_KEY).json()
        return found if found["phase"] == phase else None

    return eventually(state)


def invitation(table):
    return table.get("GM", "sheets/invite").text


def test_a_tunnel_is_opened_once_checked_shown_and_closed_with_the_server(
    server, table, cloudflared
):
    assert "reachable from the internet" in invitation(table)
    assert ask(server, True, table.tokens["GM"]).status_code == 401
    with cloudflared.silent():
        assert [ask(server, True).json()["phase"] for _ in range(2)] == ["opening"] * 2
    assert reaches(server, "open")["url"] == cloudflared.address
    assert [served for _, served in cloudflared.runs] == [server.url]
    assert f"{cloudflared.address}/j/{table.code}" in invitation(table) and "<svg" in invitation(
        table
    )

    assert server.call("POST", "/api/sharing", HOST_KEY, {"public_url": ""}).json()[
        "addresses"
    ] == [cloudflared.address]
    assert ask(server, False).json() == {"phase": "closed", "url": "", "trouble": "", "detail": ""}
    assert not cloudflared.is_running and cloudflared.address not in invitation(table)
    ask(server, True)
    reaches(server, "open")
    server.stop()
    assert not cloudflared.is_running


def test_a_tunnel_that_dies_is_reported_and_can_be_opened_again(server, table, cloudflared):
    ask(server, True)
    reaches(server, "open")
    cloudflared.exits()
    assert "has gone offline" in reaches(server, "closed")["trouble"]
    assert f"{cloudflared.address}/j/" not in invitation(table) and "Go online" in invitation(table)
    assert table.check("Mira")["games"]
    cloudflared.exits(False)
    ask(server, True)
    reaches(server, "open")


def test_a_failure_to_start_is_told_in_its_own_words_as_text(server, table, cloudflared):
    cloudflared.says("ERR <b>no route</b>\x1b[0m")
    cloudflared.exits()
    ask(server, True)
    assert reaches(server, "closed")["detail"].endswith(r"ERR <b>no route</b>\x1b[0m")
    assert "&lt;b&gt;no route" in invitation(table)


def test_a_program_that_gives_no_address_is_stopped(server, cloudflared, monkeypatch):
    monkeypatch.setattr(tunnel, "_OPENING_SECONDS", 0.2)
    cloudflared.says("INF Requesting new quick Tunnel")
    ask(server, True)
    assert "could not go online" in reaches(server, "closed")["trouble"]


def test_an_address_is_shown_only_once_the_tunnel_has_connected(
    server, table, cloudflared, monkeypatch
):
    monkeypatch.setattr(tunnel, "_OPENING_SECONDS", 1, raising=False)
    cloudflared.has("cut")
    ask(server, True)
    eventually(lambda: cloudflared.address in invitation(table) or "Go online" in invitation(table))
    assert "could not go online" in invitation(table) and not cloudflared.is_running


def test_a_tunnel_stays_open_though_this_computer_cannot_reach_it(server, cloudflared):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        cloudflared.proxy.behind = closed.getsockname()[1]
        ask(server, True)
        assert reaches(server, "open")["url"] == cloudflared.address


def test_a_tunnel_opens_where_udp_is_blocked(server, cloudflared):
    cloudflared.has("no-udp")
    ask(server, True)
    reaches(server, "open")
    cloudflared.exits()
    assert "Registered tunnel connection" in reaches(server, "closed")["detail"]


def test_a_tunnel_that_keeps_retrying_is_not_called_online(server, table, cloudflared):
    ask(server, True)
    reaches(server, "open")
    cloudflared.has("cut")
    eventually(lambda: table.shown("GM")["tunnel_lost"], 10)
    assert "connection has dropped" in invitation(table)
    assert "is on the internet" not in invitation(table)
    cloudflared.has("cut", False)
    assert reaches(server, "open")["url"] == cloudflared.address and len(cloudflared.runs) == 1


def test_a_table_locks_itself_once_for_each_tunnel(server, table, cloudflared):
    def joins(name):
        return table.post(None, "seats", name=name, join_code=table.code).is_success

    for week in "12":
        cloudflared.says(f"INF |  http://127.0.0.1:{week}  |")
        ask(server, True)
        reaches(server, "open")
        assert joins(f"Early {week}")
        table.check("Mira")
        assert not joins("Late")
        table.do("GM", "settings", locked=False)
        table.rule("void")
        table.check("Mira")
        assert joins(f"Asked {week}")
        table.rule("void")
        ask(server, False)


def test_a_missing_or_broken_program_is_explained(server, table, cloudflared):
    cloudflared.program.write_bytes(b"#!/nowhere\n")
    ask(server, True)
    assert "cloudflared" in reaches(server, "closed")["trouble"]
    cloudflared.program.unlink()
    assert tunnel.DOWNLOADS in invitation(table) and "Go online" not in invitation(table)
    assert "not installed" in ask(server, True).json()["detail"]


def test_only_a_tunnels_own_address_is_read_from_the_log():
    def read(line):
        return (found := tunnel._ADDRESS.search(line)) and found[0]

    assert read("INF |  https://a-b-c.trycloudflare.com     |") == "https://a-b-c.trycloudflare.com"
    assert not read('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel"')
    assert not read("INF Requesting new quick Tunnel on trycloudflare.com...")
    assert not read("INF subject to the terms (https://www.cloudflare.com/website-terms/)")


def test_the_server_answers_to_a_tunnels_name_and_tells_its_visitors_apart():
    sharing = Sharing(port=8021, tunnel=TunnelState("opening", "https://a-b.trycloudflare.com"))
    assert sharing.answers_to("a-b.trycloudflare.com") and not sharing.answers_to(
        "c.trycloudflare.com"
    )
    assert sharing.client("127.0.0.1", "203.0.113.7") == "203.0.113.7"
