"""Monsters from the 5e SRD API (5e-bits) and from Open5e, which list only trained skills."""

from typing import Any

from holecard.characters.character import Character, Imported
from holecard.characters.importers.dnd import (
    ABILITIES,
    RATINGS,
    SKILLS,
    Sum,
    modifier,
    proficiency_bonus,
)
from holecard.characters.importers.values import dig, fraction, list_at, notes, table_at, whole
from holecard.core.errors import at
from holecard.core.text import clean_name, quote
from holecard.records.files import parse

_MARKS = ("challenge_rating", "challenge_rating_decimal", "cr")


def recognises(entry: dict[str, Any]) -> bool:
    monster = table_at(entry, "fields") or entry
    return any(key in monster for key in _MARKS) and any(
        _stated_score(monster, ability) is not None for ability in ABILITIES
    )


def read(entry: dict[str, Any]) -> Imported:
    monster = table_at(entry, "fields") or entry
    name = clean_name(monster.get("name"))
    with at(name):
        listed = _listed_skills(monster)
        if blanks := _blanks(listed):
            listed = {skill: total for skill, total in listed.items() if total}
        insight, deception = (_sum(monster, skill, listed) for skill in ("insight", "deception"))
        challenge = next((monster[key] for key in _MARKS if monster.get(key)), 0)
        usual = proficiency_bonus(max(fraction(challenge, "the challenge rating"), 1))
        bonus = whole(monster.get("proficiency_bonus"), "proficiency_bonus", usual) or usual
        ratings = {
            skill: 2 if total - modifier(_score(monster, SKILLS[skill])) >= 2 * bonus else 1
            for skill, total in listed.items()
        }
        character = Character(name, insight.total, deception.total, skills=ratings)
    workings = (str(insight), str(deception), *blanks, *([RATINGS] if ratings else []))
    return Imported(character, workings, notes(_traits(monster)), is_npc=True, known_skills=SKILLS)


def _stated_score(monster: dict[str, Any], ability: str) -> object:
    word = ABILITIES[ability].lower()
    paths = (word, f"ability_score_{word}", f"ability_scores.{word}")
    return next((score for path in paths if (score := dig(monster, path)) is not None), None)


def _score(monster: dict[str, Any], ability: str) -> int:
    return whole(_stated_score(monster, ability), ABILITIES[ability])


def _sum(monster: dict[str, Any], skill: str, listed: dict[str, int]) -> Sum:
    score = _score(monster, SKILLS[skill])
    training = listed[skill] - modifier(score) if skill in listed else 0
    return Sum(skill.capitalize(), SKILLS[skill], score, [("listed training", training)])


def _listed_skills(monster: dict[str, Any]) -> dict[str, int]:
    pairs = [(key.removeprefix("skill_bonus_"), value) for key, value in monster.items()]
    pairs += [*table_at(monster, "skills").items(), *table_at(monster, "skill_bonuses").items()]
    pairs += _unpacked(monster, "skills_json", dict).items()
    for each in list_at(monster, "proficiencies"):
        label = dig(each, "proficiency.index") or dig(each, "proficiency.name") or dig(each, "name")
        pairs.append((str(label), dig(each, "value")))
    listed = {}
    for key, value in pairs:
        words = key.lower().replace("_", " ").replace("-", " ").replace(":", "")
        if (skill := words.removeprefix("skill ").strip()) in SKILLS and value not in (None, ""):
            listed[skill] = whole(value, skill.capitalize())
    return listed


def _blanks(listed: dict[str, int]) -> list[str]:
    """Return a note if 0 stands for "not listed", as it does in some of Open5e's books."""
    zeros = [*listed.values()].count(0)
    if len(listed) == len(SKILLS) and zeros > len(SKILLS) / 2:
        return [f"The file stores 0 for {zeros} skills, which are taken as not listed."]
    return []


def _unpacked(monster: dict[str, Any], key: str, kind: type) -> Any:
    """Parse a field that holds JSON inside a string, as Open5e's older fixtures do."""
    found = monster.get(key)
    if isinstance(found, str) and found.lstrip().startswith(("{", "[")):
        with at(key):
            found = parse(found)
    return found if isinstance(found, kind) else kind()


def _traits(monster: dict[str, Any]) -> list[str]:
    keys = ("special_abilities", "special_abilities_json", "traits")
    return [
        f"The trait {quote(dig(trait, 'name'))}, which mentions {skill}."
        for key in keys
        for trait in _unpacked(monster, key, list)
        for skill in ("Insight", "Deception")
        if skill in str(dig(trait, "desc"))
    ]
