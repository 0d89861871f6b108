"""A whole match of Reeve's Folly solved, between players who differ, and for each temperament."""

from collections.abc import Iterator
from functools import partial

import holecard
from benchmarks.measure import Row, duration, medians
from benchmarks.startup import python
from holecard.blackjack.rules import Rules as CheckRules
from holecard.folly.rules import Rules as MatchRules
from holecard.service.jobs import strengths

PLAYERS = holecard.Gambler("Ann", sense_motive=3, bluff=1), holecard.Gambler("Bo", bluff=4)


def rows() -> Iterator[Row]:
    for stake, limit, runs in ((3, 0.05, 11), (10, 3, 3)):
        solve = partial(holecard.match_odds, *PLAYERS, rules={"stake": stake})
        (time,) = medians(solve, runs=runs, cold=True)
        yield Row(
            f"Folly solve, stake {stake}", duration(time), f"under {duration(limit)}", time < limit
        )
    (time,) = medians(partial(strengths, CheckRules(), MatchRules(stake=15)), runs=3, cold=True)
    yield Row("The temperaments' strengths, stake 15", duration(time), "under 3 s", time < 3)
    for stake in (5, 6):
        solve = partial(holecard.match_odds, *PLAYERS, rules={"stake": stake, "rolls": "secret"})
        (time,) = medians(solve, runs=3, cold=True)
        yield Row(f"Folly solve, secret rolls, stake {stake}", duration(time))
    command = "holecard odds folly --rule poker_face"
    (time,) = medians(partial(python, "-m", *command.split()), runs=5)
    yield Row(f"`{command}`, whole process", duration(time), "under 2 s", time < 2)
