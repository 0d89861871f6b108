"""A Holecard server in a process of its own, and tables of people who play on it."""

import asyncio
import json
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import reduce
from operator import getitem
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

HOST_KEY = "a-host-key-for-benchmarks"


@contextmanager
def listening(*command: object, **options: Any) -> Iterator[tuple[subprocess.Popen, int]]:
    """Run a command that takes a port as its last argument. It is killed, and never stopped."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    process = subprocess.Popen(
        [*map(str, command), str(port)], stdout=subprocess.DEVNULL, **options
    )
    try:
        while process.poll() is None:
            with socket.socket() as knock:
                if knock.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        yield process, port
    finally:
        process.kill()
        process.wait()


def serving(folder: str, database: str = "") -> Any:
    variables = os.environ | {"HOLECARD_HOST_KEY": HOST_KEY, "HOLECARD_DATABASE": database}
    serve = ("-m", "holecard", "serve", "--no-browser", "--data", folder, "--port")
    return listening(sys.executable, *serve, env=variables)


class Line:
    """One kept connection. A full HTTP client would cost more than the server does."""

    def __init__(self, port: int) -> None:
        self.port, self._streams = port, None

    async def call(
        self, path: str, token: str = "", body: object = None, prefer: str = ""
    ) -> bytes:
        if self._streams is None:
            self._streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._streams
        content = "" if body is None else json.dumps(body)
        writer.write(
            f"{'POST' if content else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
            f"Prefer: {prefer}\r\n"
            f"Content-Length: {len(content)}\r\n\r\n{content}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
        if head[9:12] != b"200":
            raise RuntimeError(f"{path}: {head[9:12].decode()} {answer.decode()}")
        return answer

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()


class _Metered(ClientConnection):
    received = 0
    """Bytes, as they come off the wire."""

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        super().data_received(data)


def open_socket(url: str) -> Any:
    """A socket that offers compression, as a browser's does."""
    options = {"ping_interval": None, "close_timeout": 1, "create_connection": _Metered}
    return connect(url, proxy=None, **options)


class Party:
    """A GM, two players and a TV. Each move is one that a player's own page offers."""

    def __init__(self, port: int, game: str) -> None:
        self.line, self.game = Line(port), game
        self.sent: list[str] = []
        """Every acknowledged move; a new game is an empty one."""

    @asynccontextmanager
    async def seated(self) -> AsyncIterator[None]:
        made = json.loads(await self.line.call("/api/tables", HOST_KEY, {"name": "Friday"}))
        self.path, self.tokens = f"/api/tables/{made['id']}", [made["gm_token"]]
        for route, name in (("seats", "Mira"), ("seats", "Kes"), ("tv", "")):
            body = {"name": name, "join_code": made["join_code"]}
            answer = await self.line.call(f"{self.path}/{route}", self.tokens[0], body)
            self.tokens.append(json.loads(answer)["token"])
        url = f"ws://127.0.0.1:{self.line.port}{self.path}/live"
        self.sockets, self.views = [], []
        for place in (1, 2, 0, 3):
            self.sockets.append(line := await open_socket(url))
            await line.send(json.dumps({"token": self.tokens[place]}))
            self.views.append(json.loads(await line.recv())["view"])
            # Everyone who is here already is told of a player or a TV, but not of the GM.
            for earlier in range(len(self.sockets) - 1) if place else ():
                await self._update(earlier)
        try:
            yield
        finally:
            self.line.close()
            for line in self.sockets:
                line.transport.abort()

    @property
    def received(self) -> int:
        """The bytes that have come to all four screens."""
        return sum(line.received for line in self.sockets)

    async def move(self) -> float:
        """The seconds from sending a move until it is answered, and on all four screens."""
        place, move = self._choose()
        start = time.perf_counter()
        if move:
            await self.sockets[place].send(json.dumps({"id": len(self.sent), **move}))
        else:
            record = {"holecard": 1, "game": self.game, "players": ["Mira", "Kes"]}
            # Like a page, it has frames, and so asks for no view in the answer.
            await self.line.call(f"{self.path}/games", self.tokens[0], record, "return=minimal")
        # The mover gets an answer as well as a frame, in either order.
        for each in (0, 1, 2, 3, *[place] * bool(move)):
            await self._update(each)
        self.sent.append(move.get("step", ""))
        return time.perf_counter() - start

    async def _update(self, place: int) -> None:
        message = json.loads(await self.sockets[place].recv())
        if message.get("status", 200) != 200:
            raise RuntimeError(f"a move was refused: {message}")
        for (*outer, last), value in message.get("patch", ()):
            reduce(getitem, outer, self.views[place])[last] = value

    def _asked(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each player who has a move to make, with their prompt."""
        for place, view in enumerate(self.views[:2]):
            for game in view["games"][:1]:
                yield from ((place, each) for each in game["prompts"] if each["kind"] != "after")

    def _choose(self) -> tuple[int, dict[str, str]]:
        """A player and their move, which is empty if it is time for a new game."""
        for place, prompt in self._asked():
            steps = [choice["step"] for choice in prompt["choices"]]
            # A first card is taken, and then no more.
            fresh = [step for step in steps if step != self.sent[-1]] or steps
            step = next((each for each in fresh if "hit" in each), fresh[0])
            return place, {"step": step, "turn": prompt["turn"]}
        return 0, {}

    async def lost(self, port: int) -> int:
        """How many acknowledged moves a server on this port does not have."""
        line = Line(port)
        records = json.loads(await line.call(f"{self.path}/records", self.tokens[0]))
        view = json.loads(await line.call(self.path, self.tokens[1]))
        line.close()
        # A check's record stops at its hidden card, so an open one is known by its turn.
        hidden = 0
        if self.game == "blackjack" and self.sent and not view["games"][0]["finished"]:
            turns = [prompt["turn"] for _, prompt in self._asked()]
            hidden = self.sent[::-1].index("") * (view["turn"] in turns)
        stored = iter([step for record in records for step in ("", *record["steps"])])
        return sum(step not in stored for step in self.sent[: len(self.sent) - hidden])
