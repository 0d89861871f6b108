"""The discord.py client, with what every interaction needs of it."""

import asyncio
from collections.abc import Callable

import discord

from holecard.characters.character import Imported
from holecard.discord.publishing.publisher import Publisher
from holecard.discord.registry import Registry
from holecard.service.computers import ComputerSeats
from holecard.service.tables import TableService

Address = Callable[[], tuple[str, bool]]
"""Gives the address of the web table, and whether other computers can reach it."""
_LONGEST_RATE_LIMIT = 30
# Otherwise discord.py warns that its voice libraries are missing, though the bot needs none.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Client(discord.Client):
    def __init__(self, service: TableService, computers: ComputerSeats, address: Address) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT,
        )
        self.service, self.computers, self.address = service, computers, address
        self.registry, self.publisher = Registry(service.store), Publisher(self, service)
        self.opening = asyncio.Lock()
        """Held while a table is opened, so that a channel cannot get two."""
        self.previews: dict[str, list[Imported]] = {}
        """Characters that have been read, and wait to be saved."""
