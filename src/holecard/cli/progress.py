"""A progress bar on standard error, shown only on a terminal and wiped when the work is done."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Show a progress bar, and yield a function to call with the work done and the total."""
    with ExitStack() as stack:
        shown: list[Callable[[int, int], None]] = []

        def report(done: int, total: int) -> None:
            if sys.stderr.isatty():
                # Started on the first report, so that a quick answer never loads Rich.
                shown[:] = shown or [_start(doing, stack)]
                shown[0](done, total)

        yield report


def _start(doing: str, stack: ExitStack) -> Callable[[int, int], None]:
    from rich.console import Console
    from rich.progress import Progress

    bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
    task = bar.add_task(doing)
    return lambda done, total: bar.update(task, completed=done, total=total)
