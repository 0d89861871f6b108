"""A `TableApi` with what only a server has: sharing, a tunnel and the Discord bot."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path

from holecard.discord.runner import BotRunner
from holecard.page.api import TableApi
from holecard.service.tables import Visitors
from holecard.storage.store import Store
from holecard.web.hosting.sharing import Sharing
from holecard.web.hosting.tunnel import Tunnel
from holecard.web.solving.pool import SolverPool


class Runtime(TableApi):
    solver: SolverPool
    listen: Callable[[bool], Awaitable[None]]
    """Opens the port to the local network, or closes it again."""

    def __init__(
        self, store: Store, key_hash: str, visitors: Visitors, sharing: Sharing, folder: Path | None
    ) -> None:
        super().__init__(store, SolverPool(), key_hash, visitors)
        self.share(sharing)
        self.resharing = asyncio.Lock()
        self.discord = BotRunner(self.service, self.computers, folder, self._address)
        self.tunnel = Tunnel(lambda state: self.share(replace(self.sharing, tunnel=state)))

    def share(self, sharing: Sharing) -> None:
        """Take up a new way of sharing, and show it on every page."""
        self.live.reach = self.sharing = sharing
        self.live.reread()

    def _address(self) -> tuple[str, bool]:
        shared = self.sharing.addresses()
        return (shared[0], True) if shared else (self.sharing.own_url, False)
