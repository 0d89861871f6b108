"""Where each of the package's public names comes from."""

from holecard.api.games import Check, Match, load
from holecard.api.odds import advise, challenge_odds, check_odds, match_odds
from holecard.api.trials import pit, simulate_checks, simulate_matches
from holecard.blackjack.setup import Player
from holecard.blackjack.view import CheckView
from holecard.core.errors import HolecardError, IllegalStepError, SetupError, UnreadableError
from holecard.folly.setup import Gambler
from holecard.folly.view import MatchView

__all__ = [
    "Check",
    "CheckView",
    "Gambler",
    "HolecardError",
    "IllegalStepError",
    "Match",
    "MatchView",
    "Player",
    "SetupError",
    "UnreadableError",
    "advise",
    "challenge_odds",
    "check_odds",
    "load",
    "match_odds",
    "pit",
    "simulate_checks",
    "simulate_matches",
]
