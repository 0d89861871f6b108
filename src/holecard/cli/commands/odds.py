"""`holecard odds`."""

import typer

from holecard.cli import asking
from holecard.cli.asking import USUAL, Assist, Difficulty, Edge, Hinder, Modifier, ScoreFlag, Skill
from holecard.cli.options import AsJson, RuleFlags
from holecard.cli.progress import progress_bar
from holecard.odds.words import OUTCOMES, endless, like_a_d20, percent
from holecard.terminal.output import print_json, print_table

app = typer.Typer(rich_markup_mode=None, help="Exact odds before a game, under best play.")


@app.command()
def blackjack(
    skill: Skill = 0,
    assist: Assist = None,
    hinder: Hinder = None,
    difficulty: Difficulty = "normal",
    rules: RuleFlags = None,
    score: ScoreFlag = USUAL,
    as_json: AsJson = False,
) -> None:
    """The chance of each outcome of a check."""
    question = asking.check_asked(rules, skill, assist, hinder, score, difficulty)
    from holecard.odds import answers
    from holecard.odds.check.cached import check_odds

    with progress_bar("Solving, once") as progress:
        odds, exact = check_odds(question, progress=progress)
    if as_json:
        return print_json(answers.of_check(odds, exact))
    print_table([(name.capitalize(), percent(getattr(odds, name))) for name in OUTCOMES])
    print(f"\nIt succeeds {percent(odds.success)} of the time, {like_a_d20(odds.success)}.")
    print(f"The expected score is {odds.score:.3f}.")


@app.command()
def folly(
    sense_motive: Modifier = 0,
    bluff: Modifier = 0,
    vs_sense_motive: Modifier = 0,
    vs_bluff: Modifier = 0,
    sense_motive_roll: Edge = "normal",
    bluff_roll: Edge = "normal",
    vs_sense_motive_roll: Edge = "normal",
    vs_bluff_roll: Edge = "normal",
    rules: RuleFlags = None,
    as_json: AsJson = False,
) -> None:
    """The chance of winning a whole match."""
    own = (sense_motive, bluff, sense_motive_roll, bluff_roll)
    versus = (vs_sense_motive, vs_bluff, vs_sense_motive_roll, vs_bluff_roll)
    setup = asking.match_asked(rules, own, versus)
    from holecard.odds import answers

    odds = answers.of_match(setup)
    if as_json:
        return print_json(odds)
    labels = {"win": "Wins", "win_leading": "With the lead", "win_following": "Without it"}
    print_table([(label, percent(odds[key])) for key, label in labels.items()])
    print(f"\n{endless(odds['never_ends']) or 'That is ' + like_a_d20(odds['win']) + '.'}")
