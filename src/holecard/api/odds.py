"""The public odds and advice functions. Each imports its solver late, for a quick start."""

from collections.abc import Mapping, Sequence
from typing import Any

from holecard.core.errors import SetupError
from holecard.folly.setup import Gambler, Setup
from holecard.odds.check.question import USUAL_SCORE, Question, read_score
from holecard.play.kinds import View
from holecard.records.reading import check_rules_from, match_rules_from


def check_odds(
    *,
    skill: int = 0,
    assist: int | None = None,
    hinder: int | None = None,
    difficulty: str = "normal",
    rules: Mapping[str, object] | None = None,
    score: Sequence[float] = USUAL_SCORE,
) -> dict[str, Any]:
    """A check's odds before the deal. `assist` or `hinder` is a supporter's skill."""
    from holecard.odds import answers
    from holecard.odds.check import cached

    house = check_rules_from(rules or {})
    question = Question.of(house, skill, assist, hinder, read_score(score), difficulty)
    return answers.of_check(*cached.check_odds(question))


def match_odds(
    first: Gambler, second: Gambler, *, rules: Mapping[str, object] | None = None
) -> dict[str, Any]:
    """The first player's chance of winning a match, with best play by both."""
    from holecard.odds import answers

    if not (isinstance(first, Gambler) and isinstance(second, Gambler)):
        raise SetupError("each player must be a Gambler")
    return answers.of_match(Setup((first, second), match_rules_from(rules or {})))


def advise(view: View, *, score: Sequence[float] = USUAL_SCORE) -> dict[str, Any]:
    """The `best` move for a player, and what each of their `moves` is worth."""
    from holecard.odds import answers

    if not isinstance(view, View):
        raise SetupError("advice is given on a player's view, as from game.view(name)")
    return answers.of_view(view, read_score(score))
