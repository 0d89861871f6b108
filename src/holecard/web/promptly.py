"""Short work on one table, without holding up the event loop."""

from collections.abc import Callable
from typing import TypeVar

from starlette.concurrency import run_in_threadpool

from holecard.service.tables import House

T = TypeVar("T")


async def promptly(house: House, table_id: str, work: Callable[[], T]) -> T:
    """Handing a move to a thread and back adds half again, so only one that would wait goes."""
    with house.if_at_hand(table_id) as at_hand:
        if at_hand:
            return work()
    return await run_in_threadpool(work)
