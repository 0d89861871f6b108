"""A table for one person to try either game against the computer."""

from holecard.folly.rules import average_skill
from holecard.service.tables import House
from holecard.table.commands import checks as calling
from holecard.table.commands import joining as seating
from holecard.table.commands import moves
from holecard.table.commands.checks import CheckCall, Part
from holecard.table.errors import NotFoundError
from holecard.table.model.people import Seat, SeatKind
from holecard.table.model.table import Table


def begin(house: House, game: str) -> tuple[str, str]:
    """Start a game at the practice table, making it if need be. Gives its id and a GM's token."""
    table_id = house.setting("practice") or ""
    try:
        with house.visit(table_id):
            pass
    except NotFoundError:
        table_id = house.open_table("Practice")[0].id
        house.keep_setting("practice", table_id)
    with house.change(table_id) as table:
        if not table.seats:
            table.amend(hints="request")
        _start(table, game)
        return table_id, seating.issue_pass(table, "gm")


def _start(table: Table, game: str) -> None:
    moves.abandon_games(table)
    player, reeve = _seat(table, "Player", "screen"), _seat(table, "The Reeve", "npc")
    table.amend_seat(reeve.id, computer=reeve.computer or "perfect")
    if game == "folly":
        skill = average_skill(table.settings.match_rules)
        skills = {"sense_motive": skill, "bluff": skill}
        calling.call_match(table, [(player.id, skills), (reeve.id, skills)], "A friendly match")
    else:
        parts = [Part(player.id, skill=1), Part(reeve.id, role="assists", actor=player.id)]
        calling.call_check(table, CheckCall(parts, "Pick the lock before the watch comes"))


def _seat(table: Table, name: str, kind: SeatKind) -> Seat:
    return table.seat_named(name) or seating.add_seat(table, name, kind)
