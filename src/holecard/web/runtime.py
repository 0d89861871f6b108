"""What one running server's routes share."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from holecard.service.tables import TableService
from holecard.web.hosting.sharing import Sharing
from holecard.web.hosting.throttle import Guesses, RateLimiter
from holecard.web.live.hub import Hub

VISITORS_TABLES_AN_HOUR = 5


@dataclass
class Runtime:
    service: TableService
    host_key_hash: str
    sharing: Sharing
    listen: Callable[[bool], Awaitable[None]]
    """Opens the port to the local network, or closes it again."""
    guesses: Guesses = field(default_factory=Guesses)
    visits: RateLimiter = field(
        default_factory=lambda: RateLimiter(VISITORS_TABLES_AN_HOUR / 3600, VISITORS_TABLES_AN_HOUR)
    )
    resharing: asyncio.Lock = field(default_factory=asyncio.Lock)
    hub: Hub = field(init=False)

    def __post_init__(self) -> None:
        self.hub = Hub(self.service, lambda: self.sharing)
