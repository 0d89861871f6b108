"""The stakes up to which a match is solved. No NumPy is needed for these."""

from holecard.core.errors import SetupError
from holecard.folly.rules import Rules

LARGEST_STAKE = 15
LARGEST_SECRET_STAKE = 6
"""Secret rolls make the order of the wagers matter, so each further coin doubles a hand's size."""
QUICK_STAKES = {"open": 8, "secret": 5}
"""By the rule for rolls, the stake up to which a match is solved within a second."""


def largest_stake(rules: Rules) -> int:
    return LARGEST_SECRET_STAKE if rules.rolls == "secret" else LARGEST_STAKE


def is_solvable(rules: Rules) -> bool:
    return rules.stake <= largest_stake(rules)


def check_stake(rules: Rules) -> None:
    if not is_solvable(rules):
        match = "a match with secret rolls" if rules.rolls == "secret" else "a match"
        limit = f"{match} is solved only up to a stake of {largest_stake(rules)}"
        raise SetupError(f"{limit}, and this one is {rules.stake}")
