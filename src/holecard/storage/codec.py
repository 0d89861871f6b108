"""Steps, events and rows as JSON.

Class and field names are the stored format. Renaming one needs a migration, and a new field needs
a default.
"""

from functools import cache
from typing import Any, TypeVar, get_args

from pydantic import TypeAdapter

from holecard.core.steps import Step
from holecard.play.kinds import Event
from holecard.table.model.notices import Notice

T = TypeVar("T")

_KINDS: dict[str, type] = {kind.__name__: kind for kind in get_args(Step | Event | Notice)}


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: object) -> dict[str, Any]:
    kind: type = type(value)
    plain: dict[str, Any] = _adapter(kind).dump_python(value, mode="json")
    return plain


def load(kind: type[T], plain: object) -> T:
    key: type = kind
    value: T = _adapter(key).validate_python(plain)
    return value


def dump_tagged(value: Step | Event | Notice) -> dict[str, Any]:
    return {"is": type(value).__name__, **dump(value)}


def load_tagged(plain: dict[str, Any]) -> Any:
    return load(_KINDS[plain["is"]], plain)
