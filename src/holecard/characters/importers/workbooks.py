"""The sheets of an xlsx workbook, as grids of text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl

from holecard.characters.importers.cells import UNCALCULATED
from holecard.characters.importers.grids import Grid, filled_rows
from holecard.core.errors import HolecardError, UnreadableError

LARGEST_UNPACKED = 20_000_000
MOST_PARTS = 1000
MOST_SHEETS = 20


def workbook_grids(content: bytes) -> list[Grid]:
    try:
        with warnings.catch_warnings():
            # openpyxl's warnings are about styles and extensions, which do not matter here.
            warnings.filterwarnings("ignore", module="openpyxl")
            return _grids(_unpacked(content))
    except HolecardError:
        raise
    except Exception:
        # Damage surfaces from zip, XML and openpyxl's own code as almost any exception.
        raise UnreadableError(
            "this is not an xlsx workbook, or it is damaged; save it as xlsx or CSV"
        ) from None


def _unpacked(content: bytes) -> bytes:
    """Copy the archive uncompressed, so that no part can outgrow the size that it states."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(plain, "w") as copy:
        parts = {part.filename: part for part in source.infolist()}.values()
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            raise UnreadableError(
                f"the workbook unpacks to more than the limit of {LARGEST_UNPACKED // 10**6} MB "
                f"or {MOST_PARTS} parts"
            )
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with source.open(part) as packed:
                copy.writestr(part.filename, packed.read(part.file_size))
    return plain.getvalue()


def _grids(content: bytes) -> list[Grid]:
    # Values alone would not tell a blank cell from a formula that was never calculated.
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=cached).worksheets
        for cached in (True, False)
    )
    shown = [
        pair for pair in zip(values, formulas, strict=True) if pair[0].sheet_state == "visible"
    ]
    if len(shown) > MOST_SHEETS:
        raise UnreadableError(f"a workbook may have at most {MOST_SHEETS} sheets")
    return [
        Grid(iter([*filled_rows(_rows(*pair))]), pair[0].title if len(shown) > 1 else "")
        for pair in shown
    ]


def _rows(values: Any, formulas: Any) -> Iterator[list[str]]:
    # The size that a sheet states is often wrong.
    for sheet in (values, formulas):
        sheet.reset_dimensions()
    for row, written in zip(values.rows, formulas.iter_rows(values_only=True), strict=True):
        yield [_text(*pair) for pair in zip(row, written, strict=True)]


def _text(cell: Any, written: object) -> str:
    if cell.value is None:
        return UNCALCULATED if written and cell.data_type != "str" else ""
    if isinstance(cell.value, float):
        # A spreadsheet shows 15 digits, which hides the rounding errors of its formulas.
        return f"{cell.value:.15g}"
    return str(cell.value)
