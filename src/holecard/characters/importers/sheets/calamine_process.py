"""A program that reads an xls or ods workbook on standard input, and prints its sheets as JSON.

Calamine sets aside memory for whatever size a file states, and aborts if it cannot. So it runs in
a process of its own, which a damaged file may end without harm. It imports nothing of Holecard's.
"""

import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_MOST_MEMORY = 500_000_000


def sheets(content: bytes, most_sheets: int, most_cells: int) -> object:
    """Return each visible sheet's name and rows, or one word for why they cannot be read."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    shown = [
        book.get_sheet_by_name(each.name)
        for each in book.sheets_metadata
        if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
    ]
    if len(shown) > most_sheets:
        return "sheets"
    if sum((each.end[0] + 1) * (each.end[1] + 1) for each in shown if each.end) > most_cells:
        return "cells"
    return [(each.name, each.to_python(skip_empty_area=False)) for each in shown]


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    print(json.dumps(sheets(sys.stdin.buffer.read(), *map(int, sys.argv[1:])), default=str))
