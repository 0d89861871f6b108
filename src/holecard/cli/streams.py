"""Wrappers for the standard streams, so that a closed pipe or a full disk causes no crash."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast


class Outlet:
    """A stream that records a failed write and drops later output, so a command can finish."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.failure: OSError | None = None

    @property
    def fault(self) -> OSError | None:
        """The write error to report. A closed pipe (EPIPE, or EINVAL on Windows) is not one."""
        left = self.failure and self.failure.errno in (errno.EPIPE, errno.EINVAL)
        return None if left else self.failure

    def write(self, text: str) -> int:
        with self._noting_failure():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._noting_failure():
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = error
            # Python flushes once more on the way out, and that must not fail.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())


@contextmanager
def guarded_streams() -> Iterator[Outlet]:
    """Wrap standard output and error in `Outlet`s, and yield the one for output."""
    sys.stdin = _lenient(sys.stdin, "replace")
    out, err = _outlet(sys.stdout), _outlet(sys.stderr)
    with redirect_stdout(cast(TextIO, out)), redirect_stderr(cast(TextIO, err)):
        try:
            yield out
        finally:
            out.flush()


def _outlet(stream: TextIO | None) -> Outlet:
    """Wrap a stream so that it escapes what it cannot encode. A file or pipe defaults to UTF-8."""
    chosen = os.environ.get("PYTHONIOENCODING")
    if isinstance(stream, io.TextIOWrapper) and not (chosen or stream.isatty()):
        stream.reconfigure(encoding="utf-8")
    return Outlet(_lenient(stream, "backslashreplace"))


def _lenient(stream: TextIO | None, errors: str) -> TextIO:
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors=errors)
    # Python gives None for a stream that was closed before it started.
    return stream or io.StringIO()
