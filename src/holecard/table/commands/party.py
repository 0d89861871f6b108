"""Writing the character sheets of the party and of NPCs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from holecard.characters.character import Character, read_skills
from holecard.core.errors import SetupError, at
from holecard.core.text import one_line, quote, whole_number
from holecard.folly.rules import average_skill
from holecard.folly.setup import HIGHEST_GOAL, LOWEST_GOAL
from holecard.table.commands.command import Command
from holecard.table.commands.seats import ChangeSeat, add_seat
from holecard.table.errors import LimitError, NotFoundError
from holecard.table.model.npcs import READY, Secret, Trigger
from holecard.table.model.people import Viewer, new_id
from holecard.table.model.table import Table

MOST_TELLS, LONGEST_TELL = 20, 100
MOST_SECRETS, LONGEST_SECRET = 30, 500


@dataclass(frozen=True)
class WriteSheet(Command):
    """Change a seat's character sheet. Whatever is left out stays as it is."""

    seat: str
    numbers: Mapping[str, Any] = field(default_factory=dict)
    """Fields of a `Character`. The skills may be a line such as `Stealth 2, Lore 1`."""
    shown: Mapping[str, int] = field(default_factory=dict)
    """What a form began with. Play may have changed that since, so it is not written back."""
    tells: Sequence[str] | None = None
    secrets: Sequence[tuple[str, str, Trigger]] | None = None
    """Each is an id, which is empty for a new secret, its text and its trigger."""
    veiled: bool | None = None

    def apply(self, table: Table, viewer: Viewer) -> None:
        numbers: dict[str, Any] = {
            key: read_skills(value) if key == "skills" and isinstance(value, str) else value
            for key, value in self.numbers.items()
            if key not in self.shown or whole_number(value) != self.shown[key]
        }
        character = replace(table.seat(self.seat).character, **numbers)
        table.amend_seat(self.seat, **vars(character))
        if self.tells is not None:
            _write_tells(table, self.seat, self.tells)
        if self.secrets is not None:
            _write_secrets(table, self.seat, self.secrets)
        if self.veiled is not None:
            _hide_numbers(table, self.seat, self.veiled)


class SheetRow(NamedTuple):
    name: str
    numbers: Mapping[str, Any]
    shown: Mapping[str, int]
    is_npc: bool


@dataclass(frozen=True)
class SaveCharacters(Command):
    """Add characters, and update those whose names are already here: all of them, or none."""

    rows: Sequence[SheetRow]
    only_new: bool = False

    def apply(self, table: Table, viewer: Viewer) -> None:
        if not self.rows:
            raise SetupError("tick at least one character")
        saved: set[str] = set()
        for typed, numbers, shown, is_npc in self.rows:
            name = Character(typed).name
            seat = table.seat_named(name)
            if seat is None:
                seat, shown = add_seat(table, name, "screen"), {}
                table.amend_seat(seat.id, unclaimed=True)
            elif seat.id in saved:
                raise SetupError(f"two players are named {quote(name)}; each needs their own name")
            elif self.only_new:
                raise SetupError(f"{name} is already here")
            saved.add(seat.id)
            if is_npc:
                ChangeSeat(seat.id, {"kind": "npc", "unclaimed": False}).apply(table, viewer)
            with at(name):
                WriteSheet(seat.id, {**numbers, "name": name}, shown).apply(table, viewer)


@dataclass(frozen=True)
class AddReadyNpc(Command):
    """Seat one of the NPCs that come ready to play."""

    which: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        if self.which not in READY:
            raise NotFoundError(f"there is no ready NPC called {quote(self.which)}")
        ready, rules = READY[self.which], table.settings.match_rules
        seat, numbers = add_seat(table, ready.character.name, "npc"), dict(vars(ready.character))
        if rules.dice == "roll_under":
            # Their numbers are modifiers, which as goals would be refused or hopeless.
            for key in ("sense_motive", "bluff"):
                numbers[key] = max(
                    LOWEST_GOAL, min(average_skill(rules) + numbers[key], HIGHEST_GOAL)
                )
        table.amend_seat(seat.id, computer=ready.temperament)
        secrets = [("", text, trigger) for trigger, text in ready.secrets]
        WriteSheet(seat.id, numbers, tells=ready.tells, secrets=secrets).apply(table, viewer)


def _hide_numbers(table: Table, seat_id: str, hidden: bool) -> None:
    table.amend_seat(seat_id, veiled=hidden)
    for game in table.games.values():
        if seat_id in game.header.seats:
            player = game.header.seats.index(seat_id)
            others = tuple(each for each in game.header.veiled if each != player)
            game.amend(veiled=(*others, player) if hidden else others)


def _write_tells(table: Table, seat_id: str, lines: Sequence[str]) -> None:
    tells = tuple(filter(None, (one_line(line, "a tell", LONGEST_TELL) for line in lines)))
    if len(tells) > MOST_TELLS:
        raise LimitError(f"an NPC has at most {MOST_TELLS} tells")
    changed = tells != table.seat(seat_id).tells
    table.amend_seat(seat_id, tells=tells)
    if changed and (match := table.match) and seat_id in match.header.seats:
        now = tuple(seat.tells if (seat := table.seat_in(match, n)) else () for n in (0, 1))
        match.amend(later_tells=match.header.later_tells | {match.transcript.numbered: now})


def _write_secrets(table: Table, seat_id: str, rows: Sequence[tuple[str, str, Trigger]]) -> None:
    known = {secret.id: secret.id for secret in table.seat(seat_id).secrets}
    secrets = tuple(
        Secret(known.pop(id_, "") or new_id(), text, trigger)
        for id_, typed, trigger in rows
        if (text := one_line(typed, "a secret", LONGEST_SECRET))
    )
    if len(secrets) > MOST_SECRETS:
        raise LimitError(f"an NPC has at most {MOST_SECRETS} secrets")
    table.amend_seat(seat_id, secrets=secrets)
