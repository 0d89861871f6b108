"""The flags that say which check or match `odds`, `advise` and `simulate` are asked about."""

from typing import Annotated

import typer

from holecard.blackjack.difficulty import DIFFICULTIES
from holecard.blackjack.rules import Rules as CheckRules
from holecard.blackjack.together import TOGETHER
from holecard.cli.options import read_rules
from holecard.core.errors import at
from holecard.core.text import listing
from holecard.folly.rules import Rules as MatchRules
from holecard.folly.setup import Gambler, Setup
from holecard.odds.check.question import USUAL_SCORE, Question, read_score

USUAL_SCORE_TEXT = ",".join(f"{worth:g}" for worth in USUAL_SCORE)

Skill = Annotated[int, typer.Option(metavar="N", help="The actor's skill, 0 to 2.")]
Assist = Annotated[int | None, typer.Option(metavar="SKILL", help="Add an ally of this skill.")]
Hinder = Annotated[int | None, typer.Option(metavar="SKILL", help="Add a rival of this skill.")]
Difficulty = Annotated[str, typer.Option(metavar="NAME", help=f"{listing(DIFFICULTIES, 'or')}.")]
Together = Annotated[
    str, typer.Option(metavar="HOW", help=f"How several actors act: {listing(TOGETHER, 'or')}.")
]
ScoreFlag = Annotated[
    str,
    typer.Option("--score", metavar="F,P,N,X", help="Worth of full, partial, neutral, failure."),
]
Modifier = Annotated[int, typer.Option(metavar="N", help="A modifier, or a goal to roll under.")]
Edge = Annotated[str, typer.Option(metavar="HOW", help="normal, advantage or disadvantage.")]


def check_asked(
    rules: list[str] | None,
    skill: int,
    assist: int | None,
    hinder: int | None,
    score: str,
    difficulty: str,
) -> Question:
    with at("--score"):
        worth = read_score(score)
    return Question.of(read_rules(CheckRules, rules), skill, assist, hinder, worth, difficulty)


def match_asked(
    rules: list[str] | None, own: tuple[int, int, str, str], versus: tuple[int, int, str, str]
) -> Setup:
    """Build a match's setup. Each side gives Sense Motive, Bluff, and how each is rolled."""
    with at("the player"):
        player = Gambler("the player", *own)
    with at("the opponent"):
        opponent = Gambler("the opponent", *versus)
    return Setup((player, opponent), read_rules(MatchRules, rules))
