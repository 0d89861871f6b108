"""Print the TypeScript types of all that a page is sent, as read from the views themselves."""

import json

from msgspec import inspect

from holecard.table.views.feed import FeedEvent
from holecard.table.views.table import TableView

_PLAIN = {inspect.StrType: "string", inspect.IntType: "number", inspect.FloatType: "number"}
_PLAIN |= {inspect.BoolType: "boolean", inspect.NoneType: "null", inspect.AnyType: "unknown"}
declared: dict[str, str] = {}


def spelt(kind: inspect.Type) -> str:
    match kind:
        case inspect.StructType() | inspect.DataclassType() | inspect.NamedTupleType():
            name, fields = kind.cls.__name__, [f"{f.name}: {spelt(f.type)}" for f in kind.fields]
            if tag := getattr(kind, "tag", None):
                fields.append(f"{kind.tag_field}: {json.dumps(tag)}")
            if isinstance(kind, inspect.NamedTupleType):
                declared[name] = f"type {name} = [{', '.join(fields)}];"
            else:
                lines = "".join(f"  {each};\n" for each in fields)
                declared[name] = f"interface {name} {{\n{lines}}}"
            return name
        case inspect.UnionType():
            return " | ".join(map(spelt, kind.types))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.EnumType():
            return " | ".join(json.dumps(each.value) for each in kind.cls)
        case inspect.TupleType():
            return f"[{', '.join(map(spelt, kind.item_types))}]"
        case inspect.CollectionType():
            return f"Array<{spelt(kind.item_type)}>"
        case inspect.DictType():
            return f"Record<string, {spelt(kind.value_type)}>"
    return _PLAIN[type(kind)]


for each in inspect.multi_type_info([TableView, FeedEvent]):
    spelt(each)
print(
    "// Made from `table/views/` by `scripts/check-page --write`.", *declared.values(), sep="\n\n"
)
