"""Stands that a front end may play or suggest automatically, since the choice is clear."""

from holecard.blackjack.round import Round
from holecard.blackjack.scoring import BEST_TOTAL, EARNED, count
from holecard.blackjack.view import CheckView, view_of
from holecard.core.due import MoveDue
from holecard.core.steps import Move


def forced_stand(view: CheckView) -> Move | None:
    """The stand to play for the viewer when no choice could matter."""
    if view.seat is None or not view.moves or view.moves[0].verb != "stand":
        return None
    supporter = view.setup.supporter_of.get(view.seat)
    has_ally = supporter is not None and view.setup.players[supporter].assists
    lowest = min(move.amount for move in view.moves) - (max(EARNED.values()) if has_ally else 0)
    hopeless = count(view.hand).total(lowest) > BEST_TOTAL
    return view.moves[0] if hopeless or len(view.moves) == 1 else None


def stand_due(now: Round) -> Move | None:
    """Return the forced stand of the player who is to move, if they have one."""
    return forced_stand(view_of(now, now.due.seats[0])) if isinstance(now.due, MoveDue) else None


def obvious_stand(view: CheckView) -> Move | None:
    """Return the stand with the best total, or None if a supporter could make another better."""
    stands = [move for move in view.moves if move.verb == "stand"]
    if len(stands) > 1 and view.seat in view.setup.supporter_of and not view.setup.is_contest:
        safe = [move for move in stands if count(view.hand).total(move.amount) <= BEST_TOTAL]
        supporter = view.setup.players[view.setup.supporter_of[view.seat]]
        if supporter.hinders and len(safe) > 1:
            return None
    return best_total_stand(view) if stands else None


def best_total_stand(view: CheckView) -> Move:
    """The stand with the highest total that is not bust, for a viewer whose turn it is."""
    stands = (move for move in view.moves if move.verb == "stand")
    return max(stands, key=lambda move: _merit(view, move))


def _merit(view: CheckView, stand: Move) -> int:
    total = count(view.hand).total(stand.amount)
    return total if total <= BEST_TOTAL else -total
