"""A designer's own strategy, played through the referee and measured against the temperaments."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from holecard.blackjack.setup import Setup as CheckSetup
from holecard.core.errors import HolecardError, IllegalStepError, SetupError
from holecard.core.settings import one_of
from holecard.core.steps import Move, read_step
from holecard.core.text import listing, quote
from holecard.folly.setup import Setup as MatchSetup
from holecard.odds.check.cached import check_odds
from holecard.odds.check.question import USUAL_SCORE, Question
from holecard.odds.match.limits import check_stake
from holecard.odds.simulator.intervals import estimate
from holecard.odds.simulator.running import Run
from holecard.odds.temperaments import choose
from holecard.play.chance import Chance
from holecard.play.game import Game
from holecard.play.kinds import Setup, View, awaited, view_of
from holecard.play.temperaments import TEMPERAMENTS

Strategy = Callable[[Any], object]
MOST_MOVES = 1000
"""A match that is still going after this many wagers counts as half a win."""


@dataclass(frozen=True)
class _Trial:
    strategy: Strategy
    setup: Setup
    run: Run

    def endings(self, opponent: str = "") -> Iterator[Any]:
        """The last state of each game. Every opponent meets the same dice."""
        for number in range(1, self.run.games + 1):
            seed = f"{self.run.seed}:{number}"
            game, dice = Game(self.setup, Chance(seed)), random.Random(seed)
            game.draw()
            for _ in range(MOST_MOVES):
                if game.finished:
                    break
                (seat,) = awaited(game.state)
                view = view_of(game.state, seat)
                move = choose(opponent, view, dice.random()) if seat else self._ask(view, seed)
                game.play([move])
            yield game.state

    def _ask(self, view: View, seed: str) -> Move:
        answer = self.strategy(view)
        for move in view.moves:
            if isinstance(answer, str | Move) and _means(str(answer), move):
                return move
        legal = listing((repr(move.action) for move in view.moves), "or")
        raise IllegalStepError(
            f"the strategy chose {quote(answer)}, but could only play {legal} "
            f"(in the game with seed {seed!r})"
        )


def _means(text: str, move: Move) -> bool:
    """Whether the text spells this move of the first player's, with or without its `p1`."""
    try:
        return [*read_step(f"p1 {text.strip().lower().removeprefix('p1 ')}")] == [move]
    except HolecardError:
        return False


def pit(
    strategy: Strategy, setup: Setup, against: object, games: object, seed: object
) -> dict[str, Any]:
    given = against if isinstance(against, list | tuple) else [against]
    names = [one_of("temperament", each, TEMPERAMENTS) for each in given]
    if not names:
        raise SetupError("against needs at least one temperament")
    trial = _Trial(strategy, setup, Run.of("games", games, seed, 1, None))
    if isinstance(setup, CheckSetup):
        found = _checks(trial, setup, names)
    else:
        found = _matches(trial, setup, names)
    return {"games": trial.run.games, "seed": trial.run.seed, **found}


def _checks(trial: _Trial, setup: CheckSetup, names: Sequence[str]) -> dict[str, Any]:
    """The strategy's outcomes, and what its score gains on each temperament's exact one."""
    if len(setup.players) > 1:
        raise SetupError("a strategy plays a check alone, so give a Check with one player")
    outcomes = USUAL_SCORE._fields
    seen = Counter(str(state.verdicts[0].outcome) for state in trial.endings())
    counts = np.array([seen[each] for each in outcomes])
    found = {name: estimate([name == each for each in outcomes], counts) for name in outcomes}
    found["score"] = score, interval = estimate(USUAL_SCORE, counts)
    against = {}
    for name in names:
        odds, _ = check_odds(Question.about(setup, 0), setup.seen, temperaments=(name, name))
        gains = [end - odds.score for end in interval]
        against[name] = {"score": odds.score, "gain": score - odds.score, "interval": gains}
    return {
        **{name: mean for name, (mean, _) in found.items()},
        "intervals": {name: ends for name, (_, ends) in found.items()},
        "against": against,
    }


def _matches(trial: _Trial, setup: MatchSetup, names: Sequence[str]) -> dict[str, Any]:
    if "perfect" in names:
        # Beyond the solver's reach the computer plays by a rule of thumb, which is not perfect.
        check_stake(setup.rules)
    against = {}
    for name in names:
        winners = Counter(state.winner for state in trial.endings(name))
        win, interval = estimate((1, 0, 0.5), np.array([winners[each] for each in (0, 1, None)]))
        against[name] = {"win": win, "interval": interval, "unfinished": winners[None]}
    return {"against": against}
