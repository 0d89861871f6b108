"""Starting on the computers that GMs own: ports, folders, disks and network adapters."""

import socket
from contextlib import closing
from pathlib import PureWindowsPath
from types import SimpleNamespace

import httpx
import pytest
from in_process import MemoryServer
from serving import HOST_KEY, TableClient, eventually

from holecard import folders
from holecard.core.errors import HolecardError
from holecard.storage.sql.opening import open_database
from holecard.storage.sql.sqlite import file_address
from holecard.storage.sql.store import SqlStore
from holecard.web.hosting import greeting, networks, ports
from holecard.web.server import Options, serve

QUICK_TUNNEL = "https://last-weeks-name.trycloudflare.com"


def test_a_taken_port_gives_way_to_the_next_which_is_remembered(tmp_path, monkeypatch):
    def port():
        with ports.listen_anywhere(tmp_path, False) as listener:
            return listener.getsockname()[1]

    monkeypatch.setattr(ports, "answers", lambda _: False)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(ports, "USUAL_PORT", usual := taken.getsockname()[1])
        other = port()
    assert usual < other == port()
    (tmp_path / "port").write_text("nonsense")
    assert port() == usual


def test_a_port_that_answers_is_passed_over_even_if_it_could_be_bound(tmp_path, monkeypatch):
    monkeypatch.setattr(ports, "listen", lambda port, _: port)
    monkeypatch.setattr(ports, "_PORTS_TRIED", 1)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(ports, "USUAL_PORT", taken.getsockname()[1])
        with pytest.raises(HolecardError, match="pick one with --port"):
            ports.listen_anywhere(tmp_path, True)


def test_a_second_start_opens_the_first(start_server, monkeypatch, capsys):
    server, opened = start_server(), []
    monkeypatch.setenv("HOLECARD_HOST_KEY", HOST_KEY)
    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr(greeting.webbrowser, "open", opened.append)
    serve(Options(None, server.folder))
    assert opened == [f"http://localhost:{server.port}/#host={HOST_KEY}"]
    assert (
        capsys.readouterr().out
        == f"Holecard is already running, at http://localhost:{server.port}\n"
    )
    for asked in (Options(0, server.folder), Options(None, server.folder, lan=True)):
        with pytest.raises(HolecardError, match="already running"):
            serve(asked)
    assert server.call("GET", "/health").is_success


def test_a_listening_socket_that_is_closed_is_opened_again():
    server = MemoryServer()
    (listening,) = server._server.servers
    listening.get_loop().call_soon_threadsafe(listening.close)
    eventually(lambda: server._server.servers not in ([], [listening]))
    assert httpx.get(f"{server.url}/health", trust_env=False).is_success
    server.stop()


def test_a_quick_tunnels_address_does_not_outlast_the_server(start_server):
    server = start_server("--public-url", QUICK_TUNNEL)
    table = TableClient(server)
    assert QUICK_TUNNEL in table.get("GM", "sheets/invite").text
    server.stop()
    # As the last release kept it.
    with closing(open_database(server.folder)) as database:
        assert (SqlStore(database).setting("sharing") or {}).get("public_url", "") == ""
        SqlStore(database).keep_setting("sharing", {"lan": False, "public_url": QUICK_TUNNEL})
    server.flags = ()
    server.start()
    assert QUICK_TUNNEL not in table.get("GM", "sheets/invite").text


@pytest.mark.parametrize(
    ("adapters", "default", "best"),
    [
        ({"Ethernet 2": "192.168.56.1", "Wi-Fi": "192.168.68.7"}, None, "192.168.68.7"),
        ({"bridge100": "192.168.2.1", "en0": "172.20.10.2"}, None, "172.20.10.2"),
        ({"Ethernet 3": "100.101.1.2", "Wi-Fi": "172.20.10.2"}, None, "172.20.10.2"),
        ({"Ethernet": "192.168.0.2", "Wi-Fi": "10.0.0.8"}, "10.0.0.8", "10.0.0.8"),
        ({"utun4": "10.8.0.2", "en0": "10.9.0.3"}, "10.8.0.2", "10.9.0.3"),
    ],
)
def test_the_qr_code_has_the_real_networks_address(monkeypatch, adapters, default, best):
    found = {k: [SimpleNamespace(family=socket.AF_INET, address=v)] for k, v in adapters.items()}
    monkeypatch.setattr(networks.psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(
        networks.psutil, "net_if_stats", lambda: dict.fromkeys(found, SimpleNamespace(isup=True))
    )
    monkeypatch.setattr(networks, "_default_route", lambda: default)
    addresses = networks.lan_addresses()
    assert addresses[0] == best and len(addresses) == len(adapters)


def test_a_file_on_a_network_share_has_an_address_that_sqlite_takes():
    assert (
        file_address(PureWindowsPath(r"\\nas\games\my b.sqlite"))
        == "file:////nas/games/my%20b.sqlite"
    )
    assert file_address(PureWindowsPath(r"C:\b.sqlite")) == "file:///C:/b.sqlite"


def test_a_commit_goes_past_the_disks_cache(tmp_path):
    with closing(open_database(tmp_path)) as database, database.writing() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_tables_are_kept_out_of_the_store_pythons_private_folder(tmp_path):
    usual, home = tmp_path / "Local" / "holecard", tmp_path / ".holecard"
    store = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_x64__q"

    def found(python):
        return folders.safe_on_windows(usual, home, python)

    assert (found(store), found(r"C:\Python312")) == (home, usual)
    hidden = (
        usual.parent / "Packages/PythonSoftwareFoundation.Python.3.12_q/LocalCache/Local/holecard"
    )
    hidden.mkdir(parents=True)
    (hidden / "holecard.sqlite").write_text("tables")
    assert found(r"C:\Holecard") == found(store) == home
    assert (home / "holecard.sqlite").read_text() == "tables" and not hidden.exists()
    usual.mkdir()
    assert (found(store), found(r"C:\Holecard")) == (home, usual)
