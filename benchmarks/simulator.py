"""Simulated solo checks, beside an earlier release and OpenSpiel's blackjack."""

import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numba
import pyspiel

import holecard
from benchmarks.measure import Row, medians, rate
from benchmarks.release import RELEASE, in_release

OUR_ROUNDS, THEIR_ROUNDS = 20_000_000, 50_000
_SPINS = 200_000_000
_HIT, _STAND = 0, 1


def rows() -> Iterator[Row]:
    simulate = partial(holecard.simulate_checks, rounds=OUR_ROUNDS, seed=1)
    one, two, peer, bare_one, bare_two = medians(
        partial(simulate, threads=1),
        partial(simulate, threads=2),
        with_open_spiel,
        partial(bare_loop, threads=1),
        partial(bare_loop, threads=2),
        runs=5,
    )
    one, two, peer = OUR_ROUNDS / one, OUR_ROUNDS / two, THEIR_ROUNDS / peer
    yield Row(
        "Simulated solo checks, one core",
        f"{rate(one)}, {one / peer:.0f} ×",
        peer=f"OpenSpiel {rate(peer)}",
    )
    yield beside_the_release()
    yield Row(
        "Simulated solo checks, two cores",
        f"{rate(two)}, {two / one:.2f} × one core",
        "at least 1.5 ×",
        two >= 1.5 * one,
        f"a bare Numba loop {bare_one / bare_two:.2f} ×",
    )


def beside_the_release() -> Row:
    work, target = "Simulated solo checks, one core, beside the last release", "at least 0.9 ×"
    asked = {"rounds": OUR_ROUNDS, "seed": 1, "threads": 1}
    with in_release(f"holecard.simulate_checks(**{asked})") as released:
        if released is None:
            return Row(work, "not run", target, peer=f"{RELEASE} is not in this clone")
        ours, theirs = medians(partial(holecard.simulate_checks, **asked), released, runs=11)
    return Row(
        work,
        f"{rate(OUR_ROUNDS / ours)}, {theirs / ours:.2f} ×",
        target,
        theirs / ours >= 0.9,
        f"{RELEASE} {rate(OUR_ROUNDS / theirs)}",
    )


def bare_loop(threads: int) -> None:
    """Threads that share nothing, to show what this machine's second core can add at all."""
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(_spin, [_SPINS // threads] * threads))


@numba.njit(nogil=True)
def _spin(times: int) -> int:
    state = total = 1
    for _ in range(times):
        state = state * 6364136223846793005 + 1442695040888963407
        total += (state >> 33) * (state >> 40) ^ (total >> 3)
    return total


def with_open_spiel() -> float:
    """Hits below 17. A card is drawn here, since asking for `chance_outcomes` is far slower."""
    game, uniform, won = pyspiel.load_game("blackjack"), random.Random(1).random, 0.0
    for _ in range(THEIR_ROUNDS):
        state, dealt = game.new_initial_state(), set()
        while (player := state.current_player()) >= -1:
            if player == 0:
                state.apply_action(_HIT if state.get_best_player_total(0) < 17 else _STAND)
            elif (card := int(uniform() * 52)) not in dealt:
                dealt.add(card)
                state.apply_action(card)
        won += state.player_return(0)
    return won / THEIR_ROUNDS
