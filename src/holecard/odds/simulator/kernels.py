"""The compiled loops. They know the order of play, and look everything else up in tables.

They share one file because Numba's cache notices a change only to a kernel's own file. They
allocate nothing, so that they can be compiled without reference counts.

No size that a rule could change is written here, since compiled code checks no bounds. A check's
kernel reads two from the last axes of its `outcomes` argument:
- `hit` is the number of stands. A lower move is a stand, and a higher one is a row of `mixed`.
- `draws` is the number of the GM's endings, the natural last. It marks a hand that must draw on.
"""

from typing import Any

import numpy as np

from holecard.odds.simulator.compiling import register_jitable

LOST, CUT_OFF, WON, ROLL_OFF = range(4)
"""The first nodes of a match."""

Array = Any
_inlined: Any = register_jitable(_nrt=False, forceinline=True)
_u = np.uint64


@_inlined  # type: ignore[untyped-decorator]
def _random(state: Any) -> Any:
    """SplitMix64."""
    state += _u(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> _u(30))) * _u(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> _u(27))) * _u(0x94D049BB133111EB)
    return state, bits ^ (bits >> _u(31))


@_inlined  # type: ignore[untyped-decorator]
def _uniform(state: Any) -> Any:
    state, bits = _random(state)
    return state, np.int64(bits >> _u(11)) * 2.0**-53


@_inlined  # type: ignore[untyped-decorator]
def _draw(cards: Array, dealt: Any, state: Any) -> Any:
    """One step of a Fisher-Yates shuffle: only the cards that are dealt get shuffled."""
    state, bits = _random(state)
    place = dealt + ((bits >> _u(32)) * (_u(len(cards)) - dealt) >> _u(32))
    card = cards[place]
    cards[place] = cards[dealt]
    cards[dealt] = card
    return card, dealt + _u(1), state


@_inlined  # type: ignore[untyped-decorator]
def _draw_on(cards: Array, shoe: Any) -> Any:
    """Draw from a shoe that is dealt on, and reshuffle its discards when it is empty.

    The cards before `discards` are discards, and those from there to `dealt` are in hands.
    """
    discards, dealt, state = shoe
    if dealt == _u(len(cards)):
        # Reversed, the hands come first and the discards are left to deal.
        for place in range(len(cards) // 2):
            cards[place], cards[-1 - place] = cards[-1 - place], cards[place]
        discards, dealt = _u(0), dealt - discards
    card, dealt, state = _draw(cards, dealt, state)
    return card, (discards, dealt, state)


@_inlined  # type: ignore[untyped-decorator]
def _settle(move: Any, hit: Any, mixed: Array, state: Any) -> Any:
    """Turn a move that is left to chance into a hit or a stand."""
    if move > hit:
        state, luck = _uniform(state)
        return hit if luck < mixed[move, 0] else _u(mixed[move, 1]), state
    return _u(move), state


@_inlined  # type: ignore[untyped-decorator]
def _look_up(after: Array, hand: Any, card: Any) -> Any:
    """`after[hand, card]`. Knowing that cards have ten values saves a multiply and a register."""
    return after.flat[_u(hand) * _u(10) + _u(card)]


def lone_checks(
    state: Any,
    rounds: int,
    cards: Array,
    after: Array,
    kinds: Array,
    endings: Array,
    mixed: Array,
    gm_after: Array,
    moves: Array,
    outcomes: Array,
    counts: Array,
) -> None:
    """Play rounds for one actor, with a deck that is reshuffled every round.

    In a fresh deck, neither the order of dealing nor a card burnt unseen changes any chance. So the
    GM plays first and is always offered three cards, which is cheaper than a mispredicted branch.
    """
    hit, draws = _u(outcomes.shape[-2]), outcomes.shape[-1]
    for _ in range(rounds):
        first, dealt, state = _draw(cards, _u(0), state)
        second, dealt, state = _draw(cards, dealt, state)
        upcard, dealt, state = _draw(cards, dealt, state)
        hand, gm = _look_up(after, after[0, first], second), after[0, upcard]
        for _offer in range(3):
            card, dealt, state = _draw(cards, dealt, state)
            gm = _look_up(gm_after, gm, card)
        while endings[gm] == draws:
            card, dealt, state = _draw(cards, dealt, state)
            gm = _look_up(gm_after, gm, card)
        move, state = _settle(moves[upcard, hand], hit, mixed, state)
        while move == hit:
            card, dealt, state = _draw(cards, dealt, state)
            hand = _look_up(after, hand, card)
            move, state = _settle(moves[upcard, hand], hit, mixed, state)
        counts[outcomes[kinds[hand], move, endings[gm]]] += 1


def table_checks(
    state: Any,
    rounds: int,
    cards: Array,
    after: Array,
    kinds: Array,
    endings: Array,
    mixed: Array,
    dealt_on: bool,
    plans: Array,
    skills: Array,
    pairs: Array,
    actor_moves: Array,
    supporter_moves: Array,
    outcomes: Array,
    earnings: Array,
    standings: Array,
    enough: int,
    contest: bool,
    seats: Array,
    lately: Array,
    counts: Array,
    products: Array,
    bests: Array,
    verdicts: Array,
    wins: Array,
) -> None:
    """Play rounds at any table.

    `plans` has each seat's page of `actor_moves`, or -1 for a supporter.
    `skills` has each seat's page of `outcomes`, or for a supporter, of `supporter_moves`.
    `lately` counts the outcomes since the last shuffle, and `products` sums its products in pairs.
    `bests` counts each round's best outcome, and `verdicts` the best that `enough` actors reach.
    In a `contest`, `standings` takes the shape of `outcomes`. `wins` counts each seat's wins, and
    in a last place the rounds whose win was shared.
    """
    hands, stands, last = seats[0], seats[1], len(plans) - 1
    hit, draws = _u(outcomes.shape[-2]), outcomes.shape[-1]
    shoe = (_u(0), _u(0), state)
    for played in range(1, rounds + 1):
        began = shoe[1] if dealt_on else _u(0)
        shoe = (began, began, shoe[2])
        for seat in range(len(plans)):
            card, shoe = _draw_on(cards, shoe)
            hands[seat], stands[seat] = after[0, card], 0
        upcard, shoe = _draw_on(cards, shoe)
        for seat in range(len(plans)):
            card, shoe = _draw_on(cards, shoe)
            hands[seat] = after[hands[seat], card]
        card, shoe = _draw_on(cards, shoe)
        gm = after[after[0, upcard], card]

        for seat in range(0 if endings[gm] == draws - 1 else len(plans)):
            beside = pairs[hands[seat + 1]] if seat < last and plans[seat + 1] < 0 else 0
            while True:
                if plans[seat] < 0:
                    actor = kinds[hands[seat - 1]]
                    own = kinds[hands[seat]]
                    planned = supporter_moves[skills[seat], actor, stands[seat - 1], upcard, own]
                else:
                    planned = actor_moves[plans[seat] + beside, upcard, hands[seat]]
                move, state = _settle(planned, hit, mixed, shoe[2])
                shoe = (shoe[0], shoe[1], state)
                if move != hit:
                    stands[seat] = move
                    break
                card, shoe = _draw_on(cards, shoe)
                hands[seat] = after[hands[seat], card]
        while endings[gm] == draws:
            card, shoe = _draw_on(cards, shoe)
            gm = after[gm, card]

        earned = best = top = 0
        for seat in range(last, -1, -1):
            kind, stand = kinds[hands[seat]], stands[seat]
            if plans[seat] < 0:
                earned = earnings[kind, stand, endings[gm]]
            else:
                outcome = outcomes[skills[seat], earned, kind, stand, endings[gm]]
                counts[seat, outcome] += 1
                lately[seat, outcome] += 1
                # The hand is judged, so its places now hold the standing and the outcome.
                if contest:
                    hands[seat] = standings[skills[seat], earned, kind, stand, endings[gm]]
                    top = max(top, hands[seat])
                stands[seat] = outcome
                earned, best = 0, max(best, outcome)
        bests[best] += 1
        if contest:
            winners = 0
            for seat in range(len(plans)):
                won = plans[seat] >= 0 and hands[seat] == top
                wins[seat] += won
                winners += won
            wins[last + 1] += winners > 1
        elif enough:
            verdict = 0
            for rung in range(1, len(verdicts)):
                reaching = 0
                for seat in range(len(plans)):
                    reaching += plans[seat] >= 0 and stands[seat] >= rung
                verdict += reaching >= enough
            verdicts[verdict] += 1
        if dealt_on and (shoe[0] != began or played == rounds):
            for seat in range(len(plans)):
                for one in range(len(bests)):
                    for other in range(len(bests)):
                        products[seat, one, other] += lately[seat, one] * lately[seat, other]
                for one in range(len(bests)):
                    lately[seat, one] = 0


def walk_matches(
    state: Any,
    matches: int,
    most_steps: int,
    starts: Array,
    bounds: Array,
    targets: Array,
    counts: Array,
) -> None:
    """Play matches as random walks on a graph.

    A node's edges begin at `starts`, and `bounds` is the running sum of their chances.
    """
    for _ in range(matches):
        node = ROLL_OFF
        for _step in range(most_steps):
            edge = starts[node]
            if bounds[edge] < 1:
                state, luck = _uniform(state)
                while luck >= bounds[edge]:
                    edge += 1
            node = targets[edge]
            if node < ROLL_OFF:
                break
        counts[node if node < ROLL_OFF else CUT_OFF] += 1
