"""Solving odds and hints on a thread, while play goes on."""

import threading
from collections.abc import Callable

SOLVING = threading.Lock()
"""Held for each solve, so that a second one can use what the first has cached."""


class BackgroundJob:
    def __init__(self, work: Callable[[], list[str]]) -> None:
        self._lines: list[str] = []
        self._done = threading.Event()
        self.wanted = True
        # A daemon, so that leaving never waits for it.
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[], list[str]]) -> None:
        try:
            with SOLVING:
                self._lines = work() if self.wanted else []
        finally:
            self._done.set()

    def take(self, patience: float | None) -> list[str]:
        """Return the job's lines if it ends within `patience` seconds. Later calls return none."""
        if not (self.wanted and self._done.wait(patience)):
            return []
        self.wanted = False
        return self._lines
