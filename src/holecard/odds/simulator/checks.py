"""Many rounds of a check."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from holecard.blackjack.scoring import LADDER
from holecard.blackjack.setup import MOST_PLAYERS, Player
from holecard.core.errors import SetupError
from holecard.core.settings import Number
from holecard.odds.arrays import Ints
from holecard.odds.check.question import Question, Score
from holecard.odds.simulator import kernels
from holecard.odds.simulator.check_tables import Tables, tables_for
from holecard.odds.simulator.compiling import call
from holecard.odds.simulator.intervals import estimate
from holecard.odds.simulator.running import Run, one_each, read_temperaments

_CHUNK = 1 << 19
_PLAYERS = Number("Actors in each round.", 1, MOST_PLAYERS)
_Play = Callable[[np.uint64, int], Ints]
"""Gives, by actor, the count of each outcome and then four rows of their products.

The last is for the best outcome of each round.
"""


def simulate(
    question: Question,
    run: Run,
    players: object,
    temperament: object,
    supporter: object,
    skill: object = None,
) -> dict[str, Any]:
    """Play the rounds, and give each actor's figures.

    `skill` replaces the question's. Like `temperament`, it is one for all or one for each actor.
    """
    actors = read_temperaments(temperament, _PLAYERS.read("players", players))
    given = one_each(question.skill if skill is None else skill, len(actors), "skill")
    skills = [Player("Actor", each).skill for each in given]
    [supporting] = read_temperaments(supporter, 1, "supporter's temperament")
    if question.supporter is None and supporting != "perfect":
        raise SetupError("a supporter's temperament needs a supporter: give assist or hinder")
    room = len(actors) if question.rules.supporters == "one_per_actor" else 1
    supporters = 0 if question.supporter is None else room
    if (seats := len(actors) + supporters) > MOST_PLAYERS:
        raise SetupError(
            f"a check seats {MOST_PLAYERS} players at most, and with supporters this has {seats}"
        )
    tables = [tables_for(replace(question, skill=each), max(skills)) for each in skills]
    dealt_on = question.rules.decks > 1
    if lone := seats == 1 and not dealt_on:
        play = _lone(tables[0], actors[0])
    else:
        play = _table(tables, actors, supporters, supporting, dealt_on)
    *tallies, bests = run.tally(play, _CHUNK // seats)
    results = [_figures(tally, question.score) for tally in tallies]
    anyone, interval = estimate([each in ("partial", "full") for each in LADDER], bests[0])
    perfect = "perfect" in actors or (supporters > 0 and supporting == "perfect")
    return {
        "rounds": run.games,
        "seed": run.seed,
        **results[0],
        "any_success": anyone,
        "intervals": results[0]["intervals"] | {"any_success": interval},
        "near_best": perfect and not lone,
        "players": [
            {"temperament": name, "skill": rating, **result}
            for name, rating, result in zip(actors, skills, results, strict=True)
        ],
    }


def _figures(tally: Ints, score: Score) -> dict[str, Any]:
    worths = {str(each): [float(each == other) for other in LADDER] for each in LADDER[::-1]}
    worths["score"] = [getattr(score, outcome) for outcome in LADDER]
    found = {name: estimate(worth, tally[0], tally[1:]) for name, worth in worths.items()}
    means: dict[str, Any] = {name: mean for name, (mean, _) in found.items()}
    return means | {"intervals": {name: ends for name, (_, ends) in found.items()}}


def _lone(tables: Tables, temperament: str) -> _Play:
    moves = tables.actor_moves(temperament, with_supporter=False)[0]
    fixed = (
        *(tables.after, tables.kinds, tables.endings, tables.mixed),
        *(tables.gm_after, moves, tables.outcomes[0]),
    )

    def play(state: np.uint64, rounds: int) -> Ints:
        tally = np.zeros((1, 5, 4), np.int64)
        call(kernels.lone_checks, state, rounds, tables.cards.copy(), *fixed, tally[0, 0])
        return np.concatenate([tally, tally])

    return play


def _table(
    own: list[Tables], actors: list[str], supporters: int, supporting: str, dealt_on: bool
) -> _Play:
    """Prepare the kernel that plays any table. `own` has each actor's tables."""
    tables, distinct = own[0], [*dict.fromkeys(own)]
    pages = [own[n].actor_moves(name, n < supporters) for n, name in enumerate(actors)]
    order: list[int] = []
    for n in range(len(actors)):
        order += [sum(map(len, pages[:n])), *[-1] * (n < supporters)]
    plans = np.array(order, np.int64)
    seats_each = [1 + (n < supporters) for n in range(len(actors))]
    skills = np.repeat([distinct.index(each) for each in own], seats_each)
    fixed = (
        *(tables.after, tables.kinds, tables.endings, tables.mixed, dealt_on, plans, skills),
        *(tables.pairs, np.concatenate(pages)),
        np.stack([each.supporter_moves(supporting) for each in distinct]),
        *(np.stack([each.outcomes for each in distinct]), tables.earnings),
    )

    def play(state: np.uint64, rounds: int) -> Ints:
        seats = np.zeros((2, len(plans)), np.uint32)
        lately, counts = np.zeros((2, len(plans), 4), np.int64)
        products = np.zeros((len(plans), 4, 4), np.int64)
        bests = np.zeros((1, 5, 4), np.int64)
        scratch = (seats, lately, counts, products, bests[0, 0])
        call(kernels.table_checks, state, rounds, tables.cards.copy(), *fixed, *scratch)
        tally: Ints = np.concatenate([counts[:, None], products], axis=1)[plans >= 0]
        return np.concatenate([tally, bests])

    return play
