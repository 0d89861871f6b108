"""Restarts, stale presses, and whatever Discord does to the bot's messages."""

import threading
from types import SimpleNamespace

import discord
import pytest
import simcord
from discording import Room, answer, labels, new_bot, new_service, text

from holecard.discord.answering import choices
from holecard.discord.publishing import publisher
from holecard.service.advice import Advice
from holecard.storage.sql.opening import open_database
from holecard.storage.sql.store import SqlStore
from holecard.table.commands.play.moves import TakeStep
from holecard.table.errors import StorageError
from holecard.table.model.people import GM

pytestmark = pytest.mark.anyio


@pytest.fixture
async def mira(room):
    """Mira, whose turn it is."""
    mira, _ = await room.open("Mira", "Kes")
    await room.gm.slash(room.channel, "check")
    return mira


def cards(room):
    return len(room.view().games[0].felt.hands[0].cards)


def shown_cards(room):
    return text(room.game).partition("Mira**")[2].partition("Kes")[0].count("`") // 2


async def test_buttons_work_days_after_a_restart(tmp_path, address, seed):
    def start():
        return new_service(SqlStore(open_database(tmp_path, address)))

    service = start()
    async with simcord.run(new_bot(service), settle_timeout=30) as env:
        room = Room(env, service)
        (mira,) = await room.open("Mira")
        await room.gm.slash(room.channel, "check")
        service.store.database.close()
        sent = room.sent()
        await room.restart(start())
        await env.advance_time(5 * 24 * 3600)
        assert room.sent() == sent
        await room.press(mira, "Hit")
        assert cards(room) == 3 == shown_cards(room) and len(room.games) == 1
        await env.bot.close()
    room.service.store.database.close()


async def test_what_is_played_while_the_bot_is_away_is_shown_when_it_returns(room, mira):
    await room.env.bot.close()
    await room.service.execute(room.table_id, GM, TakeStep("p1 hit", room.view(GM).turn))
    assert shown_cards(room) == 2
    await room.restart(room.service)
    assert shown_cards(room) == 3


async def test_a_doubled_or_foreign_press_moves_nothing_and_says_why(room, mira):
    before = room.game
    await room.press(mira, "Hit")
    version, kes = room.version, room.member("Kes 2")
    assert "no seat" in text(await room.press(kes, "Hit"))
    assert "moved on" in text(await room.press_again(mira, before, "Hit"))
    assert room.version == version and cards(room) == 3


async def test_another_players_press_is_refused_privately(room):
    _, kes = await room.open("Mira", "Kes")
    await room.gm.slash(room.channel, "check")
    assert "your own seat" in text(await room.press(kes, "Hit")) and cards(room) == 2


async def test_a_doubled_again_or_offer_does_nothing_more(room):
    mira, kes = await room.open("Mira", "Kes")
    await room.gm.slash(room.channel, "check", who="Mira", help=True)
    offering = room.game
    await room.press(kes, "Help")
    assert "so already" in text(await room.press_again(kes, offering, "Help"))
    await room.press_again(room.gm, offering, "Deal")
    await room.press(mira, "Stand")
    await room.press(kes, "Stand")
    over = room.game
    await room.press(room.gm, "Again")
    assert "cleared" in text(await room.press_again(room.gm, over, "Again"))
    assert len(room.games) == 2


async def test_a_slow_answer_is_deferred_privately_before_the_work_begins(room, monkeypatch):
    await room.open()
    solve, seen = Advice.lone_odds, []

    async def watched(*arguments):
        seen.append(room.env.http_requests[-1].json)
        return await solve(*arguments)

    monkeypatch.setattr(Advice, "lone_odds", watched)
    assert "Trivial" in text(await room.gm.slash(room.channel, "odds check"))
    assert seen[0] == {"type": 5, "data": {"flags": 64}}


async def test_every_interaction_is_acknowledged_before_the_database_is_asked(
    room, mira, monkeypatch
):
    setting, first_requests = room.service.store.setting, []

    def watched(name):
        first_requests.append(room.env.http_requests[start:][:1])
        return setting(name)

    monkeypatch.setattr(room.service.store, "setting", watched)
    for act in (
        lambda: room.press(mira, "Hit"),
        lambda: room.press(mira, "My hand"),
        lambda: room.gm.slash(room.channel, "undo"),
    ):
        start = len(room.env.http_requests)
        await act()
    assert first_requests and all(
        each and each[0].path.endswith("/callback") for each in first_requests
    )


async def test_completion_offers_nothing_while_the_table_is_held_up(service, monkeypatch):
    # Not in SimCord, whose clock stands still while a thread waits.
    monkeypatch.setattr(choices, "_SECONDS_TO_COMPLETE", 0.01)
    bot, answered, was_waiting = new_bot(service), threading.Event(), []
    monkeypatch.setattr(service.store, "setting", lambda _: was_waiting.append(answered.wait(30)))
    typing = SimpleNamespace(client=bot, channel_id=1, guild_id=1)
    assert await choices.completing(choices.actors)(typing, "") == [] and not was_waiting
    answered.set()


async def test_a_deleted_message_comes_back_at_the_next_move(room, mira):
    room.env.backend.delete_message(room.channel.id, room.game.id)
    await room.press(mira, "Hit", answer(await mira.slash(room.channel, "hand")))
    assert "was deleted, so here it is again" in text(room.game) and shown_cards(room) == 3


async def test_table_brings_deleted_messages_back_at_once(room, mira):
    for each in room.public:
        room.env.backend.delete_message(room.channel.id, each.id)
    await mira.slash(room.channel, "table")
    assert "Hit" in labels(room.game) and "Mira" in text(room.lobby)


async def test_a_deleted_channel_leaves_the_table_whole(room, mira, caplog):
    room.env.backend.delete_channel(room.channel.id)
    await room.do(TakeStep("p1 hit", room.view(GM).turn))
    assert cards(room) == 3 and not room.env.bot.publisher.places
    assert "lost its channel" in caplog.text


async def test_a_missing_permission_is_named_and_play_goes_on_privately(room):
    muted = {room.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    room.channel = room.guild.create_text_channel("muted", overwrites=muted)
    await room.open()
    assert "Send Messages" in text(await room.gm.slash(room.channel, "table"))
    mira = room.member("Mira")
    await mira.slash(room.channel, "sit")
    assert "Send Messages" in text(await room.gm.slash(room.channel, "check"))
    await room.press(mira, "Hit", answer(await mira.slash(room.channel, "hand")))
    assert cards(room) == 3 and not room.public


@pytest.mark.parametrize("status", [429, 503])
async def test_a_message_that_discord_turns_away_catches_up(room, mira, monkeypatch, status):
    monkeypatch.setattr(publisher, "_FIRST_WAIT", 600)
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=status, times=None)
    assert "No move is lost" in text(await room.press(mira, "Hit"))
    assert (cards(room), shown_cards(room)) == (3, 2)
    room.env.backend.faults.clear()
    await room.env.advance_time(600)
    assert shown_cards(room) == 3 and len(room.games) == 1


async def test_a_refused_message_is_not_tried_for_ever_and_holds_up_no_other(
    room, mira, monkeypatch
):
    monkeypatch.setattr(publisher, "_FIRST_WAIT", 600)
    lobby = f"/channels/{room.channel.id}/messages/{room.lobby.id}"
    room.env.inject_error("PATCH", lobby, status=400, code=200000, times=None)
    await room.member("Tom").slash(room.channel, "sit")
    assert "refused one of my messages" in text(await room.press(mira, "Hit"))
    assert shown_cards(room) == 3
    sent = room.sent()
    await room.env.advance_time(600)
    assert room.sent() == sent


async def test_a_refused_direct_message_is_passed_over(room, monkeypatch):
    monkeypatch.setattr(publisher, "_FIRST_WAIT", 600)
    await room.open("Mira")
    room.env.inject_error("POST", "/users/@me/channels", status=400, code=40003, times=None)
    called = await room.gm.slash(room.channel, "check", about="A shadow", private="its players")
    assert "A shadow" in text(called)
    asked = len(room.env.http_requests)
    await room.env.advance_time(600)
    assert len(room.env.http_requests) == asked


async def test_a_closed_tables_button_says_so_when_the_channel_has_a_new_one(room, mira):
    old = room.game
    await room.gm.slash(room.channel, "close")
    await room.gm.slash(room.channel, "table")
    assert "has been closed" in text(await room.press(mira, "Hit", old)) and cards(room) == 2


async def test_characters_that_could_not_be_saved_can_be_saved_later(room, monkeypatch):
    def broken(*_):
        raise StorageError("cannot use the database")

    await room.open()
    form = await room.gm.slash(room.channel, "import")
    preview = answer(await room.gm.submit_modal(form, {"typed": "name,bluff,insight\nAnn,3,1"}))
    with monkeypatch.context() as patch:
        patch.setattr(room.service.store, "save", broken)
        assert "Try again" in text(await room.press(room.gm, "Save", preview))
    assert "Saved 1" in text(await room.press(room.gm, "Save", preview))


async def test_an_archived_threads_message_is_posted_afresh(room, mira):
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await room.press(mira, "Hit")
    assert "can no longer be edited" in text(room.game) and shown_cards(room) == 3


async def test_a_database_fault_is_told_without_its_address(room, mira, monkeypatch):
    def broken(*_):
        raise StorageError("cannot use the database: db.internal refused")

    monkeypatch.setattr(room.service.store, "save", broken)
    told = text(await room.press(mira, "Hit"))
    assert "cannot use its database" in told and "db.internal" not in told and cards(room) == 2


@pytest.mark.parametrize("trouble", ["private", "locked"])
async def test_a_thread_that_refuses_the_bot_is_given_its_own_cure(room, trouble):
    kind = discord.ChannelType[f"{'public' if trouble == 'locked' else 'private'}_thread"]
    with room.env.time_context():
        made = await room.env.bot.get_channel(room.channel.id).create_thread(name="a", type=kind)
        await made.add_user(discord.Object(room.gm.id))
        await made.edit(locked=trouble == "locked")
    await room.env.settle()
    (thread,) = room.channel.threads
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=2)
    said = text(await room.gm.slash(thread, "table"))
    assert {"private": "Mention me", "locked": "unlock it"}[trouble] in said
