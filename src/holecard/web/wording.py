"""The sentences that only the page needs: whose turn it is, and what the outcome means."""

from holecard.blackjack import events as told
from holecard.blackjack.scoring import count
from holecard.blackjack.view import CheckView
from holecard.core.due import DieDue, MoveDue
from holecard.core.text import capitalize_first, listing
from holecard.folly.events import HandEnded, Rolled, RolledOff
from holecard.narration.check import OUTCOME_NAMES, explain, meaning
from holecard.table.model.notices import Notice, tell_notice
from holecard.table.views.table import BoutView, TableView

_ASKED = {
    "bid": "pick a card to bid",
    "pass": "pass the screen for a secret bid",
    "turn": "hit or stand",
    "wager": "make a wager",
    "tap": "roll",
    "nudge": "tap when the computer may move",
    "die": "roll your dice",
}


def headline(view: TableView) -> str:
    """One line that says what is happening, and whether it is this viewer's to do."""
    if not view.bouts:
        return "Ready when you are" if view.viewer.is_gm else "Waiting for the GM to call a game"
    bout = view.bouts[0]
    names, due = bout.view.setup.names, bout.view.due
    if bout.taking_offers:
        return "Will anyone assist or hinder?"
    if due is None:
        return _ending(bout, view.viewer.seat)
    if not isinstance(due, MoveDue | DieDue):
        return bout.narrator.ask(due)
    if mine := view.own_prompts:
        whose = names[mine[0].player or 0] + "'s" if view.viewer.is_gm else "Your"
        return f"{whose} turn: {'pass the screen' if mine[0].covered else _ASKED[mine[0].kind]}"
    if isinstance(due, DieDue):
        deed = "roll"
    elif isinstance(bout.view, CheckView):
        deed = "hit or stand" if bout.view.order else "bid"
    else:
        deed = "wager"
    return f"Waiting for {listing(names[player] for player in bout.waiting_on)} to {deed}"


def _ending(bout: BoutView, seat_id: str | None) -> str:
    view, names = bout.view, bout.view.setup.names
    if not isinstance(view, CheckView):
        return "Called off" if view.winner is None else f"{names[view.winner]} wins the match"
    if view.void:
        return "This round is void"
    mine = [player for player in view.setup.actors if bout.seats[player] == seat_id]
    shown = mine or view.setup.actors
    if len(shown) > 2:
        return "The cards are judged"
    return " · ".join(f"{names[n]}: {OUTCOME_NAMES[view.aftermaths[n].outcome]}" for n in shown)


def arithmetic(view: CheckView, player: int) -> str:
    gm = count(view.gm)
    sum_ = explain(told.Judged(player, view.verdicts[player], gm.total(), gm.natural), view.setup)
    lifted = ", lifted by fortune" if view.aftermaths[player].lifted else ""
    return f"{capitalize_first(sum_)}{lifted}."


def story(view: CheckView, player: int) -> str:
    after = view.aftermaths[player]
    rest = {
        "take": "takes it, and gives something up",
        "pass": "lets it go",
        "grant": "is granted the goal, and meets a consequence",
    }.get(after.decision or "") or meaning(player, after.outcome, view.setup)
    return f"{view.setup.names[player]} {rest}."


def last_roll(bout: BoutView) -> tuple[int, Rolled | RolledOff] | None:
    rolls = [(t.number, t.what) for t in bout.told if isinstance(t.what, Rolled | RolledOff)]
    return rolls[-1] if rolls else None


def last_showdown(bout: BoutView) -> str:
    """How the last hand ended, until the next one's first wager."""
    ended = [each.what for each in bout.told if isinstance(each.what, HandEnded)]
    quiet = not any(bet.coins for bet in getattr(bout.view, "bets", ()))
    return bout.narrator.tell(ended[-1]) if ended and quiet else ""


def last_scene(bout: BoutView) -> str:
    """What the characters have just seen: a whole showdown, or else the latest moment."""
    latest = [each for each in bout.told if bout.scenes.get(each.number)]
    now = [each for each in latest if each.after == latest[-1].after]
    return " ".join(bout.scenes[each.number] for each in now[-2:])


def last_ruling(bout: BoutView) -> str:
    """An undo or a correction, for as long as it is the latest news."""
    rulings = ("undid", "redrew", "corrected", "restored")
    latest = [each for each in bout.told if each.after == bout.told[-1].after]
    for each in reversed(max(latest, list(bout.told[-3:]), key=len)):
        if isinstance(each.what, Notice) and each.what.kind in rulings:
            return tell_notice(each.what)
    return ""
