"""Each decision of a game beside the best one, judged on what its player could see at the time."""

from collections.abc import Iterable

from holecard.core.steps import Move
from holecard.narration.theme import Theme
from holecard.odds import answers
from holecard.odds.decisions import Judgement
from holecard.odds.words import is_best, move_label, position, worth
from holecard.play.kinds import View

_PLACES = {"win": 3, "score": 2}


def review(made: Iterable[tuple[View, Move]], theme: Theme) -> list[Judgement]:
    return [_judge(view, move, theme) for view, move in made]


def _judge(view: View, move: Move, theme: Theme) -> Judgement:
    advice = answers.of_view(view)
    best = next((each for each in view.moves if str(each) == advice["best"]), move)
    played, ideal = advice["moves"][str(move)], advice["moves"][str(best)]
    key = "win" if "win" in played else "score"
    # The figures are compared as they are shown, since a gap too small to see is no lesson.
    gap = round(ideal[key], _PLACES[key]) - round(played[key], _PLACES[key])
    # A move outside the mix may come out a hair ahead, where the figures are an estimate.
    as_good = is_best(advice, str(move)) or (gap if "mix" in played else abs(gap)) <= 0
    return Judgement(
        view.setup.names[move.seat],
        position(view, move.seat),
        move_label(view, move, theme),
        worth(played),
        "" if as_good else move_label(view, best, theme),
        worth(ideal),
        advice["best"] is None,
        advice["exact"],
    )
