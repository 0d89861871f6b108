"""A table's frames and a page's moves, over a WebSocket. `docs/host/live.md` describes it."""

import asyncio
from collections import Counter
from contextlib import aclosing, suppress

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from holecard.core.errors import HolecardError
from holecard.core.text import capitalize_first
from holecard.page.api import TableApi
from holecard.page.requests import Request
from holecard.page.throttle import RateLimiter
from holecard.table.errors import LimitError, NotFoundError, StorageError
from holecard.table.model.people import Login

MOST_PAGES = 5_000
MOST_ARRIVING = 200
"""From one address, and yet to show a good token."""
HELLO_SECONDS, SEND_SECONDS, MESSAGES_A_SECOND = 10, 10, 10
_UNWELCOME, _DELETED, _MISUSED, _TRY_LATER = 4401, 4404, 1008, 1013
_HOW_TO_MOVE = "a move has a whole number `id`, a `turn`, and a `step` or the `faces` of a roll"
_GONE = (WebSocketDisconnect, TimeoutError, RuntimeError)


class _MisusedError(HolecardError):
    """The client has not kept to the protocol."""


class Sockets:
    def __init__(self, api: TableApi) -> None:
        self._api, self._pages, self._arriving = api, 0, Counter[str]()

    async def serve(self, socket: WebSocket, table_id: str, client: str) -> None:
        await socket.accept()
        self._pages += 1
        try:
            await self._attend(socket, table_id, client)
        except* HolecardError as errors:
            with suppress(*_GONE):
                await asyncio.wait_for(socket.close(*_goodbye(errors.exceptions[0])), SEND_SECONDS)
        except* _GONE:
            pass
        finally:
            self._pages -= 1

    async def _attend(self, socket: WebSocket, table_id: str, client: str) -> None:
        if self._pages > MOST_PAGES or self._arriving[client] >= MOST_ARRIVING:
            raise LimitError("the server has too many pages open")
        self._arriving[client] += 1
        try:
            login = await _greet(socket)
            first = await anext(frames := self._api.follow(table_id, login))
        finally:
            self._arriving -= Counter([client])
        async with aclosing(frames), asyncio.TaskGroup() as group:
            await _send(socket, first)
            group.create_task(self._listen(socket, table_id, login))
            async for frame in frames:
                await _send(socket, frame)

    async def _listen(self, socket: WebSocket, table_id: str, login: Login) -> None:
        limiter = RateLimiter(MESSAGES_A_SECOND, 2 * MESSAGES_A_SECOND)
        while (message := await socket.receive())["type"] == "websocket.receive":
            if limiter.wait_for(None) is None:
                raise _MisusedError(f"the limit is {MESSAGES_A_SECOND} messages a second")
            answer = await self._answer(table_id, login, message.get("text") or "")
            await _send(socket, msgspec.json.encode(answer))
        raise WebSocketDisconnect

    async def _answer(self, table_id: str, login: Login, text: str) -> dict[str, object]:
        """Make the move in a page's message. Anything else is a ping, and gets an empty answer."""
        if not text.lstrip().startswith("{") or text == "{}":
            return {}
        move = {}
        with suppress(msgspec.DecodeError, RecursionError):
            move = msgspec.json.decode(text)
        if type(move.get("id")) is not int:
            return {"id": None, "status": 422, "detail": _HOW_TO_MOVE}
        path = f"/api/tables/{table_id}/{'rolls' if move.get('step') is None else 'steps'}"
        request = Request("POST", path, login.token, text.encode(), seat=login.as_seat, brief=True)
        reply = await self._api.answer(request)
        return {"id": move["id"], "status": reply.status, **msgspec.json.decode(reply.body)}


async def _greet(socket: WebSocket) -> Login:
    """Read the token from the first message. It is not in the address, which may be logged."""
    try:
        hello = await asyncio.wait_for(socket.receive_json(), HELLO_SECONDS)
        return Login(str(hello["token"]), str(hello.get("seat") or "") or None)
    except (TimeoutError, ValueError, KeyError, TypeError, RecursionError):
        raise _MisusedError("the first message must give a token") from None


async def _send(socket: WebSocket, message: bytes) -> None:
    async with asyncio.timeout(SEND_SECONDS):
        await socket.send_text(message.decode())


def _goodbye(error: Exception) -> tuple[int, str]:
    """The code and the reason to close with. After one in the 4000s, a page stops retrying."""
    if isinstance(error, StorageError):
        return _TRY_LATER, "The database cannot be reached."
    if isinstance(error, LimitError | _MisusedError):
        code = _TRY_LATER if isinstance(error, LimitError) else _MISUSED
        return code, f"{capitalize_first(str(error))}."
    return (_DELETED if isinstance(error, NotFoundError) else _UNWELCOME), ""
