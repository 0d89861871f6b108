"""The tables that this process has in memory, and a lock for each."""

import threading
from collections import OrderedDict
from weakref import WeakValueDictionary

from holecard.storage.locks import TableLock
from holecard.table.model.table import Table

_MOST_IN_MEMORY = 2_000


class OpenTables:
    """Only the store is sure to be right, so a table can be dropped from here at any time."""

    def __init__(self) -> None:
        self._tables: OrderedDict[str, Table] = OrderedDict()
        self._locks: WeakValueDictionary[str, TableLock] = WeakValueDictionary()
        self._guard = threading.Lock()

    def get(self, table_id: str) -> Table | None:
        return self._tables.get(table_id)

    def lock_for(self, table_id: str) -> TableLock:
        with self._guard:
            return self._locks.get(table_id) or self._locks.setdefault(table_id, TableLock())

    def keep(self, table: Table) -> None:
        """Keep a table, in place of the one that has lain idle longest if there are too many."""
        with self._guard:
            self._tables[table.id] = table
            self._tables.move_to_end(table.id)
            if len(self._tables) > _MOST_IN_MEMORY:
                self._tables.popitem(last=False)

    def drop(self, table_id: str) -> None:
        with self._guard:
            self._tables.pop(table_id, None)

    def drop_all(self) -> None:
        with self._guard:
            self._tables.clear()
