"""The server is killed in mid-play. `HOLECARD_CRASHES=200` runs the long version."""

import os
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from serving import TableClient

from holecard.records.verifying import verify

CRASHES = int(os.environ.get("HOLECARD_CRASHES", 5))
TABLES = 4


class Party:
    """Plays one table as fast as it can, and keeps its own account of what was acknowledged."""

    def __init__(self, server, seed):
        self.table, self.rng = TableClient(server, "Mira", "Kes"), random.Random(seed)
        self.games, self.unanswered, self.playing = [], None, threading.Event()

    def play_until_the_crash(self):
        try:
            while True:
                self.move()
                self.playing.set()
        except httpx.TransportError:
            pass
        finally:
            self.playing.set()

    def move(self):
        views = ((who, self.table.view(who)) for who in ("Mira", "Kes"))
        who, view = next(((who, view) for who, view in views if view["legal"]), ("GM", None))
        if view:
            body = {"step": self.rng.choice(view["legal"]), "turn": view["turn"]}
        else:
            game = self.rng.choice(["blackjack", "folly"])
            body = {"holecard": 1, "game": game, "players": ["Mira", "Kes"]}
        self.unanswered = who, "steps" if view else "games", body
        self.table.do(who, self.unanswered[1], **body)
        self.write_down()

    def write_down(self):
        (_, path, body), self.unanswered = self.unanswered, None
        if path == "games":
            self.games.append([])
        else:
            self.games[-1].append(body["step"])

    def recover(self):
        """Send an unanswered step again, as a client would. Says what had become of it."""
        if self.unanswered is None:
            return "between moves"
        who, path, body = self.unanswered
        if path == "games":
            stored = len(self.table.records()) > len(self.games)
        else:
            status = self.table.post(who, path, **body).status_code
            assert status in (200, 409)
            stored = status == 409
        if stored or path == "steps":
            self.write_down()
        self.unanswered = None
        return "stored, unanswered" if stored else "not stored, unanswered"

    def check(self):
        """Finish the game, since a record stops at a hidden card, and compare every move."""
        while any(self.table.view(who)["legal"] for who in ("Mira", "Kes")):
            self.move()
        records = self.table.records()
        assert len(records) == len(self.games)
        for record, moves in zip(records, self.games, strict=True):
            assert not verify(record).fault
            stored = [step for step in record["steps"] if step.startswith("p")]
            # The table plays the stand itself for a hand that has no choice left.
            forced = Counter(stored) - Counter(moves)
            assert all(step.endswith("stand") and n == 1 for step, n in forced.items())
            assert [step for step in stored if step not in forced] == moves
        return sum(map(len, self.games))


@pytest.mark.timeout(600 + 20 * CRASHES)
def test_no_acknowledged_step_is_lost_or_doubled(own_server):
    server, rng, fates, parties = own_server(), random.Random(0), Counter(), []
    for crash in range(CRASHES):
        if crash % 10 == 0:
            parties += [Party(server, crash + n) for n in range(TABLES)]
        with ThreadPoolExecutor(TABLES) as pool:
            plays = [pool.submit(party.play_until_the_crash) for party in parties[-TABLES:]]
            for party in parties[-TABLES:]:
                party.playing.wait()
            time.sleep(rng.uniform(0, 0.3))
            server.kill()
        server.start()
        for party, play in zip(parties[-TABLES:], plays, strict=True):
            play.result()
            party.playing.clear()
            fates[party.recover()] += 1
    steps = sum(party.check() for party in parties)
    print(f"\n{CRASHES} crashes, {steps} steps. The tables were caught: {dict(fates)}")
    assert steps > CRASHES
