"""The past games that one viewer may see. These read the store, and so may block."""

from collections.abc import Iterator

from msgspec.json import encode

from holecard.narration.theme import Theme
from holecard.storage.store import Store, StoredGame
from holecard.table.errors import NotFoundError
from holecard.table.model.past import PastGame
from holecard.table.model.people import GM, Viewer, is_id
from holecard.table.model.table import Table
from holecard.table.model.transcript import Transcript


def past_games(
    store: Store, table: Table, viewer: Viewer, before: str | None = None
) -> Iterator[PastGame]:
    """The games from before the named one, newest first."""
    place = past_game(store, table, viewer, before).place if before else table.logged + 1
    while page := store.past_games(table, place):
        yield from (p.for_viewer(table, viewer) for p in page if p.header.seen_by(viewer))
        place = page[-1].place


def past_game(store: Store, table: Table, viewer: Viewer, game_id: str) -> PastGame:
    past = store.past_game(table, game_id) if is_id(game_id) else None
    if past is None or not past.header.seen_by(viewer):
        raise NotFoundError("there is no such game at this table")
    return past.for_viewer(table, viewer)


def records(games: list[StoredGame], theme: Theme) -> bytes:
    """The GM's records of these games, as a JSON list."""
    logged = map(StoredGame.read, games)
    return encode([PastGame(0, h, Transcript.of(log), theme).record(GM) for h, log in logged])
