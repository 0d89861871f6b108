"""What must hold in any game, under any house rules."""

import json
import random
import tomllib
from collections import Counter
from copy import copy
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from random_play import checks, followed_up, games, match_setups, matches

from holecard import IllegalStepError
from holecard.blackjack.challenge import ticks_of
from holecard.blackjack.difficulty import DIFFICULTIES
from holecard.blackjack.scoring import LADDER
from holecard.core.cards import DECK, UNKNOWN
from holecard.core.due import CardDue, DieDue, MoveDue, PeekDue, ShowDue
from holecard.core.steps import Deal, Move, Peek, Ruling, Show, Throw
from holecard.folly.events import HandEnded, Rolled
from holecard.narration.narrator import Narrator
from holecard.play.chance import Chance
from holecard.play.game import Game
from holecard.play.kinds import apply, legal_moves, view_of
from holecard.records.files import as_text
from holecard.records.reading import replay
from holecard.records.results import result_of
from holecard.records.writing import public_record, record_of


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


@given(checks)
def test_a_step_leaves_the_round_before_it_as_it_was(game):
    for before, entry in zip(states(game), game.entries, strict=False):
        kept = copy(before)
        for step in (entry.step, Ruling("void"), Show(DECK[0]), Deal(DECK[0])):
            applies(before, step)
            assert before == kept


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


@pytest.mark.parametrize("played", [checks, matches], ids=["blackjack", "folly"])
def test_every_listed_move_applies_and_no_other_does(played):
    @given(played)
    @settings(max_examples=40)
    def holds(game):
        others = [*conceivable_moves(game)]
        for state in states(game)[-40:] + states(game)[:25]:
            legal = legal_moves(state)
            assert bool(legal) == isinstance(state.due, MoveDue)
            assert {move for move in others + legal if applies(state, move)} == set(legal)
            assert applies(state, Throw(10)) == isinstance(state.due, DieDue)

    holds()


@given(followed_up | matches)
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


@given(followed_up | matches)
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


def replayed(game, **changes):
    again = Game(replace(game.setup, **changes), game.chance)
    for entry in game.entries:
        again.add(entry.step, chosen=entry.chosen)
    return again


@given(checks)
def test_a_harder_task_takes_the_same_cards_and_never_helps_an_unsupported_player(game):
    assume(game.finished)
    ladder = [replayed(game, difficulty=name).state for name in DIFFICULTIES]
    assert {(each.gm, each.hands) for each in ladder} == {(game.state.gm, game.state.hands)}
    for seat in set(game.state.order) - set(game.setup.supporter_of):
        rungs = [LADDER.index(each.verdicts[seat].outcome) for each in ladder]
        assert rungs == sorted(rungs, reverse=True)


@given(followed_up)
@settings(max_examples=200)
def test_the_result_of_acting_together_follows_the_outcomes_after_fortune(game):
    assume(game.finished)
    now, together = game.state, game.setup.together
    rungs = {seat: LADDER.index(now.aftermaths[seat].outcome) for seat in game.setup.actors}
    assert bool(now.winners) == (together == "contest")
    assert all(rungs[seat] == max(rungs.values()) for seat in now.winners)
    if needed := {"any": 1, "most": len(rungs) / 2, "all": len(rungs)}.get(together):
        reached = [n for n in range(4) if sum(rung >= n for rung in rungs.values()) >= needed]
        assert now.group.outcome == LADDER[max(reached)]
        assert sum(ticks_of(now)) <= 2
    else:
        assert now.group is None


secret_matches = games(
    match_setups().map(lambda setup: replace(setup, rules=replace(setup.rules, rolls="secret")))
)


@given(secret_matches)
def test_secret_rolls_are_all_shown_when_their_hand_ends_and_change_no_result(game):
    in_the_open = replayed(game, rules=replace(game.setup.rules, rolls="open"))
    assert result_of(game) == result_of(in_the_open)
    shown, made = [], []
    for secret, plain in zip(game.entries, in_the_open.entries, strict=True):
        made += [event for event in plain.events if isinstance(event, Rolled)]
        told = [event for event in secret.events if isinstance(event, Rolled)]
        if any(isinstance(event, HandEnded) for event in secret.events):
            assert (shown := shown + told) == made
        else:
            assert not told


@given(secret_matches)
def test_a_public_record_stops_where_the_secret_hand_began(game):
    for length in range(min(len(game.entries), 40), 0, -1):
        game.rewind(length)
        public = replay(public_record(game)).state
        assert (public.hand, public.coins) == (game.state.hand, game.state.coins)
        assert public.hidden_draws == 0
