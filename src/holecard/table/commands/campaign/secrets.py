"""Making secrets known: an NPC's, or a private check."""

from datetime import UTC, datetime

from holecard.core.text import titled
from holecard.play.notices import Notice
from holecard.table.commands.command import Command
from holecard.table.commands.play.games import clear, keep_ticks
from holecard.table.errors import ConflictError, NotFoundError
from holecard.table.model.check import TableCheck
from holecard.table.model.game import TableGame
from holecard.table.model.npcs import Revelation
from holecard.table.model.past import PastGame
from holecard.table.model.people import TV, Viewer, new_id
from holecard.table.model.secrets import earned_in, has_heard
from holecard.table.model.table import Bulletin, Table


class HoldSecretBack(Command, path="secrets/{secret}/hold"):
    """Withdraw a secret's offer until it is next earned."""

    secret: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        for teller in list(table.seats.values()):
            if self.secret in dict(teller.owed):
                table.amend_seat(
                    teller.id, owed=tuple(o for o in teller.owed if o[0] != self.secret)
                )
        for game in table.open_games(TableGame):
            if answers := {
                e.key: e.moment for e in earned_in(table, game) if e.secret.id == self.secret
            }:
                game.amend(answered=game.header.answered | answers)


class TellSecret(Command, path="secrets/{secret}/reveal"):
    """Tell an NPC's secret to one seat, or by default to `everyone`."""

    secret: str
    to: str = ""

    def apply(self, table: Table, viewer: Viewer) -> None:
        held = {s.id: (seat.name, s) for seat in table.seats.values() for s in seat.secrets}
        if self.secret not in held:
            raise NotFoundError("there is no such secret")
        audience = None if self.to in ("", "everyone") else (self.to,)
        listener = TV if audience is None else Viewer("seat", table.seat(self.to).id)
        teller, secret = held[self.secret]
        if has_heard(table, listener, secret):
            raise ConflictError("they have already been told that")
        HoldSecretBack(self.secret).apply(table, viewer)
        during = next((game.id for game in table.visible(listener)), "")
        when = datetime.now(UTC).isoformat(timespec="seconds")
        told = Revelation(new_id(), secret.id, teller, secret.text, audience, when, during)
        table.revelations[told.id] = told


class RevealCheck(Command, path="games/{game}/reveal"):
    """Show a private check to everyone. One that has been cleared is summed up in a bulletin."""

    game: str

    @property
    def past_game(self) -> str:
        return self.game

    def apply(self, table: Table, viewer: Viewer) -> None:
        game = table.open_game(self.game)
        if game.header.audience is None:
            return
        if game.header.closed:
            past = PastGame(0, game.header, game.transcript, table.settings.theme)
            text = f"The GM reveals an earlier private check. {titled(past.title, past.summary())}."
            table.amend(bulletin=Bulletin(new_id(), text))
        else:
            for old in table.open_games(TableCheck):
                if old.header.slot == "aside" and old.header.audience is None and old.finished:
                    clear(table, old)
        game.amend(audience=None)
        keep_ticks(table, game)
        game.notice(Notice("revealed"))
