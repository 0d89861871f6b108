"""Rows of cells, of bounded size, and how delimited text is cut into them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from holecard.core.errors import UnreadableError

MOST_ROWS = 5000
MOST_COLUMNS = 16_384
MOST_CELLS = 1_100_000
"""The limit on cells, blank ones included. It fits a full table with no two skills alike."""
_SEPARATOR_LINE = re.compile(r'\s*"?sep=([^\w"\n])"?[,;\t ]*\n', re.IGNORECASE)

Row = tuple[int, list[str]]
"""The number that a spreadsheet shows beside the row, and its cells."""


@dataclass(frozen=True)
class Grid:
    rows: Iterator[Row]
    sheet: str = ""


def filled_rows(rows: Iterable[list[str]]) -> Iterator[Row]:
    cells = filled = 0
    for number, row in enumerate(rows, 1):
        cells += len(row) or 1
        if cells > MOST_CELLS:
            raise UnreadableError(f"a sheet may have at most {MOST_CELLS:,} cells")
        if len(row) > MOST_COLUMNS:
            raise UnreadableError(f"row {number}: a sheet may have at most {MOST_COLUMNS} columns")
        stripped = [cell.strip() for cell in row]
        if any(stripped):
            filled += 1
            if filled > MOST_ROWS:
                raise UnreadableError(f"a sheet may have at most {MOST_ROWS} rows")
            yield number, stripped


def text_grids(text: str) -> list[Grid]:
    """Split the text once for each likely separator. The caller picks one by its header."""
    text, separators = text + "\n", ",;\t|"
    if stated := _SEPARATOR_LINE.match(text):
        text, separators = text[stated.end() :], stated[1] + separators
    return [Grid(filled_rows(_split(text, separator))) for separator in separators]


def _split(text: str, separator: str) -> Iterator[list[str]]:
    number = 0
    try:
        for row in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True):
            number += 1
            # Refuse an unclosed quote, which would silently swallow the rows below it.
            if row and row[-1].endswith("\n") and text.endswith(row[-1][-40:]):
                raise UnreadableError(f"row {number}: a quotation mark is never closed")
            yield row
    except (csv.Error, ValueError):
        raise UnreadableError(
            f"row {number + 1}: a cell is far too long, or its quotation mark is never closed"
        ) from None


def column_letters(index: int) -> str:
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
