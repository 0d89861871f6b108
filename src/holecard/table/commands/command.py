"""The one way to change a table: a command goes in, and a new table and its events come out.

A command is defined once. Its fields, its path and who may give it are all in its class, from which
come the decoding of a request, its route and its entry in `/openapi.json`.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, NamedTuple, TypeVar, dataclass_transform

from holecard.folly.events import ReadTold
from holecard.play.kinds import Event
from holecard.play.notices import Notice
from holecard.table.model.game import TableGame
from holecard.table.model.people import Role, Viewer
from holecard.table.model.table import Table

T = TypeVar("T")
Supplied = Annotated[T, "supplied"]
"""A field that the front end fills in, such as a new token. A request can never set it."""
Whole = Annotated[T, "whole"]
"""A field that takes the whole body of the request."""
ANYONE: tuple[Role, ...] = ("gm", "seat", "tv")
"""Everyone who has been let in."""
PUBLIC: tuple[Role, ...] = ("guest",)
"""Anyone at all, with or without a token."""
THE_HOST: tuple[Role, ...] = ("host",)
LARGEST_BODY = 64_000


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Command(ABC):
    path: ClassVar[str | None] = None
    """Where it is posted, under the table's address. None if no request may give it."""
    roles: ClassVar[tuple[Role, ...]]
    """Who may give it. `apply` makes any check that depends on the table."""
    largest: ClassVar[int] = LARGEST_BODY
    """The most bytes that its request may have."""

    def __init_subclass__(cls, path: str | None = None, roles: tuple[Role, ...] = ("gm",)) -> None:
        cls.path, cls.roles = path, roles
        dataclass(frozen=True)(cls)

    @property
    def past_game(self) -> str | None:
        """A game that the command needs at the table, though it may have been cleared."""
        return None

    @abstractmethod
    def apply(self, table: Table, viewer: Viewer) -> None:
        """Change the table, or raise a `HolecardError`. A refusal needs no tidying up."""


class TableEvent(NamedTuple):
    """Something that a command made happen in a game."""

    game: str
    number: int
    """Counted within the game, so that it says nothing of any other game."""
    what: Event | Notice
    audience: tuple[str, ...] | None
    """The seats that may be told of it, and None for everyone. The GM hears all but reads."""


def execute(table: Table, viewer: Viewer, command: Command) -> tuple[Table, list[TableEvent]]:
    """Carry a command out on a copy of the table. Gives the copy, and what happened on it."""
    viewer.must_be(command.roles)
    command.apply(table := table.copy(), viewer)
    return table, [
        TableEvent(game.id, each.number, each.what, _audience(game, each.what))
        for game in table.games.values()
        for each in game.write_log()
    ]


def _audience(game: TableGame, what: Event | Notice) -> tuple[str, ...] | None:
    return (game.header.seats[what.reader],) if isinstance(what, ReadTold) else game.header.audience
