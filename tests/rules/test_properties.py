"""What must hold in any game, under any house rules."""

import json
import random
import tomllib
from collections import Counter

import pytest
from hypothesis import assume, given, settings
from random_play import checks, matches

from holecard import IllegalStepError
from holecard.core.cards import DECK, UNKNOWN
from holecard.core.due import CardDue, DieDue, MoveDue, PeekDue, ShowDue
from holecard.core.steps import Deal, Move, Peek, Show, Throw
from holecard.narration.narrator import Narrator
from holecard.play.chance import Chance
from holecard.play.game import Game
from holecard.play.kinds import apply, legal_moves, view_of
from holecard.records.files import as_text
from holecard.records.reading import replay
from holecard.records.results import result_of
from holecard.records.writing import record_of


def states(game):
    return [game.opening, *(entry.state for entry in game.entries)]


@given(checks)
@settings(max_examples=200)
def test_cards_are_conserved(game):
    for state in states(game):
        everywhere = state.shoe.cards() + state.shoe.discards + state.in_hand
        assert Counter(everywhere) == Counter(DECK * game.setup.rules.decks)


@given(matches)
@settings(max_examples=200)
def test_coins_are_conserved(game):
    for state in states(game):
        assert sum(state.coins) == 2 * game.setup.rules.stake
        assert all(0 <= b.coins <= pool for b, pool in zip(state.bets, state.coins, strict=True))


def conceivable_moves(game):
    cards = [entry.step.card for entry in game.entries[:8] if isinstance(entry.step, Deal)]
    for seat in range(len(game.setup.players) + 1):
        yield Move(seat, "hit")
        yield from (Move(seat, "stand", amount) for amount in range(-3, 4))
        yield from (Move(seat, "bid", card=card) for card in cards)
        yield from (Move(seat, verb, n) for verb in ("wager", "double") for n in range(-1, 18))


def applies(state, step):
    try:
        apply(state, step)
    except IllegalStepError:
        return False
    return True


@pytest.mark.parametrize("games", [checks, matches], ids=["blackjack", "folly"])
def test_every_listed_move_applies_and_no_other_does(games):
    @given(games)
    @settings(max_examples=40)
    def holds(game):
        others = [*conceivable_moves(game)]
        for state in states(game)[-40:] + states(game)[:25]:
            legal = legal_moves(state)
            assert bool(legal) == isinstance(state.due, MoveDue)
            assert {move for move in others + legal if applies(state, move)} == set(legal)
            assert applies(state, Throw(10)) == isinstance(state.due, DieDue)

    holds()


@given(checks | matches)
@settings(max_examples=150)
def test_a_replayed_record_gives_the_same_state(game):
    for suffix, loads in ((".json", json.loads), (".toml", tomllib.loads)):
        again = replay(loads(as_text(record_of(game), suffix)))
        assert again.state == game.state
        assert record_of(again) == record_of(game)


@given(checks | matches)
def test_an_undo_brings_the_same_cards_and_dice_again(game):
    assume(game.last_decision() is not None)
    before = list(game.entries)
    game.play([game.undo()])
    assert game.entries == before


@given(checks | matches)
def test_every_event_has_words(game):
    assert all(line.endswith(".") for line in Narrator(game.setup).account(game))


def face_down_deals(game):
    for place, (before, entry) in enumerate(zip(states(game), game.entries, strict=False)):
        if isinstance(before.due, CardDue) and before.due.face_down:
            yield place, before, entry.step.card


@given(checks)
@settings(max_examples=100)
def test_games_that_differ_in_a_hidden_card_look_the_same(game):
    for place, before, card in face_down_deals(game):
        owner, other = before.due.seat, random.Random(place).choice(before.next_shoe.cards())
        twin = before
        for offset, entry in enumerate(game.entries[place:]):
            step = Deal(other) if offset == 0 else entry.step
            if isinstance(step, Move) and (step.seat, step.card) == (owner, card):
                step = Move(owner, "bid", card=other)
            if not applies(twin, step):
                break
            twin, events = apply(twin, step)
            if any(is_face_up(state, owner, (card, other)) for state in (twin, entry.state)):
                break
            assert events == entry.events
            for seat in {None, *range(len(game.setup.players))} - ({owner} - {None}):
                assert view_of(twin, seat) == view_of(entry.state, seat)


def is_face_up(state, owner, cards):
    if owner is None:
        return state.hole_up
    return state.order or (state.bidding.ranking and state.bidding.bids[owner] in cards)


@given(checks)
@settings(max_examples=150)
def test_a_real_table_comes_to_the_same_result_and_a_standard_record(game):
    drawn, hidden = game.state, {place for place, _, _ in face_down_deals(game)}
    steps = [entry.step for place, entry in enumerate(game.entries) if place not in hidden]
    face_up = iter(step for step in steps if not (isinstance(step, Move) and step.card))
    real = Game(game.setup, Chance("unused", real_cards=True))
    real.draw()
    while due := real.state.due:
        if isinstance(due, PeekDue):
            real.play([Peek(len(drawn.gm) == 2 and sum(card.points for card in drawn.gm) == 11)])
        elif isinstance(due, ShowDue) and due.purpose == "bid":
            real.play([Show(drawn.bidding.bids[due.seat])])
        elif isinstance(due, ShowDue):
            real.play([Show(drawn.gm[1] if due.seat is None else drawn.hands[due.seat][0])])
        else:
            real.play([next(face_up)])
    written = record_of(real)
    assert result_of(real) == result_of(game) == result_of(replay(written))
    assert not any(word in " ".join(written["steps"]) for word in (str(UNKNOWN), "show", "peek"))
