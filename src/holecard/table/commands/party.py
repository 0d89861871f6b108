"""Characters and NPCs. Each is a seat, which a player may claim."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from holecard.characters.character import Character
from holecard.core.errors import SetupError, at
from holecard.core.text import one_line, quote
from holecard.folly.rules import average_skill
from holecard.folly.setup import HIGHEST_GOAL, LOWEST_GOAL
from holecard.table.commands import joining as seating
from holecard.table.commands import moves
from holecard.table.errors import ConflictError, LimitError, NotAllowedError, NotFoundError
from holecard.table.model.npcs import READY, Secret, Trigger
from holecard.table.model.people import Seat, Viewer, new_id
from holecard.table.model.table import Table

MOST_TELLS, LONGEST_TELL = 20, 100
MOST_SECRETS, LONGEST_SECRET = 30, 500


def write_sheet(table: Table, seat_id: str, **changes: Any) -> None:
    """Change what a seat's character sheet says, checking it as a whole."""
    character = replace(table.seat(seat_id).character, **changes)
    table.amend_seat(seat_id, **{key: getattr(character, key) for key in changes})


def save_characters(table: Table, rows: Sequence[tuple[str, Mapping[str, Any], bool]]) -> None:
    """Each is a name, what to write on its sheet, and whether it is an NPC.

    A name that is already here is updated, and keeps whatever its row leaves out.
    """
    names = [Character(name).name for name, _, _ in rows]
    saved: set[str] = set()
    for name, (_, numbers, is_npc) in zip(names, rows, strict=True):
        seat = table.seat_named(name)
        if seat is None:
            seat = seating.add_seat(table, name, "screen")
            table.amend_seat(seat.id, unclaimed=True)
        if seat.id in saved:
            raise SetupError(f"two players are named {quote(name)}; each needs their own name")
        saved.add(seat.id)
        if is_npc:
            moves.pass_screen(table, seat.id)
            table.amend_seat(seat.id, kind="npc", unclaimed=False)
        with at(name):
            write_sheet(table, seat.id, name=name, **numbers)


def set_veil(table: Table, seat_id: str, veiled: bool) -> None:
    """Hide or show a seat's numbers."""
    table.amend_seat(seat_id, veiled=veiled)
    for bout in table.bouts.values():
        if seat_id in bout.terms.seats:
            player = bout.terms.seats.index(seat_id)
            others = tuple(each for each in bout.terms.veiled if each != player)
            bout.amend(veiled=(*others, player) if veiled else others)


def add_ready(table: Table, which: str) -> Seat:
    if which not in READY:
        raise NotFoundError(f"there is no ready NPC called {quote(which)}")
    ready = READY[which]
    seat = seating.add_seat(table, ready.character.name, "npc")
    table.amend_seat(
        seat.id, **vars(ready.character), computer=ready.temperament, tells=ready.tells
    )
    if table.settings.match_rules.dice == "roll_under":
        # Their numbers are modifiers, which as goals would be refused or hopeless.
        sheet, average = ready.character, average_skill(table.settings.match_rules)
        write_sheet(
            table,
            seat.id,
            sense_motive=_goal(average + sheet.sense_motive),
            bluff=_goal(average + sheet.bluff),
        )
    write_secrets(table, seat.id, [("", text, trigger) for trigger, text in ready.secrets])
    return seat


def _goal(wanted: int) -> int:
    return max(LOWEST_GOAL, min(wanted, HIGHEST_GOAL))


def write_tells(table: Table, seat_id: str, lines: Sequence[str]) -> None:
    tells = tuple(filter(None, (one_line(line, "a tell", LONGEST_TELL) for line in lines)))
    if len(tells) > MOST_TELLS:
        raise LimitError(f"an NPC has at most {MOST_TELLS} tells")
    changed = tells != table.seat(seat_id).tells
    table.amend_seat(seat_id, tells=tells)
    if changed and (bout := table.in_slot("match")) and seat_id in bout.terms.seats:
        now = tuple(
            table.seats[id_].tells if id_ in table.seats else () for id_ in bout.terms.seats
        )
        bout.amend(later_tells=bout.terms.later_tells | {bout.transcript.numbered: now})


def write_secrets(table: Table, seat_id: str, rows: Sequence[tuple[str, str, Trigger]]) -> None:
    """Each row is an id, which is empty for a new secret, its text and its trigger."""
    known = {secret.id: secret.text for secret in table.seat(seat_id).secrets}
    # New words are a new secret, or those who heard the old ones could never be told it.
    secrets = tuple(
        Secret(id_ if known.pop(id_, None) == text else new_id(), text, trigger)
        for id_, typed, trigger in rows
        if (text := one_line(typed, "a secret", LONGEST_SECRET))
    )
    if len(secrets) > MOST_SECRETS:
        raise LimitError(f"an NPC has at most {MOST_SECRETS} secrets")
    table.amend_seat(seat_id, secrets=secrets)


def claim(table: Table, own_id: str, wanted_id: str) -> None:
    """A player who sat down under their own name takes a character instead."""
    own, wanted = table.seat(own_id), table.seat(wanted_id)
    if not seating.is_free(table, wanted):
        raise ConflictError("that character is not free")
    if table.settings.locked:
        raise NotAllowedError("this table is locked; ask the GM")
    if seating.is_playing(table, own.id, Viewer("seat", own.id)):
        raise ConflictError("finish the game that you are in first")
    for each in list(table.passes.values()):
        if each.seat == own.id:
            table.passes[each.id] = replace(each, seat=wanted.id)
    seating.take_free_seat(table, wanted.id)
    told = any(own.id in (each.audience or ()) for each in table.revelations.values())
    # An undo may yet put money back into its purse.
    seated = any(own.id in bout.terms.seats and bout.terms.worth for bout in table.bouts.values())
    if own.character == Character(own.name) and not told and not seated:
        seating.remove_seat(table, own.id)
    else:
        # Whatever that seat was told is its own, so only the GM can let anyone back into it.
        table.amend_seat(own.id, kind="screen")
