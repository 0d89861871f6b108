"""Hiding an NPC's numbers. A die's face would give them away, so only totals show."""

from dataclasses import replace
from typing import Any, cast

from holecard.core.dice import Roller
from holecard.core.due import DieDue
from holecard.core.frozen import evolve
from holecard.core.steps import Throw
from holecard.folly.events import Rolled
from holecard.folly.setup import Gambler
from holecard.play.kinds import Setup, View
from holecard.table.model.notices import Notice
from holecard.table.model.transcript import Told

_STAND_IN = 1
"""Valid as a modifier and as a goal. It is never shown."""


def veil_setup(setup: Any, hidden: tuple[int, ...]) -> Setup:
    def veiled(player: Any) -> Any:
        if isinstance(player, Gambler):
            return Gambler(player.name, _STAND_IN, _STAND_IN)
        return replace(player, skill=0)

    players = tuple(veiled(p) if n in hidden else p for n, p in enumerate(setup.players))
    return cast(Setup, replace(setup, players=players))


def veil_view(view: View, hidden: tuple[int, ...]) -> View:
    if not hidden:
        return view
    due = view.due
    if isinstance(due, DieDue) and due.seat in hidden:
        due = replace(due, roller=Roller())
    return evolve(view, setup=veil_setup(view.setup, hidden), due=due)  # type: ignore[arg-type]


def veil_told(told: Told, hidden: tuple[int, ...]) -> Told:
    what = told.what
    if hidden and isinstance(what, Rolled):
        sides = zip((what.reader, 1 - what.reader), what.throws, strict=True)
        first, second = (Throw(throw.total) if n in hidden else throw for n, throw in sides)
        return told._replace(what=replace(what, throws=(first, second)))
    corrects = isinstance(what, Notice) and what.kind == "corrected"
    if hidden and corrects and isinstance(what, Notice) and not what.detail.startswith("a card"):
        return told._replace(what=replace(what, detail="a skill"))
    return told
