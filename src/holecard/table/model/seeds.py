"""A table's seeds. Each is committed to before it is used, and never draws once it is known."""

from collections.abc import Iterator
from contextlib import contextmanager

from holecard.core.due import DieDue
from holecard.folly.setup import Setup as MatchSetup
from holecard.play.chance import fresh_seed
from holecard.play.kinds import Setup
from holecard.records.reading import MOST_REDRAWS
from holecard.records.writing import seed_is_revealed
from holecard.table.errors import LimitError
from holecard.table.model.game import Bout
from holecard.table.model.table import Table


def take_seed(table: Table, *, public: bool) -> str:
    """A game that is not public has its own, since a change of seal would give it away."""
    if not public:
        return fresh_seed()
    seed, table.next_seed = table.next_seed, fresh_seed()
    return seed


@contextmanager
def winding_back(table: Table, bout: Bout) -> Iterator[None]:
    """If this reopens a game whose seed is revealed, whatever is drawn next takes a new one."""
    revealed, draws = seed_is_revealed(bout.game), bout.game.state.draws
    if max(len(bout.game.chance.earlier), len(bout.game.chance.redraws)) >= MOST_REDRAWS:
        raise LimitError(f"a game can be reopened or redrawn at most {MOST_REDRAWS:,} times")
    before = bout.game.setup
    yield
    if revealed and not bout.finished:
        _reseed(table, bout, draws)
    if bout.game.chance.earlier and not bout.finished:
        _keep_unseen_dice_secret(bout, before)


def _keep_unseen_dice_secret(bout: Bout, before: Setup) -> None:
    """A revealed seed also holds dice that nobody saw, for which play may now ask.

    They are those in the place of a real die, and the second of a roll that took only one.
    """
    game = bout.game
    if not (game.chance.real_dice or _rolls_two_dice(game.setup)):
        return
    first = game.state.draws
    if game.setup == before and isinstance(game.state.due, DieDue):
        # The same player rolls as before, so retyping one die need not change the other.
        first += 2 - first % 2
    game.chance = game.chance.secret_from(first)
    bout.amend(chance=game.chance)


def _rolls_two_dice(setup: Setup) -> bool:
    gamblers = setup.players if isinstance(setup, MatchSetup) else ()
    return any({each.sense_motive_roll, each.bluff_roll} != {"normal"} for each in gamblers)


def renew(table: Table) -> None:
    """After a restore, since the seeds in a backup may have been revealed since it was made."""
    table.next_seed = fresh_seed()
    for bout in table.bouts.values():
        if bout.game.chance.uses_seed and not seed_is_revealed(bout.game):
            _reseed(table, bout, bout.game.state.draws)


def _reseed(table: Table, bout: Bout, draws: int) -> None:
    seed = take_seed(table, public=bout.terms.audience is None)
    bout.game.chance = bout.game.chance.reseeded(seed, draws)
    bout.amend(chance=bout.game.chance)
