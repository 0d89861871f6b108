"""Loaded by a test's server and its solvers, so that a job takes as long as the test likes.

Each `NAME.hold` in the folder `HOLDS` is a pattern. A job whose name and arguments match one leaves
its process id in `NAME.PID.held`, and waits until the file is deleted. A process that is
starting up counts as the job "starting".
"""

import os
import re
import signal
import time
from functools import wraps
from pathlib import Path

from holecard.service import jobs


def wait_if_held(what):
    for hold in Path(os.environ["HOLDS"]).glob("*.hold"):
        try:
            pattern = hold.read_text()
        except FileNotFoundError:
            continue
        if re.search(pattern, what):
            hold.with_suffix(f".{os.getpid()}.held").touch()
            while hold.exists():
                time.sleep(0.05)


def held(job):
    @wraps(job)
    def run(*given):
        wait_if_held(f"{job.__name__}{given}")
        return job(*given)

    return run


# As in a terminal, even if the tests run as a background job that ignores Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)
wait_if_held("starting")
for name in ("check_odds", "strengths", "audit_page", "sheets_page", "choose", "match_odds"):
    setattr(jobs, name, held(getattr(jobs, name)))
