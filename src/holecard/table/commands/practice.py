"""A game for one person to try against the computer."""

from dataclasses import dataclass

from holecard.folly.rules import average_skill
from holecard.table.commands.checks import CallCheck
from holecard.table.commands.command import Command
from holecard.table.commands.games import AbandonGames
from holecard.table.commands.matches import CallMatch
from holecard.table.commands.seats import add_seat
from holecard.table.model.check import Part
from holecard.table.model.people import Viewer
from holecard.table.model.table import Table


@dataclass(frozen=True)
class Practise(Command):
    """End whatever is being played, and start this game with the computer."""

    roles = ("host",)
    game: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        if not table.seats:
            table.amend(hints="request")
        AbandonGames().apply(table, viewer)
        player = table.seat_named("Player") or add_seat(table, "Player", "screen")
        reeve = table.seat_named("The Reeve") or add_seat(table, "The Reeve", "npc")
        table.amend_seat(reeve.id, computer=reeve.computer or "perfect")
        skills = dict.fromkeys(("sense_motive", "bluff"), average_skill(table.settings.match_rules))
        parts = [Part(player.id, skill=1), Part(reeve.id, role="assists", actor=player.id)]
        calls = {
            "blackjack": CallCheck(parts, "Pick the lock before the watch comes"),
            "folly": CallMatch([(player.id, skills), (reeve.id, skills)], "A friendly match"),
        }
        calls[self.game].apply(table, viewer)
