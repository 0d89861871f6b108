"""Lets the commands that arrive together share one commit.

Nothing waits for company. Whatever comes in during one turn of the event loop is a group, so a
lone command is carried out at once, and groups grow only when the server is busy.
"""

import asyncio
from collections.abc import Callable, Mapping

from holecard.service.tables import Order, Outcome

MOST_IN_A_GROUP = 32
"""Nobody in a group is answered until all of it is done, so this bounds their wait."""


class GroupCommit:
    def __init__(self, execute: Callable[[Mapping[str, Order]], Mapping[str, Outcome]]) -> None:
        self._execute = execute
        self._waiting: list[tuple[str, Order, asyncio.Future[Outcome | None]]] = []

    def add(self, table_id: str, order: Order) -> asyncio.Future[Outcome | None]:
        """The order's outcome, or None if it was left undone, since it would have had to wait."""
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._run)
        self._waiting.append((table_id, order, done := loop.create_future()))
        return done

    def _run(self) -> None:
        """Carry out a group with one order from each table. The others keep their places."""
        waiting, self._waiting = self._waiting, []
        orders: dict[str, Order] = {}
        futures = {}
        for table_id, order, done in waiting:
            if table_id in orders or len(orders) >= MOST_IN_A_GROUP:
                self._waiting.append((table_id, order, done))
            else:
                orders[table_id], futures[table_id] = order, done
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._run)
        try:
            outcomes = self._execute(orders)
        except Exception as error:
            outcomes = dict.fromkeys(orders, error)
        for table_id, done in futures.items():
            if not done.cancelled():
                done.set_result(outcomes.get(table_id))
