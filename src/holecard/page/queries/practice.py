"""Trying a game alone: with a guide, at a table of one's own, or freely at the host's."""

from functools import partial

from holecard.page.requests import Request
from holecard.page.routes import post
from holecard.page.throttle import LESSONS_AN_HOUR
from holecard.page.venue import At, Venue
from holecard.play.kinds import GameName
from holecard.table.commands.campaign.practice import BeginLesson, Practise
from holecard.table.commands.command import Supplied
from holecard.table.commands.people.devices import AddGmToken
from holecard.table.errors import LimitError, NotFoundError
from holecard.table.model.people import HOST, new_token


@post("lessons", ("seat", "gm"))
async def learn(at: At, game: GameName) -> dict[str, str]:
    """Begin a guided game at a table of the caller's own. Gives its `id`, and their `token`."""
    return await _open_lesson(at.venue, at.request, game, None)


@post("/api/practice", ("host", "guest"))
async def practise(
    venue: Venue, game: GameName, request: Supplied[Request], guided: bool = False
) -> dict[str, str]:
    """Start a game with the computer, at a table that is kept for the purpose.

    A guided game has a table of its own, and gives a `token` for the learner's view of it. It needs
    no host key where the host lets visitors open tables.
    """
    if guided and venue.service.visitors.tables and not request.token:
        return await _open_lesson(venue, request, game, None)
    venue.must_be_host(request)
    store, gm = venue.store, AddGmToken(new_token())
    if guided:
        return await _open_lesson(venue, request, game, gm) | {"gm_token": gm.gm_token}
    table_id = await store.run(store.setting, "practice") or ""
    while True:
        try:
            await venue.service.execute(table_id, HOST, gm)
            break
        except NotFoundError:
            table_id = await _next_practice_table(venue, table_id)
    await venue.service.execute(table_id, HOST, Practise(game))
    return {"id": table_id, "gm_token": gm.gm_token}


async def _open_lesson(
    venue: Venue, request: Request, game: str, gm: AddGmToken | None
) -> dict[str, str]:
    if not gm and venue.lessons.wait_for(request.client) is None:
        raise LimitError(f"one device can begin {LESSONS_AN_HOUR} guided games an hour")
    table = await venue.service.open_lesson(lesson := BeginLesson(game, new_token()), gm)
    return {"id": table.id, "token": lesson.token}


async def _next_practice_table(venue: Venue, missing: str) -> str:
    """The id of the table that follows one that has gone. Of two made at once, the first stays."""
    store, made = venue.store, await venue.service.open_table("Practice", None)
    keep_first = partial(store.keep_setting, f"practice_after_{missing}", made.id, replace=False)
    if (first := str(await store.run(keep_first))) != made.id:
        await venue.service.remove(made.id, made.version)
    await store.run(store.keep_setting, "practice", first)
    return first
