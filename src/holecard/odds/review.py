"""Each decision of a game beside the best one, judged on what its player could see at the time."""

from collections.abc import Iterable

from holecard.blackjack.view import CheckView
from holecard.core.cards import with_symbol
from holecard.core.steps import Move
from holecard.narration.theme import Theme
from holecard.odds import answers
from holecard.odds.decisions import Judgement
from holecard.odds.words import move_label, worth
from holecard.play.kinds import View

_NO_WORSE = 1e-9


def review(made: Iterable[tuple[View, Move]], theme: Theme) -> list[Judgement]:
    return [_judge(view, move, theme) for view, move in made]


def _judge(view: View, move: Move, theme: Theme) -> Judgement:
    advice = answers.of_view(view)
    best = next((each for each in view.moves if str(each) == advice["best"]), move)
    played, ideal = advice["moves"][str(move)], advice["moves"][str(best)]
    key = "win" if "win" in played else "score"
    as_good = abs(played[key] - ideal[key]) < _NO_WORSE
    return Judgement(
        view.setup.names[move.seat],
        _position(view, move.seat),
        move_label(view, move, theme),
        worth(played),
        "" if as_good else move_label(view, best, theme),
        worth(ideal),
        advice["best"] is None,
        advice["exact"],
    )


def _position(view: View, seat: int) -> str:
    if isinstance(view, CheckView):
        against = f" against {with_symbol(view.gm[0])}" if view.gm else ""
        return " ".join(map(with_symbol, view.hand)) + against
    facing = view.bets[1 - seat].wager
    tally = f"{view.successes[seat]} to {view.successes[1 - seat]}"
    return f"hand {view.hand}, {tally}, {f'facing {facing}' if facing else 'opening'}"
