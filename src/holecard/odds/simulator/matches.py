"""Many matches of Reeve's Folly."""

import math
import random
from functools import partial
from typing import Any

import numpy as np

from holecard.folly.setup import Setup
from holecard.odds.arrays import Floats, Ints
from holecard.odds.match.limits import is_solvable
from holecard.odds.simulator.compiling import call
from holecard.odds.simulator.intervals import estimate
from holecard.odds.simulator.kernels import CUT_OFF, ROLL_OFF, walk_matches
from holecard.odds.simulator.match_tables import Graph, Node, Turn
from holecard.odds.simulator.running import Run, read_temperaments

# A match of small wagers is a random walk, so its length goes with the square of the stake.
_STEPS = 200_000
_CHUNK = 1 << 16
_SMALLEST_CHUNK = 8
_MOST_EDGES = 500_000


def simulate(setup: Setup, run: Run, temperament: object) -> dict[str, Any]:
    temperaments, stake = read_temperaments(temperament, 2), setup.rules.stake
    graph, steps = Graph(setup, temperaments), _STEPS * stake**2
    if tables := graph.tables(math.inf if is_solvable(setup.rules) else _MOST_EDGES):
        chunk = max(_CHUNK // stake**2, _SMALLEST_CHUNK)
        counts = run.tally(partial(_compiled, tables, steps), chunk)
    else:
        counts = run.tally(partial(_untabled, graph, steps), _SMALLEST_CHUNK)
    win, interval = estimate((0, 0.5, 1), counts)
    return {
        "matches": run.games,
        "seed": run.seed,
        "win": win,
        "intervals": {"win": interval},
        "cut_off": int(counts[CUT_OFF]),
        "temperaments": temperaments,
        "rule_of_thumb": "perfect" in temperaments and not is_solvable(setup.rules),
    }


def _compiled(tables: tuple[Ints, Floats, Ints], steps: int, state: np.uint64, games: int) -> Ints:
    counts = np.zeros(ROLL_OFF, np.int64)
    call(walk_matches, state, games, steps, *tables, counts)
    return counts


def _untabled(graph: Graph, steps: int, state: np.uint64, games: int) -> Ints:
    """Play matches untabled, since at a high stake a drunk reaches too many turns to list."""
    counts, dice = np.zeros(ROLL_OFF, np.int64), random.Random(int(state))
    for _ in range(games):
        node: Node = ROLL_OFF
        for _step in range(steps):
            chances, following = zip(*graph.edges(node), strict=True)
            [node] = dice.choices(following, chances)
            if not isinstance(node, Turn):
                break
        counts[CUT_OFF if isinstance(node, Turn) else node] += 1
    return counts
