"""What every request passes first: is it for us, from our pages, within limits and sound text?"""

import asyncio
import json
import re
from contextlib import suppress
from urllib.parse import unquote

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from holecard.characters.reading import LARGEST_FILE
from holecard.core.text import quote
from holecard.storage import export_file
from holecard.web.hosting.throttle import RateLimiter
from holecard.web.policy import POLICY
from holecard.web.runtime import Runtime

LARGEST_BODY = 64_000
REQUESTS_A_SECOND, BURST, LONGEST_WAIT = 100, 200, 0.1
BODY_SECONDS = 30
_LARGER = {
    re.compile("/api/tables/[^/]+/characters/upload"): LARGEST_FILE,
    re.compile("/api/tables/[^/]+/characters"): 1_000_000,
    re.compile("/api/tables/[^/]+/adventure"): 1_000_000,
    re.compile("/api/import"): export_file.LARGEST,
}
_FILES = re.compile("/api/import|/api/tables/[^/]+/characters/upload")
"""These bodies are files, which their own readers check."""
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
"""PostgreSQL cannot hold a NUL, and UTF-8 cannot hold half of a surrogate pair."""
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # By this, a page tells our refusals from those of a proxy whose tunnel is down.
    "Answered-By": "Holecard",
}


class Guard:
    def __init__(self, app: ASGIApp, runtime: Runtime) -> None:
        self._app, self._runtime = app, runtime
        self._limiter = RateLimiter(REQUESTS_A_SECOND, BURST, LONGEST_WAIT)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers, is_static = Headers(scope=scope), scope["path"].startswith("/static/")
        peer = scope["client"][0] if scope.get("client") else ""
        forwarded = ",".join(headers.getlist("x-forwarded-for"))
        scope["state"] = {"client": self._runtime.sharing.client(peer, forwarded)}

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    sent.setdefault(name, value)
                sent["Cache-Control"] = "no-cache" if is_static else "no-store"
            await send(message)

        try:
            self._check_origin(headers)
            _check_text([scope["path"], unquote(scope["query_string"])])
            if scope["type"] == "http" and not is_static and scope["path"] != "/health":
                await self._take_turn(scope, headers)
                receive = _limited(receive, headers, _largest(scope["path"]))
                if not _FILES.fullmatch(scope["path"]):
                    receive = _checked(receive)
        except HTTPException as refusal:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            answer = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            return await answer(scope, receive, send_with_headers)
        await self._app(scope, receive, send_with_headers)

    def _check_origin(self, headers: Headers) -> None:
        sharing, host, origin = (
            self._runtime.sharing,
            headers.get("host", ""),
            headers.get("origin"),
        )
        if not sharing.answers_to(host):
            advice = "the host can set it as the public address"
            raise HTTPException(403, f"Holecard does not answer to this name; {advice}")
        if origin is not None and not sharing.is_own_origin(origin, host):
            raise HTTPException(403, "another site cannot use this table")

    async def _take_turn(self, scope: Scope, headers: Headers) -> None:
        """Apply the rate limit. A table's people share an allowance that no stranger can use up."""
        token = headers.get("authorization", "").partition(" ")[2]
        table_id = scope["path"].removeprefix("/api/tables/").partition("/")[0]
        if self._runtime.service.knows(table_id, token):
            wait = self._limiter.wait_for(("table", table_id))
        else:
            wait = self._limiter.wait_for(scope["state"]["client"])
        if wait is None:
            limit = f"the limit is {REQUESTS_A_SECOND} a second"
            raise HTTPException(429, f"too many requests; {limit}", {"Retry-After": "1"})
        if wait:
            await asyncio.sleep(wait)


def _largest(path: str) -> int:
    return next((most for route, most in _LARGER.items() if route.fullmatch(path)), LARGEST_BODY)


def _limited(receive: Receive, headers: Headers, most: int) -> Receive:
    def check(size: int) -> None:
        if size > most:
            raise HTTPException(413, f"the request is larger than the limit of {most // 1000:,} kB")

    check(int(headers.get("content-length", 0)))
    received = 0

    async def counting() -> Message:
        nonlocal received
        try:
            async with asyncio.timeout(BODY_SECONDS):
                message = await receive()
        except TimeoutError:
            raise HTTPException(408, "the rest of the request never came") from None
        received += len(message.get("body", b""))
        check(received)
        return message

    return counting


def _checked(receive: Receive) -> Receive:
    body = bytearray()

    async def checking() -> Message:
        message = await receive()
        body.extend(message.get("body", b""))
        if not message.get("more_body"):
            # The route says what is wrong with a body that is not JSON.
            with suppress(ValueError, RecursionError):
                _check_text(json.loads(body))
        return message

    return checking


def _check_text(value: object) -> None:
    """Refuse a NUL or a lone surrogate in any string or key, however deep."""
    unread = [value]
    while unread:
        match unread.pop():
            case dict(inner):
                unread += [*inner, *inner.values()]
            case list(inner):
                unread += inner
            case str(text) if found := _NOT_TEXT.search(text):
                raise HTTPException(
                    422, f"{quote(text)} holds {quote(found[0])}, which is not text"
                )
