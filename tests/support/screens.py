"""A client of the live frames, written from `docs/host/live.md` alone."""

import copy
import json
from itertools import count


def patched(view, patch):
    view = copy.deepcopy(view)
    for (*outer, last), value in patch:
        place = view
        for key in outer:
            place = place[key]
        place[last] = value
    return view


def texts_in(value):
    """Every string among a JSON value's values."""
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return [text for each in inner for text in texts_in(each)]
    return [value] if isinstance(value, str) else []


class Screen:
    """One viewer's open socket, with all that it has been sent."""

    def __init__(self, table, who, line):
        self.table, self.who, self.line = table, who, line
        self.view, self.events, self.frames, self._ids = None, [], [], count(1)
        self.hear()

    def hear(self):
        self.frames.append(frame := json.loads(self.line.recv(10)))
        self.view = frame.get("view") or patched(self.view, frame.get("patch", []))
        self.events += frame.get("events", [])
        return frame

    def catch_up(self):
        """Read until the patched view equals a fresh one. It times out if that never happens."""
        fresh = self.table.poll(self.who)
        latest = {each["key"] for each in fresh["events"]}
        while self.view != fresh["view"] or latest - {each["key"] for each in self.events}:
            self.hear()
        return self

    def ask(self, text):
        """Send a message, and give the answer to it."""
        self.line.send(text)
        while "events" in (frame := self.hear()):
            pass
        return frame

    def move(self, **move):
        answer = self.ask(json.dumps({"id": (number := next(self._ids)), **move}))
        assert answer.pop("id") == number
        return answer

    def data(self, kind):
        """The data of each event of this kind so far."""
        return [each["data"] for each in self.catch_up().events if each["kind"] == kind]

    def text(self):
        return json.dumps(self.catch_up().frames, ensure_ascii=False)
