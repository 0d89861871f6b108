"""Driving `holecard play` through a pseudo-terminal."""

import os
import re
import shlex
import signal
import sys

import pytest

on_a_terminal = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX pseudo-terminal")


def terminal(*arguments, **environment):
    import pexpect

    return pexpect.spawn(
        sys.executable,
        ["-m", "holecard", "play", *map(str, arguments)],
        env={**os.environ, "TERM": "xterm", "PYTHONUTF8": "1", **environment},
        encoding="utf-8",
        # A background job starts with Ctrl-C ignored, and its children would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        dimensions=(40, 200),
        timeout=60,
    )


def converse(program, *exchanges):
    for prompt, answer in exchanges:
        program.expect_exact(prompt)
        program.sendline(answer)


def exit_code(program):
    program.read()
    program.close()
    return program.exitstatus


def resuming(ran):
    return shlex.split(re.search(r"holecard (play \w+ --resume .*)", ran.stdout)[1])
