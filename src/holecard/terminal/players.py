"""Reading a player from typed text, such as `Mira skill=1`, for a flag or a question."""

import re
from collections.abc import Mapping
from typing import TypeVar

from holecard.core.errors import SetupError, at
from holecard.core.settings import build
from holecard.core.text import keyword, quote
from holecard.terminal.output import only_last_counts

T = TypeVar("T")
_KEY = re.compile(r"(?:^|[\s,]+)([A-Za-z_-]+)\s*=\s*")


def split_player(text: str) -> tuple[str, dict[str, str]]:
    """Split a player's text, as in `Old Tam skill=1 assists=Mira`, into a name and keys."""
    name, *pairs = _KEY.split(text)
    if pairs and not name.strip():
        example = quote("Mira " + text.strip())
        raise SetupError(f"player {quote(text)}: put the name first, as in {example}")
    return name, dict(zip(map(keyword, pairs[::2]), pairs[1::2], strict=True))


def read_player(kind: type[T], text: str, sheet: Mapping[str, object] | None = None) -> T:
    """Build a player from a flag's text. Its keys override the character's own values."""
    name, keys = split_player(text)
    only_last_counts(f"{name}'s {keyword(key)}" for key in _KEY.findall(text))
    with at(f"player {quote(text)}"):
        return build(kind, {"name": name, **(sheet or {}), **keys}, "key")
