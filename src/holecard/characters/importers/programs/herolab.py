"""Import the XML that Hero Lab Classic writes as custom output. It states each skill's total."""

from xml.etree.ElementTree import Element

from holecard.characters.character import Imported
from holecard.characters.importers.findings import Findings, Stated
from holecard.characters.importers.grids import MOST_ROWS
from holecard.characters.importers.values import coins_note, whole, word
from holecard.core.errors import UnreadableError, at
from holecard.core.text import clean_name, quote

_ABILITIES = {"sense motive": "wisdom", "bluff": "charisma"}


def read(root: Element) -> list[Imported]:
    """Return the heroes and their minions, or nothing if the XML is another program's."""
    signature = word(root.get("signature"))
    if signature == "hero lab portfolio":
        raise UnreadableError(
            "this is a Hero Lab portfolio; open it there, and save it as custom output in XML"
        )
    # Older versions name the program only in an element.
    programs = {word(each.get("name")) for each in root.iterfind("public/program")}
    if "hero lab" not in {signature, *programs}:
        return []
    heroes = [*root.iter("character")]
    if len(heroes) > MOST_ROWS:
        raise UnreadableError(f"a file may hold at most {MOST_ROWS} characters")
    minions = {*root.iterfind(".//minions/character")}
    found = []
    for number, hero in enumerate(heroes, 1):
        with at(f"character {number}"):
            found.append(_read(hero, is_npc=hero in minions or word(hero.get("role")) == "npc"))
    return found


def _read(hero: Element, *, is_npc: bool) -> Imported:
    race = next((each.get("name") for each in hero.iterfind("race")), None)
    name = clean_name(hero.get("name") or race or "Unnamed hero")
    skills = {word(each.get("name")): each for each in hero.iterfind("skills/skill")}
    bonuses = {
        word(each.get("name")): bonus.get("modified") or bonus.get("text")
        for each in hero.iterfind("attributes/attribute")
        for bonus in each.iterfind("attrbonus")
    }

    def total(skill: str) -> Stated:
        if skill in skills:
            return Stated(skill, whole(skills[skill].get("value"), f"the total of {quote(skill)}"))
        source = f"the {_ABILITIES[skill].capitalize()} modifier"
        return Stated(
            skill, whole(bonuses.get(_ABILITIES[skill]), f"it is not listed, and {source}"), source
        )

    findings = Findings()
    sense_motive = (
        "insight" if "insight" in skills and "sense motive" not in skills else "sense motive"
    )
    bluff = "deception" if "deception" in skills and "bluff" not in skills else "bluff"
    with at(name):
        findings.work_out(total, sense_motive, bluff)
        usable = [
            skill for skill, each in skills.items() if skill and word(each.get("usable")) != "no"
        ]
        findings.rate_by_total(total, usable)
        findings.left_out += [
            f"{skill.title()} {quote(each.get('text'))}, which is situational."
            for skill in (sense_motive, bluff)
            if skill in skills
            for each in skills[skill].iterfind("situationalmodifiers")
            if each.get("text")
        ]
        for money in hero.iterfind("money"):
            findings.left_out += coins_note(money.attrib)
        return findings.imported(name, is_npc=is_npc)
