"""The sheets of an xlsx, xls or ods workbook, as grids of text."""

import io
import json
import subprocess
import sys
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openpyxl

from holecard.characters.importers.grids import MOST_CELLS, Grid, filled_rows
from holecard.characters.importers.sheets.cells import UNCALCULATED
from holecard.core.errors import HolecardError, UnreadableError

LARGEST_UNPACKED = 20_000_000
MOST_PARTS = 1000
MOST_SHEETS = 20
_MOST_SECONDS = 30
_DAMAGED = (
    "this is not an xlsx, xls or ods workbook, or it is damaged, too large or has a password; "
    "save it as plain xlsx or CSV"
)
_REFUSALS = {
    "sheets": f"a workbook may have at most {MOST_SHEETS} sheets",
    "cells": f"an xls or ods workbook may have at most {MOST_CELLS:,} cells",
}


def workbook_grids(content: bytes) -> list[Grid]:
    try:
        if not content.startswith(b"PK"):
            return _calamine_grids(content)
        content = _unpacked(content)
        if "content.xml" in zipfile.ZipFile(io.BytesIO(content)).namelist():
            return _calamine_grids(content)
        with warnings.catch_warnings():
            # openpyxl's warnings are about styles and extensions, which do not matter here.
            warnings.filterwarnings("ignore", module="openpyxl")
            return _xlsx_grids(content)
    except HolecardError:
        raise
    except Exception:
        # Damage surfaces from zip, XML and openpyxl's own code as almost any exception.
        raise UnreadableError(_DAMAGED) from None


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


def _calamine_grids(content: bytes) -> list[Grid]:
    program = Path(__file__).with_name("calamine_process.py")
    command = [sys.executable, "-P", str(program), str(MOST_SHEETS), str(MOST_CELLS)]
    done = subprocess.run(
        command, input=content, capture_output=True, check=True, timeout=_MOST_SECONDS
    )
    if isinstance(sheets := json.loads(done.stdout), str):
        raise UnreadableError(_REFUSALS[sheets])
    return [
        Grid(
            iter([*filled_rows([*map(_shown, row)] for row in rows)]),
            name if len(sheets) > 1 else "",
        )
        for name, rows in sheets
    ]


def _xlsx_grids(content: bytes) -> list[Grid]:
    # Values alone would not tell a blank cell from a formula that was never calculated.
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=cached).worksheets
        for cached in (True, False)
    )
    shown = [
        pair for pair in zip(values, formulas, strict=True) if pair[0].sheet_state == "visible"
    ]
    if len(shown) > MOST_SHEETS:
        raise UnreadableError(_REFUSALS["sheets"])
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
    return _shown(cell.value)


def _shown(value: object) -> str:
    # A spreadsheet shows 15 digits, which hides the rounding errors of its formulas.
    return f"{value:.15g}" if isinstance(value, float) else str(value)
