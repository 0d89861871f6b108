"""A real server process on loopback, and a client for one of its tables."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
from forking import CAN_FORK, Fork
from screens import Screen
from websockets.sync.client import connect

HOST_KEY = "a-host-key-for-tests"


def eventually(look, seconds=60):
    """The first true answer. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def loading(name):
    """The PYTHONPATH of a process that first runs `NAME/sitecustomize.py`, from this folder."""
    paths = [str(Path(__file__).parent / name), os.environ.get("PYTHONPATH")]
    return os.pathsep.join(filter(None, paths))


class Client:
    """Calls whatever serves Holecard on this port."""

    def __init__(self, port):
        self.port, self.http = port, httpx.Client(trust_env=False, timeout=60)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def call(self, method, path, token=None, body=None, **options):
        headers = options.pop("headers", {}) | (
            {"Authorization": f"Bearer {token}"} if token else {}
        )
        return self.http.request(method, self.url + path, json=body, headers=headers, **options)


class Server(Client):
    def __init__(self, folder, *flags, port=0, database="", **environment):
        environment["HOLECARD_DATABASE"] = database
        super().__init__(port)
        self.folder, self.flags, self.environment = folder, flags, environment
        self.log = folder.with_name(f"{folder.name}-{id(self)}.log")
        self.start()

    def start(self):
        """Start, or start again on the same port."""
        command = ["serve", "--no-browser", "--port", self.port, "--data", self.folder, *self.flags]
        self.process = self._launch([*map(str, command)])
        while not (found := re.search(r"localhost:(\d+)\n", self.log.read_text())):
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.02)
        self.port = int(found[1])
        assert self.call("GET", "/health").status_code == 200

    def _launch(self, arguments):
        environment = {**os.environ, "HOLECARD_HOST_KEY": HOST_KEY, **self.environment}
        with self.log.open("w") as log:
            # Python reads some variables, such as PYTHONPATH, only as it starts.
            if CAN_FORK and all(name.startswith("HOLECARD_") for name in self.environment):
                return Fork(arguments, environment, os.devnull, self.log, self.log)
            command = [sys.executable, "-m", "holecard", *arguments]
            return subprocess.Popen(command, env=environment, stdout=log, stderr=log)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        self.process.wait()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()


class TableClient:
    """A new table. Viewers are named "GM", "TV", or by their seats."""

    def __init__(self, server, *names, name="Friday"):
        self.server = server
        made = server.call("POST", "/api/tables", HOST_KEY, {"name": name}).json()
        self.id, self.code = made["id"], made["join_code"]
        self.tokens = {"GM": made["gm_token"]}
        self.tokens["TV"] = self.do("GM", "tv")["token"]
        for each in names:
            self.tokens[each] = self.do(None, "seats", name=each, join_code=self.code)["token"]

    @classmethod
    def at(cls, server, table_id, tokens):
        """A table that is already there."""
        table = cls.__new__(cls)
        table.server, table.id, table.tokens = server, table_id, tokens
        return table

    def get(self, who, path=""):
        return self.server.call(
            "GET", f"/api/tables/{self.id}/{path}".rstrip("/"), self.tokens[who]
        )

    def post(self, who, path, **body):
        return self.server.call("POST", f"/api/tables/{self.id}/{path}", self.tokens.get(who), body)

    def do(self, who, path, **body):
        answer = self.post(who, path, **body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def view(self, who):
        return self.get(who).json()

    def game(self, who="GM"):
        return self.view(who)["games"][0]

    def seat(self, name):
        return next(seat["id"] for seat in self.view("GM")["seats"] if seat["name"] == name)

    def start(self, game, players, **keys):
        return self.do("GM", "games", holecard=1, game=game, players=players, **keys)

    def step(self, who, step):
        return self.do(who, "steps", step=step, turn=self.view(who)["turn"])

    def check(self, *names, seed="a", **keys):
        """A check among these seats. With the usual seed nobody is dealt a natural."""
        return self.start("blackjack", [{"name": name} for name in names], seed=seed, **keys)

    def rule(self, action, **body):
        """Something that the GM does to the foremost game."""
        return self.do("GM", f"games/{self.game()['id']}/{action}", **body)

    def undo(self, redraw=False):
        return self.rule("undo", turn=self.game()["undo_turn"], redraw=redraw)

    def play_out(self):
        """Bid, stand and wager until the foremost game is over."""
        playing = self.game()["id"]
        while not next(g for g in self.view("GM")["games"] if g["id"] == playing)["finished"]:
            who, legal = next((who, m) for who in self.tokens if (m := self.view(who)["legal"]))
            self.step(who, next((move for move in legal if move.endswith("stand")), legal[0]))

    def records(self):
        return self.get("GM", "records").json()

    def everything(self):
        return [self.records(), *map(self.view, self.tokens)]

    def socket(self, **options):
        url = f"ws://127.0.0.1:{self.server.port}/api/tables/{self.id}/live"
        return connect(url, proxy=None, **options)

    @contextmanager
    def page(self, who, **options):
        """An open socket that has had its first frame."""
        with self.socket(**options) as line:
            line.send(json.dumps({"token": self.tokens[who]}))
            line.recv(10)
            yield line

    def first_frame(self, who, **hello):
        with self.socket() as line:
            line.send(json.dumps({"token": self.tokens[who], **hello}))
            return json.loads(line.recv(10))

    def shown(self, who):
        """The view in a first frame."""
        return self.first_frame(who)["view"]

    def poll(self, who, cursor=None):
        return self.do(who, "frame", **cursor or {})

    @contextmanager
    def screen(self, who):
        with self.socket() as line:
            line.send(json.dumps({"token": self.tokens[who]}))
            yield Screen(self, who, line)

    def page_data(self, who):
        """As text, all that a page loads unasked: both kinds of frame, and its fragments."""
        frames = [self.first_frame(who), self.poll(who)]
        assert all(each["view"] for each in frames)
        texts = [json.dumps(frames, ensure_ascii=False)]
        for name in ("seats", "call", "lobby", "terms"):
            answer = self.get(who, f"sheets/{name}")
            assert answer.status_code == (200 if who == "GM" or name in ("lobby", "terms") else 403)
            texts.append(answer.text)
        return "\n".join(texts)
