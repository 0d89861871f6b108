"""A skill's total from a cell that holds more than a number, such as `15 (+5)` or `+7*`."""

import re
import unicodedata
from typing import NamedTuple

from holecard.characters.importers.sheets import cells
from holecard.core.errors import UnreadableError
from holecard.core.text import name_key, plain_dashes, quote

_LONGEST = 200
_ANNOTATED = re.compile(r"([^(*†‡]+)([*†‡ ]*)(?:\((.*)\)([*†‡ ]*))?")
_SIGNED = re.compile(r"[+-]\d{1,3}")
_DICE = re.compile(r"(?:[+-](?:\d{0,2}d)?\d{1,3})+")


class Total(NamedTuple):
    value: int
    left_out: tuple[str, ...] = ()
    """What else the cell holds, such as a die or a bonus that only sometimes counts."""


def total(cell: str) -> Total:
    try:
        return Total(cells.number(cell))
    except UnreadableError:
        if len(cell) > _LONGEST or (found := _annotated(cells.plain(cell))) is None:
            raise
        return found


def total_or_none(cell: str) -> Total | None:
    try:
        return total(cell)
    except UnreadableError:
        return None


def _annotated(cell: str) -> Total | None:
    text = " ".join(plain_dashes(unicodedata.normalize("NFKC", cell)).split())
    if not (parts := _ANNOTATED.fullmatch(text)) or (found := _sum(parts[1])) is None:
        return None
    value, left_out = found.value, [*found.left_out]
    if mark := (parts[2] + (parts[4] or "")).replace(" ", ""):
        left_out.append(f"the mark {quote(mark)}")
    outside, inside = (each.replace(" ", "") for each in (parts[1], parts[3] or ""))
    if outside.isdecimal() and _SIGNED.fullmatch(inside):
        # A passive score, or a count of ranks, stands before the modifier.
        value = int(inside)
    elif outside.isdecimal() and inside.isdecimal():
        # With no sign to go by, only a passive score's distance of 10 tells the two apart.
        if abs(value - int(inside)) != 10:
            return None
        value = min(value, int(inside))
    elif inside:
        left_out.append(f"the bracketed {quote(parts[3].strip())}")
    return Total(value, tuple(left_out))


def _sum(text: str) -> Total | None:
    """Read a number, or add up a roll such as `1d20 + 5 + 1d4`, whose other dice are left out."""
    if (value := cells.number_or_none(text)) is not None:
        return Total(value)
    roll = re.sub(r" ?([+-]) ?", r"\1", name_key(text).removeprefix("/roll").removeprefix("/r"))
    roll = roll.strip("[] ").replace("+-", "-").replace("++", "+")
    roll = roll if roll.startswith(("+", "-")) else f"+{roll}"
    # Without a die, "1-2" or a date would be taken for a sum.
    if "d" not in roll or not _DICE.fullmatch(roll):
        return None
    terms = re.findall(r"[+-][^+-]+", roll)
    has_d20 = terms[0] in ("+d20", "+1d20")
    dice = [term for term in terms[has_d20:] if "d" in term]
    if (not has_d20 and "d" in terms[0]) or any(die.endswith("d20") for die in dice):
        return None
    value = sum(int(term) for term in terms if "d" not in term)
    return Total(value, tuple(f"the die {die}" for die in dice))
