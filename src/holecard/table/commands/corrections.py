"""Correcting a skill or a mistyped card, and noting what an outcome means."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from holecard.core.cards import read_card
from holecard.core.errors import SetupError
from holecard.core.settings import build
from holecard.core.steps import Deal, Show, Step
from holecard.core.text import listing, one_line
from holecard.play.kinds import Setup, awaited
from holecard.play.replay import Replay
from holecard.records.writing import first_hidden
from holecard.table.commands.command import Command
from holecard.table.commands.games import settling
from holecard.table.commands.undo import describe, going_back
from holecard.table.model.game import TableGame
from holecard.table.model.notices import Notice
from holecard.table.model.people import Viewer
from holecard.table.model.table import Table

LONGEST_NOTE = 300


@dataclass(frozen=True)
class CorrectSkills(Command):
    """Set the skills of the players at these places, and play the game again with them."""

    game: str
    skills: Mapping[int, Mapping[str, Any]]

    def apply(self, table: Table, viewer: Viewer) -> None:
        game, theme = table.open_game(self.game), table.settings.theme
        setup: Any = game.setup
        players = tuple(
            build(type(player), asdict(player) | dict(self.skills.get(n, {})), "skill")
            for n, player in enumerate(setup.players)
        )
        changes = [
            f"{new.name}'s {getattr(theme, key, key)} from {getattr(old, key)} to {value}"
            for old, new in zip(setup.players, players, strict=True)
            for key, value in asdict(new).items()
            if value != getattr(old, key)
        ]
        if changes:
            _correct(table, game, replace(setup, players=players), {}, listing(changes), "a skill")


@dataclass(frozen=True)
class CorrectDifficulty(Command):
    """Change a check's difficulty after the deal, and judge it again."""

    game: str
    difficulty: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        check = table.open_check(self.game)
        old, new = check.setup, replace(check.setup, difficulty=self.difficulty)
        if new != old:
            what = f"the difficulty from {old.difficulty} to {new.difficulty}"
            _correct(table, check, new, {}, what, what)


@dataclass(frozen=True)
class CorrectCard(Command):
    """Replace the card that was typed in at this place among a check's steps."""

    game: str
    place: int
    card: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        check, card = table.open_game(self.game), read_card(self.card)
        wrong = check.typed_cards().get(self.place)
        if wrong is None:
            raise SetupError("only a card that was typed in can be corrected")
        if card != wrong:
            fixed = Show(card) if isinstance(check.entries[self.place].step, Show) else Deal(card)
            what = f"a card from {wrong} to {card}"
            _correct(table, check, check.setup, {self.place: fixed}, what, "a card")


@dataclass(frozen=True)
class Note(Command):
    """Record the bonus, drawback, price or consequence that goes with a player's outcome."""

    game: str
    player: int
    text: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        game = table.open_game(self.game)
        if self.player not in game.outcomes():
            raise SetupError("a note goes with a player's outcome")
        text = one_line(self.text, "a note", LONGEST_NOTE)
        if text != game.header.notes.get(self.player, ""):
            game.amend(notes=game.header.notes | {self.player: text})
            game.notice(Notice("noted", game.name_of(self.player), text or "nothing after all."))


def _correct(
    table: Table, game: TableGame, setup: Setup, fixes: Mapping[int, Step], what: str, discreet: str
) -> None:
    """Replay a game with a correction, which `what` names, and `discreet` with no hidden number."""
    # Replaying secret rolls would show everyone whether the correction had changed them.
    starts_over = bool((match := table.match) and game is match and match.state.hidden_draws)
    if starts_over:
        game.rewind(first_hidden(game) or 0)
    replay, names = Replay(game, setup, fixes), setup.names
    stands = [
        f"{names[s.seat]} now stands with {s.amount:+} from skill." for s in replay.new_stands
    ]
    also = ["The hole card is taken to make no natural."] * replay.assumes_no_natural
    also += ["This hand is played again, with fresh rolls."] * starts_over

    def taken_back(cards: bool) -> list[str]:
        theme = table.settings.theme
        steps = [*dict.fromkeys(describe(s, names, theme, cards=cards) for s in replay.dropped)]
        shown = [*steps[:6], "all that followed"] if steps[7:] else steps
        return [f"That takes back {listing(shown)}."] if steps else []

    effects, plainly = (
        " ".join(stands + taken_back(True) + also),
        " ".join(taken_back(False) + also),
    )
    overruled = [n for n in awaited(game.state) if game.is_overruled(n)]
    with settling(table, game):
        with going_back(table, game, redraw=starts_over):
            game.restart_as(replay.game)
        game.reopen(*overruled)
        game.notice(Notice("corrected", "", what, effects, discreet, plainly))
        game.advance()
