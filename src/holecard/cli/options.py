"""Flags that several commands take, and how their text is read."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, TypeVar

import typer

from holecard.core.errors import SetupError, at
from holecard.core.settings import Choice, build
from holecard.core.text import keyword, quote
from holecard.narration.theme import THEMES, Theme
from holecard.records.house_rules import R, read_house_rules
from holecard.terminal.output import only_last_counts

T = TypeVar("T")

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
RuleFlags = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="NAME=VALUE",
        help="A house rule, a preset or a TOML file; repeatable. See `holecard rules`.",
    ),
]
Seed = Annotated[
    str | None, typer.Option(metavar="TEXT", help="The same seed gives the same cards and dice.")
]
ThemeFlag = Annotated[
    str | None, typer.Option("--theme", metavar="NAME", help=f"Vocabulary: {', '.join(THEMES)}.")
]

_KEY = re.compile(r"(?:^|[\s,]+)([A-Za-z_-]+)\s*=\s*")


def read_rules(kind: type[R], flags: Iterable[str] | None) -> R:
    with at("--rule"):
        return read_house_rules(kind, flags or ())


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


def read_theme(name: str | None) -> Theme:
    return THEMES[Choice("", dict.fromkeys(THEMES, "")).read("--theme", name or "original")]
