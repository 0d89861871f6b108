"""A party from rows of cells, one character to a row."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from itertools import islice
from typing import Any

from holecard.characters.character import FOLLY_SKILLS, Character, Imported
from holecard.characters.importers import cells
from holecard.characters.importers.columns import (
    REQUIRED,
    TITLES,
    field_of,
    is_surely_skill,
    skill_of,
)
from holecard.characters.importers.grids import Grid, Row, column_letters
from holecard.core.errors import HolecardError, UnreadableError, at
from holecard.core.text import listing, name_key, quote

DEEPEST_HEADER = 50
_SUMS = ("total", "totals", "sum", "average")
_READERS: dict[str, Callable[[str], Any]] = {
    "sense_motive": cells.number,
    "bluff": cells.number,
    "sense_motive_roll": cells.roll,
    "bluff_roll": cells.roll,
    "fortune": cells.number,
    "purse": cells.number,
}
_WANTED = {
    "name": "Name",
    "sense_motive": "Sense Motive (or Insight)",
    "bluff": "Bluff (or Deception)",
}


def read(grids: Iterable[Grid], skills_as: str | None = None) -> list[Imported]:
    """Read the characters from every sheet whose header has the required columns."""
    headed = [(grid, _likeliest_header(grid)) for grid in grids]
    whole = [pair for pair in headed if not _missing(pair[1])]
    return _read_all(whole or sorted(headed, key=lambda pair: len(_missing(pair[1])))[:1])


def read_likeliest(grids: Iterable[Grid], skills_as: str | None = None) -> list[Imported]:
    """Read the characters from whichever split of the text best matches the required header."""
    headed, faults = [], []
    for grid in grids:
        try:
            header = _likeliest_header(grid)
        except UnreadableError as fault:
            faults.append(fault)
            continue
        if not _missing(header):
            return _read_all([(grid, header)])
        headed.append((grid, header))
    if not headed:
        raise faults[0]
    return _read_all([min(headed, key=lambda pair: len(_missing(pair[1])))])


def _missing(header: Row) -> list[str]:
    fields = {field_of(cell) for cell in set(header[1])}
    return [key for key in REQUIRED if key not in fields]


def _likeliest_header(grid: Grid) -> Row:
    """Find the row that is most like a header. After a full match, the grid is at the next row."""
    best: Row = (0, [])
    fewest = len(REQUIRED)
    for row in islice(grid.rows, DEEPEST_HEADER):
        if (missing := len(_missing(row))) < fewest:
            best, fewest = row, missing
        if not missing:
            break
    return best


def _read_all(headed: list[tuple[Grid, Row]]) -> list[Imported]:
    found: list[Imported] = []
    places: dict[str, str] = {}
    for grid, header in headed:
        if len(missing := _missing(header)) == len(REQUIRED):
            continue
        with at(f"sheet {quote(grid.sheet)}") if grid.sheet else nullcontext():
            if missing:
                wanted = listing((_WANTED[key] for key in missing), "or")
                raise UnreadableError(f"row {header[0]}: the header has no column for {wanted}")
            found += _Sheet(header, grid).characters(places)
    if not found and any(not _missing(header) for _, header in headed):
        raise UnreadableError("no row below the header holds a name and its numbers")
    return found


class _Sheet:
    def __init__(self, header: Row, grid: Grid) -> None:
        self.title = grid.sheet
        self.headings = header[1]
        # A long sheet may repeat its header on each page.
        self.rows = [(number, row) for number, row in grid.rows if row != self.headings]
        self.fields: dict[str, int] = {}
        self.skills: dict[int, str] = {}
        filled: dict[int, list[str]] = {}
        for _, row in self.rows:
            for index, cell in enumerate(row):
                if cell and not cells.is_blank(cell):
                    filled.setdefault(index, []).append(cell)
        taken: dict[str, int] = {}
        for index, heading in enumerate(self.headings):
            if field := field_of(heading):
                self.fields[field] = index
                meaning = TITLES[field]
            elif (skill := skill_of(heading)) and _holds_skill(heading, filled.get(index, [])):
                self.skills[index] = skill
                meaning = f"the skill {quote(skill)}"
            else:
                continue
            if taken.setdefault(meaning, index) != index:
                with self._at(header[0], index):
                    first = column_letters(taken[meaning])
                    raise UnreadableError(f"column {first} already gives {meaning}; keep only one")
        self.used = set(taken.values())

    def characters(self, places: dict[str, str]) -> list[Imported]:
        """Read the characters on this sheet. `places` says where each earlier name was found."""
        found, skipped = [], []
        for number, row in self.rows:
            if self._is_remark(number, row):
                text = quote(next(filter(None, row)))
                skipped.append(f"Row {number} ({text}) does not look like a character.")
                continue
            with self._at(number, self.fields["name"]):
                name = cells.name(self._cell(row, "name"))
                if name_key(name) in places:
                    raise UnreadableError(f"{quote(name)} is already in {places[name_key(name)]}")
            of_sheet = f" of sheet {quote(self.title)}" if self.title else ""
            places[name_key(name)] = f"row {number}{of_sheet}"
            found.append(self._character(name, number, row))
        if not found:
            return []
        return [replace(found[0], not_applied=(*found[0].not_applied, *skipped)), *found[1:]]

    def _is_remark(self, number: int, row: list[str]) -> bool:
        given = {index for index, cell in enumerate(row) if not cells.is_blank(cell)} & self.used
        is_sum = name_key(self._cell(row, "name")).rstrip(":") in _SUMS
        if is_sum and number == self.rows[-1][0] and not self._cell(row, "npc"):
            return True
        # A footnote sits in the first column, whichever that is.
        is_note = given == {min(self.used)} and sum(map(str.isalpha, row[min(given)])) > 1
        return is_note or given <= {self.fields["name"]}

    def _character(self, name: str, number: int, row: list[str]) -> Imported:
        values: dict[str, Any] = {}
        skills, left_out, is_npc = {}, [], False
        fields = {index: key for key, index in self.fields.items()}
        for index, cell in enumerate(row):
            key = fields.get(index)
            if not cell or key == "name" or cells.is_blank(cell):
                continue
            with self._at(number, index):
                if key == "npc":
                    is_npc = cells.yes_or_no(cell)
                elif key:
                    values[key] = _READERS[key](cell)
                    # Each value is validated alone, so that an error can name its column.
                    Character(name, **{key: values[key]})
                elif index in self.skills:
                    skills[self.skills[index]] = cells.rating(cell)
                elif index >= len(self.headings) and _is_rating(cell):
                    raise UnreadableError(
                        f"{quote(cell)} has no heading; is a separator in this row out of place?"
                    )
                else:
                    left_out.append(self._column(index))
        with at(f"row {number}"):
            character = Character(name, skills=skills, **values)
        workings = tuple(
            f"{TITLES[key]} {values[key]:+}, as written"
            if key in values
            else f"{TITLES[key]} +0, since its cell has no number"
            for key in ("sense_motive", "bluff")
        )
        notes = (f"Not a skill rated 0 to 2: {listing(left_out[:20])}.",) if left_out else ()
        gives = frozenset(values) & {"fortune", "purse"}
        states = frozenset(self.fields) & frozenset(FOLLY_SKILLS)
        return Imported(character, workings, notes, is_npc, gives, states, (*self.skills.values(),))

    def _cell(self, row: list[str], field: str) -> str:
        index = self.fields.get(field, len(row))
        return row[index] if index < len(row) else ""

    def _column(self, index: int) -> str:
        heading = self.headings[index] if index < len(self.headings) else ""
        return f"column {column_letters(index)}" + (f" ({quote(heading)})" if heading else "")

    def _at(self, number: int, index: int) -> AbstractContextManager[None]:
        return at(f"row {number}, {self._column(index)}")


def _holds_skill(heading: str, filled: list[str]) -> bool:
    """Say whether a column holds a skill. One rating is enough, so a typo below is reported."""
    return is_surely_skill(heading) or cells.UNCALCULATED in filled or any(map(_is_rating, filled))


def _is_rating(cell: str) -> bool:
    try:
        cells.rating(cell)
    except HolecardError:
        return False
    return True
