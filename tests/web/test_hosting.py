"""Several servers on one database, a proxy with TLS, and visitors."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import httpx
import psutil
import psycopg
import pytest
from helpers import ROOT
from postgres import free_port
from serving import HOST_KEY, TableClient, eventually
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from holecard.records.verifying import verify
from holecard.service.tables import MOST_VISITORS_ENTRIES
from holecard.storage.sql.opening import locate
from holecard.storage.sql.schema import tables


@pytest.fixture
def pair(start_server, cluster):
    """One table, as it is reached through each of two servers."""
    address = cluster.new_database()
    one, other = (start_server(folder=name, database=address) for name in ("one", "other"))
    table = TableClient(one, "Mira", "Kes")
    return table, TableClient.at(other, table.id, table.tokens)


def hear(line, words):
    while words not in (frame := line.recv(30)):
        pass
    return frame


def wager(table):
    who, legal = next((who, m) for who in ("Mira", "Kes") if (m := table.view(who)["legal"]))
    table.step(who, legal[0])
    return legal[0]


def test_a_game_outlives_a_server_and_a_restart_of_the_database(start_server, new_cluster):
    cluster = new_cluster()
    address = cluster.new_database()
    one, other = (start_server(folder=name, database=address) for name in ("one", "other"))
    here = TableClient(one, "Mira", "Kes")
    there = TableClient.at(other, here.id, here.tokens)
    with there.page("TV") as tv:
        here.start("folly", ["Mira", "Kes"], rules={"stake": 5}, about="For the ferry")
        hear(tv, "For the ferry")
        made = [wager(table) for table in (here, there, here)]
        assert here.everything() == there.everything()
        one.kill()
        made.append(wager(there))
    cluster.crash()
    down = there.get("Mira")
    assert down.status_code == 503 and str(cluster.port) not in down.text
    assert "cannot use the database" in other.log.read_text()
    cluster.start()
    eventually(lambda: there.get("Mira").is_success)
    one.start()
    with there.page("TV") as tv:
        while not here.game()["finished"]:
            made.append(wager(here))
        hear(tv, "wins the match")
    (record,) = there.records()
    assert [step for step in record["steps"] if step.startswith("p")] == made
    assert not verify(record).fault


def test_one_step_sent_to_both_servers_is_taken_once(pair):
    pair[0].start("folly", ["Mira", "Kes"], rules={"stake": 20})
    with ThreadPoolExecutor(2) as pool:
        for _ in range(20):
            who, view = next((w, v) for w in ("Mira", "Kes") if (v := pair[0].view(w))["legal"])
            body = {"step": view["legal"][0], "turn": view["turn"]}
            answers = [pool.submit(table.post, who, "steps", **body) for table in pair]
            assert sorted(each.result().status_code for each in answers) == [200, 409]


def test_a_computer_seat_that_both_servers_see_moves_once(pair):
    here, there = pair
    here.do("GM", f"seats/{here.seat('Kes')}", computer="cautious")
    with here.page("TV") as one, there.page("TV") as other:
        here.check("Kes", "Mira")
        hear(one, "Waiting for Mira"), hear(other, "Waiting for Mira")
    there.play_out()
    (record,) = here.records()
    assert record["steps"].count("p1 stand") == 1 and not verify(record).fault


def test_a_seat_is_present_at_every_server_until_its_own_is_lost(pair):
    here, there = pair

    def online():
        return [seat["name"] for seat in there.view("GM")["seats"] if seat["online"]]

    with here.page("Mira"):
        eventually(lambda: online() == ["Mira"])
        there.server.stop()
        there.server.start()
        eventually(lambda: online() == ["Mira"])
        here.server.kill()
        eventually(lambda: online() == [])


def test_a_server_that_was_cut_off_catches_up_with_the_others(start_server, cluster):
    address = cluster.new_database()
    one = start_server(folder="one", database=address)
    other = start_server(folder="other", database=f"{address}?application_name=other")
    here = TableClient(one, "Mira")
    there, process = TableClient.at(other, here.id, here.tokens), psutil.Process(other.process.pid)
    cut = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = %s"
    with here.page("Mira") as page, psycopg.connect(address, autocommit=True) as database:
        eventually(lambda: there.view("GM")["seats"][0]["online"])
        process.suspend()
        try:
            database.execute(cut, ["other"])
            database.execute("LISTEN holecard")
            page.close()
            next(each for each in database.notifies() if '"seats": []' in each.payload)
            one.call("POST", "/api/sharing", HOST_KEY, {"public_url": "cards.example.org"})
            next(each for each in database.notifies() if "public_url" in each.payload)
        finally:
            process.resume()
    eventually(lambda: not there.view("GM")["seats"][0]["online"], 20)
    eventually(lambda: other.call("GET", "/", headers={"Host": "cards.example.org"}).is_success, 20)


def test_a_stored_change_is_not_refused_for_a_failure_that_follows_it(start_server, cluster):
    address = cluster.new_database()
    table = TableClient(start_server(database=address))
    with psycopg.connect(address) as database:
        # From the next commit on, the tables cannot be read.
        database.execute("""
            CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS
                'BEGIN ALTER TABLE tables RENAME TO gone; RETURN NULL; END';
            CREATE CONSTRAINT TRIGGER spoil AFTER INSERT ON seats INITIALLY DEFERRED
                FOR EACH ROW EXECUTE FUNCTION spoil()
        """)
    assert table.do("GM", "guests", name="Oda")["seats"][0]["name"] == "Oda"
    assert table.get("GM").status_code == 503


def test_taps_on_a_table_that_postgres_holds_spare_the_others(start_server, cluster):
    address = cluster.new_database()
    server = start_server(database=address)
    held, other = TableClient(server, "Mira"), TableClient(server, "Mira")
    step = {"step": "p1 stand", "turn": held.check("Mira")["turn"]}
    kinds = [("Mira", "steps", step), ("GM", "guests", {"name": "Oda"})]
    with ThreadPoolExecutor(60) as pool, psycopg.connect(address) as stopped:
        stopped.execute("SELECT 1 FROM tables WHERE id = %s FOR UPDATE", [held.id])
        taps = [pool.submit(held.post, who, path, **body) for who, path, body in kinds * 30]
        other.do("GM", "guests", name="Oda")
        assert not any(each.done() for each in taps)
        assert {each.result().status_code for each in taps} == {503}
    held.do("Mira", "steps", **step)


def test_servers_share_a_public_address_and_the_first_host_key(start_server, cluster):
    address = cluster.new_database()
    one, other = (
        start_server(folder=name, database=address, HOLECARD_HOST_KEY="") for name in "ab"
    )
    key = (one.folder / "host-key").read_text()
    assert not (other.folder / "host-key").exists()
    sharing = {"public_url": "https://cards.example.org"}
    assert other.call("POST", "/api/sharing", key, sharing).is_success
    eventually(lambda: one.call("GET", "/", headers={"Host": "cards.example.org"}).is_success)


@pytest.fixture
def nginx(tmp_path):
    """Starts nginx on the guide's own settings, with our ports and a certificate made here."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not (program and shutil.which("openssl")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this test needs nginx and openssl")
    started = []

    def start(port, *behind):
        request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
        names = ["-subj", "/CN=cards", "-addext", "subjectAltName=DNS:cards.example.org"]
        subprocess.run(["openssl", *request.split(), *names], cwd=tmp_path, capture_output=True)
        site = re.search("```nginx(.*?)```", (ROOT / "docs/host/hosting.md").read_text(), re.S)[1]
        site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
        site = re.sub(r":802(\d)", lambda found: f":{behind[int(found[1]) - 1]}", site)
        site = site.replace("/etc/holecard", str(tmp_path))
        spaces = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        site += "".join(f"{each}_temp_path {tmp_path};" for each in spaces)
        alone = "daemon off; master_process off; pid pid; error_log stderr; events {}"
        (tmp_path / "nginx.conf").write_text(f"{alone} http {{ access_log off; {site} }}")
        started.append(subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf"]))
        eventually((tmp_path / "pid").exists)
        return ssl.create_default_context(cafile=tmp_path / "fullchain.pem")

    yield start
    for each in started:
        each.terminate()
        each.wait()


def test_the_guides_proxy_serves_a_table_over_tls(start_server, cluster, nginx):
    address, port = cluster.new_database(), free_port()
    host = f"cards.example.org:{port}"
    flags = ("--public-url", f"https://{host}", "--visitor-tables", 10)
    servers = [start_server(*flags, folder=name, database=address) for name in "ab"]
    tls = nginx(port, *(each.port for each in servers))
    headers = {"Host": host, "Origin": f"https://{host}"}
    with httpx.Client(verify=tls, headers=headers, trust_env=False) as client:

        def post(path, token="", **body):
            return client.post(
                f"https://127.0.0.1:{port}/api/{path}",
                json=body,
                headers={"Authorization": f"Bearer {token}"} if token else {},
                extensions={"sni_hostname": "cards.example.org"},
            ).json()

        made = post("tables", name="Far away")
        path = f"tables/{made['id']}"
        token = post(f"{path}/seats", name="Mira", join_code=made["join_code"])["token"]
        through = socket.create_connection(("127.0.0.1", port))
        url, origin = f"wss://{host}/api/{path}/live", f"https://{host}"
        with connect(url, sock=through, ssl=tls, origin=origin, proxy=None) as line:
            line.send(json.dumps({"token": token}))
            hear(line, "Far away")
            for name in ("Oda", "Pat"):
                post(f"{path}/guests", made["gm_token"], name=name)
                hear(line, name)
        servers[0].kill()
        assert all(post(f"{path}/tv", made["gm_token"])["token"] for _ in range(3))


def visit(server, address="127.0.1.1"):
    headers = {"X-Forwarded-For": address}
    return server.call("POST", "/api/tables", body={"name": "Ours"}, headers=headers)


def test_visitors_make_tables_only_where_allowed_and_within_limits(own_server, server):
    assert visit(server).status_code == 401
    open_house = own_server("--visitor-tables", 7, "--public-url", "cards.example.org")
    assert [visit(open_house).status_code for _ in range(6)] == [200] * 5 + [429]
    answers = [visit(open_house, "127.0.1.2") for _ in range(3)]
    assert "no room" in answers[-1].json()["detail"]
    assert open_house.call("POST", "/api/tables", "wrong", {"name": "A"}).status_code == 401
    assert open_house.call("POST", "/api/tables", HOST_KEY, {"name": "A"}).is_success
    made = answers[0].json()
    table = TableClient.at(open_house, made["id"], {"GM": made["gm_token"]})
    assert open_house.call("GET", "/api/tables", made["gm_token"]).status_code == 401
    with table.page("GM") as line, pytest.raises(ConnectionClosed):
        table.do("GM", "remove")
        line.recv(10)
    assert table.get("GM").status_code == 404 and visit(open_house, "127.0.1.2").is_success


def test_the_host_can_enter_and_delete_a_visitors_table_that_is_full(own_server, address):
    server = own_server("--visitor-tables", 1)
    table_id = visit(server).json()["id"]
    with closing(locate(server.folder, address)) as database, database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE tables SET logged = {MOST_VISITORS_ENTRIES}")
    table = TableClient.at(server, table_id, {"host": HOST_KEY})
    table.tokens["GM"] = table.do("host", "gm")["gm_token"]
    assert table.post("GM", "guests", name="Oda").status_code == 429
    table.do("GM", "remove")


def set_played(connection, table_id, when):
    played = {"played": when.isoformat(timespec="seconds")}
    connection.execute(tables.update().where(tables.c.id == table_id), played)


def test_only_a_visitors_table_that_lies_idle_expires(own_server, address):
    server = own_server("--visitor-tables", 5, "--visitor-days", 7)
    idle, played, hosts = (
        visit(server).json()["id"],
        visit(server).json()["id"],
        TableClient(server),
    )
    server.stop()
    with closing(locate(server.folder, address)) as database, database.writing() as connection:
        for table_id, days in ((idle, 8), (played, 6), (hosts.id, 900)):
            set_played(connection, table_id, datetime.now(UTC) - timedelta(days))
    server.start()
    eventually(lambda: idle not in server.call("GET", "/api/tables", HOST_KEY).text)
    listed = server.call("GET", "/api/tables", HOST_KEY).text
    assert played in listed and hosts.id in listed


def test_the_host_sees_whose_a_table_is_and_looking_in_does_not_keep_it(own_server, address):
    server = own_server("--visitor-tables", 5, "--visitor-days", 7)
    visitors, hosts = visit(server).json()["id"], TableClient(server).id
    played = datetime.now(UTC).replace(microsecond=0) - timedelta(6)
    with closing(locate(server.folder, address)) as database, database.writing() as connection:
        set_played(connection, visitors, played)
    table = TableClient.at(server, visitors, {"host": HOST_KEY})
    table.tokens["GM"] = table.do("host", "gm")["gm_token"]
    table.first_frame("GM")

    def listed():
        return server.call("GET", "/api/tables", HOST_KEY).text

    expiry = f'expires <time datetime="{(played + timedelta(7)).isoformat()}" data-show="date">'
    assert f'<time datetime="{played.isoformat()}" data-show="date">' in listed()
    own, _, theirs = listed().partition("<h2>Visitors")
    assert hosts in own and visitors not in own and "expires" not in own
    assert visitors in theirs and hosts not in theirs and expiry in theirs
    table.do("GM", "guests", name="Oda")
    assert expiry not in listed()


def test_pages_at_a_deleted_table_are_told_that_it_is_gone(table):
    with table.page("Mira") as line, pytest.raises(ConnectionClosed) as open_page:
        table.do("GM", "remove")
        while True:
            line.recv(10)
    with pytest.raises(ConnectionClosed) as reloaded_page:
        table.first_frame("Mira")
    assert open_page.value.rcvd.code == reloaded_page.value.rcvd.code == 4404
