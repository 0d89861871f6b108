"""The host's steps for the Discord bot. A stand-in takes the place of the connection."""

import asyncio

from browsing import LAPTOP, Room
from in_process import MemoryServer
from playwright.sync_api import expect
from serving import HOST_KEY

from holecard.discord.bot import Bot
from holecard.discord.registry import Registry


def test_the_host_pastes_a_token_invites_the_bot_and_approves_a_server(browser, monkeypatch):
    async def connect(bot, token):
        bot.registry.keep_bot(1234, {2**62 + 1: "<b>The Inn</b>"})
        bot.is_online = True
        bot._handle_ready()
        await asyncio.Future()

    monkeypatch.setattr(Bot, "start", connect)
    server = MemoryServer()
    room = Room(browser, server)
    host = room.device(f"/#host={HOST_KEY}", LAPTOP)
    host.page.get_by_text("Play in Discord").click()
    host.field("The bot's token").fill("not.a.token")
    host.audit()
    host.tap("Start the bot")
    invite = host.page.get_by_role("link", name="Invite it")
    expect(invite).to_be_visible()
    assert "client_id=1234&" in invite.get_attribute("href")
    host.tap("Approve")
    expect(host.page.locator("#discord")).to_contain_text("<b>The Inn</b> may open tables")
    assert Registry(server._server.runtime.service.store).approved() == {2**62 + 1}
    host.audit()
    host.tap("Stop the bot and forget its token")
    expect(host.field("The bot's token")).to_have_value("")
    room.close()
    server.stop()
