"""Runs `holecard` in a process of its own, forked from one that has already done the imports.

Importing takes longer than most commands do. A fork still has its own streams, environment,
signals and exit code. Where Python cannot fork, `CAN_FORK` is false and callers start afresh.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
_IMPORTED = ["holecard.cli.app", "holecard.web.server"]


class Fork:
    """As much of `subprocess.Popen` as the tests use. The three streams are paths."""

    def __init__(self, arguments, environment, stdin, stdout, stderr):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_IMPORTED)
        self.args = ["holecard", *arguments]
        given = self.args, environment, stdin, stdout, stderr
        self._process = context.Process(target=_run, args=given, daemon=True)
        self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode


def _run(argv, environment, stdin, stdout, stderr):
    # To its parent it is a daemon, which cannot outlive the tests. A daemon may start no pool.
    multiprocessing.current_process().daemon = False
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(os.open(stdin, os.O_RDONLY), 0)
    for number, path in ((1, stdout), (2, stderr)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600), number)
    sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
    sys.stdout, sys.stderr = (
        os.fdopen(number, "w", buffering=1, encoding="utf-8", closefd=False) for number in (1, 2)
    )
    sys.argv = argv
    runpy.run_module("holecard", run_name="__main__", alter_sys=True)
