"""Limits on how often: of requests, of messages, and of guesses at join codes."""

import math
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from holecard.table.errors import LimitError, WrongCodeError

WINDOW_SECONDS = 60
MOST_FROM_ONE = 10
MOST_FROM_ALL = 200
VISITORS_TABLES_AN_HOUR, LESSONS_AN_HOUR = 5, 20
_MOST_PACED = 20_000


class RateLimiter:
    """Allows each key a burst of requests, and then a steady rate."""

    def __init__(self, per_second: float, burst: int, longest_wait: float = 0) -> None:
        self._gap, self._credit, self._longest = 1 / per_second, burst / per_second, longest_wait
        self._due: dict[object, float] = {}

    def wait_for(self, key: object) -> float | None:
        """Take a turn, and give the seconds until it comes. None if that would be too long."""
        now = time.monotonic()
        due = max(self._due.pop(key, -math.inf), now - self._credit)
        refused = due + self._gap - now > self._longest + 1e-6
        self._due[key] = due if refused else due + self._gap
        if len(self._due) > _MOST_PACED:
            del self._due[next(iter(self._due))]
        return None if refused else max(due + self._gap - now, 0)


class Guesses:
    def __init__(self) -> None:
        self._wrong: deque[tuple[float, str]] = deque()

    @contextmanager
    def counting(self, client: str) -> Iterator[None]:
        """Count a wrong code. A client who has given too many is refused, even with a right one."""
        while self._wrong and self._wrong[0][0] < time.monotonic() - WINDOW_SECONDS:
            self._wrong.popleft()
        theirs = sum(who == client for _, who in self._wrong)
        if theirs >= MOST_FROM_ONE or len(self._wrong) >= MOST_FROM_ALL:
            raise LimitError("too many wrong codes have been tried; wait a minute")
        try:
            yield
        except WrongCodeError:
            self._wrong.append((time.monotonic(), client))
            raise
