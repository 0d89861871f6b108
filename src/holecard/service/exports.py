"""Exporting a whole table."""

from typing import Any

from holecard.service.tables import TableService
from holecard.storage import export_file
from holecard.table.commands.games import PrepareExport, unfit_for_export
from holecard.table.errors import MOVED_ON, ConflictError
from holecard.table.model.people import Login, Viewer


def export_table(service: TableService, table_id: str, who: Viewer | Login) -> dict[str, Any]:
    """The whole table, for its GM. A void round whose cards are still hidden is first cleared."""
    with service.reading(table_id) as table:
        table.viewer(who).must_be_gm()
        # A table that is fit is not written to, so that it can be saved from a damaged database.
        if unfit_for_export(table):
            service.execute(table_id, who, PrepareExport())
    table, games = service.store.whole(table_id)
    # A game that began meanwhile would bring its seed along.
    if unfit_for_export(table):
        raise ConflictError(MOVED_ON)
    return export_file.pack(table, games)
