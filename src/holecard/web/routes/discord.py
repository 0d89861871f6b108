"""The host's say over the Discord bot: its token, and the servers that it may play in."""

from fastapi import APIRouter
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse

from holecard.discord.registry import Registry
from holecard.discord.runner import TROUBLES, invite_link
from holecard.table.errors import NotFoundError
from holecard.web.caller import Caller
from holecard.web.render import page

router = APIRouter(prefix="/api/discord", tags=["host"])


class BotToken(BaseModel):
    token: str = Field(
        description="An empty one stops the bot, and deletes the token that is kept."
    )


class Approval(BaseModel):
    approved: bool


@router.get("", response_class=HTMLResponse)
def bot_steps(caller: Caller) -> HTMLResponse:
    """How the bot stands, and what the host should do next."""
    caller.must_be_host()
    registry, state = Registry(caller.service.store), caller.runtime.discord.state
    application = registry.application()
    return page(
        "parts/discord",
        state=state,
        trouble=TROUBLES.get(state),
        invite=application and invite_link(application),
        servers=registry.servers(),
        approved=registry.approved(),
    )


@router.post("/token")
async def keep_token(body: BotToken, caller: Caller) -> dict[str, str]:
    """Start the bot, now and whenever Holecard starts. No route gives the token back."""
    caller.must_be_host()
    await caller.runtime.discord.keep(body.token)
    return {"state": caller.runtime.discord.state}


@router.post("/servers/{server_id}")
async def approve_server(server_id: int, body: Approval, caller: Caller) -> Approval:
    """Let a Discord server open tables and play at them, or stop it."""
    caller.must_be_host()
    registry = Registry(caller.service.store)
    if server_id not in await run_in_threadpool(registry.servers):
        raise NotFoundError("the bot is not in that Discord server")
    await run_in_threadpool(registry.approve, server_id, body.approved)
    caller.runtime.discord.changed()
    return body
