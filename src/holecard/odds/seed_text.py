"""The text that seeds a temperament's random choices.

It is a view's `repr` as first released, with the names frozen here, so that seeded games keep their
moves when a class is renamed or gains a field. Never add a field to this table.
"""

from holecard.blackjack import rules, setup, view
from holecard.core import cards, due, steps
from holecard.folly import rules as match_rules
from holecard.folly import setup as match_setup
from holecard.folly import view as match_view
from holecard.folly import wagers

_FROZEN: dict[type, str] = {
    view.CheckView: "CheckView seat setup due moves order hands secret own_bid face_down bids "
    "stands gm hole_down discards verdicts aftermaths void",
    setup.Setup: "Setup players rules initiative seen names actors supporter_of",
    setup.Player: "Player name skill assists hinders fortune",
    rules.Rules: "Rules decks supporters bids skill_timing soft_17 gm_bust",
    match_view.MatchView: "MatchView seat setup due offers hand lead reader coins successes bets "
    "winner called_off",
    match_view.Offer: "Offer move bet effect adds risks",
    match_setup.Setup: "Setup players rules",
    match_setup.Gambler: "Gambler name sense_motive bluff sense_motive_roll bluff_roll",
    match_rules.Rules: "Rules stake tied_roll dice counter_double proxies doubles",
    wagers.Bet: "Bet coins doubled",
    cards.Card: "Card rank suit",
    due.MoveDue: "MoveDue seats",
    steps.Move: "Move seat verb amount card",
}


def seed_text(value: object) -> str:
    """Spell the view of a player who is to move, or any part of it."""
    if type(value) is tuple:
        return f"({', '.join(map(seed_text, value))}{',' * (len(value) == 1)})"
    if type(value) not in _FROZEN:
        return repr(value)
    name, *fields = _FROZEN[type(value)].split()
    return f"{name}({', '.join(f'{each}={seed_text(getattr(value, each))}' for each in fields)})"
