"""A game for one person to try against the computer, freely or with a guide."""

from holecard.folly.rules import average_skill
from holecard.table.commands.command import Command
from holecard.table.commands.people.devices import accept
from holecard.table.commands.people.seats import add_seat
from holecard.table.commands.play.checks import CallCheck, Support
from holecard.table.commands.play.games import AbandonGames
from holecard.table.commands.play.matches import CallMatch, Side
from holecard.table.errors import MOVED_ON, ConflictError, NotAllowedError
from holecard.table.model import lessons
from holecard.table.model.people import GM, Access, Viewer, hashed
from holecard.table.model.table import Table


class Practise(Command, roles=("host",)):
    """End whatever is being played, and start this game with the computer."""

    game: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        if not table.seats:
            table.amend(hints="request")
        AbandonGames().apply(table, viewer)
        player = table.seat_named("Player") or add_seat(table, "Player", "screen")
        reeve = table.seat_named("The Reeve") or add_seat(table, "The Reeve", "npc")
        table.amend_seat(reeve.id, computer=reeve.computer or "perfect")
        skill, lock = average_skill(table.settings.match_rules), lessons.HANDS[0].title
        sides = Side(player.id, skill, skill), Side(reeve.id, skill, skill)
        calls = {
            "blackjack": CallCheck([player.id], lock, skill=1, support=Support(reeve.id)),
            "folly": CallMatch(*sides, lessons.MATCH_TITLE),
        }
        calls[self.game].apply(table, viewer)


class BeginLesson(Command, roles=("host",)):
    """Seat a learner at a new table that nobody else can join, and begin a guided game."""

    game: str
    token: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        table.amend(locked=True)
        player = add_seat(table, "Player", "phone").id
        accept(table, Access(hashed(self.token), "seat", player))
        if self.game == "blackjack":
            return _deal(table, player, lessons.HANDS[0])
        reeve = add_seat(table, "The Reeve", "npc").id
        table.amend_seat(reeve, computer="cautious")
        sides = Side(player, 3, 2), Side(reeve, 1, 1)
        return CallMatch(*sides, lessons.MATCH_TITLE, seed=lessons.MATCH_SEED).apply(table, GM)


class NextHand(Command, path="games/{game}/next", roles=("seat",)):
    """Deal the hand that follows this one in a guided game."""

    game: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        if not table.is_lesson:
            raise NotAllowedError("only the GM deals, except in a guided game")
        played = lessons.hand_number(table.open_game(self.game).about)
        if played in (0, len(lessons.HANDS)):
            raise ConflictError(MOVED_ON)
        _deal(table, viewer.seat or "", lessons.HANDS[played])


def _deal(table: Table, seat: str, hand: lessons.Hand) -> None:
    title, skill_name, skill, seed = hand
    CallCheck([seat], title, skill, skill_name, seed=seed).apply(table, GM)
