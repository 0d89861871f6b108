"""A game for one person to try against the computer."""

from holecard.blackjack.rules import Rules as CheckRules
from holecard.folly.rules import Rules as MatchRules
from holecard.folly.rules import average_skill
from holecard.narration.theme import ORIGINAL
from holecard.table.commands.command import Command
from holecard.table.commands.people.devices import accept
from holecard.table.commands.people.seats import add_seat
from holecard.table.commands.play.checks import CallCheck, Support
from holecard.table.commands.play.games import AbandonGames
from holecard.table.commands.play.matches import CallMatch, Side
from holecard.table.model.people import Access, Viewer, hashed
from holecard.table.model.table import Table

_LOCK = "Pick the lock before the watch comes"
_SEEDS = "first check 4601", "first match 18"
"""These deal a check that calls for one hit, and a match whose first hand the learner leads."""


class Practise(Command, roles=("host",)):
    """End whatever is being played, and start this game with the computer."""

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
        skill, about = average_skill(table.settings.match_rules), "A friendly match"
        calls = {
            "blackjack": CallCheck([player.id], _LOCK, skill=1, support=Support(reeve.id)),
            "folly": CallMatch(Side(player.id, skill, skill), Side(reeve.id, skill, skill), about),
        }
        return calls[self.game].apply(table, viewer)

    def _guide(self, table: Table, viewer: Viewer, player: str, reeve: str, token: str) -> None:
        table.amend(
            check_rules=CheckRules(), match_rules=MatchRules(), theme=ORIGINAL, pace="normal"
        )
        table.amend_seat(player, computer="", away=False, veiled=False)
        table.amend_seat(reeve, computer="cautious", waits=False, veiled=False)
        accept(table, Access(hashed(token), "seat", player))
        sides = Side(player, 3, 2, real=False), Side(reeve, 1, 1, real=False)
        calls = {
            "blackjack": CallCheck([player], _LOCK, skill=1, skill_name="thievery", seed=_SEEDS[0]),
            "folly": CallMatch(*sides, "A friendly match", seed=_SEEDS[1]),
        }
        calls[self.game].apply(table, viewer)
