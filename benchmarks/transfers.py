"""The moves at other tables, while one with a long history is brought in, saved or deleted."""

import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from statistics import quantiles
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

import uvloop

from benchmarks import crowd
from benchmarks.measure import Row, duration
from holecard.table.model.people import new_id

GAMES, PLAYED = 5_000, 20
TABLES, EVERY, QUIET_SECONDS = 10, 0.2, 5


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder, crowd.serving(folder) as (_, port):
        yield from uvloop.run(measure(port))


async def measure(port: int) -> list[Row]:
    content, found = await long_file(port), []
    parties = [crowd.Party(port, ("blackjack", "folly")[n % 2]) for n in range(TABLES)]

    async def during(what: str, *request: object) -> bytes:
        start = time.perf_counter()
        transfer = asyncio.create_task(asyncio.to_thread(call, port, *request))
        times = await play(parties, transfer)
        taken = time.perf_counter() - start
        work = f"Another table's move during {what}, p99"
        figure = f"{duration(p99(times))} (worst {duration(max(times))}, over {duration(taken)})"
        peer = f"with no transfer {duration(p99(usual))}"
        found.append(Row(work, figure, "under 100 ms", p99(times) < 0.1, peer))
        return transfer.result()

    async with AsyncExitStack() as stack:
        for party in parties:
            await stack.enter_async_context(party.seated())
            await party.move()
        usual = await play(parties, asyncio.create_task(asyncio.sleep(QUIET_SECONDS)))
        what = f"an import of {GAMES:,} games ({len(content) / 1e6:.0f} MB)"
        made = json.loads(await during(what, "POST", "/api/import", crowd.HOST_KEY, content))
        path, token = f"/api/tables/{made['id']}", made["gm_token"]
        exported = await during("their export", "GET", f"{path}/export", token)
        records = await during("a download of their records", "GET", f"{path}/records", token)
        await during("their deletion", "POST", f"{path}/remove", token)
    assert len(json.loads(exported)["games"]) == len(json.loads(records)) == GAMES
    return found


async def long_file(port: int) -> bytes:
    """Some checks are played and exported, and then repeated under new ids."""
    party = crowd.Party(port, "blackjack")
    async with party.seated():
        while party.sent.count("") <= PLAYED or not party.views[0]["games"][0]["finished"]:
            await party.move()
            await asyncio.sleep(EVERY / 4)
        file = json.loads(call(port, "GET", f"{party.path}/export", party.tokens[0]))
    again = file["games"][:PLAYED] * (GAMES // PLAYED)
    file["games"] = [game | {"terms": game["terms"] | {"id": new_id()}} for game in again]
    return json.dumps(file, separators=(",", ":")).encode()


async def play(parties: list[crowd.Party], until: asyncio.Task) -> list[float]:
    start = time.perf_counter()
    playing = (keep_moving(p, start + EVERY * n / TABLES, until) for n, p in enumerate(parties))
    return [taken for times in await asyncio.gather(*playing) for taken in times]


async def keep_moving(party: crowd.Party, due: float, until: asyncio.Task) -> list[float]:
    """Each move's time from when it was due, so that a stall counts for all that it delays."""
    times = []
    while not until.done() or due < time.perf_counter():
        await asyncio.sleep(due - time.perf_counter())
        await party.move()
        times.append(time.perf_counter() - due)
        due += EVERY
    return times


def p99(times: list[float]) -> float:
    return quantiles(times, n=100, method="inclusive")[98]


def call(port: int, method: str, path: str, token: str, content: bytes | None = None) -> bytes:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    request = Request(f"http://127.0.0.1:{port}{path}", content, headers, method=method)
    with build_opener(ProxyHandler({})).open(request) as answer:
        return answer.read()
