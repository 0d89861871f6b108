"""Which seats are free to take, who is asking for one, and who is here."""

from collections.abc import Set

from holecard.core.text import loose_name_key
from holecard.table.model.people import TV, Access, Seat, Viewer
from holecard.table.model.table import Table


def is_free(table: Table, seat: Seat) -> bool:
    """Whether anyone may take this character without asking, since it holds nothing private."""
    # Only public games count, since everyone sees which characters are free.
    busy = was_told_privately(table, seat.id) or is_playing(table, seat.id, TV)
    return seat.unclaimed and seat.kind == "screen" and not busy


def free_seats(table: Table) -> list[Seat]:
    return [seat for seat in table.seats.values() if is_free(table, seat)]


def was_told_privately(table: Table, seat_id: str) -> bool:
    return any(seat_id in (each.audience or ()) for each in table.revelations.values())


def is_playing(table: Table, seat_id: str, viewer: Viewer) -> bool:
    """Whether the seat is in an unfinished game that the viewer can see."""
    return any(seat_id in game.header.seats and not game.finished for game in table.visible(viewer))


def knocks(table: Table) -> list[Access]:
    """The requests to join that still await the GM."""
    return [each for each in table.tokens.values() if each.knocking_as and not each.has_lapsed]


def devices(table: Table) -> list[Access]:
    """The tokens that have been let in."""
    return [each for each in table.tokens.values() if not each.knocking_as]


def is_in_use(table: Table, seat_id: str | None, online: Set[str]) -> bool:
    """Whether someone may be playing this seat now. In Discord there is no telling, so they may."""
    held = (each for each in devices(table) if seat_id and each.seat == seat_id)
    return any(each.account or each.presence in online for each in held)


def is_routine(table: Table, asking: Access, online: Set[str]) -> bool:
    """Whether a request can be let in with the rest, without the GM looking at it.

    The GM answers separately for an NPC's seat, one that is in use, and one that two people want.
    """
    if asking.role == "tv":
        return True
    seat = table.seats.get(asking.wants or "") or table.seat_named(asking.knocking_as or "")
    if seat and (seat.kind == "npc" or (asking.newcomer and not seat.unclaimed)):
        return False
    wishes = [_wish(each) for each in knocks(table) if each.role == "seat"]
    return wishes.count(_wish(asking)) == 1 and not is_in_use(table, asking.wants, online)


def _wish(asking: Access) -> str:
    return asking.wants or loose_name_key(asking.knocking_as or "")
