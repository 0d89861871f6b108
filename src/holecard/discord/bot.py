"""The bot, which hands each interaction to a slash command or a button's action."""

import logging

import discord
from anyio import to_thread
from discord import app_commands

from holecard.discord.answering import presses, slash
from holecard.discord.answering.caller import Interaction
from holecard.discord.client import Client


class Bot(Client):
    is_online = False

    async def setup_hook(self) -> None:
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for each in slash.COMMANDS:
            self.tree.add_command(each)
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
