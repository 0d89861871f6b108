"""Flags that several commands take, and how their text is read."""

from collections.abc import Iterable
from typing import Annotated

import typer

from holecard.blackjack.difficulty import DIFFICULTIES
from holecard.core.errors import at
from holecard.core.settings import Choice
from holecard.core.text import listing
from holecard.narration.theme import THEMES, Theme
from holecard.records.house_rules import R, read_house_rules

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
RuleFlags = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="NAME=VALUE",
        help="A house rule, a preset or a TOML file; repeatable. See `holecard rules`.",
    ),
]
CheckDifficulty = Annotated[
    str | None, typer.Option(metavar="NAME", help=f"For a check: {listing(DIFFICULTIES, 'or')}.")
]
Seed = Annotated[
    str | None, typer.Option(metavar="TEXT", help="The same seed gives the same cards and dice.")
]
ThemeFlag = Annotated[
    str | None, typer.Option("--theme", metavar="NAME", help=f"Vocabulary: {', '.join(THEMES)}.")
]


def read_rules(kind: type[R], flags: Iterable[str] | None) -> R:
    with at("--rule"):
        return read_house_rules(kind, flags or ())


def read_theme(name: str | None) -> Theme:
    return THEMES[Choice("", dict.fromkeys(THEMES, "")).read("--theme", name or "original")]
