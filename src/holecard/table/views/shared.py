"""What several viewers' views have in common, so that it is worked out once for them all."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Shared(dict[Hashable, Any]):
    """Good for one table at one moment. A key must name all that its value depends on."""

    def once(self, key: Hashable, make: Callable[..., T], *given: object) -> T:
        if key not in self:
            self[key] = make(*given)
        found: T = self[key]
        return found
