"""Keeps each table's messages in step with the table, wherever it was changed.

A move is stored before any message is touched, so a message that fails loses nothing. It is
brought up to date by the next attempt.
"""

import asyncio
import contextvars
import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace

import aiohttp
import discord
from anyio import to_thread

from holecard.discord.news import LOBBY, News, news_of
from holecard.discord.posts import Button, Post
from holecard.discord.public import GamePost
from holecard.discord.registry import Place, Posted, Registry
from holecard.service.tables import Change, TableService
from holecard.table.errors import NotFoundError, StorageError
from holecard.table.model.people import TV, Viewer
from holecard.table.model.table import Table

OUTAGES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
NO_PERMISSION = (
    "I cannot post in this channel. Ask whoever runs this server to let me View Channel, "
    "Send Messages, Send Messages in Threads and Embed Links. No move is lost, and /hand plays on."
)
DELAYED = (
    "Discord is holding my messages up. No move is lost, and the game's message will catch up."
)
REFUSED = (
    "Discord refused one of my messages, perhaps for a word that this server blocks. "
    "No move is lost, and /hand plays on."
)
_CALL = "call"
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_NO_MORE_EDITS = (30046, 50083)
"""Discord's codes for an old message that has been edited too often, and an archived thread."""
_FIRST_WAIT, _LONGEST_WAIT, _PATIENCE = 2, 60, 8
_log = logging.getLogger("holecard")


class Publisher:
    def __init__(self, client: discord.Client, service: TableService) -> None:
        self._client, self._service, self._registry = client, service, Registry(service.store)
        self.places: dict[str, Place] = {}
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._due: set[str] = set()
        self._tasks: set[asyncio.Task[object]] = set()

    async def start(self) -> None:
        self._loop, self._context = asyncio.get_running_loop(), contextvars.copy_context()
        self.places = await to_thread.run_sync(self._registry.places)
        self._service.subscribe(self._on_change)

    def close(self) -> None:
        self._service.unsubscribe(self._on_change)
        for task in self._tasks:
            task.cancel()

    def table_in(self, channel: int | None) -> str | None:
        return next((key for key, place in self.places.items() if place.channel == channel), None)

    async def move(self, table_id: str, place: Place | None) -> None:
        """Put a table in a channel, or with None take it out."""
        async with self._locks["places"]:
            await to_thread.run_sync(self._registry.place, table_id, place)
            self.places = await to_thread.run_sync(self._registry.places)

    def wake(self, table_id: str) -> None:
        """Have a table's messages brought up to date, however many attempts it takes."""
        if table_id in self.places and table_id not in self._due:
            self._due.add(table_id)
            self._keep(asyncio.create_task(self._persist(table_id)))

    def wake_all(self) -> None:
        for table_id in self.places:
            self.wake(table_id)

    async def trouble(self, table_id: str, *, afresh: bool = False) -> str:
        """Bring the messages up to date now, and say what stands in the way, if anything.

        With `afresh`, they are posted again at the foot of the channel.
        """
        self._keep(task := asyncio.create_task(self._attempt(table_id, afresh)))
        await asyncio.wait([task], timeout=_PATIENCE)
        if (trouble := task.result() if task.done() else DELAYED) == DELAYED:
            self.wake(table_id)
        return trouble

    def _keep(self, task: asyncio.Task[object]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _on_change(self, change: Change) -> None:
        if change.table_id in self.places:
            self._loop.call_soon_threadsafe(
                self.wake, change.table_id, context=self._context.copy()
            )

    async def _persist(self, table_id: str) -> None:
        wait = _FIRST_WAIT
        while await self._attempt(table_id, is_due=True) == DELAYED and table_id not in self._due:
            self._due.add(table_id)
            await asyncio.sleep(wait)
            wait = min(2 * wait, _LONGEST_WAIT)

    async def _attempt(self, table_id: str, afresh: bool = False, *, is_due: bool = False) -> str:
        async with self._locks[table_id]:
            if is_due:
                self._due.discard(table_id)
            try:
                if place := self.places.get(table_id):
                    return await self._publish(table_id, place, afresh)
            except discord.Forbidden:
                _log.warning("Discord: the bot may not post in the channel of table %s.", table_id)
                return NO_PERMISSION
            except (*OUTAGES, StorageError) as error:
                if getattr(error, "code", None) != _UNKNOWN_CHANNEL:
                    _log.warning("Discord: a message has to wait (%s).", type(error).__name__)
                    return DELAYED
                _log.warning(
                    "Discord: table %s has lost its channel. It is still on the first page.",
                    table_id,
                )
                await self.move(table_id, None)
            return ""

    async def _publish(self, table_id: str, place: Place, afresh: bool) -> str:
        if place.server not in await to_thread.run_sync(self._registry.approved):
            return ""
        posted = deepcopy(kept := await to_thread.run_sync(self._registry.posted, table_id))
        channel = _Channel(self._client, place, posted)

        def look(table: Table, _: Viewer) -> News:
            # After a restart, the computer takes up its seats again as soon as anyone looks.
            self._service.computers.look_at(table)
            return news_of(self._service, table, posted.messages.keys() - {_CALL})

        try:
            news = await self._service.read(table_id, TV, look)
        except NotFoundError:
            await self.move(table_id, None)
            await channel.say(Post("This table has been deleted. /table opens a new one."))
            return ""
        try:
            for key in (posted.messages.keys() - news.cleared) if afresh else ():
                await channel.remove(key)
            await channel.show(news)
        finally:
            if posted != kept:
                await to_thread.run_sync(self._registry.keep_posted, table_id, posted)
        return channel.trouble


class _Channel:
    """One table's messages. `posted` is updated as each is sent."""

    def __init__(self, client: discord.Client, place: Place, posted: Posted) -> None:
        self._client, self._posted = client, posted
        self._channel = client.get_partial_messageable(place.channel, guild_id=place.server)
        self.trouble = ""

    async def show(self, news: News) -> None:
        posted = self._posted
        for key, game in news.posts.items():
            with self._unless_refused():
                await self._play(key, game, news.beat)
        for key in news.cleared:
            del posted.messages[key]
            posted.digests.pop(key, None)
        with self._unless_refused():
            await self._call(news.up, news.hand)
        sent = set()
        for key, user, post in news.words:
            if key not in posted.told:
                if user is None or user not in sent:
                    await self.say(post, user)
                sent.add(user)
                posted.told.append(key)
        posted.told = [each.key for each in news.words]

    async def say(self, post: Post, user: int | None = None) -> None:
        if user is None:
            with self._unless_refused():
                await self._channel.send(**post.arguments())
            return
        try:
            direct = await self._client.create_dm(discord.Object(user))
            await direct.send(**post.arguments())
        except discord.HTTPException as error:
            # They may have closed their direct messages. The same news is behind "My hand".
            if error.status not in (400, 403, 404):
                raise

    async def remove(self, key: str) -> None:
        if message := self._posted.messages.get(key):
            try:
                await self._channel.get_partial_message(message).delete()
            except discord.HTTPException as error:
                if error.code not in (_UNKNOWN_MESSAGE, *_NO_MORE_EDITS):
                    raise
            del self._posted.messages[key]
        self._posted.digests.pop(key, None)

    @contextmanager
    def _unless_refused(self) -> Iterator[None]:
        """Pass over a message that no second try would help, so that the rest are still sent."""
        try:
            yield
        except discord.HTTPException as error:
            if error.status != 400:
                raise
            _log.warning("Discord: a message was refused (error %s).", error.code)
            self.trouble = REFUSED

    async def _play(self, key: str, game: GamePost, beat: float) -> None:
        posted = self._posted
        if posted.digests.get(key) == game.post.digest:
            return
        if beat and (key in posted.hole_down or key not in posted.messages):
            for each in game.beats:
                await self._put(key, each)
                await asyncio.sleep(beat)
        await self._put(key, game.post)
        posted.hole_down = [each for each in posted.hole_down if each != key] + [
            key
        ] * game.hole_down

    async def _put(self, key: str, post: Post) -> None:
        """Edit a message, or post it if there is none to edit."""
        posted, shown = self._posted, post
        if message := posted.messages.get(key):
            try:
                await self._channel.get_partial_message(message).edit(**post.arguments())
            except discord.HTTPException as error:
                if error.code not in (_UNKNOWN_MESSAGE, *_NO_MORE_EDITS):
                    raise
                why = "was deleted" if error.code == _UNKNOWN_MESSAGE else "can no longer be edited"
                what = "table" if key == LOBBY else "game"
                message, shown = (
                    None,
                    replace(post, text=f"This {what}'s message {why}, so here it is again."),
                )
        posted.messages[key] = message or (await self._channel.send(**shown.arguments())).id
        posted.digests[key] = post.digest

    async def _call(self, users: list[int], hand: Button) -> None:
        """Mention whoever is up. It takes a message of its own, since an edit notifies nobody."""
        posted = self._posted
        called = {int(each) for each in posted.digests.get(_CALL, "").split()}
        if set(users) == called:
            return
        text = f"{' '.join(f'<@{user}>' for user in users)}, your turn."
        # Among several bidders, those who are left have been notified already.
        fresh = [discord.Object(user) for user in users if user not in called]
        await self.remove(_CALL)
        if users:
            mentions = discord.AllowedMentions(everyone=False, roles=False, users=fresh)
            call = Post(text, rows=[[hand]]).arguments()
            posted.messages[_CALL] = (
                await self._channel.send(**call, allowed_mentions=mentions)
            ).id
            posted.digests[_CALL] = " ".join(map(str, users))
