"""The abilities, skills and arithmetic that the d20 games share."""

from dataclasses import dataclass

ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
SKILLS = {
    "acrobatics": "dex",
    "animal handling": "wis",
    "arcana": "int",
    "athletics": "str",
    "deception": "cha",
    "history": "int",
    "insight": "wis",
    "intimidation": "cha",
    "investigation": "int",
    "medicine": "wis",
    "nature": "int",
    "perception": "wis",
    "performance": "cha",
    "persuasion": "cha",
    "religion": "int",
    "sleight of hand": "dex",
    "stealth": "dex",
    "survival": "wis",
}
"""The skills of the fifth edition, each with its usual ability."""
OLDER_SKILLS = (
    *("appraise", "balance", "climb", "concentration", "craft", "crafting", "decipher script"),
    *("diplomacy", "disable device", "disguise", "escape artist", "fly", "forgery"),
    *("gather information", "handle animal", "heal", "hide", "intimidate", "jump", "knowledge"),
    *("linguistics", "listen", "move silently", "occultism", "open lock", "perform", "profession"),
    *("ride", "search", "society", "spellcraft", "spot", "swim", "thievery", "tumble"),
    *("use magic device", "use rope"),
)
"""The other skills of 3.5 and both Pathfinders, apart from Sense Motive and Bluff."""
SKILL_NAMES = (*SKILLS, *OLDER_SKILLS, "sense motive", "bluff")
ROLLS = {1: "advantage", 0: "normal", -1: "disadvantage"}
RATINGS = "Checks are rated 1 for a trained skill, and 2 for expertise or better."


def modifier(score: int) -> int:
    return (score - 10) // 2


def proficiency_bonus(level: float) -> int:
    return int(level + 7) // 4


@dataclass(frozen=True)
class Sum:
    skill: str
    ability: str
    score: int
    parts: list[tuple[str, int]]

    @property
    def total(self) -> int:
        return modifier(self.score) + sum(amount for _, amount in self.parts)

    def __str__(self) -> str:
        base = f"{ABILITIES[self.ability]} {self.score} ({modifier(self.score):+})"
        rest = "".join(f" {'+' if n > 0 else '-'} {what} {abs(n)}" for what, n in self.parts if n)
        return f"{self.skill} {self.total:+} = {base}{rest}"


TRAINED_FROM = 4
EXPERT_FROM = 8
BANDS = f"Checks are rated 1 from a total of +{TRAINED_FROM}, and 2 from +{EXPERT_FROM}."


def rating_of(modifier: int) -> int:
    """Rate a total modifier: under +4 is 0, +4 to +7 is 1, and +8 or more is 2."""
    return (modifier >= TRAINED_FROM) + (modifier >= EXPERT_FROM)
