"""Which seats are free to take, and who is asking for one."""

import time

from holecard.table.model.people import TV, Access, Seat, Viewer
from holecard.table.model.table import Table

KNOCK_SECONDS = 15 * 60
"""How long a request to join waits for the GM."""


def is_free(table: Table, seat: Seat) -> bool:
    """Whether anyone may take this character without asking, since it holds nothing private."""
    # Only public games count, since everyone sees which characters are free.
    busy = was_told_privately(table, seat.id) or is_playing(table, seat.id, TV)
    return seat.unclaimed and seat.kind == "screen" and not busy


def was_told_privately(table: Table, seat_id: str) -> bool:
    return any(seat_id in (each.audience or ()) for each in table.revelations.values())


def is_playing(table: Table, seat_id: str, viewer: Viewer) -> bool:
    """Whether the seat is in an unfinished game that the viewer can see."""
    return any(seat_id in game.header.seats and not game.finished for game in table.visible(viewer))


def knocks(table: Table) -> list[Access]:
    """The requests to join that still await the GM."""
    waiting = [each for each in table.tokens.values() if each.knocking_as is not None]
    return [each for each in waiting if not 0 < each.knocked < time.time() - KNOCK_SECONDS]
