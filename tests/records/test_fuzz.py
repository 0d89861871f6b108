"""Seeded damage to good files. A reader may refuse one, but only with an error of our own.

`HOLECARD_FUZZ=10` runs ten times as many.
"""

import copy
import io
import json
import os
import random
import zipfile
from collections import Counter

import openpyxl
import pytest
from helpers import ROOT, cases

from holecard.characters.reading import read_characters
from holecard.core.cards import read_cards
from holecard.core.errors import HolecardError
from holecard.narration.narrator import Narrator
from holecard.records.files import as_text, decode, parse
from holecard.records.reading import replay
from holecard.records.results import result_of
from holecard.records.verifying import verify
from holecard.storage import export_file

SCALE = int(os.environ.get("HOLECARD_FUZZ", 1))
BITS = [b"", b"\0", b"\xff\xfe", b'"', b"\n", b"\r", b",", b";", b"=", b"[", b"{", b"<", b"-", b"?"]
BITS += [b"9" * 30, b"1e999", b"nan", b"\\ud800", b"&#0;", *map(str.encode, "²٣♠−İ\u202e")]
VALUES = [None, True, -1, 0, 2, 10**30, 1.5, float("nan"), "", "?", "\ud800", [], [[]], {}, {"": 0}]
PARTY = [["Name", "Insight", "Bluff", "Stealth"], ["Mira", 3, "+1", 2], ["Kés", -1, 0, ""]]


def scramble(rng, content):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(content) + 1)
        piece = rng.choice([*BITS, rng.randbytes(1), content[rng.randint(0, start) : start]])
        content = content[:start] + piece + content[start + rng.choice([0, 1, 1, 4, 40]) :]
    return content


def swap_a_value(rng, plain):
    """Damage that leaves a file well formed, and so gets further in."""

    def places(holder):
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            yield holder, key
            if isinstance(holder[key], dict | list):
                yield from places(holder[key])

    plain = copy.deepcopy(plain)
    (holder, key), (other, its) = rng.sample([*places(plain)], 2)
    holder[key] = rng.choice([*VALUES, copy.deepcopy(other[its])])
    return json.dumps(plain).encode()


def survive(read, damaged, times):
    rng, fates = random.Random(0), Counter()
    for _ in range(times * SCALE):
        content = damaged(rng)
        try:
            read(content)
            fates["read"] += 1
        except HolecardError as error:
            fates["refused"] += bool(str(error))
        except Exception as error:
            error.add_note(repr(content)[:3000])
            raise
    assert fates["read"] and fates["refused"]


def test_records():
    records = [each["record"] for each in cases("referee")]
    earlier = [{"seed": "b", "draws": 2, "commitment": "c"}]
    sealed = {"seed": "a", "redraws": [1], "earlier_seeds": earlier, "interventions": ["An undo"]}

    def damaged(rng):
        record = rng.choice(records) | rng.choice([{}, sealed])
        if rng.random() < 0.5:
            return swap_a_value(rng, record)
        return scramble(rng, as_text(record, rng.choice([".json", ".toml"])).encode())

    def read(content):
        verify(record := parse(decode(content)))
        game = replay(record)
        return result_of(game), Narrator(game.setup).account(game)

    survive(read, damaged, 2000)


def test_cards():
    good = "AS 10h T♦ k, 2c".encode()
    survive(read_cards, lambda rng: scramble(rng, good).decode(errors="surrogateescape"), 10_000)


@pytest.mark.parametrize(
    ("between", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_spreadsheets_as_text(between, encoding):
    good = "\r\n".join(between.join(map(str, row)) for row in PARTY).encode(encoding)
    survive(read_characters, lambda rng: scramble(rng, good), 2000)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_workbooks():
    book, good = openpyxl.Workbook(), io.BytesIO()
    for row in PARTY:
        book.active.append(row)
    book.save(good)
    with zipfile.ZipFile(good) as whole:
        parts = {name: whole.read(name) for name in whole.namelist() if "core" not in name}

    def damaged(rng):
        chosen, file = rng.choice([None, *parts, *["xl/worksheets/sheet1.xml"] * 5]), io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, part in parts.items():
                content = scramble(rng, part) if name == chosen else part
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return file.getvalue() if chosen else scramble(rng, file.getvalue())

    survive(read_characters, damaged, 500)


def test_a_tables_file():
    good = json.loads((ROOT / "tests/formats/table-1.json").read_text("utf-8"))
    survive(export_file.unpack, lambda rng: swap_a_value(rng, good), 300)
