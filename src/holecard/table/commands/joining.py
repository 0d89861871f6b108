"""Joining a table, and the GM's say over its seats."""

import time
from dataclasses import replace

from holecard.core.text import clean_name
from holecard.table.commands.checks import drop_absent_players
from holecard.table.errors import ConflictError, LimitError, NotAllowedError, NotFoundError
from holecard.table.model.people import (
    Pass,
    Role,
    Seat,
    SeatKind,
    Viewer,
    hashed,
    new_id,
    new_token,
)
from holecard.table.model.table import Table

MOST_SEATS = 100
MOST_KNOCKS = 20
KNOCK_SECONDS = 15 * 60
"""How long a request to join waits for the GM."""
MOST_PASSES_EACH = 20
"""For the GM, the TV or one seat. Past it the oldest stops working."""


def add_seat(table: Table, name: str, kind: SeatKind) -> Seat:
    name = _free_name(table, name)
    if len(table.seats) >= MOST_SEATS:
        raise LimitError(f"a table has at most {MOST_SEATS} seats")
    place = max((seat.place for seat in table.seats.values()), default=0) + 1
    seat = Seat(new_id(), name, place, kind)
    table.seats[seat.id] = seat
    return seat


def issue_pass(
    table: Table, role: Role, seat: str | None = None, knocking_as: str | None = None
) -> str:
    token = new_token()
    alike = [
        each.id
        for each in table.passes.values()
        if (each.role, each.seat, each.knocking_as) == (role, seat, knocking_as)
    ]
    if len(alike) >= MOST_PASSES_EACH:
        del table.passes[alike[0]]
    table.passes[hashed(token)] = Pass(hashed(token), role, seat, knocking_as)
    return token


def is_free(table: Table, seat: Seat) -> bool:
    """Whether anyone may take this character without asking, since it holds nothing private."""
    told = any(seat.id in (each.audience or ()) for each in table.revelations.values())
    # Only public games count, since everyone sees which characters are free.
    playing = is_playing(table, seat.id, Viewer("tv"))
    return seat.unclaimed and seat.kind == "screen" and not told and not playing


def is_playing(table: Table, seat_id: str, viewer: Viewer) -> bool:
    """Whether the seat is in an unfinished game that the viewer can see."""
    return any(seat_id in bout.terms.seats and not bout.finished for bout in table.visible(viewer))


def take_free_seat(table: Table, seat_id: str) -> None:
    """Give a seat to a player. They learn nothing of a private check that it is in."""
    table.amend_seat(seat_id, kind="phone", unclaimed=False)
    for bout in table.bouts.values():
        if seat_id in (audience := bout.terms.audience or ()):
            bout.amend(audience=tuple(each for each in audience if each != seat_id))


def join(table: Table, name: str) -> str:
    if table.settings.locked:
        raise NotAllowedError("this table is locked; ask the GM for a seat")
    seat = table.seat_named(clean_name(name))
    if seat is None or not is_free(table, seat):
        seat = add_seat(table, name, "phone")
    take_free_seat(table, seat.id)
    return issue_pass(table, "seat", seat.id)


def knock(table: Table, name: str | None, newcomer: bool = False) -> str:
    """A token that works once the GM admits its holder, or at once if there is no need to ask.

    With no name, it is for a TV. A name in use asks for that seat, except from a newcomer.
    """
    name = name if name is None else clean_name(name)
    taken = name is not None and is_taken(table, name)
    if taken and newcomer:
        raise ConflictError(
            "that name is in use here. If the seat is yours, tap its name; if not, pick another"
        )
    if not (taken or table.settings.locked):
        return issue_pass(table, "tv") if name is None else join(table, name)
    waiting = knocks(table)
    table.passes = {k: p for k, p in table.passes.items() if p.knocking_as is None or p in waiting}
    if len(waiting) >= MOST_KNOCKS:
        raise LimitError("too many people are waiting for the GM to let them in")
    token = issue_pass(table, "tv" if name is None else "seat", knocking_as=name or "A TV")
    key = hashed(token)
    table.passes[key] = replace(table.passes[key], newcomer=not taken, knocked=time.time())
    return token


def is_taken(table: Table, name: str) -> bool:
    seat = table.seat_named(name)
    return seat is not None and not is_free(table, seat)


def knocks(table: Table) -> list[Pass]:
    """The requests to join that still await the GM."""
    waiting = [each for each in table.passes.values() if each.knocking_as is not None]
    return [each for each in waiting if not 0 < each.knocked < time.time() - KNOCK_SECONDS]


def drop_knock(table: Table, pass_id: str) -> None:
    """Forget a request to join whose sender has left."""
    if pass_id in table.passes and table.passes[pass_id].knocking_as is not None:
        del table.passes[pass_id]


def answer_knock(table: Table, pass_id: str, admit: bool, sign_out_others: bool = False) -> None:
    asking = table.passes.get(pass_id)
    if asking is None or asking.knocking_as is None:
        raise NotFoundError("nobody is waiting under that name any more")
    if not admit:
        return drop_knock(table, pass_id)
    seat_id, name = None, asking.knocking_as
    if asking.role == "seat":
        seat = table.seat_named(name)
        if seat is None or (asking.newcomer and not seat.unclaimed):
            seat = add_seat(table, name, "phone")
        table.amend_seat(seat_id := seat.id, kind="phone", away=False, unclaimed=False)
        if sign_out_others:
            sign_out(table, seat.id)
    table.passes[pass_id] = replace(asking, seat=seat_id, knocking_as=None)
    return None


def sign_out(table: Table, seat_id: str) -> None:
    """Stop the tokens of all of a seat's devices from working."""
    table.seat(seat_id)
    table.passes = {key: each for key, each in table.passes.items() if each.seat != seat_id}


def rename(table: Table, seat_id: str, name: str) -> None:
    table.amend_seat(seat_id, name=_free_name(table, name, besides=seat_id))


def remove_seat(table: Table, seat_id: str) -> None:
    """Its tokens stop working, and the GM plays out any hand that it was in."""
    sign_out(table, seat_id)
    del table.seats[seat_id]
    drop_absent_players(table)


def _free_name(table: Table, name: str, besides: str | None = None) -> str:
    name = clean_name(name)
    holder = table.seat_named(name)
    if holder and holder.id != besides:
        raise ConflictError(f"{holder.name} already has a seat here")
    return name
