"""boardgame.io from npm, driven as Holecard is: two players and two watchers to a table."""

import asyncio
import json
import os
import shutil
import subprocess
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.crowd import listening, open_socket

PACKAGES = "boardgame.io@0.50.2", "bgio-postgres@1.0.16"


def is_available() -> bool:
    return bool(shutil.which("npm") and shutil.which("node"))


@contextmanager
def serving(*databases: str) -> Iterator[list[int]]:
    """Give the port of one server for each database. An empty address is a server in memory."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        install = ["install", "--silent", "--ignore-scripts", "--no-audit", "--prefix", folder]
        subprocess.run([shutil.which("npm"), *install, *PACKAGES], check=True)
        variables = os.environ | {"NODE_PATH": f"{folder}/node_modules", "NODE_ENV": "production"}
        script = Path(__file__).with_suffix(".js")
        servers = (listening("node", script, env=variables | {"DATABASE": d}) for d in databases)
        yield [stack.enter_context(each)[1] for each in servers]


class Party:
    """It speaks Socket.IO's wire format, so that both servers face the same client."""

    def __init__(self, port: int, name: str) -> None:
        self.port, self.name, self.moves, self.sockets = port, name, 0, []

    @asynccontextmanager
    async def seated(self) -> AsyncIterator[None]:
        url = f"ws://127.0.0.1:{self.port}/socket.io/?EIO=4&transport=websocket"
        for player in ("0", "1", None, None):
            self.sockets.append(line := await open_socket(url))
            await line.recv()
            await line.send("40/cards,")
            await line.recv()
            await self._say(line, "sync", self.name, player, None, 2)
            await self._hear(line, "sync")
            # It answers before it has stored who is connected, and a move would race with that.
            await asyncio.sleep(0.05)
        try:
            yield
        finally:
            for line in self.sockets:
                line.transport.abort()

    async def move(self) -> float:
        player, start = self.moves % 2, time.perf_counter()
        hit = {"type": "MAKE_MOVE", "payload": {"type": "hit", "args": [], "playerID": str(player)}}
        await self._say(self.sockets[player], "update", hit, self.moves, self.name, str(player))
        for line in self.sockets:
            await self._hear(line, "update")
        self.moves += 1
        return time.perf_counter() - start

    async def _say(self, line, *event: object) -> None:
        await line.send(f"42/cards,{json.dumps(event)}")

    async def _hear(self, line, event: str) -> None:
        while not (frame := await line.recv()).startswith(f'42/cards,["{event}"'):
            if frame == "2":
                await line.send("3")
