"""The GM goes online with one button, and lets last week's players back in with one more."""

import os

import pytest
from browsing import LAPTOP, Room
from in_process import MemoryServer
from playwright.sync_api import expect
from serving import HOST_KEY
from tunnels import standing_in


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a script with a #! line")
def test_going_online_and_readmitting_everyone(browser, tmp_path, monkeypatch):
    server = MemoryServer()
    room = Room(browser, server)
    table = room.table("Mira", "Kes")
    with standing_in(tmp_path / "bin", monkeypatch, server.port) as cloudflared:
        gm = room.device(f"/#host={HOST_KEY}", LAPTOP)
        gm.page.get_by_role("link", name="Friday").click()
        gm.tap("Play online")
        expect(gm.sheet).to_contain_text("reachable from the internet")
        gm.tap("Go online")
        expect(gm.sheet.locator(".address a")).to_have_attribute(
            "href", f"{cloudflared.address}/j/{table.code}"
        )
        gm.audit()
        gm.close_sheet()

        phones = {name: room.device(f"/j/{table.code}") for name in ("Mira", "Kes")}
        for name, phone in phones.items():
            phone.tap(name)
            expect(phone.headline).to_have_text("Waiting for the GM to let you in")
        expect(gm.page.get_by_role("alert").filter(has_text="Waiting to come in")).to_contain_text(
            "Mira, Kes"
        )
        gm.audit()
        gm.tap("Admit everyone")
        for name, phone in phones.items():
            expect(phone.page.locator("#me")).to_have_text(name)

        cloudflared.exits()
        gm.tap("See why")
        expect(gm.sheet).to_contain_text("has gone offline")
        cloudflared.exits(False)
        cloudflared.says("INF |  http://127.0.0.1:1  |")
        gm.tap("Go online")
        gm.close_sheet()
        expect(gm.notices).to_contain_text("Send your players the new link")
        gm.tap("Show the link")
        expect(gm.sheet).to_contain_text("127.0.0.1:1")
        expect(gm.notices).to_be_empty()
    room.close()
    server.stop()
