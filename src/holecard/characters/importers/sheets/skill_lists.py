"""All of a character's skills in one cell, such as `Heal +6, Sense Motive +5`."""

import re
from typing import NamedTuple

from holecard.characters.character import MOST_SKILLS
from holecard.characters.importers.sheets import cells
from holecard.characters.importers.sheets.columns import field_of, skill_of
from holecard.characters.importers.sheets.totals import Total, total_or_none
from holecard.core.errors import UnreadableError
from holecard.core.text import plain_dashes, quote

_ITEM = re.compile(r"(?:\([^()]*\)|[^,;\n])+")
_NAMED = re.compile(r"((?:\([^()]*\)|[^\d(])+?)[ :=]*([+-]? ?\d.*)")
_GAME_SKILLS = ("sense_motive", "bluff")


class SkillList(NamedTuple):
    fields: dict[str, Total]
    """Sense Motive and Bluff, where they are listed."""
    skills: dict[str, Total]
    unread: list[str]
    has_modifiers: bool
    """Whether a number has a sign or is above 2, and so is not a rating."""


def skill_list(cell: str) -> SkillList:
    if len(cell) > 100 * MOST_SKILLS:
        raise UnreadableError(f"a character has at most {MOST_SKILLS} skills")
    fields: dict[str, Total] = {}
    skills: dict[str, Total] = {}
    unread, has_modifiers = [], False
    for written in _ITEM.findall("" if cells.is_blank(cell) else plain_dashes(cells.plain(cell))):
        item = " ".join(written.split()).rstrip(".")
        named = _NAMED.fullmatch(item[:200])
        found = total_or_none(named[2]) if named else None
        field = field_of(named[1] if named else item)
        if not (named and found):
            if field in _GAME_SKILLS:
                raise UnreadableError(f"{quote(item)} needs its modifier, as in 'Bluff +5'")
            unread += [item] if item else []
            continue
        held, key = (fields, field) if field in _GAME_SKILLS else (skills, skill_of(named[1]))
        if not key:
            unread.append(item)
        elif held.setdefault(key, found) != found:
            raise UnreadableError(f"{quote(named[1])} is listed twice; keep only one")
        has_modifiers |= named[2][0] in "+-" or found.value > 2
    return SkillList(fields, skills, unread, has_modifiers)
