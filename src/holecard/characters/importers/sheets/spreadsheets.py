"""A party from a spreadsheet: choose the sheets to read, and how to read their skills."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from holecard.characters.character import Imported
from holecard.characters.importers.grids import Grid
from holecard.characters.importers.sheets.columns import REQUIRED, field_of, fields_in, missing_from
from holecard.characters.importers.sheets.layouts import Layout, Search
from holecard.characters.importers.sheets.rows import Sheet
from holecard.core.errors import UnreadableError, at
from holecard.core.text import listing, quote

_WANTED = {
    "name": "Name",
    "sense_motive": "Sense Motive (or Insight)",
    "bluff": "Bluff (or Deception)",
}


def read(grids: Iterable[Grid], skills_as: str | None = None) -> list[Imported]:
    """Read the characters from every sheet with a plain header, or else from every other shape.

    Beside a plain sheet, one of another shape is often a second view of the same party.
    """
    searches = [*map(Search, grids)]
    plain: list[Layout] = []
    others: list[Layout] = []
    for search in searches:
        if layout := search.layout():
            (plain if search.is_plain else others).append(layout)
    if not plain and not others:
        return _refuse_nearest(searches)
    first, *rest = _read_all(plain or others, skills_as)
    skipped = [f"Sheet {quote(each.sheet)}, which has another shape." for each in others if plain]
    return [replace(first, not_applied=(*first.not_applied, *skipped)), *rest]


def read_likeliest(grids: Iterable[Grid], skills_as: str | None = None) -> list[Imported]:
    """Read the characters from whichever split of the text has a header."""
    searches, faults = [], []
    for grid in grids:
        try:
            search = Search(grid)
        except UnreadableError as fault:
            faults.append(fault)
            continue
        if search.is_plain and (layout := search.layout()):
            return _read_all([layout], skills_as)
        searches.append(search)
    if not searches:
        raise faults[0]
    for search in searches:
        try:
            layout = search.layout()
        except UnreadableError:
            # The wrong separator may break a quotation, which matters only under a header.
            if any(not missing_from(row) for _, row in search.top):
                raise
            continue
        if layout:
            return _read_all([layout], skills_as)
    return _refuse_nearest(searches)


def _refuse_nearest(searches: list[Search]) -> list[Imported]:
    """Say what the row that is most like a header lacks. If none is like one, return nobody."""
    near = [
        (missing, search.grid.sheet, number)
        for search in searches
        for number, row in search.top
        if any(field_of(cell) in REQUIRED for cell in set(row))
        and (missing := sorted(set(REQUIRED) - fields_in(row).keys(), key=REQUIRED.index))
    ]
    if not near:
        return []
    missing, sheet, number = min(near, key=lambda each: len(each[0]))
    wanted = listing((_WANTED[key] for key in missing), "or")
    with _on(sheet):
        raise UnreadableError(f"row {number}: the header has no column for {wanted}")


def _read_all(layouts: list[Layout], skills_as: str | None) -> list[Imported]:
    sheets, found = [], []
    places: dict[str, str] = {}
    for layout in layouts:
        with _on(layout.sheet):
            sheets.append(Sheet(layout))
    # One reading holds for the whole file, since the GM has one switch for it.
    reading = skills_as or ("modifiers" if any(map(Sheet.has_modifiers, sheets)) else "ratings")
    for sheet in sheets:
        with _on(sheet.layout.sheet):
            found += sheet.characters(places, reading)
    if not found:
        raise UnreadableError("no row below the header holds a name and its numbers")
    return found


def _on(sheet: str) -> AbstractContextManager[None]:
    return at(f"sheet {quote(sheet)}") if sheet else nullcontext()
