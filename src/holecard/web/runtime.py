"""What one running server's routes share."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from holecard.discord.runner import BotRunner
from holecard.service.tables import TableService
from holecard.web.hosting.sharing import Sharing, TunnelState
from holecard.web.hosting.throttle import Guesses, RateLimiter
from holecard.web.hosting.tunnel import Tunnel
from holecard.web.live.hub import Hub

VISITORS_TABLES_AN_HOUR = 5


@dataclass
class Runtime:
    service: TableService
    host_key_hash: str
    sharing: Sharing
    listen: Callable[[bool], Awaitable[None]]
    """Opens the port to the local network, or closes it again."""
    folder: Path | None = None
    guesses: Guesses = field(default_factory=Guesses)
    visits: RateLimiter = field(
        default_factory=lambda: RateLimiter(VISITORS_TABLES_AN_HOUR / 3600, VISITORS_TABLES_AN_HOUR)
    )
    resharing: asyncio.Lock = field(default_factory=asyncio.Lock)
    hub: Hub = field(init=False)
    discord: BotRunner = field(init=False)
    tunnel: Tunnel = field(init=False)

    def __post_init__(self) -> None:
        self.hub = Hub(self.service, lambda: self.sharing)
        self.discord = BotRunner(self.service, self.folder, self._address)
        self.tunnel = Tunnel(self._on_tunnel)
        self.service.online_address = lambda: self.sharing.exposed_at()

    def _on_tunnel(self, state: TunnelState) -> None:
        self.sharing = replace(self.sharing, tunnel=state)
        self.hub.changed_everywhere()

    def _address(self) -> tuple[str, bool]:
        shared = self.sharing.addresses()
        return (shared[0], True) if shared else (self.sharing.own_url, False)
