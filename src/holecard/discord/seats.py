"""Opening a table in a channel, sitting down at it, and reaching it from a browser."""

from dataclasses import replace
from functools import partial

from anyio import to_thread

from holecard.core.text import LONGEST_NAME, printable
from holecard.discord.caller import Caller
from holecard.discord.controls import Buttons
from holecard.discord.posts import Post, escape, row
from holecard.discord.registry import Place
from holecard.table.commands.joining import AddOwnToken, AddTvToken, Claim, Knock
from holecard.table.model import seating
from holecard.table.model.people import GUEST, TV, new_token
from holecard.table.model.table import Table


async def open_table(caller: Caller, name: str) -> None:
    """Open a table here. If there is one, bring its messages down to the foot of the channel."""
    bot, here = caller.bot, caller.interaction
    await caller.must_be_approved(here.guild_id)
    assert here.guild_id and here.channel_id
    async with bot.opening:
        if old := bot.publisher.table_in(here.channel_id):
            caller.table_id, answer = old, "This channel has a table already, so here it is again."
        else:
            name = name or printable(getattr(here.channel, "name", "Game night"))[:LONGEST_NAME]
            opening = partial(bot.service.open_table, name, gm=caller.login.token)
            caller.table_id = (await to_thread.run_sync(opening))[0].id
            await bot.publisher.move(caller.table_id, Place(here.guild_id, here.channel_id))
            answer = "You are this table's GM. Once your players have sat down, call a /check."
    await caller.say(await bot.publisher.publish_now(caller.table_id, afresh=True) or answer)


async def close_table(caller: Caller) -> None:
    await caller.read(lambda _, viewer: viewer.must_be_gm())
    await caller.bot.publisher.move(caller.table_id, None)
    await caller.say(
        "This channel is free for a new /table. The old one is still on the host's first page."
    )


async def sit(caller: Caller, name: str = "") -> None:
    account = caller.login.token
    await caller.do(
        Knock(account, name or printable(caller.interaction.user.display_name)[:LONGEST_NAME]),
        GUEST,
    )
    await caller.say(await caller.read(lambda table, _: _welcome(table, account), TV))


async def claim(caller: Caller, seat: str) -> None:
    await caller.do(Claim(seat))
    name = await caller.read(lambda table, _: table.seat(seat).name)
    await caller.show(Post(f"You are now playing **{escape(name)}**."))


async def link(caller: Caller) -> None:
    is_gm = await caller.read(lambda _, viewer: viewer.is_gm)
    address, is_shared = caller.bot.address()
    page = f"{address}/t/{caller.table_id}"
    await caller.do(AddOwnToken(token := new_token()))
    lines = [
        "Your own link to this table. Whoever has it can play as you.",
        f"<{page}{'/gm' * is_gm}#token={token}>",
    ]
    if is_gm:
        await caller.do(AddTvToken(token := new_token()))
        lines += ["For a TV or a stream:", f"<{page}/tv#token={token}>"]
    if not is_shared:
        lines.append(
            "This works only on the computer that runs Holecard, until it is shared under Invite."
        )
    await caller.say("\n".join(lines))


def _welcome(table: Table, account: str) -> Post:
    """The answer to someone who has just asked for a seat."""
    access = table.access_for(account)
    if access.knocking_as:
        why = "This table is locked" if access.newcomer else "That name is in use here"
        other = "" if access.newcomer else " If the seat is not yours, /sit with another name."
        return Post(f"{why}, so the GM has been asked to let you in.{other}")
    assert access.seat
    post = Post(f"You are seated as **{escape(table.seat(access.seat).name)}**.")
    free = [
        Buttons(table.id)(f"Play {s.name}", "claim", s.id)
        for s in table.seats.values()
        if seating.is_free(table, s)
    ]
    return replace(post, rows=[row("Play one of the party's characters…", free)])
