"""What the routes share, and the caller of each."""

import asyncio
import hmac
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPBearer
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import JSONResponse

from holecard.service.computers import Computers
from holecard.service.solvers import Lane, PoolClosedError, Workers
from holecard.service.tables import House
from holecard.table.errors import NoPassError, NotAllowedError
from holecard.table.model.people import Viewer, hashed
from holecard.table.model.table import Table
from holecard.table.views.table import table_view
from holecard.web.hosting.sharing import Sharing
from holecard.web.hosting.throttle import Guesses, Pace
from holecard.web.json_view import as_json
from holecard.web.live.hub import Hub
from holecard.web.promptly import promptly

T = TypeVar("T")
VISITORS_TABLES_AN_HOUR = 5
_WATCH_SECONDS = 1


@dataclass
class Venue:
    house: House
    host_key_hash: str
    sharing: Sharing
    listen: Callable[[bool], Awaitable[None]]
    """Opens the port to the local network, or closes it again."""
    guesses: Guesses = field(default_factory=Guesses)
    visits: Pace = field(
        default_factory=lambda: Pace(VISITORS_TABLES_AN_HOUR / 3600, VISITORS_TABLES_AN_HOUR)
    )
    resharing: asyncio.Lock = field(default_factory=asyncio.Lock)
    workers: Workers = field(default_factory=Workers)
    computers: Computers = field(init=False)
    hub: Hub = field(init=False)

    def __post_init__(self) -> None:
        self.computers = Computers(self.house, self.workers)
        # After a restart, the computer takes up its seats again as soon as anyone looks.
        self.hub = Hub(self.house, lambda: self.sharing, self.computers.look_at)
        self.house.on_change = self._changed

    def sweep(self) -> None:
        for table_id in self.house.sweep():
            self.hub.changed(table_id)

    def close(self) -> None:
        self.computers.close()
        self.workers.close()

    def _changed(self, table: Table) -> None:
        self.hub.changed_in_hand(table.id)
        self.computers.look_at(table)


class _Json(JSONResponse):
    def render(self, content: object) -> bytes:
        return to_json(content)


@dataclass
class _Caller:
    venue: Venue
    token: str
    request: HTTPConnection
    _changed: str | None = None
    """The table that this request has changed."""

    def must_be_host(self) -> None:
        if not hmac.compare_digest(hashed(self.token), self.venue.host_key_hash):
            raise NoPassError("this needs the host key")

    @contextmanager
    def looking(self, table_id: str) -> Iterator[tuple[Table, Viewer]]:
        with self.venue.house.visit(table_id, just_changed=table_id == self._changed) as table:
            yield table, self._viewer(table)

    @contextmanager
    def acting(self, table_id: str) -> Iterator[tuple[Table, Viewer]]:
        with self.venue.house.change(table_id) as table:
            yield table, self._viewer(table)
        self._changed = table_id

    @contextmanager
    def ruling(self, table_id: str) -> Iterator[Table]:
        with self.acting(table_id) as (table, viewer):
            viewer.must_be_gm()
            yield table

    async def read(self, table_id: str, take: Callable[[Table, Viewer], T], gm: bool) -> T:
        """For a route that goes on to wait for something, and must not hold the table meanwhile."""

        def read() -> T:
            with self.looking(table_id) as (table, viewer):
                if gm:
                    viewer.must_be_gm()
                return take(table, viewer)

        return await run_in_threadpool(read)

    async def ask(self, lane: Lane, table_id: str, job: Callable[..., T], *given: object) -> T:
        """A solver's answer, however long it takes."""
        return await self.wait_for(table_id, self.venue.workers.ask(lane, table_id, job, *given))

    async def poll(
        self, lane: Lane, table_id: str, job: Callable[..., T], *given: object, patience: float = 1
    ) -> T | None:
        """A solver's answer, or None if the page must ask again."""
        polling = self.venue.workers.poll(lane, table_id, job, *given, patience=patience)
        return await self.wait_for(table_id, polling)

    async def wait_for(self, table_id: str, solving: Coroutine[Any, Any, T]) -> T:
        """Await a solver, and cancel it if the client hangs up or loses its place at the table."""
        assert isinstance(self.request, Request)
        task = asyncio.create_task(solving)
        # A refusal below can overtake the task's own error, which asyncio would log as unseen.
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        try:
            while not (await asyncio.wait([task], timeout=_WATCH_SECONDS))[0]:
                if await self.request.is_disconnected():
                    raise ClientDisconnect
                await self.read(table_id, lambda *_: None, gm=False)
            return task.result()
        except PoolClosedError as error:
            raise HTTPException(503, str(error)) from None
        finally:
            task.cancel()

    async def play(self, table_id: str, move: Callable[[Table, Viewer], object]) -> JSONResponse:
        """Make a change that is short and frequent, and answer with the new view."""

        def play() -> JSONResponse:
            with self.acting(table_id) as (table, viewer):
                move(table, viewer)
            return self.view(table_id)

        return await promptly(self.venue.house, table_id, play)

    def view(self, table_id: str) -> JSONResponse:
        """As a response, since FastAPI would take another trip to a thread to check a dict."""
        with self.looking(table_id) as (table, viewer):
            self.venue.computers.look_at(table)
            return _Json(as_json(table_view(table, viewer, self.venue.hub.online(table_id))))

    def table_with_code(self, join_code: str, expected: str | None = None) -> str:
        guesses, client = self.venue.guesses, self.request.state.client
        guesses.admit(client)
        found = self.venue.house.find(join_code)
        if found is None or expected not in (None, found):
            guesses.wrong(client)
            raise NotAllowedError("no table has that code")
        return found

    def _viewer(self, table: Table) -> Viewer:
        return table.viewer(self.token, self.request.headers.get("holecard-seat"))


class _Bearer(HTTPBearer):
    async def __call__(self, request: HTTPConnection) -> Any:
        bearer = await super().__call__(request)
        return _Caller(request.app.state.venue, bearer.credentials if bearer else "", request)


_ABOUT = "The host key, or a GM's, seat's or TV's token."
Caller = Annotated[
    _Caller, Depends(_Bearer(scheme_name="HTTPBearer", description=_ABOUT, auto_error=False))
]
