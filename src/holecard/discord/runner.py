"""Running the bot beside the web table: its token, and connecting again after any failure.

The token is kept in a file of its own, so that no backup or export holds it. discord.py is
imported only once there is a token.
"""

import asyncio
import logging
import os
import re
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from anyio import to_thread

from holecard.core.errors import SetupError
from holecard.folders import read_private, write_private
from holecard.service.computers import ComputerSeats
from holecard.service.tables import TableService
from holecard.storage.sql.opening import writing_in
from holecard.table.errors import StorageError

if TYPE_CHECKING:
    from holecard.discord.bot import Bot
    from holecard.discord.client import Address

State = Literal["off", "connecting", "online", "refused", "unreachable", "elsewhere"]
TOKEN_FILE = "discord-token"
PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 38
"""View Channel, Send Messages, Embed Links, and Send Messages in Threads."""
TROUBLES: dict[State, str] = {
    "refused": "Discord refused the bot's token. "
    "Reset it on Discord's Bot page, and give Holecard the new one.",
    "unreachable": "Discord cannot be reached. Holecard keeps trying, and the web table goes on.",
    "elsewhere": "Another Holecard on this database runs the bot. This one takes over if it stops.",
}
_LOOK_SECONDS, _LONGEST_WAIT = 3, 30
_LONGEST_OFFLINE = 45
"""Seconds, after which the bot is started afresh. discord.py's own waits grow to 17 minutes."""
_TOKEN_WAS_RESET = 4004
"""The code with which Discord closes the connection of a bot whose token is no longer good."""
_log = logging.getLogger("holecard")


def read_token(typed: str) -> str:
    token = typed.strip().strip("\"'").removeprefix("Bot ")
    if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token, re.ASCII):
        raise SetupError(
            "that is not a Discord bot's token, which has three parts with dots between them. "
            "It comes from Reset Token on the application's Bot page"
        )
    return token


def find_token(folder: Path, *, asked_for: bool) -> str:
    """The token to start with, if any. The environment's is used only with `--discord`."""
    if asked_for and (given := os.environ.get("HOLECARD_DISCORD_TOKEN", "").strip()):
        return read_token(given)
    with writing_in(folder):
        kept = read_private(folder / TOKEN_FILE)
    if asked_for and not kept:
        raise SetupError(
            "--discord needs the bot's token in HOLECARD_DISCORD_TOKEN. "
            "Or start without the flag, and paste the token on the first page"
        )
    return kept


def invite_link(application: int) -> str:
    query = f"client_id={application}&scope=bot+applications.commands&permissions={PERMISSIONS}"
    return f"https://discord.com/oauth2/authorize?{query}"


class BotRunner:
    def __init__(
        self,
        service: TableService,
        computers: ComputerSeats,
        folder: Path | None,
        address: "Address",
    ) -> None:
        self._service, self._computers = service, computers
        self._folder, self._address = folder, address
        self._state: State = "off"
        self._bot: Bot | None = None
        self._task: asyncio.Task[None] | None = None
        self._changing = asyncio.Lock()

    @property
    def state(self) -> State:
        if self._bot and self._bot.is_ready():
            return "online" if self._bot.is_online else "unreachable"
        return self._state

    async def use(self, token: str) -> None:
        """Run the bot with this token, or with none stop it."""
        async with self._changing:
            if self._task:
                self._task.cancel()
                await asyncio.wait([self._task])
                self._service.store.stop_leading()
            self._state = "connecting" if token else "off"
            self._task = asyncio.create_task(self._run(token)) if token else None

    async def keep(self, typed: str) -> None:
        """Use a token now and at every later start. An empty one turns the bot off."""
        token = typed and read_token(typed)
        if self._folder:
            with writing_in(self._folder):
                write_private(self._folder / TOKEN_FILE, token)
        await self.use(token)

    def changed(self) -> None:
        """Bring every channel up to date, as when its server is approved again."""
        if self._bot:
            self._bot.publisher.wake_all()

    async def _run(self, token: str) -> None:
        # The import is slow, so it is done in a thread, and tables play on meanwhile.
        await to_thread.run_sync(import_module, "holecard.discord.bot")
        from discord import ConnectionClosed, LoginFailure

        wait = _LOOK_SECONDS
        while True:
            try:
                await self._lead(token)
                wait = _LOOK_SECONDS
            except StorageError:
                self._state = "connecting"
            except Exception as error:
                was_reset = isinstance(error, ConnectionClosed) and error.code == _TOKEN_WAS_RESET
                if was_reset or isinstance(error, LoginFailure):
                    self._service.store.stop_leading()
                    return self._report("refused")
                self._report("unreachable", f" ({type(error).__name__})")
                wait = min(2 * wait, _LONGEST_WAIT)
            await asyncio.sleep(wait)

    async def _lead(self, token: str) -> None:
        """Run the bot for as long as this is the one process that may."""
        from holecard.discord.bot import Bot

        leads = self._service.store.leads
        if not await to_thread.run_sync(leads):
            return self._report("elsewhere")
        if self._state == "elsewhere":
            self._state = "connecting"
        async with Bot(self._service, self._computers, self._address) as self._bot:
            running = asyncio.create_task(self._bot.start(token))
            last_online = time.monotonic()
            try:
                while await to_thread.run_sync(leads):
                    if (await asyncio.wait([running], timeout=_LOOK_SECONDS))[0]:
                        return running.result()
                    if self._bot.is_online:
                        last_online = time.monotonic()
                    elif time.monotonic() > last_online + _LONGEST_OFFLINE:
                        return self._report("unreachable")
            finally:
                self._bot = None
                running.cancel()
                with suppress(asyncio.CancelledError, Exception):
                    await running

    def _report(self, state: State, detail: str = "") -> None:
        if state != self._state:
            _log.warning(TROUBLES[state] + detail)
        self._state = state
