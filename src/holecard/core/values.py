"""The bases of Holecard's immutable values, which msgspec builds, compares and stores."""

from typing import Any, Self, dataclass_transform

import msgspec


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Value(msgspec.Struct, frozen=True):
    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed."""
        return msgspec.structs.replace(self, **changes)


class Tagged(Value, tag_field="is"):
    """A step or an event. It is stored under its class's name, so a renamed one needs a `tag`."""
