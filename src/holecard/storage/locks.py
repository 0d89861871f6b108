"""Locks that are taken with no wait, or with a bounded one."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from threading import RLock, Semaphore
from time import monotonic

from holecard.table.errors import StorageError

_LONGEST_WAIT, _STALLED_SECONDS, _POLL_SECONDS = 5, 0.5, 0.05
_MOST_BEHIND_A_STALL = 3


@contextmanager
def if_free(lock: "RLock | Semaphore") -> Iterator[bool]:
    taken = lock.acquire(blocking=False)
    try:
        yield taken
    finally:
        if taken:
            lock.release()


class TableLock:
    """One table's lock. The thread that holds it may take it again."""

    def __init__(self) -> None:
        self.lock = RLock()
        self._taken_at = monotonic()

    @cached_property
    def _places(self) -> Semaphore:
        return Semaphore(_MOST_BEHIND_A_STALL)

    def release(self) -> None:
        self.lock.release()

    @contextmanager
    def held(self, *, bounded: bool) -> Iterator[None]:
        """Hold the lock. A `bounded` wait for it is refused after a few seconds.

        Only a few may wait behind a holder that has stalled, since each of them uses up one of
        the threads that all tables share.
        """
        if not self.lock.acquire(blocking=not bounded):
            self._wait()
        self._taken_at = monotonic()
        try:
            yield
        finally:
            self.release()

    def _wait(self) -> None:
        deadline = monotonic() + _LONGEST_WAIT
        with if_free(self._places) as has_place:
            while not self.lock.acquire(timeout=_POLL_SECONDS):
                stalled = monotonic() > self._taken_at + _STALLED_SECONDS
                if monotonic() > deadline or (stalled and not has_place):
                    raise StorageError("a table is held up by an earlier request")
