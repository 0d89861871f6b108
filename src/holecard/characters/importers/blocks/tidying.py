"""Undo what copying does to a stat block: markup, broken words, and tables of several columns."""

import re
import unicodedata
from itertools import groupby

from holecard.characters.importers.dnd import ABILITIES, SKILL_NAMES
from holecard.core.text import plain_dashes

_WORDS = {*ABILITIES, "skills", "creature", *" ".join(SKILL_NAMES).split()} - {"of"}
_BROKEN_WORD = re.compile(
    r"\b(?:{})\b".format("|".join(r"(?:-?\n| )?".join(word) for word in sorted(_WORDS))), re.I
)
_LINK = re.compile(r"\[([^][\n]{1,80})\]\([^()\s]{1,300}\)")
_MARKUP = re.compile(r"\|[\s:]{0,9}--[-:|\s]{0,400}\||\*\*+|(?<!\d)\*|[_#>|\\]|:?-{3,}:?| / ")
_INVISIBLE = re.compile("\u00ad\n?|[\u200b-\u200f\u2060\ufeff]")
_MOST_COLUMNS = 12


def tidy(text: str) -> str:
    """Return the text with single spaces, no Markdown, and the words that matter made whole."""
    text = _INVISIBLE.sub("", plain_dashes(unicodedata.normalize("NFKC", text)))
    text = _MARKUP.sub(" ", _LINK.sub(r"\1", _columns_apart(text)))
    text = "\n".join(" ".join(line.split()) for line in text.splitlines())
    return _BROKEN_WORD.sub(lambda word: re.sub(r"[-\s]", "", word[0]), text)


def _columns_apart(text: str) -> str:
    """Set the creatures that share a 3.5 table one below another."""
    lines: list[str] = []
    for is_table, run in groupby(text.split("\n"), lambda line: "\t" in line):
        rows = [line.split("\t") for line in run]
        scores = [row for row in rows if row[0].strip(" :").lower() == "abilities"]
        width = len(scores[0]) if is_table and scores else 0
        if not 2 < width <= _MOST_COLUMNS:
            lines += map("\t".join, rows)
            continue
        # The rows of names and sizes have no label, and may lose that empty cell in copying.
        rows = [row if ":" in row[0] else [""] * (width - len(row)) + row for row in rows]
        for column in range(1, width):
            lines += ["", *(f"{row[0]} {row[min(column, len(row) - 1)]}" for row in rows)]
    return "\n".join(lines)
