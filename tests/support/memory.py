"""A store that lasts as long as the process, and needs no thread."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from holecard.core.values import Value
from holecard.storage.store import (
    NO_SUCH_TABLE,
    PAGE,
    Listed,
    LoggedGame,
    StoredGame,
    T,
    Unsaved,
    check_room,
)
from holecard.table.errors import NotFoundError
from holecard.table.model.past import PastGame
from holecard.table.model.people import new_join_code
from holecard.table.model.table import Table, table_game
from holecard.table.model.transcript import Transcript


class _Kept(Value):
    table: Table
    """With no games."""
    games: dict[str, LoggedGame]
    played: datetime

    @property
    def expires(self) -> datetime | None:
        return self.played + timedelta(self.table.keep_days) if self.table.keep_days else None

    def after(self, table: Table, played: bool) -> "_Kept":
        table.version += 1
        games = dict(self.games)
        for key, game in table.games.items():
            table.logged += len(game.unsaved) + (key not in games)
            games[key] = game.header, (*(games[key][1] if key in games else ()), *game.unsaved)
        when = datetime.now(UTC) if played else self.played
        return _Kept(replace(table.copy(), games={}), games, when)

    def listed(self) -> Listed:
        names = [seat.name for seat in self.table.seats.values()]
        return Listed(self.table.id, self.table.settings.name, self.played, names, self.expires)

    def past(self, place: int, game: LoggedGame) -> PastGame:
        return PastGame(place, game[0], Transcript.of(game[1]), self.table.settings.theme)


class MemoryStore:
    shared = False
    advice = ""

    def __init__(self) -> None:
        self._kept: dict[str, _Kept] = {}
        self._settings: dict[str, object] = {}

    async def run(self, work: Callable[..., T], *given: object) -> T:
        return work(*given)

    def check(self) -> None:
        """Memory is never out of reach."""

    def leads(self) -> bool:
        return True

    def stop_leading(self) -> None:
        """There is no other process."""

    def add(self, table: Table, games: Sequence[StoredGame], most_visitors: int) -> None:
        logged = {game.id: game.read() for game in games}
        sorts = [each.table.is_lesson for each in self._kept.values() if each.expires]
        check_room(table, len(self._kept), sorts.count(table.is_lesson), most_visitors)
        while self.find(table.join_code):
            table.join_code = new_join_code()
        table.logged = sum(1 + len(game.log) for game in games)
        self._kept[table.id] = _Kept(replace(table.copy(), games={}), logged, datetime.now(UTC))

    def load(self, table_id: str, known: Table | None = None) -> Table:
        kept = self._get(table_id)
        if known and known.version == kept.table.version:
            return known
        games = {
            h.id: table_game(h, Transcript.of(log))
            for h, log in kept.games.values()
            if not h.closed
        }
        return replace(kept.table.copy(), games=games)

    def save(self, changes: Sequence[Unsaved]) -> list[bool]:
        return [self._save(*each) for each in changes]

    def _save(self, before: Table, after: Table, played: bool) -> bool:
        if is_current := self._is_current(before.id, before.version):
            self._kept[before.id] = self._kept[before.id].after(after, played)
        return is_current

    def _is_current(self, table_id: str, version: int) -> bool:
        return table_id in self._kept and self._kept[table_id].table.version == version

    def delete(self, table_id: str, version: int) -> bool:
        return self._is_current(table_id, version) and bool(self._kept.pop(table_id))

    def whole(self, table_id: str) -> tuple[Table, list[StoredGame]]:
        return (table := self.load(table_id)), self.stored_games(table)

    def stored_games(self, table: Table) -> list[StoredGame]:
        return [StoredGame.of(*game) for game in self._get(table.id).games.values()]

    def past_games(self, table: Table, before: int) -> list[PastGame]:
        kept = self._get(table.id)
        page = [*enumerate(kept.games.values())][:before][-PAGE:]
        return [kept.past(*each) for each in reversed(page)]

    def past_game(self, table: Table, game_id: str) -> PastGame | None:
        kept = self._get(table.id)
        game = kept.games.get(game_id)
        return game and kept.past([*kept.games].index(game_id), game)

    def listing(self) -> list[Listed]:
        return sorted(
            (k.listed() for k in self._kept.values()), key=lambda t: t.played, reverse=True
        )

    def expired(self) -> dict[str, int]:
        now, kept = datetime.now(UTC), self._kept.items()
        return {key: k.table.version for key, k in kept if k.expires and k.expires < now}

    def find(self, join_code: str) -> str | None:
        return next((key for key, k in self._kept.items() if k.table.join_code == join_code), None)

    def setting(self, name: str) -> Any:
        return self._settings.get(name)

    def keep_setting(self, name: str, value: object, *, replace: bool = True) -> Any:
        if replace or name not in self._settings:
            self._settings[name] = value
        return self._settings[name]

    def _get(self, table_id: str) -> _Kept:
        if (kept := self._kept.get(table_id)) is None:
            raise NotFoundError(NO_SUCH_TABLE)
        return kept
