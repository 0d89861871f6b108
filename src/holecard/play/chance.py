"""Cards and dice from a seed.

Nothing is shuffled ahead. Draw n depends only on the seed, n and the redraw count, so an undo
brings the same card again and there is no generator to save.
"""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field, replace
from functools import lru_cache

from holecard.blackjack import scoring
from holecard.blackjack.round import Round
from holecard.core.cards import DECK, UNKNOWN
from holecard.core.dice import SIDES
from holecard.core.due import CardDue, DieDue
from holecard.core.errors import SetupError
from holecard.core.steps import Deal, Ruling, Step
from holecard.core.text import one_line
from holecard.core.values import Value
from holecard.folly.position import Position
from holecard.play.kinds import State

_SPAN = 2**256
_DRAWN = tuple(Deal(card, drawn=True) for card in DECK)
LONGEST_SEED = 200


def fresh_seed() -> str:
    return secrets.token_hex(16)


def read_seed(seed: object) -> str:
    """The given seed as text, or a secret one from the operating system."""
    if seed is None:
        return fresh_seed()
    text = one_line(str(seed) if type(seed) is int else seed, "the seed", LONGEST_SEED)
    if not text:
        raise SetupError("the seed cannot be blank")
    return text


@lru_cache(maxsize=2048)
def commitment_to(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


class EarlierSeed(Value):
    """A seed that was revealed. It still gives the draws that it had made, and no others."""

    seed: str
    draws: int


@dataclass(frozen=True)
class Chance:
    seed: str = field(repr=False)
    real_cards: bool = False
    real_dice: frozenset[int] = frozenset()
    """The seats that roll their own dice."""
    redraws: tuple[int, ...] = ()
    """For each time that the GM had exposed cards redrawn, the first draw that it changed."""
    earlier: tuple[EarlierSeed, ...] = ()

    @property
    def uses_seed(self) -> bool:
        return not self.real_cards and len(self.real_dice) < 2

    def reseeded(self, seed: str, draws: int) -> "Chance":
        """Return a copy that uses a new seed for every draw after the first `draws`."""
        return replace(self, seed=seed, earlier=(*self.earlier, EarlierSeed(self.seed, draws)))

    def redrawn(self, first: int) -> "Chance":
        return replace(self.secret_from(first), redraws=(*self.redraws, first))

    def secret_from(self, first: int) -> "Chance":
        """Return a copy in which no revealed seed gives draw `first` or any later draw.

        A revealed seed would let players work out those draws.
        """
        earlier = tuple(each.but(draws=min(each.draws, first)) for each in self.earlier)
        return replace(self, earlier=earlier)

    def repeats_shown_rolls(self, before: Position, now: Position) -> bool:
        """Whether going back from `before` has reopened a secret hand whose rolls were shown."""
        if not (now.is_secret and self.uses_seed):
            return False
        # Going on back past a redraw would restore the rolls that came before it.
        past_a_redraw = any(first > now.draws for first in self.redraws[-1:])
        return past_a_redraw or before.due is None or before.hand != now.hand

    def seed_of(self, draw: int) -> str:
        return next((each.seed for each in self.earlier if draw < each.draws), self.seed)

    def next_step(self, state: State) -> Step | None:
        """Draw the card or die that is due, or return None if a person must enter it."""
        due, draw = state.due, state.draws
        if isinstance(due, CardDue):
            if self.real_cards:
                return Deal(UNKNOWN) if due.face_down else None
            assert isinstance(state, Round)
            places = state.next_shoe.places()
            return _DRAWN[places[self._below(len(places), draw, 0)]]
        if isinstance(due, DieDue) and due.seat not in self.real_dice:
            faces = tuple(1 + self._below(SIDES, draw, die) for die in range(due.roller.dice))
            return due.roller.throw(faces, drawn=True)
        return None

    def new_hole(self, state: Round) -> Ruling:
        """Draw another hole card, from those that leave the GM without a natural."""
        left = state.shoe_with_hole.cards()
        cards = [card for card in left if not scoring.count((state.gm[0], card)).natural]
        return Ruling("redraw", card=cards[self._below(len(cards), state.draws, 0)])

    def luck(self, label: str) -> float:
        """A secret number from 0 up to 1, for a mixed strategy. It uses up no draw."""
        message = f"move:{label}:{len(self.redraws)}".encode()
        return (_sign(self.seed, message) >> (256 - 48)) / 2**48

    def _below(self, limit: int, draw: int, die: int) -> int:
        redraw = sum(first <= draw for first in self.redraws) if self.redraws else 0
        seed, attempt = self.seed_of(draw) if self.earlier else self.seed, 0
        while True:
            number = _sign(seed, b"%d:%d:%d:%d" % (draw, redraw, die, attempt))
            place = number % limit
            # The last, partial run of `limit` numbers would favour the low ones.
            if number - place + limit <= _SPAN:
                return place
            attempt += 1


def _sign(seed: str, message: bytes) -> int:
    return int.from_bytes(hmac.digest(seed.encode(), message, "sha256"))
