"""The table that is kept for trying either game against the computer."""

from holecard.service.tables import TableService
from holecard.table.commands.devices import AddGmToken
from holecard.table.commands.practice import Practise
from holecard.table.errors import NotFoundError
from holecard.table.model.people import GM, HOST, new_token


def practise(service: TableService, game: str, learner: str | None = None) -> tuple[str, str]:
    """Start a game at the practice table, making it if need be. Gives its id and a GM's token."""
    table_id, token = service.store.setting("practice") or "", new_token()
    while True:
        try:
            service.execute(table_id, HOST, AddGmToken(token))
            break
        except NotFoundError:
            table_id = _replace(service, table_id)
    service.execute(table_id, HOST, Practise(game, learner))
    return table_id, token


def _replace(service: TableService, missing: str) -> str:
    """The id of the table that follows one that has gone. Of two made at once, the first stays."""
    made, _ = service.open_table("Practice")
    first: str = service.store.keep_setting(f"practice_after_{missing}", made.id, replace=False)
    if first != made.id:
        service.remove(made.id, GM)
    service.store.keep_setting("practice", first)
    return first
