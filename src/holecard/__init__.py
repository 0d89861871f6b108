"""A referee for blackjack checks and Reeve's Folly.

The names in `__all__` are the whole public API. Every module beneath this one is private.
"""

# ruff: noqa: F405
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

# The names load on first use, since the command cannot catch a Ctrl-C until this file has run.
# For the same reason, `typing` is not imported.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from holecard.api.public import *  # noqa: F403
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'holecard' has no attribute {name!r}")
        from holecard.api import public

        return globals().setdefault(name, getattr(public, name))

    def __dir__():
        return sorted({*__all__, *globals()})
