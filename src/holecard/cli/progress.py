"""A progress bar on standard error, shown only on a terminal and wiped when the work is done."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Show a progress bar, and yield a function to call with the work done and the total."""

    # Started on the first report, so that a quick answer never loads Rich.
    @cache
    def bar() -> Callable[..., None]:
        from rich.console import Console
        from rich.progress import Progress

        shown = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
        return partial(shown.update, shown.add_task(doing))

    with ExitStack() as stack:
        yield lambda done, of: bar()(completed=done, total=of) if sys.stderr.isatty() else None
