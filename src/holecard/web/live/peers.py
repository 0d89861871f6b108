"""The other servers that share a PostgreSQL database: what they change, and who is on each."""

import threading
import time
from dataclasses import replace
from typing import Any

from holecard.service.tables import Change
from holecard.storage.sql.postgres import Postgres
from holecard.storage.sql.store import SqlStore
from holecard.table.errors import StorageError
from holecard.web.live.hub import Presence
from holecard.web.runtime import Runtime

_TICK_SECONDS = 0.25
_BEAT_SECONDS = 3
_SILENT_SECONDS = 10
"""A server that has said nothing for this long is taken to be gone, and its pages with it."""


class Peers:
    def __init__(self, runtime: Runtime) -> None:
        store = runtime.service.store
        assert isinstance(store, SqlStore) and isinstance(store.database, Postgres)
        self._database, self._runtime, self._hub = store.database, runtime, runtime.hub
        self._told: Presence = {}
        self._public_url = runtime.sharing.public_url
        self._heard_at: dict[str, float] = {}
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_listening, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join(2)

    def _keep_listening(self) -> None:
        connected = True
        while not self._stopping.is_set():
            try:
                if not connected:
                    self._database.claim()
                    self._catch_up()
                self._converse()
            except StorageError:
                connected = False
                self._stopping.wait(0.5)

    def _catch_up(self) -> None:
        """Read everything afresh after an outage, since notifications are never repeated."""
        self._runtime.service.forget_all()
        for peer in list(self._heard_at):
            self._forget(peer)
        if kept := self._runtime.service.store.setting("sharing"):
            self._runtime.sharing = replace(self._runtime.sharing, public_url=kept["public_url"])
        self._hub.changed_everywhere()

    def _converse(self) -> None:
        self._database.say(hello=True)
        self._told, beat_at = {}, time.monotonic()
        while not self._stopping.is_set():
            self._tell_changes()
            for news in self._database.hear(_TICK_SECONDS):
                self._take(news)
            if time.monotonic() > beat_at + _BEAT_SECONDS:
                self._database.say()
                beat_at = time.monotonic()
            for peer, then in list(self._heard_at.items()):
                if time.monotonic() > then + _SILENT_SECONDS:
                    self._forget(peer)

    def _tell_changes(self) -> None:
        now = self._hub.presence()
        for table_id in now.keys() | self._told.keys():
            if now.get(table_id) != self._told.get(table_id):
                self._database.say(at=table_id, seats=[*now.get(table_id, ())])
        self._told = now
        if self._public_url != self._runtime.sharing.public_url:
            self._public_url = self._runtime.sharing.public_url
            self._database.say(public_url=self._public_url)

    def _take(self, news: dict[str, Any]) -> None:
        peer = news["from"]
        match news:
            case {"changed": str(table_id)}:
                self._runtime.service.publish(Change(table_id))
            case {"at": str(table_id), "seats": list(seats)}:
                theirs = self._hub.elsewhere.setdefault(peer, {})
                theirs[table_id] = frozenset(seats)
                if not seats:
                    del theirs[table_id]
                self._hub.changed(table_id)
            case {"public_url": str(address)}:
                self._public_url = address
                self._runtime.sharing = replace(self._runtime.sharing, public_url=address)
                self._hub.changed_everywhere()
            case {"hello": True}:
                self._forget(peer)
                # Each table is then told again, as if it had changed.
                self._told = dict.fromkeys(self._told, frozenset())
        self._heard_at[peer] = time.monotonic()

    def _forget(self, peer: str) -> None:
        self._heard_at.pop(peer, None)
        for table_id in self._hub.elsewhere.pop(peer, {}):
            self._hub.changed(table_id)
