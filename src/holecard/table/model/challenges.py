"""How a challenge's clocks stand, as derived from its checks in order."""

from typing import NamedTuple

from holecard.blackjack.challenge import Clocks, Ending, ticks_of
from holecard.table.errors import NotFoundError
from holecard.table.model.campaign import Challenge, Mark
from holecard.table.model.check import TableCheck
from holecard.table.model.control import holds_fortune
from holecard.table.model.people import Viewer
from holecard.table.model.table import Table


class Standing(NamedTuple):
    clocks: Clocks
    ending: Ending | None
    """None until the check that filled a clock has no choice left, or is cleared."""


def challenge_with(table: Table, challenge_id: str) -> Challenge:
    for each in table.settings.challenges:
        if each.id == challenge_id:
            return each
    raise NotFoundError("there is no such challenge")


def mark_of(check: TableCheck) -> Mark:
    return Mark(check.id, ticks_of(check.state), check.header.audience)


def standing(table: Table, challenge: Challenge, viewer: Viewer) -> Standing:
    """The clocks, filled only by the checks that this viewer may see."""
    clocks, settled = challenge.clocks, True
    live = {check.id: check for check in table.open_games(TableCheck)}
    for kept in challenge.marks:
        check = live.get(kept.game)
        mark = mark_of(check) if check else kept
        seen = mark.audience is None or viewer.is_gm or viewer.seat in mark.audience
        # Once a clock is full, only the GM's hand moves either.
        if seen and not (mark.game and clocks.ending):
            clocks = clocks.ticked(mark.ticks)
            settled = not (check and _could_still_tick(table, check))
    return Standing(clocks, clocks.ending if settled else None)


def _could_still_tick(table: Table, check: TableCheck) -> bool:
    state = check.state
    return bool(state.for_the_group()) or any(
        holds_fortune(table, check, player) if step.verb == "fortune" else not state.group
        for player in state.order
        for step in state.afterwards(player)
    )
