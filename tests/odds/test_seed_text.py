"""A temperament's seed stays as it was released, whatever fields are added."""

import hashlib
from itertools import product

from holecard import Gambler, Player
from holecard.blackjack.rules import Rules
from holecard.blackjack.setup import Setup
from holecard.core.cards import DECK
from holecard.folly.setup import Setup as MatchSetup
from holecard.odds.seed_text import seed_text
from holecard.odds.temperaments import choose
from holecard.play.chance import Chance
from holecard.play.game import Game
from holecard.play.kinds import view_of

RELEASED = "2d00b2128b284a45327cb091b10b6c9eb69557e9bcc953932a87bfeecc0f3a9b"


def views():
    """The view at every move of some seeded games."""
    players = (Player("Mira", 2, fortune=1), Player("Kes", 1, hinders="Mira"), Player("O'Dea"))
    setups = [
        Setup(players, Rules(decks=2, bids="rank"), initiative=True, seen=DECK[:3]),
        Setup(players[:1]),
        MatchSetup((Gambler("Aden", 3, -1), Gambler("Rob", 0, 1, "advantage"))),
    ]
    for setup, seed in product(setups, "abcde"):
        game = Game(setup, Chance(seed))
        game.draw()
        while not game.finished:
            view = view_of(game.state, game.state.due.seats[0])
            yield view
            game.play([choose("drunk", view)])


def test_views_are_spelt_as_they_were_released():
    assert hashlib.sha256("".join(map(seed_text, views())).encode()).hexdigest() == RELEASED


def test_no_move_rests_on_a_repr(monkeypatch):
    before = [choose("drunk", view) for view in views()]
    for view in views():
        setup = view.setup
        parts = (view, view.due, view.moves[0], setup, setup.rules, setup.players[0], DECK[0])
        for part in parts:
            monkeypatch.setattr(type(part), "__repr__", lambda self: "with a new field")
    assert [choose("drunk", view) for view in views()] == before
