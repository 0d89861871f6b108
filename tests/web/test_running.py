"""Starting, sharing, stopping and running out of room."""

import json
import os
import socket
import socketserver
import threading

import httpx
import pytest
from helpers import holecard
from screens import patched
from serving import HOST_KEY, TableClient
from tunnels import Relay
from websockets.sync.client import connect

from holecard.core.errors import HolecardError
from holecard.web.server import Options, serve


def refusal(folder, port=0, **options):
    with pytest.raises(HolecardError) as raised:
        serve(Options(port, folder, open_browser=False, **options))
    return str(raised.value)


def test_a_crash_loses_nothing_and_no_token_is_written_down(own_server, address, tmp_path):
    server = own_server()
    table = TableClient(server, "Mira", "Kes")
    table.start("folly", ["Mira", "Kes"])
    table.check("Mira", "Kes", initiative=True)
    table.step("Kes", table.view("Kes")["legal"][0])
    table.undo(redraw=True)
    table.step("Mira", table.view("Mira")["legal"][0])
    table.first_frame("GM")
    before = table.everything()
    server.kill()
    written = b"".join(path.read_bytes() for path in (server.log, *server.folder.iterdir()))
    if address:
        assert holecard("backup", tmp_path / "all", "--database", address).returncode == 0
        written += (tmp_path / "all").read_bytes()
    assert table.id.encode() in written
    assert not any(token.encode() in written for token in (HOST_KEY, *table.tokens.values()))
    server.start()
    assert table.everything() == before
    table.play_out()


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither SIGTERM nor file modes")
def test_a_stopped_server_leaves_one_whole_private_file(start_server, tmp_path):
    (tmp_path / "data").mkdir(mode=0o755)
    table = TableClient(server := start_server(), "Mira")
    server.stop()
    (file,) = server.folder.glob("*.sqlite")
    assert table.id.encode() in file.read_bytes() and not [*server.folder.glob("*-wal")]
    assert server.process.returncode == 0 and file.stat().st_mode & 0o077 == 0


def test_a_bad_start_is_explained(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refusal(tmp_path, port)
    assert "with no path" in refusal(tmp_path, public_url="https://cards.example.org/table")
    assert "--proxy takes an address" in refusal(tmp_path, proxies=("nginx",))
    unescaped = [f"postgresql://me:p@127.0.0.1{mark}hunter2@127.0.0.1/db" for mark in ":/?"]
    for odd in ("mysql://me:hunter2@host/db", "hunter2", *unescaped):
        told = refusal(tmp_path, database=odd)
        assert "takes an address like" in told and "hunter2" not in told
    told = refusal(tmp_path, database=f"postgresql://me:hunter2@127.0.0.1:{port}/db")
    assert "cannot use the database" in told and "hunter2" not in told
    (tmp_path / "file").touch()
    assert "cannot write to the data folder" in refusal(tmp_path / "file" / "data")
    # No mode keeps root out.
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert "permission denied" in refusal(tmp_path)


def test_a_full_disk_is_explained_and_loses_nothing(start_server):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux can limit a running process")
    server = start_server()
    table = TableClient(server, "Mira")
    turn, before = table.check("Mira")["turn"], table.everything()
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, usual[1]))
    answer = table.post("Mira", "steps", step="p1 hit", turn=turn)
    assert answer.status_code == 503 and "disk is full" in answer.json()["detail"]
    sharing = {"public_url": "https://cards.example.org"}
    assert server.call("POST", "/api/sharing", HOST_KEY, sharing).status_code == 503
    assert server.call("GET", "/", headers={"Host": "cards.example.org"}).status_code == 403
    assert table.everything() == before
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
    hit = table.do("Mira", "steps", step="p1 hit", turn=turn)
    assert len(hit["games"][0]["players"][0]["cards"]) == 3


def test_sharing_on_the_local_network_is_remembered(own_server):
    server = own_server("--lan")

    def shared():
        try:
            return httpx.get(f"http://127.0.0.2:{server.port}/health", trust_env=False).is_success
        except httpx.ConnectError:
            return False

    def restart():
        server.stop()
        server.flags = ()
        server.start()

    restart()
    assert shared()
    assert server.call("POST", "/api/sharing", body={"lan": False}).status_code == 401
    for lan in (False, True, False):
        assert server.call("POST", "/api/sharing", HOST_KEY, {"lan": lan}).is_success
        assert shared() == lan
    restart()
    assert not shared()


def test_a_public_address_works_through_a_proxy(own_server):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        port = proxy.server_address[1]
        host = f"cards.example.org:{port}"
        server = own_server("--public-url", f"http://{host}/")
        proxy.behind = server.port
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        table = TableClient(server)
        assert f"http://{host}/j/{table.code}" in table.get("GM", "sheets/invite").text

        def join(name, code=table.code, **headers):
            url, body = f"http://127.0.0.1:{port}/api/tables/{table.id}/seats", {"name": name}
            headers = {"Host": host, "Origin": f"http://{host}"} | headers
            return server.http.post(url, json=body | {"join_code": code}, headers=headers)

        assert join("Oda", Origin="http://other.example").status_code == 403
        assert join("Kes", Host=f"localhost:{server.port}").status_code == 200
        guesses = [join("Oda", "A", **{"X-Forwarded-For": "127.0.1.1"}) for _ in range(11)]
        assert guesses[-1].status_code == 429
        token = join("Mira", **{"X-Forwarded-For": "127.0.1.2"}).json()["token"]
        through = socket.create_connection(("127.0.0.1", port))
        url = f"ws://{host}/api/tables/{table.id}/live"
        with connect(url, sock=through, origin=f"http://{host}", proxy=None) as line:
            line.send(json.dumps({"token": token}))
            view = json.loads(line.recv(10))["view"]
            table.check("Mira")
            (game,) = patched(view, json.loads(line.recv(10))["patch"])["games"]
            assert game["prompts"][0]["own"]
        proxy.shutdown()
