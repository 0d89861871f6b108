"""Find the characters in JSON: alone, in lists, inside wrappers, or one to a line."""

import re
from dataclasses import replace
from types import ModuleType
from typing import Any

from holecard.characters.character import Imported
from holecard.characters.importers.grids import MOST_ROWS
from holecard.characters.importers.programs import (
    dndbeyond,
    foundry,
    foundry_d35e,
    foundry_pf1,
    foundry_pf2e,
    monsters,
    pathbuilder,
)
from holecard.characters.importers.values import dig, folded
from holecard.core.errors import UnreadableError, at
from holecard.core.text import counted
from holecard.records.files import parse

JSON_START = re.compile(r"\s*(\{|\[\s*[\]{])")
_SYSTEMS = (foundry, pathbuilder, monsters)
_FOLDED_SYSTEMS = (foundry_pf2e, foundry_d35e, foundry_pf1, dndbeyond)
"""The importers that are given an entry with its keys in lower case."""
_DEEPEST_WRAPPER = 4
_MOST_SEARCHED = 100_000
_TOO_MANY = f"a list may hold at most {MOST_ROWS} characters"


def read(text: str) -> list[Imported]:
    search = _Search()
    lines = [(n, line) for n, each in enumerate(text.split("\n"), 1) if (line := each.strip())]
    if len(lines) > 1 and lines[0][1].endswith("}") and lines[1][1].startswith("{"):
        search.among(_line_entries(lines), 0)
    else:
        search.within(parse(text), 0)
    found = search.found
    if found and search.others:
        note = f"The list also holds {counted(search.others, 'entry', 'entries')} of no known kind."
        found[0] = replace(found[0], not_applied=(*found[0].not_applied, note))
    return found


def _line_entries(lines: list[tuple[int, str]]) -> list[tuple[str, object]]:
    """Parse one object a line. A repeated `_id` replaces the first, as in Foundry's .db."""
    if len(lines) > MOST_ROWS:
        raise UnreadableError(_TOO_MANY)
    entries: dict[str | int, tuple[str, object]] = {}
    for number, line in lines:
        with at(f"line {number}"):
            if not line.startswith("{"):
                raise UnreadableError("expected one JSON object on each line")
            entry = parse(line)
        key = found if isinstance(found := dig(entry, "_id"), str) and found else number
        entries[key] = (f"line {number}", entry)
    return [(place, entry) for place, entry in entries.values() if not dig(entry, "$$deleted")]


class _Search:
    def __init__(self) -> None:
        self.found: list[Imported] = []
        self.others = 0
        """How many entries stand in a list beside a character, but are not one."""
        self._searched = 0

    def within(self, value: object, depth: int) -> None:
        if not isinstance(value, dict | list) or depth > _DEEPEST_WRAPPER:
            return
        self._searched += len(value) if isinstance(value, list) else 1
        if isinstance(value, list) and depth == 0 and len(value) > MOST_ROWS:
            raise UnreadableError(_TOO_MANY)
        if self._searched > _MOST_SEARCHED:
            raise UnreadableError(f"the file holds over {_MOST_SEARCHED:,} entries to search")
        if isinstance(value, list):
            self.among([(f"entry {number}", each) for number, each in enumerate(value, 1)], depth)
        elif character := _from_entry(value):
            self.found.append(character)
            if len(self.found) > MOST_ROWS:
                raise UnreadableError(_TOO_MANY)
        else:
            for each in value.values():
                self.within(each, depth + 1)

    def among(self, entries: list[tuple[str, object]], depth: int) -> None:
        others = 0
        for place, entry in entries:
            before = len(self.found)
            with at(place):
                self.within(entry, depth + 1)
            others += len(self.found) == before
        if others < len(entries):
            self.others += others


def _from_entry(entry: dict[str, Any]) -> Imported | None:
    found = _read_by(_SYSTEMS, entry)
    keys = {key.strip().lower() for key in entry}
    if not found and "name" in keys and keys & {"type", "stats"}:
        return _read_by(_FOLDED_SYSTEMS, folded(entry))
    return found


def _read_by(systems: tuple[ModuleType, ...], entry: dict[str, Any]) -> Imported | None:
    return next((system.read(entry) for system in systems if system.recognises(entry)), None)
