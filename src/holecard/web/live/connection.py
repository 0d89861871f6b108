"""One open page, and the messages that are on their way to it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from starlette.websockets import WebSocket, WebSocketDisconnect

from holecard.table.model.people import Login, hashed
from holecard.web.hosting.throttle import RateLimiter
from holecard.web.live.frames import Frames
from holecard.web.live.sockets import SEND_NOW

HELLO_SECONDS = 10
SEND_SECONDS = 10
MOST_UNSENT = 50
MESSAGES_A_SECOND = 10


class Goodbye(NamedTuple):
    code: int
    reason: str = ""


UNWELCOME = Goodbye(4401)
"""For a token that will never work, so that the page stops retrying."""
DELETED = Goodbye(4404)
"""For a table that no longer exists."""
TRY_LATER = 1013


@dataclass(eq=False)
class Connection:
    login: Login
    send_now: Callable[[bytes], bool]
    device: str = ""
    """What this page's token is listed as among those that are online."""
    told_to_wait: bool = False
    frames: Frames = field(default_factory=Frames)
    outbox: asyncio.Queue[bytes | Goodbye] = field(default_factory=asyncio.Queue)
    is_behind: bool = False
    """A message is waiting to be sent, so later ones must queue behind it."""

    @cached_property
    def access(self) -> str:
        """The id under which the table keeps this page's token."""
        return hashed(self.login.token)

    def post(self, message: bytes | Goodbye) -> None:
        if isinstance(message, bytes) and not self.is_behind and self.send_now(message):
            return
        self.is_behind = True
        if self.outbox.qsize() >= MOST_UNSENT:
            while not self.outbox.empty():
                self.outbox.get_nowait()
            message = Goodbye(TRY_LATER, "This page fell behind.")
        self.outbox.put_nowait(message)

    async def attend(self, socket: WebSocket, answer: Callable[[str], Awaitable[bytes]]) -> None:
        """Send this page its messages and answer its own, until either side closes."""
        tasks = [*map(asyncio.create_task, (self._send_all(socket), self._listen(socket, answer)))]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()

    async def _send_all(self, socket: WebSocket) -> None:
        with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):
            while isinstance(message := await self.outbox.get(), bytes):
                async with asyncio.timeout(SEND_SECONDS):
                    await socket.send_text(message.decode())
                self.is_behind = not self.outbox.empty()
            await dismiss(socket, message)

    async def _listen(self, socket: WebSocket, answer: Callable[[str], Awaitable[bytes]]) -> None:
        limiter = RateLimiter(MESSAGES_A_SECOND, 2 * MESSAGES_A_SECOND)
        while (message := await socket.receive())["type"] == "websocket.receive":
            if limiter.wait_for(None) is None:
                limit = f"The limit is {MESSAGES_A_SECOND} messages a second."
                return await dismiss(socket, Goodbye(1008, limit))
            self.post(await answer(message.get("text") or ""))


async def greet(socket: WebSocket) -> Connection | None:
    """Read the token from the first message. It is not in the address, which may be logged."""
    try:
        hello = await asyncio.wait_for(socket.receive_json(), HELLO_SECONDS)
        token, seat = str(hello["token"]), hello.get("seat")
    except WebSocketDisconnect:
        return None
    except (TimeoutError, ValueError, KeyError, TypeError, RecursionError):
        await dismiss(socket, Goodbye(1008, "The first message must give a token."))
        return None
    login = Login(token, str(seat) if seat else None)
    return Connection(login, socket.scope["extensions"][SEND_NOW])


async def dismiss(socket: WebSocket, goodbye: Goodbye) -> None:
    with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
        async with asyncio.timeout(SEND_SECONDS):
            await socket.close(*goodbye)
