"""Which of an NPC's secrets have been earned, and who knows which."""

from collections import Counter
from dataclasses import dataclass

from holecard.folly.events import HandEnded, MatchWon, Rolled
from holecard.table.model.match import TableMatch
from holecard.table.model.npcs import Revelation, Secret, Trigger
from holecard.table.model.people import Seat, Viewer
from holecard.table.model.table import Table


@dataclass(frozen=True)
class Earned:
    """A secret that the GM may now reveal, or hold back until it is next earned."""

    secret: Secret
    teller: Seat
    listener: Seat
    moment: int = 0
    """How many times the trigger has fired in this match."""


def known_to(table: Table, viewer: Viewer) -> list[Revelation]:
    return [
        each
        for each in table.revelations.values()
        if viewer.is_gm or each.audience is None or viewer.seat in each.audience
    ]


def earned(table: Table) -> list[Earned]:
    """The secrets on offer: those left over from cleared matches, and those of the open one."""
    offers = [
        Earned(secret, teller, listener)
        for teller in table.seats.values()
        for secret_id, seat_id in teller.owed
        for secret in teller.secrets
        if secret.id == secret_id
        and (listener := table.seats.get(seat_id))
        and secret_id not in _heard(table, listener)
    ]
    offers += earned_in(table, match) if (match := table.match) else []
    return list({(each.secret.id, each.listener.id): each for each in offers}.values())


def earned_in(table: Table, match: TableMatch) -> list[Earned]:
    """For each trigger that has fired since the GM last answered it, the next secret."""
    found = []
    for player in (1, 0):
        teller, listener = table.seat_in(match, 1 - player), table.seat_in(match, player)
        if not (teller and teller.secrets and listener):
            continue
        heard = _heard(table, listener)
        for trigger, moment in _moments(match, player).items():
            waiting = [s for s in teller.secrets if s.trigger == trigger and s.id not in heard]
            if waiting and moment > match.header.answered.get(f"{listener.id} {trigger}", 0):
                found.append(Earned(waiting[0], teller, listener, moment))
    return found


def _heard(table: Table, listener: Seat) -> set[str]:
    return {each.secret for each in known_to(table, Viewer("seat", listener.id))}


def _moments(match: TableMatch, listener: int) -> dict[Trigger, int]:
    """Count each trigger, so that a roll that an undo or a correction replays earns no more."""
    moments: Counter[Trigger] = Counter()
    for each in match.transcript.announced:
        match each.what:
            case Rolled(reader, _, "reader") if reader == listener:
                moments["read"] += 1
            case HandEnded(winner=winner) if winner == listener:
                moments["hand"] += 1
            case MatchWon(winner) if winner == listener:
                moments["match"] += 1
    return moments
