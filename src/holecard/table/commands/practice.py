"""A game for one person to try against the computer."""

from dataclasses import dataclass

from holecard.blackjack.rules import Rules as CheckRules
from holecard.folly.rules import Rules as MatchRules
from holecard.folly.rules import average_skill
from holecard.narration.theme import ORIGINAL
from holecard.table.commands.checks import CallCheck
from holecard.table.commands.command import Command
from holecard.table.commands.devices import accept
from holecard.table.commands.games import AbandonGames
from holecard.table.commands.matches import CallMatch
from holecard.table.commands.seats import add_seat
from holecard.table.model.check import Part
from holecard.table.model.people import Access, Viewer, hashed
from holecard.table.model.table import Table

_SEEDS = "first check 4601", "first match 18"
"""These deal a check that calls for one hit, and a match whose first hand the learner leads."""


@dataclass(frozen=True)
class Practise(Command):
    """End whatever is being played, and start this game with the computer."""

    roles = ("host",)
    game: str
    learner: str | None = None
    """A token for the player's own view of a guided game, whose cards and dice are fixed."""

    def apply(self, table: Table, viewer: Viewer) -> None:
        if not table.seats:
            table.amend(hints="request")
        AbandonGames().apply(table, viewer)
        player = table.seat_named("Player") or add_seat(table, "Player", "screen")
        reeve = table.seat_named("The Reeve") or add_seat(table, "The Reeve", "npc")
        if self.learner:
            return self._guide(table, viewer, player.id, reeve.id, self.learner)
        table.amend_seat(reeve.id, computer=reeve.computer or "perfect")
        skills = dict.fromkeys(("sense_motive", "bluff"), average_skill(table.settings.match_rules))
        parts = [Part(player.id, skill=1), Part(reeve.id, role="assists", actor=player.id)]
        calls = {
            "blackjack": CallCheck(parts, "Pick the lock before the watch comes"),
            "folly": CallMatch([(player.id, skills), (reeve.id, skills)], "A friendly match"),
        }
        return calls[self.game].apply(table, viewer)

    def _guide(self, table: Table, viewer: Viewer, player: str, reeve: str, token: str) -> None:
        table.amend(
            check_rules=CheckRules(), match_rules=MatchRules(), theme=ORIGINAL, pace="normal"
        )
        table.amend_seat(player, computer="", away=False, veiled=False)
        table.amend_seat(reeve, computer="cautious", waits=False, veiled=False)
        accept(table, Access(hashed(token), "seat", player))
        sides = [
            (player, {"sense_motive": 3, "bluff": 2}),
            (reeve, {"sense_motive": 1, "bluff": 1}),
        ]
        calls = {
            "blackjack": CallCheck(
                [Part(player, 1)],
                "Pick the lock before the watch comes",
                skill_name="thievery",
                seed=_SEEDS[0],
            ),
            "folly": CallMatch(sides, "A friendly match", frozenset(), seed=_SEEDS[1]),
        }
        calls[self.game].apply(table, viewer)
