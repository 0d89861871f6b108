"""Printing lines and reading answers. Users' text is never read as markup."""

import os
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from holecard.core.errors import HolecardError
from holecard.core.text import capitalize_first, printable
from holecard.table.model.control import PAUSE_SECONDS
from holecard.terminal.background import BackgroundJob

T = TypeVar("T")
_GRACE = 0.3
"""Seconds that a prompt waits for a solver, so that most results are printed above it."""
_SETUP_HELP = (
    "Enter takes the answer in [brackets] or in capitals, and quit leaves. A name may be followed "
    "by keys, as in Mira fortune=1 or Rob bluff_roll=advantage. House rules are set with --rule."
)


class QuitError(EOFError):
    """Raised when somebody asks to leave, as opposed to the input running out."""


class Screen:
    def __init__(self) -> None:
        plain = not sys.stdout.isatty() or bool(os.environ.get("NO_COLOR"))
        self._console = Console(
            color_system=None if plain else "auto",
            markup=False,
            highlight=False,
            emoji=False,
            soft_wrap=not sys.stdout.isatty(),
        )
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._coming: list[BackgroundJob] = []

    def say(self, line: str | Text = "", style: str = "") -> None:
        self._console.print(line, style=style)

    def say_later(self, work: Callable[[], list[str]]) -> BackgroundJob:
        """Say these lines when they are worked out, and go on meanwhile."""
        self._coming.append(BackgroundJob(work))
        return self._coming[-1]

    def _ready(self, patience: float) -> list[str]:
        # Piped output waits for every job, so that its lines come in a fixed order.
        limit = patience if self.interactive else None
        lines = [line for job in self._coming for line in job.take(limit)]
        self._coming = [job for job in self._coming if job.wanted]
        return lines

    def _catch_up(self, patience: float) -> None:
        for line in self._ready(patience):
            self.say(line, "cyan")

    def pause(self) -> None:
        """Wait before the computer's move, so that people can follow it."""
        if self.interactive:
            time.sleep(PAUSE_SECONDS)
        self._catch_up(0)

    @contextmanager
    def _watching(self, prompt: str) -> Iterator[None]:
        """Say what becomes ready during a prompt, and then repeat the prompt."""
        answered = threading.Event()

        def watch() -> None:
            while self._coming and not answered.wait(0.05):
                if lines := self._ready(0):
                    self.say("\n".join(["", *lines]), "cyan")
                    print(prompt, end=" ", flush=True)

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            answered.set()
            watcher.join()

    def read(self, prompt: str) -> str:
        self._catch_up(_GRACE)
        # The command line notes a failed write here. Nobody could read the prompt after one.
        if getattr(sys.stdout, "failure", None):
            raise QuitError
        with self._watching(prompt):
            answer = input(f"{prompt} ")
        if not self.interactive:
            print(printable(answer))
        return answer.strip()

    def read_in_secret(self, prompt: str) -> str:
        """Ask on one line, echo nothing, and wipe that line, so that scrollback holds no trace."""
        if not sys.stdin.isatty():
            answer = input(f"{prompt} ")
            print()
            return answer.strip()
        prompt = prompt[: shutil.get_terminal_size().columns - 2]
        try:
            with _no_echo() as read_line:
                print(prompt, end=" ", flush=True)
                return read_line().strip()
        finally:
            print(f"\r{' ' * (cell_len(prompt) + 1)}\r", end="", flush=True)

    def ask(self, prompt: str, understand: Callable[[str], T], help_: str = _SETUP_HELP) -> T:
        """Ask until the answer is one that `understand` takes."""
        while True:
            answer = self.read(prompt)
            if answer.lower() == "quit":
                raise QuitError
            if answer.lower() in ("help", "?"):
                self.say(help_)
                continue
            try:
                return understand(answer)
            except HolecardError as error:
                self.complain(error)

    def complain(self, error: HolecardError) -> None:
        message = str(error)
        self.say(f"{capitalize_first(message)}{'' if message[-1] == '?' else '.'}", "yellow")


@contextmanager
def _no_echo() -> Iterator[Callable[[], str]]:
    if sys.platform == "win32":
        import msvcrt

        def read_keys() -> str:
            keys = ""
            while (key := msvcrt.getwch()) not in "\r\n":
                if key == "\x03":
                    raise KeyboardInterrupt
                keys = keys[:-1] if key == "\b" else keys + key
            return keys

        yield read_keys
    else:
        import termios

        usual = termios.tcgetattr(sys.stdin)
        silent = [*usual[:3], usual[3] & ~termios.ECHO, *usual[4:]]
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, silent)
        try:
            yield input
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSADRAIN, usual)
