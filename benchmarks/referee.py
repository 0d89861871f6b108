"""Solo rounds through the public API, beside Gymnasium. Both look at the hand, and hit below 17."""

from collections.abc import Iterator
from functools import partial

import gymnasium

import holecard
from benchmarks.measure import Row, medians, rate

ROUNDS = 2_000


def rows() -> Iterator[Row]:
    table = gymnasium.make("Blackjack-v1")
    table.reset(seed=1)
    ours, theirs = medians(with_holecard, partial(with_gymnasium, table), runs=15)
    yield Row(
        "Solo rounds through the referee",
        f"{rate(ROUNDS / ours)}, {theirs / ours:.2f} ×",
        "at least 0.7 ×",
        theirs / ours >= 0.7,
        f"Gymnasium {rate(ROUNDS / theirs)}",
    )


def with_holecard() -> None:
    for seed in range(ROUNDS):
        check = holecard.Check(["Ann"], seed=seed)
        while not check.finished:
            check.play("hit" if check.view("Ann").total < 17 else "stand")


def with_gymnasium(table: gymnasium.Env) -> None:
    """One table serves every round, and is not seeded again, which would slow it."""
    for _ in range(ROUNDS):
        (total, _, _), _ = table.reset()
        over = False
        while not over:
            (total, _, _), _, over, _, _ = table.step(int(total < 17))
