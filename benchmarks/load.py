"""Servers under a community's load."""

import asyncio
import gc
import random
import resource
import time
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, ExitStack
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
import uvloop

from benchmarks import crowd
from benchmarks.measure import Row, duration

TABLES, EVERY, SECONDS, RUNS = 500, 3, 60, 5
_LONGEST = 600


class Evening(NamedTuple):
    """What one run of the steady load came to."""

    times: list[float]
    megabytes: float
    lost: int
    bytes_a_move: float

    @property
    def p99(self) -> float:
        return quantiles(self.times, n=100)[98]


def rows() -> Iterator[Row]:
    runs, work = [steady() for _ in range(RUNS)], f"{TABLES} tables, a move every {EVERY} s"
    p99s, times = [each.p99 for each in runs], [taken for each in runs for taken in each.times]
    figure = f"{', '.join(map(duration, p99s))} (median move {duration(median(times))})"
    yield Row(f"{work}: to the last screen, p99", figure, "each under 100 ms", max(p99s) < 0.1)
    peak, lost = max(each.megabytes for each in runs), sum(each.lost for each in runs)
    yield Row("The same: peak memory", f"{peak:.0f} MB", "under 350 MB", peak < 350)
    yield Row("The same: moves lost to a kill", f"{lost} of {len(times):,}", "none", not lost)
    sent = max(each.bytes_a_move for each in runs) / 1000
    yield Row(
        "The same: sent for a move, to four screens", f"{sent:.1f} kB", "under 3 kB", sent < 3
    )


def steady(processes: int = 1, database: str = "") -> Evening:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8_000), most))
    peak, before = [], []

    async def watch() -> None:
        before.append(sum(party.received for party in parties))
        while True:
            family = [each for server in watched for each in (server, *server.children())]
            peak.append(sum(each.memory_info().rss for each in family) / 1e6)
            await asyncio.sleep(1)

    with TemporaryDirectory() as folder:
        with ExitStack() as stack:
            servers = [
                stack.enter_context(crowd.serving(folder, database)) for _ in range(processes)
            ]
            watched = [psutil.Process(process.pid) for process, _ in servers]
            parties = [p for _, port in servers for p in holecards(port, TABLES // processes)]
            times = run(play(parties, keep_time, watch()))
        sent = sum(party.received for party in parties) - before[0]
        with crowd.serving(folder, database) as (_, port):
            return Evening(times, max(peak), run(count_lost(parties, port)), sent / len(times))


def holecards(port: int, tables: int) -> list[crowd.Party]:
    return [crowd.Party(port, ("blackjack", "folly")[n % 2]) for n in range(tables)]


def run(work):
    return uvloop.run(asyncio.wait_for(work, _LONGEST))


async def play(parties: Sequence, manner, meanwhile=None) -> list[float]:
    async with AsyncExitStack() as stack:
        for place, party in enumerate(parties):
            await stack.enter_async_context(party.seated())
            # Or every table would deal in the same three seconds.
            for _ in range(place % 5):
                await party.move()
        if meanwhile:
            stack.callback(asyncio.create_task(meanwhile).cancel)
        # This client's own collections would be charged to the server.
        gc.collect()
        gc.freeze()
        stack.callback(gc.unfreeze)
        start, rng = time.perf_counter(), random.Random(0)
        each = await asyncio.gather(*(manner(party, start, rng.random()) for party in parties))
    return [taken for times in each for taken in times]


async def keep_time(party, start: float, phase: float) -> list[float]:
    """A move that is late because the last one was is charged for the wait."""
    times = []
    for beat in range(SECONDS // EVERY):
        wait = start + (beat + phase) * EVERY - time.perf_counter()
        await asyncio.sleep(max(wait, 0))
        times.append(await party.move() - min(wait, 0))
    return times


async def count_lost(parties: Sequence[crowd.Party], port: int) -> int:
    return sum([await party.lost(port) for party in parties])
