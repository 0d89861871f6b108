"""The one way to change a table: a command goes in, and numbered events come out.

A command says who may give it, so that no front end repeats a permission. A command that is
refused, at any point, leaves the table exactly as it was.
"""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from holecard.folly.events import ReadTold
from holecard.play.kinds import Event
from holecard.table.errors import NotAllowedError
from holecard.table.model.game import TableGame
from holecard.table.model.notices import Notice
from holecard.table.model.people import Role, Viewer
from holecard.table.model.table import Table

ANYONE_SEATED: tuple[Role, ...] = ("gm", "seat", "tv")


class Command(ABC):
    roles: ClassVar[tuple[Role, ...]] = ("gm",)
    """Who may give it. `apply` makes any check that depends on the table."""

    @property
    def past_game(self) -> str | None:
        """A game that the command needs at the table, though it may have been cleared."""
        return None

    @abstractmethod
    def apply(self, table: Table, viewer: Viewer) -> None:
        """Change the table, or raise a `HolecardError`."""


class TableEvent(NamedTuple):
    """Something that a command made happen in a game."""

    game: str
    number: int
    """Counted within the game, so that it says nothing of any other game."""
    what: Event | Notice
    audience: tuple[str, ...] | None
    """The seats that may be told of it, and None for everyone. The GM hears all but reads."""


def execute(table: Table, viewer: Viewer, command: Command) -> list[TableEvent]:
    """Carry a command out, and give what happened. The events hold no face-down card."""
    if viewer.role not in command.roles:
        who = {"gm": "the GM", "seat": "a player", "guest": "a newcomer"}.get(command.roles[0])
        raise NotAllowedError(f"only {who or f'the {command.roles[0]}'} can do that")
    restore = table.checkpoint()
    try:
        command.apply(table, viewer)
    except BaseException:
        restore()
        raise
    return [
        TableEvent(game.id, each.number, each.what, _audience(game, each.what))
        for game in table.games.values()
        for each in game.write_log()
    ]


def _audience(game: TableGame, what: Event | Notice) -> tuple[str, ...] | None:
    return (game.header.seats[what.reader],) if isinstance(what, ReadTold) else game.header.audience
