"""Characters from the stat blocks of 3.5, Pathfinder 1e and 2e, and the fifth edition."""

import re

from holecard.characters.character import Character, Imported
from holecard.characters.importers.blocks.skills import TOTAL, Listed, listed, listed_skills
from holecard.characters.importers.blocks.splitting import Block, split
from holecard.characters.importers.blocks.tidying import tidy
from holecard.characters.importers.dnd import ABILITIES, BANDS, SKILL_NAMES, modifier, rating_of
from holecard.characters.importers.values import notes
from holecard.core.errors import at
from holecard.core.text import LONGEST_NAME

_PERCEPTION = re.compile(rf"\bperception:?\s*+(?=[+-]){TOTAL}", re.I)
_BLUFFS = ("bluff", "deception")


def read(text: str) -> list[Imported]:
    """Return a character for each stat block in the text, which may have none."""
    found = []
    for number, block in enumerate(split(tidy(text)), 1):
        with at(f"stat block {number}"):
            found.append(_character(block))
    return found


def _character(block: Block) -> Imported:
    skills = _skills(block)
    # Pathfinder 2e writes modifiers in place of scores, and senses motives with Perception.
    signed = [re.fullmatch(r"[+-]\d+|0", score) for score in block.scores.values()]
    is_pf2e = all(signed) if signed else block.before.lower().startswith("creature")
    senses = ("sense motive", "insight", *["perception"] * is_pf2e)
    numbers, workings, left_out = {}, [], []
    for key, names, ability in (
        ("sense_motive", senses, "wis"),
        ("bluff", _BLUFFS, "cha"),
    ):
        total, words = _number(block, skills, names, ability, is_pf2e)
        if total is None:
            left_out.append(f"{names[0].title()} could not be worked out: {words}.")
        else:
            numbers[key] = total
            workings.append(words)
    if not block.name:
        left_out.append("A name, since none was found above the abilities.")
    ratings = {}
    for name, skill in skills.items():
        if skill.total is None:
            if name not in (*senses, *_BLUFFS):
                left_out.append(f"{name.capitalize()}, which has no plain number.")
            continue
        if skill.aside:
            left_out.append(
                f"The situational part of {name.title()} {skill.total:+} {skill.aside}."
            )
        if rating := rating_of(skill.total):
            ratings[name if len(name) <= LONGEST_NAME else name.partition(" (")[0]] = rating
    sense_motive, bluff = numbers.get("sense_motive", 0), numbers.get("bluff", 0)
    return Imported(
        Character(block.name or "Unnamed", sense_motive, bluff, skills=ratings),
        (*workings, *[BANDS] * bool(ratings)),
        notes(left_out),
        is_npc=True,
        states=frozenset(numbers),
        known_skills=() if block.shares_text else {*SKILL_NAMES, *skills},
    )


def _skills(block: Block) -> dict[str, Listed]:
    if block.shares_text:
        return {}
    skills = listed_skills(block.after) or listed_skills(block.before)
    if perception := _PERCEPTION.search(block.before):
        skills.setdefault("perception", listed(perception))
    return skills


def _number(
    block: Block, skills: dict[str, Listed], names: tuple[str, ...], ability: str, is_pf2e: bool
) -> tuple[int | None, str]:
    """Return a skill's total and its arithmetic, or None and the reason."""
    if block.shares_text:
        return None, "several creatures share this table, and its columns have run together"
    for name in names:
        if name in skills:
            if (total := skills[name].total) is None:
                return None, f"{name.title()} is listed without a plain number"
            return total, f"{name.title()} {total:+}, as listed"
    for name in names:
        # A page break or a misprint can cut the list short.
        words = name.replace(" ", r"\s+")
        stray = rf"\b{words}:?\s*+[+-]\s?\w|(?:\bskills:?|\d,)\s*+{words}\b"
        if re.search(stray, f"{block.before}\n{block.after}", re.I):
            return (
                None,
                f"{name.title()} is mentioned, but not as part of a readable list of skills",
            )
    if "perception" in names:
        return None, "the block has no Perception"
    score, title = block.scores.get(ability, "-"), ABILITIES[ability]
    if not score[-1].isdigit():
        return None, f"it is not listed, and no {title} score could be read"
    is_modifier = is_pf2e or score[0] in "+-"
    total = int(score) if is_modifier else modifier(int(score))
    source = f"{title} {total:+}" if is_modifier else f"{title} {score} ({total:+})"
    return total, f"{names[0].title()} {total:+} = {source}, since it is not listed"
