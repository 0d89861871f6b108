"""A table on the trial's server, played through the HTTP API."""

import json
import urllib.error
import urllib.request
from typing import Any

from windows.programs import PackageError
from windows.wine import PATIENCE

_PLAYERS = ("Mira", "Zoë")
_MOST_STEPS = 500


def fetch(url: str, token: str = "", body: object = None) -> str:
    """The text of an answer. A body is sent as it is if it is bytes, or else as JSON."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(urllib.request.Request(url, data, headers), timeout=PATIENCE) as answer:
            return str(answer.read().decode())
    except urllib.error.HTTPError as error:
        raise PackageError(f"{url} answered {error.code}: {error.read().decode()}") from None
    except OSError as error:
        raise PackageError(f"{url} did not answer: {error}") from None


class Table:
    """A new table with two players. Change `origin` when the server moves."""

    def __init__(self, origin: str, host_key: str) -> None:
        made = json.loads(fetch(f"{origin}/api/tables", host_key, {"name": "Friday"}))
        self.origin, self.id, self.gm = origin, made["id"], made["gm_token"]
        self._players = [
            self.ask("/seats", {"name": name, "join_code": made["join_code"]})["token"]
            for name in _PLAYERS
        ]
        self.seats = [seat["id"] for seat in self.ask()["seats"]]

    def text(self, path: str = "", body: object = None, token: str = "") -> str:
        return fetch(f"{self.origin}/api/tables/{self.id}{path}", token or self.gm, body)

    def ask(self, path: str = "", body: object = None, token: str = "") -> Any:
        return json.loads(self.text(path, body, token))

    def start(self, game: str) -> None:
        players = [{"name": name} for name in _PLAYERS]
        self.ask("/games", {"holecard": 1, "game": game, "players": players, "seed": "a"})

    def step(self) -> None:
        """Have whoever is to move stand, or else take their first choice."""
        for token in (*self._players, self.gm):
            view = self.ask(token=token)
            if legal := view["legal"]:
                move = next((each for each in legal if each.endswith("stand")), legal[0])
                self.ask("/steps", {"step": move, "turn": view["turn"]}, token)
                return
        raise PackageError("nobody has a move")

    def play_out(self) -> None:
        for _ in range(_MOST_STEPS):
            self.step()
            if all(game["finished"] for game in self.ask()["games"]):
                return
        raise PackageError(f"the game was not over after {_MOST_STEPS} moves")
