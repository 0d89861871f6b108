"""The guided games: a few short hands with fixed cards and dice, each at a table of its own."""

from typing import NamedTuple

PREFIX = "lesson"
"""Begins the id of a learner's table."""
MOST_LESSONS, KEEP_DAYS = 2_000, 1


class Hand(NamedTuple):
    title: str
    skill_name: str
    skill: int
    seed: str


HANDS = (
    Hand("Pick the lock", "", 0, "lesson 50797"),  # 11 draws to 19, against 18.
    Hand("Climb the wall", "athletics", 2, "lesson 28059"),  # A soft 16 draws to 13, and to 23.
    Hand("Bribe the guard", "", 0, "lesson 81"),  # 19 against 19.
    Hand("Slip away", "", 0, "lesson 5"),  # A natural.
)
MATCH_TITLE, MATCH_SEED = "A friendly match", "lesson 1445"
"""The learner leads and loses on a tied roll, then can win by a raise, and then by a double."""


def hand_number(title: str) -> int:
    """Which of the hands has this title, counted from 1. It is 0 for any other game."""
    return next((n for n, hand in enumerate(HANDS, 1) if hand.title == title), 0)
