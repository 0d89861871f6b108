"""Starting a match of Reeve's Folly."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from holecard.core.errors import SetupError
from holecard.folly.setup import Gambler, Setup
from holecard.play.chance import Chance
from holecard.table.commands.command import Command
from holecard.table.commands.games import begin, header_fields
from holecard.table.model.game import TableGame
from holecard.table.model.headers import MatchHeader
from holecard.table.model.people import Viewer
from holecard.table.model.table import Table


@dataclass(frozen=True)
class CallMatch(Command):
    """Start a match in which each roll waits for its reader's tap."""

    sides: Sequence[tuple[str, Mapping[str, Any]]]
    """Each is a seat id, and any skills that differ from the character's sheet."""
    about: str = ""
    real_dice: frozenset[int] = frozenset()
    worth: int = 0

    def setup(self, table: Table) -> Setup:
        """The match that this would start."""
        if len(dict(self.sides)) < len(self.sides):
            raise SetupError("pick two different seats")
        sheets = [(table.seat(seat_id).character, given) for seat_id, given in self.sides]
        players = tuple(Gambler(c.name, **{**c.folly_skills, **given}) for c, given in sheets)
        return Setup(players, table.settings.match_rules)

    def apply(self, table: Table, viewer: Viewer) -> None:
        setup, seats = self.setup(table), tuple(dict(self.sides))
        for player, seat_id in enumerate(seats):
            table.amend_seat(seat_id, real_dice=player in self.real_dice)
        chance = Chance(table.take_seed(public=len(self.real_dice) < 2), False, self.real_dice)
        begin_match(table, setup, chance, seats, self.about, paced=True, worth=self.worth)


def begin_match(
    table: Table, setup: Any, chance: Chance, seats: tuple[str, ...], about: str, **more: Any
) -> TableGame:
    tells = tuple(table.seat(seat_id).tells for seat_id in seats)
    fields = header_fields(table, setup, seats, about) | more
    return begin(table, MatchHeader(**fields, slot="match", chance=chance, tells=tells))
