"""Offering an NPC's secrets to the GM at the moment that they are earned, and telling them."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime

from holecard.folly.events import HandEnded, MatchWon, Rolled
from holecard.table.errors import ConflictError, NotFoundError
from holecard.table.model.game import Bout
from holecard.table.model.npcs import Revelation, Secret, Trigger
from holecard.table.model.people import Seat, Viewer, new_id
from holecard.table.model.table import Table


@dataclass(frozen=True)
class Earned:
    """A secret that the GM may now reveal, or hold back until it is next earned."""

    secret: Secret
    teller: str
    by_seat: str
    by_name: str
    moment: int
    """How many times the trigger has fired in this match."""


def known_to(table: Table, viewer: Viewer) -> list[Revelation]:
    return [
        each
        for each in table.revelations.values()
        if viewer.is_gm or each.audience is None or viewer.seat in each.audience
    ]


def earned(table: Table) -> list[Earned]:
    """The secrets on offer: those left over from cleared matches, and those of the open one."""
    left_over = [
        Earned(secret, teller.name, listener.id, listener.name, 0)
        for teller in table.seats.values()
        for secret_id, seat_id in teller.owed
        for secret in teller.secrets
        if secret.id == secret_id
        and (listener := table.seats.get(seat_id))
        and secret_id not in _heard(table, listener)
    ]
    offers = (*left_over, *_earned_in(table, table.in_slot("match")))
    return list({(each.secret.id, each.by_seat): each for each in offers}.values())


def keep_offers(table: Table, bout: Bout) -> None:
    """Keep on offer the secrets of a match that is about to be cleared."""
    for each in _earned_in(table, bout):
        teller, _ = _find(table, each.secret.id)
        owed = dict.fromkeys((*teller.owed, (each.secret.id, each.by_seat)))
        table.amend_seat(teller.id, owed=tuple(owed))


def _earned_in(table: Table, bout: Bout | None) -> list[Earned]:
    """For each trigger that has fired since the GM last answered it, the next secret."""
    seats = [table.seats.get(id_) for id_ in bout.terms.seats] if bout else []
    found = []
    for teller, listener in zip(seats, reversed(seats), strict=True):
        if not (bout and teller and teller.secrets and listener):
            continue
        heard = _heard(table, listener)
        for trigger, moment in _moments(bout, seats.index(listener)).items():
            waiting = [s for s in teller.secrets if s.trigger == trigger and s.id not in heard]
            if waiting and moment > bout.terms.answered.get(f"{listener.id} {trigger}", 0):
                found.append(Earned(waiting[0], teller.name, listener.id, listener.name, moment))
    return found


def _heard(table: Table, listener: Seat) -> set[str]:
    return {each.secret for each in known_to(table, Viewer("seat", listener.id))}


def _moments(bout: Bout, listener: int) -> dict[Trigger, int]:
    """Counted, so that a roll that is replayed by an undo or a correction earns nothing more."""
    moments: Counter[Trigger] = Counter()
    for told in bout.transcript.told:
        match told.what:
            case Rolled(reader, _, "reader") if reader == listener:
                moments["read"] += 1
            case HandEnded(winner=winner) if winner == listener:
                moments["hand"] += 1
            case MatchWon(winner) if winner == listener:
                moments["match"] += 1
    return moments


def hold_back(table: Table, secret_id: str) -> None:
    bout = table.in_slot("match")
    for teller in list(table.seats.values()):
        if secret_id in dict(teller.owed):
            owed = tuple(each for each in teller.owed if each[0] != secret_id)
            table.amend_seat(teller.id, owed=owed)
    for each in _earned_in(table, bout):
        if bout and each.secret.id == secret_id:
            answer = {f"{each.by_seat} {each.secret.trigger}": each.moment}
            bout.amend(answered=bout.terms.answered | answer)


def reveal(table: Table, secret_id: str, to: str | None) -> None:
    """To one seat, or with None to everyone."""
    teller, secret = _find(table, secret_id)
    listener = Viewer("tv") if to is None else Viewer("seat", table.seat(to).id)
    if any(each.secret == secret.id for each in known_to(table, listener)):
        raise ConflictError("they have already been told that")
    hold_back(table, secret_id)
    during = next((bout.id for bout in table.visible(listener)), "")
    when = datetime.now(UTC).isoformat(timespec="seconds")
    audience = None if to is None else (to,)
    told = Revelation(new_id(), secret.id, teller.name, secret.text, audience, when, during)
    table.revelations[told.id] = told


def _find(table: Table, secret_id: str) -> tuple[Seat, Secret]:
    for seat in table.seats.values():
        for secret in seat.secrets:
            if secret.id == secret_id:
                return seat, secret
    raise NotFoundError("there is no such secret")
