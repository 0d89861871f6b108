"""The list that follows the word Skills in a stat block."""

import re
from dataclasses import dataclass

from holecard.characters.importers.dnd import SKILL_NAMES

_BRACKET = r"[(\[](?:[^()\[\]]|\([^()]{0,80}\)){0,200}+[)\]]"
TOTAL = (
    r"(?P<total>[+-]?\s?\d{1,3})(?!\d|d\d)"
    r"(?P<open>\s*+(?:plus\b|\+|x\b|×)\s*+\(?(?:pb\b|\d*d\d|your\b|prof))?"
    rf"(?P<star>\s?[*†]+)?(?P<aside>(?:\s*+{_BRACKET})*)"
)
"""A modifier with any footnote or brackets. `open` is the start of something more to add."""
_LABEL = re.compile(r"\bskills(?:\s*(?:and|&|/)\s*feats)?\s*+:?\s*+", re.I)
_NAME = rf"(?P<name>[^\W\d](?:[^\W\d]|['’\s]|-(?=[a-z])){{1,40}}?)\s*+(?P<field>{_BRACKET})?"
_ENTRY = re.compile(rf"{_NAME}\s*+(?::?\s*+{TOTAL}|(?=,))", re.I)
_KNOWN = "|".join(name.replace(" ", r"\s+") for name in SKILL_NAMES)
_STARTS_KNOWN = re.compile(rf"(?:{_KNOWN}|(?:\w+\s+){{0,3}}lore)\b", re.I)
_NEXT = re.compile(rf"\s*+(?:,\s*+|;?\s*+(?=(?:{_KNOWN})\b))", re.I)
_MOST_ENTRIES = 80


@dataclass(frozen=True)
class Listed:
    total: int | None
    """None where the block gives no plain number."""
    aside: str = ""
    """A situational bonus, in the block's words."""


def listed_skills(text: str) -> dict[str, Listed]:
    """Read the first list of skills in the text, by lower-case name."""
    for label in _LABEL.finditer(text):
        found = _entries(text, label.end())
        if any(_STARTS_KNOWN.match(name) and s.total is not None for name, s in found.items()):
            return found
    return {}


def listed(entry: re.Match[str]) -> Listed:
    """Read a match of `TOTAL`."""
    if not entry["total"] or entry["open"]:
        return Listed(None)
    aside = " ".join(entry["aside"].split()) or ("(see its footnote)" if entry["star"] else "")
    return Listed(int("".join(entry["total"].split())), aside)


def _entries(text: str, place: int) -> dict[str, Listed]:
    found: dict[str, Listed] = {}
    for _ in range(_MOST_ENTRIES):
        if not (entry := _ENTRY.match(text, place)):
            break
        name = " ".join(f"{entry['name']} {entry['field'] or ''}".lower().split())
        found.setdefault(name, listed(entry))
        if not (gap := _NEXT.match(text, entry.end())):
            break
        place = gap.end()
    return found
