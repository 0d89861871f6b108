"""The ways that the computer can play a seat. `odds.temperaments` has how each one chooses."""

from typing import Literal

Temperament = Literal["perfect", "cautious", "reckless", "drunk"]

TEMPERAMENTS: dict[Temperament, str] = {
    "perfect": "always makes the best play",
    "cautious": "never risks a bust, and never raises",
    "reckless": "hits to 20, and stakes all that it can",
    "drunk": "picks at random half of the time",
}
TIPSY = 0.5
"""How often a drunk picks at random."""
