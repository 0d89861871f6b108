"""One table as it stands: its settings, its people, and the games that are on it.

Commands change a table in place, and `House` then stores what differs.
"""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from holecard.blackjack.rules import Rules as CheckRules
from holecard.core.cards import Card
from holecard.core.text import loose_name_key, name_key
from holecard.folly.rules import Rules as MatchRules
from holecard.narration.theme import ORIGINAL, Theme
from holecard.play.chance import fresh_seed
from holecard.table.errors import ConflictError, NoPassError, NotFoundError
from holecard.table.model.game import Bout, Slot
from holecard.table.model.npcs import Revelation
from holecard.table.model.people import Pass, Seat, Viewer, hashed

Hints = Literal["off", "request", "always"]
_FOREMOST_FIRST: tuple[Slot, ...] = ("aside", "check", "match")


@dataclass(frozen=True)
class CarriedShoe:
    """The discards of a shoe that is dealt on from check to check."""

    decks: int = 1
    real: bool = False
    seen: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Announcement:
    """Something that everyone is told outside any game. It stays until the next public one."""

    id: str
    text: str


@dataclass(frozen=True)
class Settings:
    name: str
    locked: bool = False
    check_rules: CheckRules = field(default_factory=CheckRules)
    match_rules: MatchRules = field(default_factory=MatchRules)
    theme: Theme = ORIGINAL
    hints: Hints = "off"
    shoe: CarriedShoe = field(default_factory=CarriedShoe)
    announcement: Announcement | None = None


@dataclass
class Table:
    id: str
    join_code: str
    settings: Settings
    version: int = 0
    """Counts stored changes."""
    logged: int = 0
    """Counts log entries and new rows, and so orders them."""
    next_seed: str = field(default_factory=fresh_seed, repr=False)
    """For the next public game. Its commitment is already on show."""
    keep_days: int | None = None
    """For a visitor's table, how long it is kept after it was last played."""
    seats: dict[str, Seat] = field(default_factory=dict)
    passes: dict[str, Pass] = field(default_factory=dict)
    revelations: dict[str, Revelation] = field(default_factory=dict)
    bouts: dict[str, Bout] = field(default_factory=dict)

    def amend(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)

    def amend_seat(self, seat_id: str, **changes: Any) -> None:
        self.seats[seat_id] = replace(self.seat(seat_id), **changes)

    def seat(self, seat_id: str) -> Seat:
        if seat_id not in self.seats:
            raise NotFoundError("that seat is no longer at the table")
        return self.seats[seat_id]

    def seat_named(self, name: str) -> Seat | None:
        """The seat with this name, or else with one that differs only in its typography."""
        for key in (name_key, loose_name_key):
            for seat in self.seats.values():
                if key(seat.name) == key(name):
                    return seat
        return None

    def veiled(self, seat_ids: tuple[str, ...]) -> tuple[int, ...]:
        """The places among these seats of those whose numbers are hidden."""
        seats = enumerate(map(self.seats.get, seat_ids))
        return tuple(place for place, seat in seats if seat and seat.veiled)

    def pass_for(self, token: str) -> Pass:
        found = self.passes.get(hashed(token))
        if found is None:
            raise NoPassError("that token is not one of this table's")
        return found

    def viewer(self, token: str, as_seat: str | None = None) -> Viewer:
        """Who holds the token. The GM's may stand in for a seat, when the screen is passed."""
        found = self.pass_for(token)
        if found.knocking_as is not None:
            raise NoPassError("the GM has not let you in yet")
        viewer = Viewer(found.role, found.seat)
        if as_seat is None:
            return viewer
        viewer.must_be_gm()
        return Viewer("seat", self.seat(as_seat).id, borrowed=True)

    def in_slot(self, slot: Slot) -> Bout | None:
        here = (bout for bout in self.bouts.values() if bout.terms.slot == slot)
        return next((bout for bout in here if not bout.terms.closed), None)

    def visible(self, viewer: Viewer) -> list[Bout]:
        """What this viewer sees, with whatever needs playing before whatever is over."""
        bouts = [b for b in self.bouts.values() if not b.terms.closed and b.terms.seen_by(viewer)]
        if len(bouts) > 1:
            bouts.sort(key=lambda bout: (bout.finished, _FOREMOST_FIRST.index(bout.terms.slot)))
        return bouts

    def open_bout(self, bout_id: str) -> Bout:
        if bout_id not in self.bouts:
            raise ConflictError("that game has been cleared from the table")
        return self.bouts[bout_id]

    def players_of(self, viewer: Viewer, bout: Bout) -> set[int]:
        """The players in a bout whose moves are this viewer's own."""
        if viewer.is_gm:
            return {n for n, id_ in enumerate(bout.terms.seats) if self._gm_plays(id_, bout)}
        mine = {n for n, seat_id in enumerate(bout.terms.seats) if seat_id == viewer.seat}
        if viewer.borrowed and viewer.seat and self.keeps_from_gm(viewer.seat, bout):
            return {player for player in mine if bout.was_passed_to(player)}
        return mine

    def keeps_from_gm(self, seat_id: str, bout: Bout) -> bool:
        """Whether this seat has cards that the GM's screen may show only once everyone is told."""
        held = bout.holds_secrets and seat_id in bout.terms.seats
        return held and not self._gm_plays(seat_id, bout) and self.seats[seat_id].kind == "phone"

    def computer_at(self, bout: Bout, player: int) -> Seat | None:
        """The seat, if this player's next move is the computer's to make."""
        seat = self.seats.get(bout.terms.seats[player])
        if seat and seat.computer and bout.terms.overruled != bout.turn({player}):
            return seat
        return None

    def _gm_plays(self, seat_id: str, bout: Bout) -> bool:
        seat = self.seats.get(seat_id)
        if seat is None:
            return True
        if seat.computer:
            return not self.computer_at(bout, bout.terms.seats.index(seat_id))
        if seat.kind == "npc" or seat.away:
            return True
        return not bout.terms.seen_by(Viewer("seat", seat_id))
