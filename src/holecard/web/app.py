"""The application: its routes, and the status that each of our errors gets."""

from importlib import metadata
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from holecard.core.errors import HolecardError
from holecard.core.text import printable
from holecard.service.transfers import Transfers
from holecard.web.hosting.guard import Guard
from holecard.web.refusals import refusal
from holecard.web.routes import (
    advice,
    campaign,
    dialogs,
    discord,
    games,
    history,
    host,
    pages,
    preparing,
    seats,
)
from holecard.web.runtime import Runtime


def create_app(runtime: Runtime) -> FastAPI:
    # The built-in docs pages load from a CDN.
    app = FastAPI(
        title="Holecard", version=metadata.version("holecard"), docs_url=None, redoc_url=None
    )
    app.state.runtime = runtime
    app.state.transfers = Transfers(runtime.service)
    for routes in (
        games,
        seats,
        advice,
        campaign,
        preparing,
        history,
        dialogs,
        host,
        discord,
        pages,
    ):
        app.include_router(routes.router)
    static = StaticFiles(directory=Path(__file__).parent / "static")
    # Only these are compressed: they are small, and hold no secret that their size could betray.
    app.mount("/static", GZipMiddleware(static))
    app.add_exception_handler(HolecardError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse_body)
    app.add_exception_handler(ClientDisconnect, _refuse)
    app.add_middleware(Guard, runtime=runtime)
    return app


async def _refuse(request: Request, error: Exception) -> JSONResponse:
    status, detail = refusal(error, shared=request.app.state.runtime.service.store.shared)
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "60"}}.get(status)
    return JSONResponse({"detail": detail}, status, headers)


async def _refuse_body(_: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    place = ".".join(str(part) for part in first["loc"][1:]) or "the request"
    return JSONResponse({"detail": printable(f"{place[:100]}: {first['msg']}")}, 422)
