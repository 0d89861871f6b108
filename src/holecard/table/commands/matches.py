"""Starting a match of Reeve's Folly."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from holecard.core.errors import SetupError
from holecard.core.settings import build
from holecard.folly.rules import Rules
from holecard.folly.setup import Gambler, Setup
from holecard.play.chance import Chance
from holecard.records.reading import real_rollers
from holecard.table.commands.command import Command
from holecard.table.commands.games import begin, header_fields
from holecard.table.errors import ConflictError
from holecard.table.model.game import TableGame
from holecard.table.model.headers import MatchHeader
from holecard.table.model.notices import Notice
from holecard.table.model.people import Viewer
from holecard.table.model.table import Table


@dataclass(frozen=True)
class CallMatch(Command):
    """Start a match in which each roll waits for its reader's tap."""

    sides: Sequence[tuple[str, Mapping[str, Any]]]
    """Each is a seat id, and any skills that differ from the character's sheet."""
    about: str = ""
    real_dice: frozenset[int] | None = None
    """The players who roll their own dice, which their seats remember. None follows the seats."""
    worth: int = 0
    rules: Mapping[str, Any] = field(default_factory=dict)
    """House rules for this match alone."""
    seed: str | None = None

    def setup(self, table: Table) -> Setup:
        """The match that this would start."""
        if len(dict(self.sides)) < len(self.sides):
            raise SetupError("pick two different seats")
        sheets = [(table.seat(seat_id).character, given) for seat_id, given in self.sides]
        players = tuple(Gambler(c.name, **{**c.folly_skills, **given}) for c, given in sheets)
        return Setup(
            players, build(Rules, {**vars(table.settings.match_rules), **self.rules}, "house rule")
        )

    def apply(self, table: Table, viewer: Viewer) -> None:
        setup, seats = self.setup(table), tuple(dict(self.sides))
        if self.real_dice is not None:
            for player, seat_id in enumerate(seats):
                table.amend_seat(seat_id, real_dice=player in self.real_dice)
        own_dice = frozenset(n for n, seat in enumerate(seats) if table.seat(seat).real_dice)
        real = real_rollers(setup, own_dice)
        chance = Chance(self.seed or table.take_seed(public=len(real) < 2), False, real)
        begin_match(table, setup, chance, seats, self.about, paced=True, worth=self.worth)


@dataclass(frozen=True)
class RepeatMatch(Command):
    """Play the same match again, from full pools."""

    game: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        last = table.open_match(self.game)
        skills = [
            {k: v for k, v in vars(each).items() if k != "name"} for each in last.setup.players
        ]
        sides = [*zip(last.header.seats, skills, strict=True)]
        rules = vars(last.setup.rules)
        CallMatch(sides, last.about, last.chance.real_dice, last.header.worth, rules).apply(
            table, viewer
        )


@dataclass(frozen=True)
class LookAtRolls(Command):
    """Show this hand's secret rolls to the GM, and tell everyone so."""

    game: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        match = table.open_match(self.game)
        if not match.state.is_secret:
            raise ConflictError("no roll is secret just now")
        if match.header.looked != match.state.hand:
            match.amend(looked=match.state.hand)
            match.notice(Notice("looked"))


def begin_match(
    table: Table, setup: Any, chance: Chance, seats: tuple[str, ...], about: str, **more: Any
) -> TableGame:
    tells = tuple(table.seat(seat_id).tells for seat_id in seats)
    fields = header_fields(table, setup, seats, about) | more
    match = begin(table, MatchHeader(**fields, slot="match", chance=chance, tells=tells))
    if match.rolled_by_gm:
        match.notice(Notice("screened"))
    return match
