"""The table that is kept for trying either game against the computer."""

from holecard.service.tables import TableService
from holecard.table.commands.joining import AddGmToken
from holecard.table.commands.practice import Practise
from holecard.table.errors import NotFoundError
from holecard.table.model.people import HOST, new_token


def practise(service: TableService, game: str, learner: str | None = None) -> tuple[str, str]:
    """Start a game at the practice table, making it if need be. Gives its id and a GM's token."""
    table_id = service.store.setting("practice") or ""
    try:
        service.execute(table_id, HOST, AddGmToken(token := new_token()))
    except NotFoundError:
        table, token = service.open_table("Practice")
        table_id = service.store.keep_setting("practice", table.id)
    service.execute(table_id, HOST, Practise(game, learner))
    return table_id, token
