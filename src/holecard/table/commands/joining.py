"""Getting a place at a table, and losing it.

Whoever gives one of these commands makes the new token, and the table keeps only its hash.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from holecard.characters.character import Character
from holecard.core.text import clean_name
from holecard.table.commands.command import ANYONE_SEATED, Command
from holecard.table.commands.seats import RemoveSeat, SignOut, add_seat
from holecard.table.errors import ConflictError, LimitError, NotAllowedError, NotFoundError
from holecard.table.model import seating
from holecard.table.model.people import Access, Viewer, hashed
from holecard.table.model.table import Table

MOST_KNOCKS = 20
MOST_TOKENS_EACH = 20
"""For the GM, the TV or one seat. Past it the oldest stops working."""


@dataclass(frozen=True)
class AddGmToken(Command):
    """Let the host in as the GM."""

    roles = ("host",)
    token: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        accept(table, Access(hashed(self.token), "gm"))


@dataclass(frozen=True)
class AddTvToken(Command):
    token: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        accept(table, Access(hashed(self.token), "tv"))


@dataclass(frozen=True)
class AddOwnToken(Command):
    """Let another of one's own devices in."""

    roles = ("gm", "seat")
    token: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        if viewer.borrowed:
            raise NotAllowedError("only a player on their own device can do that")
        accept(table, Access(hashed(self.token), viewer.role, viewer.seat))


@dataclass(frozen=True)
class Join(Command):
    """Take a new seat, or a character that is free."""

    roles = ("guest",)
    token: str
    name: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        if table.settings.locked:
            raise NotAllowedError("this table is locked; ask the GM for a seat")
        seat = table.seat_named(clean_name(self.name))
        if seat is None or not seating.is_free(table, seat):
            seat = add_seat(table, self.name, "phone")
        _take_free_seat(table, seat.id)
        accept(table, Access(hashed(self.token), "seat", seat.id))


@dataclass(frozen=True)
class Knock(Command):
    """Ask for a seat, or with no name to be a TV. Where the GM must agree, the token waits.

    A name in use asks for that seat, except from a newcomer.
    """

    roles = ("guest",)
    token: str
    name: str | None
    newcomer: bool = False

    def apply(self, table: Table, viewer: Viewer) -> None:
        if (held := table.tokens.get(hashed(self.token))) and not held.knocking_as:
            place = f"seated as {table.seat(held.seat).name}" if held.seat else "the GM"
            raise ConflictError(f"you are already {place}")
        name = None if self.name is None else clean_name(self.name)
        seat = table.seat_named(name) if name else None
        taken = seat is not None and not seating.is_free(table, seat)
        if taken and self.newcomer:
            raise ConflictError(
                "that name is in use here. If the seat is yours, tap its name; if not, pick another"
            )
        if not (taken or table.settings.locked):
            return (Join(self.token, name) if name else AddTvToken(self.token)).apply(table, viewer)
        waiting = seating.knocks(table)
        if len(waiting) >= MOST_KNOCKS:
            raise LimitError("too many people are waiting for the GM to let them in")
        table.tokens = {k: a for k, a in table.tokens.items() if not a.knocking_as or a in waiting}
        access = Access(hashed(self.token), "seat" if name else "tv", None, name or "A TV")
        return accept(table, replace(access, newcomer=not taken, knocked=time.time()))


@dataclass(frozen=True)
class WithdrawKnock(Command):
    """Drop a request to join whose sender has left."""

    roles = ("guest",)
    token: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        if (access := table.access_for(self.token)).knocking_as:
            del table.tokens[access.id]


@dataclass(frozen=True)
class AnswerKnock(Command):
    knock: str
    admit: bool
    sign_out_others: bool = False

    def apply(self, table: Table, viewer: Viewer) -> None:
        asking = table.tokens.get(self.knock)
        if asking is None or (name := asking.knocking_as) is None:
            raise NotFoundError("nobody is waiting under that name any more")
        if not self.admit:
            del table.tokens[asking.id]
            return
        if asking.role == "seat":
            seat = table.seat_named(name)
            if seat is None or (asking.newcomer and not seat.unclaimed):
                seat = add_seat(table, name, "phone")
            table.amend_seat(seat.id, kind="phone", away=False, unclaimed=False)
            if self.sign_out_others:
                SignOut(seat.id).apply(table, viewer)
            asking = replace(asking, seat=seat.id)
        table.tokens[asking.id] = replace(asking, knocking_as=None)


@dataclass(frozen=True)
class AdmitAll(Command):
    """Let in those of these requests that still wait. Nobody's other devices are signed out.

    The requests are named, so that one that came after the GM looked is not let in unseen.
    """

    knocks: Sequence[str]

    def apply(self, table: Table, viewer: Viewer) -> None:
        waiting = [each.id for each in seating.knocks(table) if each.id in self.knocks]
        if not waiting:
            raise NotFoundError("none of them is waiting any more")
        for knock in waiting:
            AnswerKnock(knock, admit=True).apply(table, viewer)


@dataclass(frozen=True)
class Claim(Command):
    """Swap one's own seat for a character that is free."""

    roles = ANYONE_SEATED
    seat: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        if viewer.seat is None or viewer.borrowed:
            raise NotAllowedError("only a player on their own device can claim a character")
        own = table.seat(viewer.seat)
        if not seating.is_free(table, table.seat(self.seat)):
            raise ConflictError("that character is not free")
        if table.settings.locked:
            raise NotAllowedError("this table is locked; ask the GM")
        if seating.is_playing(table, own.id, viewer):
            raise ConflictError("finish the game that you are in first")
        for each in list(table.tokens.values()):
            if each.seat == own.id:
                table.tokens[each.id] = replace(each, seat=self.seat)
        _take_free_seat(table, self.seat)
        # An undo may yet put money back into its purse.
        staked = (match := table.match) and own.id in match.header.seats and match.header.worth
        if (
            own.character != Character(own.name)
            or staked
            or seating.was_told_privately(table, own.id)
        ):
            # Whatever that seat was told is its own, so only the GM can let anyone back into it.
            table.amend_seat(own.id, kind="screen")
        else:
            RemoveSeat(own.id).apply(table, viewer)


def accept(table: Table, access: Access) -> None:
    """Keep a new token, in place of the oldest of its kind if there are too many."""
    kind = (access.role, access.seat, access.knocking_as)
    alike = [
        each.id
        for each in table.tokens.values()
        if (each.role, each.seat, each.knocking_as) == kind and not each.account
    ]
    if len(alike) >= MOST_TOKENS_EACH:
        del table.tokens[alike[0]]
    table.tokens[access.id] = access


def _take_free_seat(table: Table, seat_id: str) -> None:
    """Give a seat to a player, who learns nothing of any private check that it is in."""
    table.amend_seat(seat_id, kind="phone", unclaimed=False)
    for game in table.games.values():
        if seat_id in (audience := game.header.audience or ()):
            game.amend(audience=tuple(each for each in audience if each != seat_id))
