"""The narrator, which words either kind of game by calling that game's module."""

from holecard.core.due import Due, MoveDue
from holecard.core.settings import spelt
from holecard.core.text import listing
from holecard.narration import check, match, notices
from holecard.narration.terms import house_rules
from holecard.narration.wording import Wording
from holecard.play.game import Game
from holecard.play.kinds import Event, Setup
from holecard.play.notices import Notice

_WORDS = {"blackjack": check, "folly": match}
"""Each game's module has `title`, `introduce`, `tell` and `ask`."""


class Narrator(Wording):
    setup: Setup

    @property
    def title(self) -> str:
        """What to call a game that has no name of its own."""
        return str(_WORDS[self.setup.rules.game].title(self))

    def introduce(self, *, as_typed: bool = False) -> str:
        """The opening line. House rules are sentences, or `as_typed` on a command line."""
        rules = self.setup.rules
        opening: str = _WORDS[rules.game].introduce(self)
        changed = ", ".join(spelt(rules)) if as_typed else "; ".join(house_rules(rules, self.theme))
        return f"{opening} House rules: {changed}." if changed else opening

    def tell(self, event: Event | Notice) -> str:
        if isinstance(event, Notice):
            return notices.tell(event, self)
        return str(_WORDS[self.setup.rules.game].tell(event, self))

    def ask(self, due: Due) -> str:
        """What the game is waiting for, or nothing if it is over."""
        if isinstance(due, MoveDue):
            return f"A move by {listing(self.setup.names[seat] for seat in due.seats)}"
        return _WORDS[self.setup.rules.game].ask(due, self) if due else ""

    def account(self, game: Game) -> list[str]:
        lines = [game.about] if game.about else []
        lines += [self.introduce(as_typed=True), *filter(None, map(self.tell, game.events))]
        if not game.finished:
            due = self.ask(game.state.due)
            lines.append(f"Unfinished. {due}" if due[-1] == "?" else f"Unfinished. {due} is due.")
        return lines
