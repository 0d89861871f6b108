"""The pages. They hold nothing of any table until their script presents a token."""

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse

from holecard.web.policy import POLICY
from holecard.web.render import page

router = APIRouter(tags=["page"])


@router.get("/health")
def health(request: Request) -> dict[str, str]:
    """It answers 503 while the database is lost, damaged or out of reach."""
    request.app.state.runtime.service.store.check()
    return {"status": "ok"}


@router.get("/", response_class=HTMLResponse)
async def home(request: Request) -> HTMLResponse:
    visitors = request.app.state.runtime.service.visitors
    return page("home", code="", visitor_days=visitors.tables and visitors.days)


@router.get("/j/{code}", response_class=HTMLResponse)
async def join(code: str) -> HTMLResponse:
    return page("home", code=code[:20], visitor_days=0)


@router.get("/t/{table_id}", response_class=HTMLResponse)
async def players_page(table_id: str) -> HTMLResponse:
    return page("table", id=table_id, role="seat")


@router.get("/t/{table_id}/gm", response_class=HTMLResponse)
async def gms_page(table_id: str) -> HTMLResponse:
    return page("table", id=table_id, role="gm")


@router.get("/t/{table_id}/tv", response_class=HTMLResponse)
async def tv_page(table_id: str) -> HTMLResponse:
    return page("table", id=table_id, role="tv")


@router.get("/t/{table_id}/papers/{paper}/{game}", response_class=HTMLResponse)
async def papers_page(table_id: str, paper: str, game: str) -> HTMLResponse:
    shell = page("paper", id=table_id)
    # A paper is also a file that stands alone, so its styles and its charts' are inline.
    shell.headers["Content-Security-Policy"] = f"{POLICY}; style-src 'self' 'unsafe-inline'"
    return shell
