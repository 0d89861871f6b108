"""Starting a game of either kind from a record."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace

from holecard.core.errors import SetupError, at
from holecard.core.settings import known_keys
from holecard.core.text import quote
from holecard.records.reading import read_chance, read_game_name, read_setup, record_keys
from holecard.table.commands import checks, matches
from holecard.table.commands.command import Command
from holecard.table.model.game import TableGame
from holecard.table.model.notices import Notice
from holecard.table.model.people import Viewer
from holecard.table.model.table import Table

_BEGIN: dict[str, Callable[..., TableGame]] = {
    "blackjack": checks.begin_from_record,
    "folly": matches.begin_match,
}


@dataclass(frozen=True)
class StartFromRecord(Command):
    """Start at once from a record with no steps, under the table's rules where it gives none."""

    record: object

    def apply(self, table: Table, viewer: Viewer) -> None:
        keys = record_keys(self.record)
        if keys.get("steps"):
            raise SetupError("a game starts from a record with no steps")
        name = read_game_name(keys.get("game"))
        usual = asdict(table.settings.rules[name])
        with at("rules"):
            rules = usual | known_keys(keys.get("rules", {}), usual, "house rule")
        setup = read_setup(keys | {"rules": rules})
        seats = _seats_named(table, setup.names)
        chance = read_chance(setup, keys.get("seed"), keys.get("real", False))
        if "seed" not in keys:
            chance = replace(chance, seed=table.take_seed(public=chance.uses_seed))
        game = _BEGIN[name](table, setup, chance, seats, keys.get("about", ""))
        if "seed" in keys:
            game.notice(Notice("seeded"))


def _seats_named(table: Table, names: tuple[str, ...]) -> tuple[str, ...]:
    seats: list[str] = []
    for name in names:
        if not (seat := table.seat_named(name)):
            raise SetupError(f"no seat at this table is named {quote(name)}")
        if seat.id in seats:
            raise SetupError(f"{seat.name} is named twice")
        seats.append(seat.id)
    return tuple(seats)
