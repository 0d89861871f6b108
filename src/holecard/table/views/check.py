"""A check as it lies on the felt."""

from dataclasses import dataclass

from holecard.blackjack.events import Judged
from holecard.blackjack.scoring import BEST_TOTAL, Outcome, Verdict, count
from holecard.blackjack.view import CheckView
from holecard.core.cards import Card
from holecard.core.text import capitalize_first
from holecard.narration.check import OUTCOME_NAMES, explain, meaning
from holecard.table.views.story import Story

_DECIDED = {
    "take": "takes it, and gives something up",
    "pass": "lets it go",
    "grant": "is granted the goal, and meets a consequence",
}


@dataclass(frozen=True)
class Total:
    value: int
    natural: bool
    soft: bool
    bust: bool


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    """As the cards were judged."""
    outcome: Outcome
    """After any fortune."""
    name: str
    meaning: str
    arithmetic: str
    note: str


@dataclass(frozen=True)
class Hand:
    name: str
    skill: int | None
    """None where the GM keeps it hidden."""
    role: str
    supports: int | None
    cards: tuple[Card, ...]
    face_down: int
    total: Total | None
    bid: Card | None
    stand: int | None
    result: Result | None


@dataclass(frozen=True)
class CheckFelt:
    hands: tuple[Hand, ...]
    """In listed order."""
    order: tuple[int, ...]
    """The order of play, or the listed order until the bids have settled it."""
    bidding: bool
    gm: tuple[Card, ...]
    hole_down: bool
    gm_total: Total
    secret: tuple[Card, ...]
    """The viewer's own face-down cards."""
    void: bool
    ending: str
    """The result in a few words, once there is one."""


def felt(view: CheckView, story: Story) -> CheckFelt:
    return CheckFelt(
        hands=tuple(_hand(view, player, story) for player in range(len(view.hands))),
        order=view.order or view.setup.play_order(view.setup.actors),
        bidding=not view.order,
        gm=view.gm,
        hole_down=view.hole_down,
        gm_total=_total(view.gm),
        secret=view.secret,
        void=view.void,
        ending=_ending(view),
    )


def _total(cards: tuple[Card, ...], shift: int = 0) -> Total:
    hand = count(cards)
    value = hand.total(shift)
    return Total(value, hand.natural, hand.soft and not shift, value > BEST_TOTAL)


def _hand(view: CheckView, player: int, story: Story) -> Hand:
    who, cards = view.setup.players[player], view.hands[player]
    result = _result(view, player, story) if view.verdicts else None
    shift = result.verdict.adjust + result.verdict.support if result else view.stands[player] or 0
    return Hand(
        name=who.name,
        skill=None if player in story.narrator.hidden else who.skill,
        role="assists" if who.assists else "hinders" if who.hinders else "acts",
        supports=next((a for a, s in view.setup.supporter_of.items() if s == player), None),
        cards=cards,
        face_down=view.face_down[player],
        total=_total(cards, shift) if cards else None,
        bid=view.bids[player],
        stand=view.stands[player],
        result=result,
    )


def _result(view: CheckView, player: int, story: Story) -> Result:
    gm, verdict, after = count(view.gm), view.verdicts[player], view.aftermaths[player]
    arithmetic = explain(Judged(player, verdict, gm.total(), gm.natural), view.setup)
    deed = _DECIDED.get(after.decision or "") or meaning(player, after.outcome, view.setup)
    return Result(
        verdict=verdict,
        outcome=after.outcome,
        name=OUTCOME_NAMES[after.outcome],
        meaning=f"{view.setup.names[player]} {deed}.",
        arithmetic=f"{capitalize_first(arithmetic)}{', lifted by fortune' * after.lifted}.",
        note=story.header.notes.get(player, ""),
    )


def _ending(view: CheckView) -> str:
    if view.void or not view.verdicts:
        return "This round is void" * view.void
    shown = (
        [view.seat]
        if view.seat in view.setup.actors and view.seat is not None
        else view.setup.actors
    )
    if len(shown) > 2:
        return "The cards are judged"
    names, results = view.setup.names, view.aftermaths
    return " · ".join(f"{names[n]}: {OUTCOME_NAMES[results[n].outcome]}" for n in shown)
