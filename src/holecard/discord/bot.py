"""The discord.py client, which hands each interaction to a slash command or a button's action."""

import asyncio
import logging
from collections.abc import Callable

import discord
from anyio import to_thread
from discord import app_commands

from holecard.characters.character import Imported
from holecard.discord import presses, slash
from holecard.discord.caller import Interaction
from holecard.discord.publisher import Publisher
from holecard.discord.registry import Registry
from holecard.service.tables import TableService

Address = Callable[[], tuple[str, bool]]
"""Gives the address of the web table, and whether other computers can reach it."""
_LONGEST_RATE_LIMIT = 30
# Otherwise discord.py warns that its voice libraries are missing, though the bot needs none.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Bot(discord.Client):
    def __init__(self, service: TableService, address: Address) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT,
        )
        self.service, self.address, self.registry = service, address, Registry(service.store)
        self.publisher = Publisher(self, service)
        self.is_online = False
        self.opening = asyncio.Lock()
        """Held while a table is opened, so that a channel cannot get two."""
        self.previews: dict[str, list[Imported]] = {}
        """Characters that have been read, and wait to be saved."""
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for each in slash.COMMANDS:
            self.tree.add_command(each)

    async def setup_hook(self) -> None:
        await self.publisher.start()
        await self.tree.sync()

    async def close(self) -> None:
        self.publisher.close()
        await super().close()

    async def on_interaction(self, interaction: Interaction) -> None:
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            await presses.press(interaction)

    async def on_ready(self) -> None:
        await self.on_resumed()
        await self._note_servers()

    async def on_resumed(self) -> None:
        self.is_online = True
        self.publisher.wake_all()

    async def on_disconnect(self) -> None:
        self.is_online = False

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.publisher.wake(self.publisher.table_in(thread.id) or "")

    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        if not update.data["thread_metadata"]["archived"]:
            self.publisher.wake(self.publisher.table_in(update.thread_id) or "")

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note_servers()
        logging.getLogger("holecard").warning(
            "Discord: the bot has joined a server. Approve it on Holecard's first page."
        )

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.is_ready():
            await self._note_servers()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note_servers()

    async def _note_servers(self) -> None:
        servers = {guild.id: guild.name for guild in self.guilds}
        await to_thread.run_sync(self.registry.keep_bot, self.application_id, servers)
