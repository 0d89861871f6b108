"""What the holder of the host key can do: make tables, get back into them, and share the server."""

from dataclasses import replace
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse

from holecard.core.errors import HolecardError
from holecard.core.text import clean_name
from holecard.service.practice import practise
from holecard.table.commands.devices import AddGmToken
from holecard.table.errors import LimitError, StorageError
from holecard.table.model.people import HOST, new_token
from holecard.web.caller import AtTable, Caller
from holecard.web.hosting.networks import this_network
from holecard.web.hosting.sharing import read_public_url
from holecard.web.render import page
from holecard.web.runtime import VISITORS_TABLES_AN_HOUR

router = APIRouter(prefix="/api", tags=["host"])


class NewTable(BaseModel):
    name: str


class Practice(BaseModel):
    game: Literal["blackjack", "folly"]
    guided: bool = False
    """Deal a first game to learn from, and also give a `token` for the player's view of it."""


class SharingChange(BaseModel):
    lan: bool | None = None
    public_url: str | None = None


class TunnelChange(BaseModel):
    open: bool


@router.post("/tables")
def open_table(body: NewTable, caller: Caller) -> dict[str, str]:
    """It needs the host key, unless the host lets visitors make tables."""
    runtime = caller.runtime
    visiting = runtime.sharing.visitors and not caller.login.token
    if not visiting:
        caller.must_be_host()
    name = clean_name(body.name, "the table's name")
    if visiting:
        if runtime.visits.wait_for(caller.request.state.client) is None:
            raise LimitError(f"a visitor can open {VISITORS_TABLES_AN_HOUR} tables an hour")
        runtime.service.sweep()
    table, token = runtime.service.open_table(name, visiting=visiting, device=caller.device)
    return {"id": table.id, "gm_token": token, "join_code": table.join_code}


@router.post("/practice")
def try_alone(body: Practice, caller: Caller) -> dict[str, str]:
    """Start a game with the computer, at a table kept for the purpose."""
    caller.must_be_host()
    learner = new_token() if body.guided else None
    table_id, token = practise(caller.runtime.service, body.game, learner)
    return {"id": table_id, "gm_token": token} | ({"token": learner} if learner else {})


@router.get("/tables", response_class=HTMLResponse)
def list_tables(caller: Caller) -> HTMLResponse:
    """The host's part of the first page."""
    caller.must_be_host()
    store, tables = caller.service.store, []
    try:
        tables = store.listing()
    except StorageError:
        if not store.advice:
            raise
    return page("dialogs/tables", tables=tables, advice=store.advice)


@router.post("/tables/{table_id}/gm")
def take_the_gms_chair(table_id: str, caller: Caller) -> dict[str, str]:
    """A new GM's token, since only the hashes of earlier ones are kept."""
    caller.must_be_host()
    caller.service.execute(table_id, HOST, AddGmToken(token := new_token(), caller.device))
    return {"id": table_id, "gm_token": token}


@router.post("/tables/{table_id}/remove")
def remove_table(at: AtTable) -> dict[str, str]:
    """With the GM's token, delete the table and all of its history."""
    at.service.remove(at.table_id, at.login)
    return {"id": at.table_id}


@router.post("/sharing")
async def share(body: SharingChange, caller: Caller) -> dict[str, list[str]]:
    """Open the server to this local network, or give its public address. Both are remembered."""
    caller.must_be_host()
    runtime = caller.runtime
    async with runtime.resharing:
        wanted = before = runtime.sharing
        if body.public_url is not None:
            wanted = replace(wanted, public_url=read_public_url(body.public_url))
        if body.lan is not None:
            network = await run_in_threadpool(this_network)
            wanted = replace(wanted.choosing(body.lan, network), lan=body.lan)
        await run_in_threadpool(runtime.service.store.keep_setting, "sharing", wanted.choices)
        if wanted.lan != before.lan:
            try:
                await runtime.listen(wanted.lan)
            except HolecardError:
                await run_in_threadpool(
                    runtime.service.store.keep_setting, "sharing", before.choices
                )
                raise
        runtime.sharing = replace(wanted, tunnel=runtime.sharing.tunnel)
    runtime.hub.changed_everywhere()
    return {"addresses": runtime.sharing.addresses()}


@router.post("/tunnel")
async def play_online(body: TunnelChange, caller: Caller) -> dict[str, str]:
    """Open a Cloudflare Quick Tunnel to this server, or close it."""
    caller.must_be_host()
    runtime = caller.runtime
    if body.open:
        runtime.tunnel.open(runtime.sharing.port)
    else:
        await runtime.tunnel.close()
    return await how_the_tunnel_is(caller)


@router.get("/tunnel")
async def how_the_tunnel_is(caller: Caller) -> dict[str, str]:
    """Its `phase`, which is `closed`, `opening` or `open`, its `url`, and any `trouble`."""
    caller.must_be_host()
    return caller.runtime.sharing.tunnel._asdict()
