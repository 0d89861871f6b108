"""Odds before the deal with a supporter: an ally with both skills 2, and the costliest question."""

import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

import psutil

import holecard
from benchmarks.measure import Row, duration, medians, seconds
from holecard.odds.check import before_deal
from holecard.odds.check.hands import shoe_without
from holecard.odds.check.question import Question

ALLY: dict[str, Any] = {"skill": 2, "assist": 2}
COSTLIEST = ALLY | {
    "difficulty": "desperate",
    "rules": {"decks": 8, "gm_stands": 19, "soft_17": "hit", "gm_bust": "by_total"},
    "score": (1, 0, 1, 0),
}
"""The most hands that players and GM can hold, and a score under which no stand is skipped."""


def rows() -> Iterator[Row]:
    yield _bounded("Exact odds with an ally, skills 2 and 2", ALLY, 3, 200)
    yield Row("The same, from the disk cache", duration(*medians(_exact, runs=5, cold=True)))
    yield Row("The same, estimated", duration(*medians(_estimate, runs=5, cold=True)))
    yield _bounded("The same, exact with eight decks", ALLY | {"rules": {"decks": 8}}, 10, 400)
    yield _bounded("The same, under the costliest rules and score", COSTLIEST, 60, 600)


def _bounded(work: str, asked: dict[str, Any], most_seconds: int, most_mb: int) -> Row:
    # A process of its own, so that the peak is this solve's.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        time, peak = pool.submit(_first_time, asked).result()
    return Row(
        work,
        f"{duration(time)}, {peak / 1e6:,.0f} MB",
        f"at most {most_seconds} s and {most_mb} MB",
        time <= most_seconds and peak <= most_mb * 1e6,
    )


def _exact() -> None:
    holecard.check_odds(**ALLY)


def _estimate() -> None:
    before_deal.solve(Question(skill=2, supporter=2), shoe_without(1, ()), quick=True)


def _first_time(asked: dict[str, Any]) -> tuple[float, int]:
    """The seconds, and the most bytes that the process has held."""
    time = seconds(lambda: holecard.check_odds(**asked))
    if sys.platform == "win32":
        return time, psutil.Process().memory_info().peak_wset
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return time, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
