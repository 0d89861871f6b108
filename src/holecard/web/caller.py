"""Who has sent a request, and what a route can do on their behalf."""

import asyncio
import hmac
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from msgspec.json import encode
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import JSONResponse

from holecard.service.advice import Advice
from holecard.service.tables import TableService
from holecard.table.commands.command import Command
from holecard.table.errors import NotAllowedError, UnknownTokenError
from holecard.table.model.people import Login, Viewer, hashed, read_join_code
from holecard.table.model.table import Table
from holecard.web.json_view import as_json
from holecard.web.runtime import Runtime

T = TypeVar("T")
_WATCH_SECONDS = 1
_DEVICES = {"Tizen": "Samsung TV", "Web0S": "LG TV", "iPhone": "iPhone", "iPad": "iPad"}
_DEVICES |= {"Android": "Android", "CrOS": "Chromebook", "Windows": "Windows"}
_DEVICES |= {"Macintosh": "Mac or iPad", "Linux": "Linux"}


class Json(JSONResponse):
    """A response that is ready, since FastAPI would take a trip to a thread to check a dict."""

    def render(self, content: object) -> bytes:
        return encode(content)


@dataclass
class _Caller:
    runtime: Runtime
    login: Login
    request: Request

    @property
    def service(self) -> TableService:
        return self.runtime.service

    @property
    def device(self) -> str:
        """The kind of device that the request says it comes from, if it is a common one."""
        agent = self.request.headers.get("user-agent", "")
        return next((name for sign, name in _DEVICES.items() if sign in agent), "")

    def must_be_host(self) -> None:
        if not hmac.compare_digest(hashed(self.login.token), self.runtime.host_key_hash):
            raise UnknownTokenError("this needs the host key")

    def table_with_code(self, join_code: str, expected: str | None = None) -> str:
        guesses, client = self.runtime.guesses, self.request.state.client
        guesses.admit(client)
        found = self.service.store.find(read_join_code(join_code))
        if found is None or expected not in (None, found):
            guesses.wrong(client)
            raise NotAllowedError("no table has that code")
        return found


@dataclass
class _AtTable(_Caller):
    table_id: str

    @property
    def advice(self) -> Advice:
        return Advice(self.service, self.table_id, self.login)

    async def do(self, command: Command | None) -> JSONResponse:
        """Carry out a command, if there is one, and answer with the caller's view."""

        if command:
            await self.service.submit(self.table_id, self.login, command)

        def work() -> JSONResponse:
            with self.service.reading(self.table_id, just_changed=bool(command)) as table:
                # After a restart, the computer takes up its seats again as soon as anyone looks.
                self.service.computers.look_at(table)
                online = self.runtime.hub.online(table.id)
                return Json(as_json(table, table.viewer(self.login), online))

        return await self.service.run(self.table_id, work)

    @contextmanager
    def looking(self) -> Iterator[tuple[Table, Viewer]]:
        with self.service.reading(self.table_id) as table:
            yield table, table.viewer(self.login)

    @contextmanager
    def looking_as_gm(self) -> Iterator[Table]:
        with self.looking() as (table, viewer):
            viewer.must_be_gm()
            yield table

    async def wait_for(self, solving: Coroutine[Any, Any, T]) -> T:
        """Await a solver, and cancel it if the client hangs up or loses its place at the table."""
        task = asyncio.create_task(solving)
        # A refusal below can overtake the task's own error, which asyncio would log as unseen.
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        try:
            while not (await asyncio.wait([task], timeout=_WATCH_SECONDS))[0]:
                if await self.request.is_disconnected():
                    raise ClientDisconnect
                await self.service.read(self.table_id, self.login, lambda *_: None)
            return task.result()
        finally:
            task.cancel()


class _Bearer(HTTPBearer):
    async def __call__(self, request: HTTPConnection) -> Any:
        assert isinstance(request, Request)
        bearer = await super().__call__(request)
        login = Login(bearer.credentials if bearer else "", request.headers.get("holecard-seat"))
        return _Caller(request.app.state.runtime, login, request)


_ABOUT = "The host key, or a GM's, seat's or TV's token."
Caller = Annotated[
    _Caller, Depends(_Bearer(scheme_name="HTTPBearer", description=_ABOUT, auto_error=False))
]


async def _at_table(table_id: str, caller: Caller) -> _AtTable:
    return _AtTable(caller.runtime, caller.login, caller.request, table_id)


AtTable = Annotated[_AtTable, Depends(_at_table)]
