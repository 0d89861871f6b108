"""Two servers on one PostgreSQL database, under the same load as one on SQLite."""

from collections.abc import Iterator
from contextlib import closing
from statistics import median

from benchmarks.load import steady
from benchmarks.measure import Row, duration
from tests.support.postgres import Cluster, find_programs


def rows() -> Iterator[Row]:
    work = "Two processes on PostgreSQL, under that load"
    if not find_programs():
        yield Row(work, "not run: it needs PostgreSQL's server programs")
        return
    with closing(Cluster()) as cluster:
        found = steady(2, cluster.new_database())
    times = f"{duration(found.p99)} (median move {duration(median(found.times))})"
    yield Row(f"{work}: p99", times)
    yield Row("The same: peak memory, without the database's", f"{found.megabytes:.0f} MB")
    lost = f"{found.lost} of {len(found.times):,}"
    yield Row("The same: moves lost to a kill", lost, "none", not found.lost)
