"""Either game in words."""

from dataclasses import dataclass
from typing import cast

from holecard.blackjack import events as check_events
from holecard.blackjack.setup import Setup as CheckSetup
from holecard.core.cards import with_symbol
from holecard.core.due import DieDue, Due, MoveDue
from holecard.core.settings import spelt
from holecard.core.text import listing
from holecard.folly import events as match_events
from holecard.folly.setup import Setup as MatchSetup
from holecard.narration import check, match
from holecard.narration.theme import ORIGINAL, Theme
from holecard.play.game import Game
from holecard.play.kinds import Event, Setup


@dataclass(frozen=True)
class Narrator:
    setup: Setup
    theme: Theme = ORIGINAL
    write_card: check.CardWriter = with_symbol

    def introduce(self) -> str:
        if isinstance(self.setup, CheckSetup):
            opening = check.introduce(self.setup)
        else:
            opening = match.introduce(self.setup, self.theme)
        changed = spelt(self.setup.rules)
        return f"{opening} House rules: {', '.join(changed)}." if changed else opening

    def tell(self, event: Event) -> str:
        if isinstance(self.setup, CheckSetup):
            return check.tell(cast(check_events.Event, event), self.setup, self.write_card)
        return match.tell(cast(match_events.Event, event), self.setup, self.theme)

    def ask(self, due: Due) -> str:
        """What the game is waiting for, or nothing if it is over."""
        if due is None:
            return ""
        if isinstance(due, MoveDue):
            return f"A move by {listing(self.setup.names[seat] for seat in due.seats)}"
        if isinstance(due, DieDue):
            return match.ask(due, cast(MatchSetup, self.setup), self.theme)
        return check.ask(due, cast(CheckSetup, self.setup))

    def account(self, game: Game) -> list[str]:
        lines = [game.about] if game.about else []
        lines += [self.introduce(), *map(self.tell, game.events)]
        if not game.finished:
            due = self.ask(game.state.due)
            lines.append(f"Unfinished. {due}" if due[-1] == "?" else f"Unfinished. {due} is due.")
        return lines
