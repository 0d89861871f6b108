"""What the headings of a spreadsheet mean."""

import re

from holecard.characters.importers.cells import UNCALCULATED, plain
from holecard.characters.importers.dnd import SKILLS
from holecard.core.text import name_key

TITLES = {
    "name": "Name",
    "sense_motive": "Sense Motive",
    "bluff": "Bluff",
    "sense_motive_roll": "Sense Motive Roll",
    "bluff_roll": "Bluff Roll",
    "fortune": "Fortune",
    "purse": "Purse",
    "npc": "NPC",
}
REQUIRED = ("name", "sense_motive", "bluff")
SKILL_PREFIX = "Skill: "
"""The heading prefix that marks any column as a skill, even one such as Insight."""
_FIELDS = {key.replace("_", ""): key for key in TITLES} | {
    "character": "name",
    "charactername": "name",
    "insight": "sense_motive",
    "deception": "bluff",
    "insightroll": "sense_motive_roll",
    "deceptionroll": "bluff_roll",
    "fortunetokens": "fortune",
    "isnpc": "npc",
}
# Headings that are never skills, although the values under them can look like ratings.
_NOT_SKILLS = re.compile(
    r"|id|no|nr|row|index|unnamed\d+|column\d+|level|lvl|tier|cr|xp|hp|ac|age|player|class|race"
    r"|notes?|comments?|gold|gp|init|initiative|speed|total|proficiency|proficiencybonus"
    r"|str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma"
)
_SUFFIX = re.compile(r"(modifier|mod|bonus)$")


def field_of(heading: str) -> str | None:
    return None if _is_marked(heading) else _FIELDS.get(_SUFFIX.sub("", _letters(heading)))


def skill_of(heading: str) -> str | None:
    """Return the skill that a heading could name, or None. The caller checks the values."""
    if _is_marked(heading):
        return name_key(_text(heading).partition(":")[2])
    if field_of(heading) or _NOT_SKILLS.fullmatch(_letters(heading)):
        return None
    return name_key(_text(heading))


def is_surely_skill(heading: str) -> bool:
    return _is_marked(heading) or skill_of(heading) in SKILLS


def _is_marked(heading: str) -> bool:
    return _text(heading).lower().startswith(SKILL_PREFIX.lower().strip())


def _text(heading: str) -> str:
    return "" if heading == UNCALCULATED else plain(heading)


def _letters(heading: str) -> str:
    return re.sub(r"\([^()]*\)|[\W_]", "", _text(heading)[:100].casefold())
