"""What house rules do, before the table takes them up: their odds, their audit and their sheets."""

import asyncio
from typing import Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse

from holecard.core.errors import SetupError
from holecard.core.settings import build, changes
from holecard.records.house_rules import KINDS, Rules, as_flags
from holecard.service import jobs
from holecard.service.solvers import Lane
from holecard.table.model.table import Settings
from holecard.web.render import page
from holecard.web.routes.seats import SettingsChange
from holecard.web.runtime import Caller

router = APIRouter(
    prefix="/api/tables/{table_id}", tags=["odds"], default_response_class=HTMLResponse
)
GameName = Literal["blackjack", "folly"]


def _in_use(settings: Settings, game: GameName) -> Rules:
    return settings.check_rules if game == "blackjack" else settings.match_rules


@router.post("/odds/rules/{game}")
async def preview(
    table_id: str, game: GameName, body: SettingsChange, caller: Caller
) -> HTMLResponse:
    """The odds under the table's rules, beside those under the rules in the body."""
    now = _in_use(await caller.read(table_id, lambda table, _: table.settings, gm=True), game)
    given = getattr(body, game)
    wanted: Rules = now if given is None else build(KINDS[game], given, "house rule")
    columns = await asyncio.gather(
        *(
            caller.poll(jobs.lane_for(each), table_id, jobs.compared, each)
            for each in dict.fromkeys((now, wanted))
        )
    )
    return page(
        "parts/rules_odds",
        columns=[] if None in columns else columns,
        papers=f"/t/{table_id}/papers",
        game=game,
        query=urlencode(changes(wanted, now)),
    )


@router.get("/papers/{paper}/{game}")
async def paper(
    table_id: str,
    paper: Literal["audit", "sheets"],
    game: GameName,
    request: Request,
    caller: Caller,
) -> HTMLResponse:
    """A whole page, for the table's rules. House rules in the query take the place of those."""
    settings = await caller.read(table_id, lambda table, _: table.settings, gm=paper == "audit")
    given: dict[str, Any] = vars(_in_use(settings, game)) | dict(request.query_params)
    rules: Rules = build(KINDS[game], given, "house rule")
    if paper == "audit":
        if not jobs.is_quick(rules):
            command = f"holecard audit {game}{as_flags(rules)}"
            raise SetupError(f"at this stake an audit takes minutes, so run {command}")
        return HTMLResponse(await caller.ask(Lane.SLOW, table_id, jobs.audit_page, rules))
    return HTMLResponse(
        await caller.ask(jobs.lane_for(rules), table_id, jobs.sheets_page, rules, settings.theme)
    )
