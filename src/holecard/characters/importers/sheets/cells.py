"""Read names, numbers and other values from the text of one spreadsheet cell."""

import re
import unicodedata
from fractions import Fraction

from holecard.core.errors import UnreadableError
from holecard.core.text import clean_name, plain_dashes, quote

UNCALCULATED = "\0formula"
"""The placeholder for a formula that was saved without its value."""
FORMULA_STARTS = ("=", "+", "-", "@", "'")
_AS_TEXT = re.compile(r'="(.*)"')
_NICKNAME = re.compile(r"'[^']+'(\s|$)")
_NUMBER = re.compile(r"=?(?:1?d20(?=[+-]|$))?(?:([+-]?\d{1,18})(?:[.,]0+)?)?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:([.,'’])\d{3})(?:\1\d{3})*(?:(?!\1)[.,]0+)?")
_SCIENTIFIC = re.compile(r"[+-]?\d(?:[.,]\d+)?e[+-]\d\d?")
_IN_DOUBT = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_IN_BRACKETS = re.compile(r"\(\d+(?:[.,]0+)?\)")
_YES = ("yes", "y", "true", "1", "x", "npc", "✓", "✔")
_NO = ("no", "n", "false", "0", "pc", "player")
_ROLLS = {"adv": "advantage", "dis": "disadvantage", "disadv": "disadvantage", "none": "normal"}
_RANKS = {"untrained": 0, "trained": 1, "proficient": 1, "expert": 2, "expertise": 2}


def plain(cell: str) -> str:
    """Return a cell's text without the leading apostrophe or `="..."` that marks it as text."""
    if cell == UNCALCULATED:
        raise UnreadableError(
            "the formula has no saved value; open the workbook in a spreadsheet and save it again"
        )
    if cell.startswith("'") and (cell[1:].startswith(FORMULA_STARTS) or not _NICKNAME.match(cell)):
        return cell[1:].strip()
    return wrapped[1] if (wrapped := _AS_TEXT.fullmatch(cell)) else cell


def name(cell: str) -> str:
    """Read a name from a cell, joining the lines of one that was wrapped."""
    return clean_name(" ".join(filter(None, map(str.strip, re.split("[\t\n]", plain(cell))))))


def is_blank(cell: str) -> bool:
    return plain_dashes(cell).lower() in ("", "'", "-", "n/a")


def number(cell: str) -> int:
    text = _squeezed(cell)
    found = _NUMBER.fullmatch(text)
    if _IN_DOUBT.fullmatch(text):
        raise UnreadableError(
            f"{quote(cell)} could be thousands or decimals; write it with digits alone"
        )
    if _IN_BRACKETS.fullmatch(text):
        raise UnreadableError(f"{quote(cell)} could be plus or minus; write it with a sign")
    if _SCIENTIFIC.fullmatch(text) and (exact := Fraction(text.replace(",", "."))).denominator == 1:
        return int(exact)
    if len(text) < 30 and (grouped := _GROUPED.fullmatch(text)):
        return int(re.split("[.,]", text.replace(grouped[1], ""))[0])
    if not found or not text.strip("="):
        raise UnreadableError(f"expected a whole number like 5, -1 or 1d20+5, not {quote(cell)}")
    return int(found[1] or 0)


def rating(cell: str) -> int:
    value = _RANKS[word] if (word := _squeezed(cell)) in _RANKS else number_or_none(cell)
    if value is None or not 0 <= value <= 2:
        raise UnreadableError(f"a skill is rated 0, 1 or 2, not {quote(cell)}")
    return value


def is_rating(cell: str) -> bool:
    try:
        rating(cell)
    except UnreadableError:
        return False
    return True


def rank(cell: str) -> int:
    """Read a word such as `trained`, in a column whose numbers are modifiers."""
    if (word := _squeezed(cell)) not in _RANKS:
        raise UnreadableError(f"expected a modifier like +5, or trained, not {quote(cell)}")
    return _RANKS[word]


def roll(cell: str) -> str:
    return _ROLLS.get(word := _squeezed(cell).rstrip("."), word)


def yes_or_no(cell: str) -> bool:
    if (word := _squeezed(cell)) not in _YES + _NO:
        raise UnreadableError(f"expected yes or no, not {quote(cell)}")
    return word in _YES


def number_or_none(cell: str) -> int | None:
    try:
        return number(cell)
    except UnreadableError:
        return None


def _squeezed(cell: str) -> str:
    text = plain_dashes(unicodedata.normalize("NFKC", plain(cell)[:100])).lower()
    text = "".join(each for each in text if unicodedata.category(each) != "Cf")
    # A space between digits is dropped only where it groups thousands: "1 2" is not 12.
    return re.sub(r"(?<!\d)\s|\s(?!\d)|\s(?=\d{3}(?!\d))", "", text)
