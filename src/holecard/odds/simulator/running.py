"""Splits a run into short chunks, and adds up their tallies.

A chunk's size and seed never depend on the threads, and tallies are whole numbers, so a seed gives
one result however the chunks are shared out.
"""

import hashlib
import os
import secrets
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np

from holecard.core.errors import SetupError
from holecard.core.settings import Choice, Number
from holecard.core.text import quote
from holecard.odds.arrays import Ints
from holecard.odds.check.before_deal import Progress
from holecard.play.temperaments import TEMPERAMENTS

_GAMES = Number("How many games to play.", 1, 10**13)
_THREADS = Number("How many threads play them.", 1, 256)
_TEMPERAMENT = Choice("How a seat plays.", {str(k): about for k, about in TEMPERAMENTS.items()})


def read_temperaments(given: object, seats: int, name: str = "temperament") -> list[str]:
    return [_TEMPERAMENT.read(name, each) for each in one_each(given, seats, name)]


def one_each(given: object, seats: int, name: str) -> list[Any]:
    """One for each seat, from one for all or a list."""
    named = [*given] if isinstance(given, list | tuple) else [given]
    if len(named) not in (1, seats):
        each = f", or one for each of the {seats} players" if seats > 1 else ""
        raise SetupError(f"give one {name}{each}, not {len(named)}")
    return named * (seats // len(named))


@dataclass(frozen=True)
class Run:
    games: int
    seed: str
    threads: int
    progress: Progress | None = None

    @classmethod
    def of(
        cls, name: str, games: object, seed: object, threads: object, progress: Progress | None
    ) -> "Run":
        if isinstance(seed, bool) or not isinstance(seed, str | int | None):
            raise SetupError(f"the seed is text or a whole number, not {quote(seed)}")
        return cls(
            _GAMES.read(name, games),
            secrets.token_hex(8) if seed is None else str(seed),
            (os.cpu_count() or 1) if threads is None else _THREADS.read("threads", threads),
            progress,
        )

    def tally(self, play: Callable[[np.uint64, int], Ints], chunk: int) -> Ints:
        """Play every chunk and sum the tallies. `play` takes a random state and a game count."""
        total: Ints = np.zeros((), np.int64)
        waiting: deque[tuple[int, Future[Ints]]] = deque()
        pool = ThreadPoolExecutor(self.threads)
        try:
            self._report(0)
            for start in range(0, self.games, chunk):
                end = min(start + chunk, self.games)
                waiting.append((end, pool.submit(play, self._state(start), end - start)))
                # Only a few chunks wait at once, so memory does not grow with the run.
                while len(waiting) > (0 if end == self.games else 4 * self.threads):
                    done, tally = waiting.popleft()
                    total = total + tally.result()
                    self._report(done)
        finally:
            pool.shutdown(cancel_futures=True)
        return total

    def _report(self, done: int) -> None:
        if self.progress:
            self.progress(done, self.games)

    def _state(self, start: int) -> np.uint64:
        digest = hashlib.sha256(f"{start} {self.seed}".encode(errors="backslashreplace")).digest()
        return np.uint64(int.from_bytes(digest[:8]))
