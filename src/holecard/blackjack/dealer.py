"""Apply a step to a round to give the next round, or refuse it with the reason."""

from functools import cache

from holecard.blackjack import events as told
from holecard.blackjack.aftermath import PLAYER_VERBS, Aftermath
from holecard.blackjack.bidding import Bidding
from holecard.blackjack.events import Event
from holecard.blackjack.judging import judge_hands
from holecard.blackjack.round import Round
from holecard.blackjack.scoring import Count, could_be_natural, count, gm_draws
from holecard.blackjack.together import contest_winners, group_verdict
from holecard.core.cards import UNKNOWN, Card
from holecard.core.due import CardDue, MoveDue, PeekDue, ShowDue
from holecard.core.errors import IllegalStepError
from holecard.core.frozen import assemble, evolve
from holecard.core.seats import check_seated, put
from holecard.core.steps import Deal, Move, Peek, Ruling, Show, Step, Throw
from holecard.core.text import listing

# Cached: these values are few and immutable, and a lookup is far quicker than making one.
_card_due, _move_due, _no_natural = cache(CardDue), cache(MoveDue), cache(told.NoNatural)
_drew, _stood, _hole_shown = cache(told.Drew), cache(told.Stood), cache(told.HoleShown)


def apply(now: Round, step: Step) -> tuple[Round, list[Event]]:
    events: list[Event] = []
    due = now.due
    # Nearly every step is one of these two, and a class pattern is slow to try.
    if isinstance(step, Deal) and isinstance(due, CardDue):
        return _deal(now, due, step.card, events), events
    if isinstance(step, Move) and step.verb in ("hit", "stand", "bid"):
        return _move(now, step, events), events
    match step:
        case Show() if isinstance(due, ShowDue):
            return _show(now, due, step.card, events), events
        case Peek() if isinstance(due, PeekDue):
            return _after_peek(now, step.natural, events), events
        case Ruling(verb="void") if not now.void:
            return evolve(now, due=None, void=True), [told.Voided()]
        case Ruling(verb="redraw", card=Card() as card) if now.hole_may_be_redrawn:
            return _redraw_hole(now, card), events
        case Move(seat, verb) | Ruling(verb, int(seat)) if verb in (*PLAYER_VERBS, "grant"):
            return _follow_outcome(now, seat, verb, events), events
        case Ruling("take" | "pass" | "grant" as verb):
            return _decide_for_group(now, verb, events), events
        case Throw() | Move() | Ruling(verb="call off"):
            raise IllegalStepError("that step belongs to Reeve's Folly, not to a blackjack check")
    raise _not_now(now)


def _not_now(now: Round) -> IllegalStepError:
    names = now.setup.names
    match now.due:
        case MoveDue(seats):
            who = listing(f"{names[seat]} (p{seat + 1})" for seat in seats)
            reason = f"{who} must {'hit or stand' if now.order else 'bid'} first"
        case CardDue(seat):
            reason = f"a card is due first, for {'the GM' if seat is None else names[seat]}"
        case ShowDue(_, purpose):
            reason = f"the {purpose} card must be shown first"
        case PeekDue():
            reason = "the GM must first say whether the hole card makes a natural"
        case _ if now.void:
            reason = "the round is void"
        case _:
            reason = "the round is over"
            reason += ": the GM has a natural" if count(now.gm).natural else ""
    return IllegalStepError(reason)


def _deal(now: Round, due: CardDue, card: Card, events: list[Event]) -> Round:
    if card == UNKNOWN and not due.face_down:
        raise IllegalStepError("this card is dealt face up, so it must be named")
    shoe = now.next_shoe
    if shoe is not now.shoe:
        events.append(told.Reshuffled())
    shoe, draws, seat = shoe.take(card), now.draws + 1, due.seat
    if seat is None:
        gm = (*now.gm, card)
        if due.purpose == "upcard":
            second = _card_due(now.order[0], "second")
            return evolve(now, shoe=shoe, draws=draws, gm=gm, due=second)
        now = evolve(now, shoe=shoe, draws=draws, gm=gm)
        if due.purpose == "hole":
            return _check_hole(now, events)
        counted = count(gm)
        events.append(_drew(None, card, counted.total()))
        return _gm_plays(now, counted, events)
    if now.bidding and not now.order:
        shoe = shoe.discard(card) if due.purpose == "tie-break" else shoe
        return _bid_on(evolve(now, shoe=shoe, draws=draws), now.bidding.deal(seat, card), events)
    hand = (*now.hands[seat], card)
    hands = put(now.hands, seat, hand)
    if due.purpose != "hit":
        next_card = _next_in_deal(now.order, hands, len(hand))
        return evolve(now, shoe=shoe, draws=draws, hands=hands, due=next_card)
    events.append(_drew(seat, card, count(hand).total()))
    return evolve(now, shoe=shoe, draws=draws, hands=hands, due=_move_due((seat,)))


def _next_in_deal(order: tuple[int, ...], hands: tuple[tuple[Card, ...], ...], lap: int) -> CardDue:
    for seat in order:
        if len(hands[seat]) < lap:
            return _card_due(seat, "first" if lap == 1 else "second")
    return _card_due(None, "upcard" if lap == 1 else "hole")


def _bid_on(now: Round, change: tuple[Bidding, list[Event]], events: list[Event]) -> Round:
    bidding, happened = change
    events += happened
    for event in happened:
        if isinstance(event, told.BidsShown):
            now = evolve(now, shoe=now.shoe.discard(*(card for _, card in event.bids)))
    if bidding.due:
        return evolve(now, bidding=bidding, due=bidding.due)
    order = now.setup.play_order(bidding.order)
    events.append(told.OrderSettled(order))
    due = _next_in_deal(order, bidding.held, lap=1)
    return evolve(now, bidding=bidding, order=order, hands=bidding.held, due=due)


def _show(now: Round, due: ShowDue, card: Card, events: list[Event]) -> Round:
    now = evolve(now, shoe=now.shoe.name_unknown(card))
    if now.bidding and due.seat is not None:
        return _bid_on(now, now.bidding.show(due.seat, card), events)
    gm = (now.gm[0], card)
    if count(gm).natural != now.peeked_natural:
        said, makes = ("a", "does not make") if now.peeked_natural else ("no", "makes")
        raise IllegalStepError(f"the GM said there was {said} natural, but {card} {makes} one")
    return _turn_hole(evolve(now, gm=gm), events)


def _redraw_hole(now: Round, card: Card) -> Round:
    gm = (now.gm[0], card)
    if count(gm).natural:
        raise IllegalStepError("the GM has already checked for a natural, and has none")
    return evolve(now, gm=gm, shoe=now.shoe_with_hole.take(card), draws=now.draws + 1)


def _check_hole(now: Round, events: list[Event]) -> Round:
    upcard, hole = now.gm
    events.append(assemble(told.HandsDealt, hands=now.hands, order=now.order, upcard=upcard))
    if not could_be_natural(upcard):
        return _next_turn(now, events)
    if hole == UNKNOWN:
        return evolve(now, due=PeekDue())
    return _after_peek(now, count(now.gm).natural, events)


def _after_peek(now: Round, natural: bool, events: list[Event]) -> Round:
    if natural:
        return _turn_hole(evolve(now, peeked_natural=True), events)
    events.append(_no_natural())
    return _next_turn(now, events)


def _move(now: Round, move: Move, events: list[Event]) -> Round:
    seat = move.seat
    if not isinstance(now.due, MoveDue) or seat not in now.due.seats:
        check_seated(seat, now.setup.names)
        raise _not_now(now)
    if (move.card is None) != bool(now.order):
        raise _not_now(now)
    if now.bidding and move.card:
        return _bid_on(now, now.bidding.bid(seat, move.card), events)
    player, hand, rules = now.setup.players[seat], count(now.hands[seat]), now.setup.rules
    if move.verb == "hit":
        if not hand.may_hit:
            raise IllegalStepError(f"{player.name} has {hand.hard}, and may not hit past 21")
        return evolve(now, due=_card_due(seat, "hit"))
    if move.amount not in now.setup.adjustments[seat]:
        raise IllegalStepError(
            "under skill_timing=last_word a stand carries no adjustment"
            if rules.skill_timing == "last_word"
            else f"under rival_skill=on_actor, {player.name}'s skill does not move their own hand"
            if player.skill > now.setup.own_skill(seat)
            else f"{player.name} has skill {player.skill}, and cannot adjust by {move.amount:+}"
        )
    events.append(_stood(seat, move.amount, hand.total(move.amount)))
    return _next_turn(evolve(now, stands=put(now.stands, seat, move.amount)), events)


def _next_turn(now: Round, events: list[Event]) -> Round:
    for seat in now.order:
        if now.stands[seat] is None and not count(now.hands[seat]).natural:
            return evolve(now, due=_move_due((seat,)))
    return _turn_hole(now, events)


def _turn_hole(now: Round, events: list[Event]) -> Round:
    if now.gm[1] == UNKNOWN:
        return evolve(now, due=ShowDue(None, "hole"))
    gm = count(now.gm)
    events.append(_hole_shown(now.gm[1], gm.total(), gm.natural))
    return _gm_plays(now, gm, events)


def _gm_plays(now: Round, gm: Count, events: list[Event]) -> Round:
    if not gm_draws(gm, now.setup.rules):
        return _settle(now, gm, events)
    return now if now.hole_up else evolve(now, hole_up=True, due=_card_due(None, "hit"))


def _settle(now: Round, gm: Count, events: list[Event]) -> Round:
    hands = tuple(map(count, now.hands))
    verdicts, aftermaths, announced = judge_hands(now.setup, now.order, hands, now.stands, gm)
    events += announced
    now = evolve(now, hole_up=True, due=None, verdicts=verdicts, aftermaths=aftermaths)
    return _judge_together(now, events)


def _judge_together(now: Round, events: list[Event]) -> Round:
    """Find the group's verdict or the contest's winners, and announce them if they are new."""
    setup = now.setup
    if setup.together == "each":
        return now
    lifted = {n: now.verdicts[n]._replace(outcome=now.aftermaths[n].outcome) for n in setup.actors}
    if verdict := group_verdict([each.outcome for each in lifted.values()], setup.together):
        if now.group and now.group.outcome == verdict:
            return now
        events.append(told.GroupJudged(verdict))
        return evolve(now, group=Aftermath(verdict, 0))
    if (winners := contest_winners(lifted)) != now.winners:
        events.append(told.ContestWon(winners))
    return evolve(now, winners=winners)


def _decide_for_group(now: Round, verb: str, events: list[Event]) -> Round:
    if now.due or now.void:
        raise _not_now(now)
    if now.group is None:
        raise IllegalStepError("that is for a group's verdict; name a player, as in 'gm grant p1'")
    if objection := now.group.objection(verb):
        raise IllegalStepError(objection)
    events.append(told.GroupDecided(verb))
    return evolve(now, group=evolve(now.group, decision=verb))


def _follow_outcome(now: Round, seat: int, verb: str, events: list[Event]) -> Round:
    check_seated(seat, now.setup.names)
    if now.due or now.void:
        raise _not_now(now)
    if seat not in now.setup.actors:
        raise IllegalStepError(f"{now.setup.names[seat]} is a supporter; only an actor can do that")
    if objection := now.objection(seat, verb):
        raise IllegalStepError(objection)
    aftermath, event = now.aftermaths[seat].after(seat, verb)
    events.append(event)
    return _judge_together(evolve(now, aftermaths=put(now.aftermaths, seat, aftermath)), events)
