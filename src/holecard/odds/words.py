"""Figures in words, the same at the terminal and on the page. No NumPy is needed for these."""

from typing import Any, NamedTuple

from holecard.blackjack.scoring import count
from holecard.blackjack.view import CheckView
from holecard.core.cards import with_symbol
from holecard.core.steps import Move
from holecard.narration.match import offer_label
from holecard.narration.theme import Theme
from holecard.odds.check.question import difficulty_of
from holecard.play.kinds import View

OUTCOMES = ("full", "partial", "neutral", "failure")


def percent(chance: float) -> str:
    return f"{100 * chance:.1f}%"


def like_a_d20(chance: float) -> str:
    needed = difficulty_of(chance)
    if 1 < needed <= 20:
        return f"like needing {needed} or more on a plain d20"
    return "surer than any d20 roll" if needed <= 1 else "harder than rolling a 20"


def endless(chance: float) -> str:
    if not chance:
        return ""
    return f"With best play, {percent(chance)} of matches tie for ever; those count as half a win."


def move_label(view: View, move: Move, theme: Theme) -> str:
    if not isinstance(view, CheckView):
        return offer_label(next(offer for offer in view.offers if offer.move == move), theme)
    if move.card:
        return f"bid {with_symbol(move.card)}"
    if move.verb == "hit":
        return "hit"
    skill = f" ({move.amount:+})" if move.amount else ""
    return f"stand on {count(view.hand).total(move.amount)}{skill}"


class Line(NamedTuple):
    label: str
    figures: str
    best: bool


def hint_lines(view: View, advice: dict[str, Any], theme: Theme) -> list[Line]:
    """Each of the viewer's moves beside what it is worth."""
    return [
        Line(
            move_label(view, move, theme),
            worth(advice["moves"][str(move)]),
            str(move) == advice["best"],
        )
        for move in view.moves
    ]


def worth(figures: dict[str, float]) -> str:
    if "win" in figures:
        return f"wins {percent(figures['win'])}"
    succeeds = f"succeeds {percent(figures['full'] + figures['partial'])}"
    if "first" in figures:
        return f"goes first {percent(figures['first'])}, {succeeds}"
    return f"{succeeds}, scores {figures['score']:.2f}"


def hint_note(view: View, advice: dict[str, Any]) -> str:
    """What a reader must know to take the figures rightly."""
    notes = [] if advice["exact"] else ["An estimate."]
    if "assuming" in advice:
        notes.append(f"Going first assumes that {advice['assuming']}.")
    if isinstance(view, CheckView) and view.seat is not None and view.seat not in view.setup.actors:
        player = view.setup.players[view.seat]
        notes.append(f"These are {player.assists or player.hinders}'s chances.")
    return " ".join(notes)
