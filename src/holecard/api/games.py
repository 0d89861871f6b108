"""The public `Check` and `Match` classes, and `load`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from holecard.blackjack import setup as check_setup
from holecard.blackjack.round import Round
from holecard.blackjack.setup import Player
from holecard.blackjack.view import CheckView
from holecard.core.due import DieDue
from holecard.core.errors import IllegalStepError, SetupError, UnreadableError, at
from holecard.core.seats import seat_named
from holecard.core.settings import build, yes_or_no
from holecard.core.steps import VERBS, read_step
from holecard.core.text import clean_name, printable, quote
from holecard.folly import setup as match_setup
from holecard.folly.position import Position
from holecard.folly.setup import Gambler
from holecard.folly.view import MatchView
from holecard.narration.narrator import Narrator
from holecard.play.game import Game
from holecard.play.kinds import awaited, legal_moves
from holecard.records import reading, writing
from holecard.records.files import read_file
from holecard.records.results import result_of

ViewT = TypeVar("ViewT", CheckView, MatchView)
PlayerT = TypeVar("PlayerT", Player, Gambler)
_Keys = Mapping[str, object]
_AS_WRITTEN = reading.check_rules_from({})


class _Playable(Generic[ViewT]):
    _game: Game

    @property
    def finished(self) -> bool:
        return self._game.state.due is None

    @property
    def to_move(self) -> list[str]:
        """The names of those who have a move to choose: several during bids, else one or none."""
        return [self._game.setup.names[seat] for seat in awaited(self._game.state)]

    @property
    def legal(self) -> list[str]:
        """Every move open now. Empty when the game is over, or a real card or die is due.

        During bids it names each bidder's cards, so give a player `view(name).legal` instead.
        """
        return [str(move) for move in legal_moves(self._game.state)]

    @property
    def waiting_for(self) -> str:
        """What must come next, in words. Empty when the game is over."""
        return Narrator(self._game.setup).ask(self._game.state.due)

    def view(self, name: str | None = None) -> ViewT:
        """What the named player may see, or with no name what the room may."""
        game, names = self._game, self._game.setup.names
        seat = (
            None if name is None else seat_named(name if name in names else clean_name(name), names)
        )
        return game.kind.view_of(game.state, seat)  # type: ignore[return-value]

    def play(self, step: str) -> None:
        """Take a step, spelt as in a record, and then draw whatever cards or dice are due.

        The `p1` may be left off while only one player can move. A refused step changes nothing.
        """
        if isinstance(step, str) and step.lstrip().lower().startswith(VERBS):
            step = f"p{self._only_mover() + 1} {step}"
        self._game.play(read_step(step))

    def undo(self) -> None:
        """Take back the last step that you played. The same cards and dice will come again."""
        self._game.undo()
        self._game.draw()

    def account(self) -> str:
        """The game so far in words, one event to a line."""
        return "\n".join(Narrator(self._game.setup).account(self._game))

    def result(self) -> dict[str, Any]:
        """What `holecard referee --json` prints."""
        return result_of(self._game)

    def record(self) -> dict[str, Any]:
        """The whole record. It holds the seed and face-down cards, so keep it from players."""
        return writing.record_of(self._game)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the record: as JSON if the name ends in `.json`, and otherwise as TOML."""
        writing.save(self._game, Path(path))

    def _only_mover(self) -> int:
        state = self._game.state
        seats = awaited(state)
        if len(seats) == 1:
            return seats[0]
        if not seats and isinstance(state, Round) and self.finished:
            seats = tuple(seat for seat in state.setup.actors if state.afterwards(seat))
        if not seats and len(self._game.setup.names) > 1:
            why = "the game is over" if self.finished else f"waiting for {self.waiting_for}"
            raise IllegalStepError(f"nobody has a move: {why}")
        if len(seats) > 1:
            raise IllegalStepError("say whose move this is, as in 'p1 hit'")
        return seats[0] if seats else 0


def _listed(players: Iterable[object]) -> tuple[object, ...]:
    if isinstance(players, (str, Mapping)) or not isinstance(players, Iterable):
        raise SetupError("players must be a list, even for one player")
    return tuple(players)


def _player(kind: type[PlayerT], entry: object) -> PlayerT:
    if isinstance(entry, str):
        return kind(entry)
    if isinstance(entry, kind):
        return entry
    if not isinstance(entry, Mapping):
        raise SetupError(f"a player here is a name or a {kind.__name__}, not {quote(entry)}")
    return build(kind, entry, "key")


# A bot plays many rounds from one setup, which is immutable and so needs checking only once.
@lru_cache(maxsize=64)
def _check_setup(players: tuple[object, ...], *rest: Any) -> check_setup.Setup:
    return check_setup.Setup(tuple(_player(Player, each) for each in players), *rest)


class Check(_Playable[CheckView]):
    """One round of a blackjack check."""

    def __init__(
        self,
        players: Iterable[Player | str | _Keys],
        *,
        rules: Mapping[str, object] | None = None,
        initiative: bool = False,
        seen: Sequence[str] = (),
        seed: str | int | None = None,
        real: bool = False,
        difficulty: str = "normal",
        together: str = "each",
        opposition: str = "",
        skill_name: str = "",
    ) -> None:
        listed, task = _listed(players), (difficulty, together, opposition, skill_name)
        can_be_keys = {*map(type, listed + task)} <= {str, Player}
        setup = (_check_setup if can_be_keys else _check_setup.__wrapped__)(
            listed,
            reading.check_rules_from(rules) if rules else _AS_WRITTEN,
            yes_or_no("initiative", initiative),
            reading.read_seen(seen) if seen else (),
            *task,
        )
        self._game = Game(setup, reading.read_chance(setup, seed, real))
        self._game.draw()

    @property
    def discards(self) -> list[str]:
        """What to pass as `seen` to deal the next round from the same shoe."""
        if not self.finished:
            raise IllegalStepError("the round is not over yet")
        return [str(card) for card in cast(Round, self._game.state).seen_after]


class Match(_Playable[MatchView]):
    """One match of Reeve's Folly. `real` is true, or the names of those who roll their own dice."""

    def __init__(
        self,
        players: Iterable[Gambler | str | _Keys],
        *,
        rules: Mapping[str, object] | None = None,
        seed: str | int | None = None,
        real: bool | Sequence[str] = False,
    ) -> None:
        seated = tuple(_player(Gambler, each) for each in _listed(players))
        setup = match_setup.Setup(seated, reading.match_rules_from(rules or {}))
        self._game = Game(setup, reading.read_chance(setup, seed, real))
        self._game.draw()

    def undo(self) -> None:
        """Take back the last step that you played. Secret rolls that were shown are made afresh."""
        game, left = self._game, cast(Position, self._game.state)
        game.undo()
        if game.chance.repeats_shown_rolls(left, cast(Position, game.state)):
            game.chance = game.chance.redrawn(game.state.draws)
        game.draw()

    def roll(self, *faces: int) -> None:
        """Give the face of the real d20 that is due, or both faces with advantage."""
        due = self._game.state.due
        if not isinstance(due, DieDue):
            raise IllegalStepError("no die is due")
        self._game.play([due.roller.throw(faces)])


_CLASSES: dict[str, type[Check | Match]] = {"blackjack": Check, "folly": Match}


def load(record: str | PathLike[str] | Mapping[str, Any]) -> Check | Match:
    """Open a record, from a file or as a dict, ready to play on."""
    if isinstance(record, Mapping):
        game = reading.replay(dict(record))
    elif not isinstance(record, str | PathLike):
        raise UnreadableError(f"a record is a path or a dict, not {quote(record)}")
    else:
        with at(printable(str(record))):
            game = reading.replay(read_file(Path(record)))
    game.draw()
    opened = object.__new__(_CLASSES[game.setup.rules.game])
    opened._game = game
    return opened
