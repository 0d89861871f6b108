"""The most moves that a server can take in a second, beside boardgame.io."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import boardgame, crowd
from benchmarks.load import holecards, play, run
from benchmarks.measure import Row, rate
from tests.support.postgres import Cluster, find_programs

TABLES, SECONDS, RUNS = 50, 10, 3


def rows() -> Iterator[Row]:
    work = "Moves at saturation"
    if not (boardgame.is_available() and find_programs()):
        yield Row(work, "not run: its peer needs Node.js, npm and PostgreSQL's server programs")
        return
    with (
        closing(Cluster()) as cluster,
        TemporaryDirectory() as one,
        TemporaryDirectory() as other,
        crowd.serving(one) as (_, on_sqlite),
        crowd.serving(other, cluster.new_database()) as (_, on_postgres),
        boardgame.serving(cluster.new_database(), "") as peers,
    ):
        runs = [
            [moves_a_second(holecards(port, TABLES)) for port in (on_sqlite, on_postgres)]
            + [moves_a_second(boardgames(port, turn)) for port in peers]
            for turn in range(RUNS)
        ]
    sqlite, postgres, durable, ceiling = map(median, zip(*runs, strict=True))
    for store, ours, least in (("SQLite", sqlite, 1.5), ("PostgreSQL", postgres, 1)):
        yield Row(
            f"{work}, on {store}",
            f"{rate(ours)}, {ours / durable:.2f} ×",
            f"at least {least} ×",
            ours >= least * durable,
            f"boardgame.io on PostgreSQL {rate(durable)}",
        )
    yield Row(
        "The same on SQLite, beside a server that stores nothing",
        f"{sqlite / ceiling:.2f} ×",
        peer=f"boardgame.io in memory {rate(ceiling)}",
    )


def boardgames(port: int, turn: int) -> list[boardgame.Party]:
    return [boardgame.Party(port, f"{turn}-{n}") for n in range(TABLES)]


def moves_a_second(parties: Sequence) -> float:
    return len(run(play(parties, hurry))) / SECONDS


async def hurry(party, start: float, _: float) -> list[float]:
    times = []
    while time.perf_counter() < start + SECONDS:
        times.append(await party.move())
    return times[:-1]
