"""Sharing belongs to the network on which it was turned on."""

import asyncio
import logging
import sys

import httpx
import pytest
from in_process import MemoryServer
from serving import HOST_KEY, eventually, loading

MAC = """Routing tables
Destination        Gateway            Flags           Netif Expire
default            link#18            UCSg            utun3
default            192.168.1.1        UGScIg            en0
default            fe80::%utun0       UGcIg           utun0
? (192.168.1.1) at 4:d4:c4:5:a:f0 on en0 ifscope [ethernet]
? (192.168.1.17) at aa:bb:cc:dd:ee:ff on en0 ifscope [ethernet]
"""
WINDOWS = """Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0      192.168.1.1     192.168.1.20     35
  192.168.1.1           04-d4-c4-05-0a-f0     dynamisch
  192.168.1.17          aa-bb-cc-dd-ee-ff     dynamisch
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux answers all through 127.0.0.0/8")
def test_sharing_from_the_page_is_for_that_network_only(start_server, tmp_path):
    (router := tmp_path / "router").write_text("home")
    server = start_server(PYTHONPATH=loading("roaming"), ROUTER=str(router))

    def shared():
        try:
            return httpx.get(f"http://127.0.0.2:{server.port}/health", trust_env=False).is_success
        except httpx.TransportError:
            return False

    assert server.call("POST", "/api/sharing", HOST_KEY, {"lan": True}).is_success
    for place in ("cafe", "home"):
        server.stop()
        router.write_text(place)
        server.start()
        assert shared() == (place == "home")
    router.write_text("cafe")
    eventually(lambda: not shared())
    router.write_text("home")
    eventually(shared)


@pytest.mark.parametrize(
    ("system", "printed", "router"),
    [("darwin", MAC, "4:d4:c4:5:a:f0"), ("win32", WINDOWS, "04-d4-c4-05-0a-f0")],
    ids=["mac", "windows"],
)
def test_the_router_is_read_from_each_systems_own_words(monkeypatch, system, printed, router):
    from holecard.web.hosting import networks

    monkeypatch.setattr(networks, "_output", lambda *_: printed)
    monkeypatch.setattr(networks, "sys", type("sys", (), {"platform": system}))
    assert networks._routers_hardware() == [router]


def test_a_dropped_connection_is_not_reported_as_a_fault(caplog):
    server = MemoryServer()
    loop = server._server.servers[0].get_loop()

    async def report():
        for error in (ConnectionResetError("dropped"), None):
            loop.call_exception_handler({"message": f"heard of {error}", "exception": error})

    with caplog.at_level(logging.ERROR):
        asyncio.run_coroutine_threadsafe(report(), loop).result()
    server.stop()
    assert "heard of None" in caplog.text and "dropped" not in caplog.text
