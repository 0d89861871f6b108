"""The characters on one sheet, once its header is known."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import Any

from holecard.characters.character import FOLLY_SKILLS, Character, Imported
from holecard.characters.importers.dnd import ABILITIES, modifier, rating_of
from holecard.characters.importers.sheets import cells, columns
from holecard.characters.importers.sheets.columns import TITLES, field_of, letters
from holecard.characters.importers.sheets.layouts import Layout
from holecard.characters.importers.sheets.skill_lists import SkillList, skill_list
from holecard.characters.importers.sheets.totals import Total, total, total_or_none
from holecard.characters.importers.values import notes
from holecard.core.errors import UnreadableError, at
from holecard.core.text import capitalize_first, listing, name_key, quote

_SUMS = ("total", "totals", "sum", "average")
_READERS: dict[str, Callable[[str], Any]] = {
    "sense_motive_roll": cells.roll,
    "bluff_roll": cells.roll,
    "fortune": cells.number,
    "purse": cells.number,
}
_ABILITY_OF = {"sense_motive": "wis", "bluff": "cha"}
_HIGHEST_ABILITY_MODIFIER = 5


@dataclass
class _Draft:
    """What has been read of one character so far."""

    name: str
    values: dict[str, Any] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    unknown: set[str] = field(default_factory=set)
    rated: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def set(self, key: str, value: Any) -> None:
        # Each value is validated alone, so that an error can name its column.
        Character(self.name, **{key: value})
        self.values[key] = value

    def set_total(self, key: str, found: Total, source: str) -> None:
        self.set(key, found.value)
        self.sources[key] = source
        self.notes += [f"{TITLES[key]}: {each}." for each in found.left_out]

    def rate(self, skill: str, found: Total, skills_as: str) -> None:
        title = capitalize_first(skill)
        self.notes += [f"{title}: {each}." for each in found.left_out]
        if skills_as == "modifiers":
            self.skills[skill] = rating_of(found.value)
            self.rated.append(f"{title} {found.value:+} is {self.skills[skill]}")
        elif 0 <= found.value <= 2:
            self.skills[skill] = found.value
        else:
            self.notes.append(f"{title} {found.value:+}, which is not a rating from 0 to 2.")


class Sheet:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.headings = layout.header[1]
        self.heading_keys = {*map(name_key, self.headings)}
        # A long sheet may repeat its header on each page.
        self.rows = [(number, row) for number, row in layout.rows if row != self.headings]
        self.fields = columns.fields_in(self.headings)
        self.skills: dict[int, str] = {}
        self.filled: dict[int, list[str]] = {}
        for row in (row for number, row in self.rows if not self._is_sum(number, row)):
            for index, cell in enumerate(row):
                if cell and not cells.is_blank(cell):
                    self.filled.setdefault(index, []).append(cell)
        self.lists: dict[int, SkillList] = {}
        if "skills" in self.fields:
            self._read_lists()
        self.used = self._sort_columns()
        self.d20 = columns.d20_columns({index: self.headings[index] for index in self.skills})
        self.remarks = {number for number, row in self.rows if self._is_remark(number, row)}
        self.scores = {self.fields.get(key) for key in _ABILITY_OF.values() if self._is_score(key)}

    def has_modifiers(self) -> bool:
        """Say whether any d20 skill of a character has a number that cannot be a rating."""
        return any(each.has_modifiers for each in self.lists.values()) or any(
            (found := total_or_none(cell)) and not 0 <= found.value <= 2
            for number, row in self.rows
            if number not in self.remarks
            for index, cell in enumerate(row)
            if cell and index in self.d20
        )

    def characters(self, places: dict[str, str], skills_as: str) -> list[Imported]:
        """Read the characters on this sheet. `places` says where each earlier name was found."""
        found, skipped = [], [*self.layout.notes]
        if not self.d20 and not any(each.skills for each in self.lists.values()):
            skills_as = ""
        for number, row in self.rows:
            place = self.layout.character_place(number)
            if number in self.remarks:
                text = quote(next(filter(None, row)))
                skipped.append(
                    f"{capitalize_first(place)} ({text}) does not look like a character."
                )
                continue
            with self._at(number, self.fields["name"]):
                name = cells.name(self._cell(row, "name"))
                if name_key(name) in places:
                    raise UnreadableError(f"{quote(name)} is already in {places[name_key(name)]}")
            of_sheet = f" of sheet {quote(self.layout.sheet)}" if self.layout.sheet else ""
            places[name_key(name)] = place + of_sheet
            found.append(self._character(_Draft(name), number, row, skills_as))
        if not found:
            return []
        return [replace(found[0], not_applied=(*found[0].not_applied, *skipped)), *found[1:]]

    def _read_lists(self) -> None:
        for number, row in self.rows:
            with self._at(number, self.fields["skills"]):
                self.lists[number] = skill_list(self._cell(row, "skills"))
        self.lists_sense_motive = any("sense_motive" in each.fields for each in self.lists.values())
        stand_in = self.fields.get("sense_motive")
        if (
            self.lists_sense_motive
            and stand_in is not None
            and not field_of(self.headings[stand_in])
        ):
            del self.fields["sense_motive"]

    def _sort_columns(self) -> set[int]:
        """Find the columns of skills, and return every column that is read."""
        taken: dict[str, int] = {}
        fields = set(self.fields.values())
        for index, heading in enumerate(self.headings):
            if key := field_of(heading):
                meaning = TITLES[key]
            elif index in fields or index in self.layout.ignored:
                continue
            elif (skill := columns.skill_of(heading)) and self._holds_skill(index):
                self.skills[index] = skill
                meaning = f"the skill {quote(skill)}"
            else:
                continue
            if taken.setdefault(meaning, index) != index:
                with self._at(self.layout.header[0], index):
                    first = self.layout.heading_place(taken[meaning])
                    raise UnreadableError(f"{first} already gives {meaning}; keep only one")
        return fields | set(taken.values())

    def _holds_skill(self, index: int) -> bool:
        """Say whether a column holds a skill. One rating is enough, so a typo below is reported."""
        heading, filled = self.headings[index], self.filled.get(index, [])
        if columns.is_marked(heading) or cells.UNCALCULATED in filled:
            return True
        # A bestiary that lists its skills has many other columns of small numbers, such as levels.
        if columns.is_statistic(heading) or (self.lists and not columns.is_d20_skill(heading)):
            return bool(filled) and all(map(cells.is_rating, filled))
        if any(map(cells.is_rating, filled)):
            return True
        if columns.is_surely_skill(heading):
            return not filled or any(map(total_or_none, filled))
        is_d20 = bool(filled) and columns.is_d20_skill(heading)
        return is_d20 and not self._repeats(heading) and all(map(total_or_none, filled))

    def _repeats(self, heading: str) -> bool:
        """Say whether a heading such as `Stealth Mod` has a plain `Stealth` beside it."""
        name = columns.d20_name(heading)
        return name != name_key(heading) and name in self.heading_keys

    def _is_score(self, ability: str) -> bool:
        """Say whether an ability's column holds scores, such as 14, and not modifiers."""
        if (index := self.fields.get(ability)) is None or "mod" in self.headings[index].lower():
            return False
        numbers = map(cells.number_or_none, self.filled.get(index, []))
        return any((number or 0) > _HIGHEST_ABILITY_MODIFIER for number in numbers)

    def _is_sum(self, number: int, row: list[str]) -> bool:
        is_named_so = name_key(self._cell(row, "name")).rstrip(":") in _SUMS
        return is_named_so and number == self.rows[-1][0] and not self._cell(row, "npc")

    def _is_remark(self, number: int, row: list[str]) -> bool:
        given = {index for index, cell in enumerate(row) if not cells.is_blank(cell)} & self.used
        if self._is_sum(number, row):
            return True
        # A footnote sits in the first column, whichever that is.
        is_note = given == {min(self.used)} and sum(map(str.isalpha, row[min(given)])) > 1
        return is_note or given <= {self.fields["name"]}

    def _character(self, draft: _Draft, number: int, row: list[str], skills_as: str) -> Imported:
        left_out, is_npc = [], columns.names_npcs(self.headings[self.fields["name"]])
        fields = {index: key for key, index in self.fields.items()}
        for index, cell in enumerate(row):
            key = fields.get(index)
            if not cell or key in ("name", "skills", "wis", "cha") or cells.is_blank(cell):
                continue
            with self._at(number, index):
                if key == "npc":
                    is_npc = cells.yes_or_no(cell)
                elif key in _ABILITY_OF:
                    draft.set_total(key, total(cell), self._source(index, cell))
                elif key:
                    draft.set(key, _READERS[key](cell))
                elif index in self.d20 and (found := total_or_none(cell)):
                    names = self.d20 if skills_as == "modifiers" else self.skills
                    draft.rate(names[index], found, skills_as)
                elif index in self.d20 and skills_as == "modifiers":
                    draft.skills[self.d20[index]] = cells.rank(cell)
                elif index in self.skills:
                    draft.skills[self.skills[index]] = cells.rating(cell)
                elif index >= len(self.headings) and cells.is_rating(cell):
                    raise UnreadableError(
                        f"{quote(cell)} has no heading; is a separator in this row out of place?"
                    )
                else:
                    left_out.append(self._column(index))
        if self.lists:
            self._add_list(draft, number, row, skills_as)
        with at(self.layout.character_place(number)):
            character = Character(draft.name, skills=draft.skills, **draft.values)
        workings = [
            f"{TITLES[key]} {draft.values.get(key, 0):+}, "
            + draft.sources.get(key, "since its cell has no number")
            for key in _ABILITY_OF
            if key not in draft.unknown
        ]
        if draft.rated:
            workings.append(f"Skills are read as modifiers, and rated: {listing(draft.rated)}.")
        if left_out:
            draft.notes.append(f"Not a skill rated 0 to 2: {listing(left_out[:20])}.")
        return Imported(
            character,
            tuple(workings),
            notes(draft.notes),
            is_npc,
            gives=frozenset(draft.values) & {"fortune", "purse"},
            states=(frozenset([*self.fields, *_ABILITY_OF]) & {*FOLLY_SKILLS}) - draft.unknown,
            known_skills=(*dict.fromkeys([*self.skills.values(), *self.d20.values()]),),
            skills_as=skills_as,
        )

    def _add_list(self, draft: _Draft, number: int, row: list[str], skills_as: str) -> None:
        """Add the cell that lists skills. Columns overrule it for Sense Motive and Bluff."""
        listed = self.lists[number]
        draft.notes += [f"{quote(item)}, which is no skill's number." for item in listed.unread]
        with self._at(number, self.fields["skills"]):
            for skill, found in listed.skills.items():
                draft.rate(skill, found, skills_as)
            for key, found in listed.fields.items():
                if key not in draft.values:
                    draft.set_total(key, found, "as listed")
            has_other = "wis" in self.fields or "sense_motive" in self.fields
            if "perception" in listed.skills and not (has_other or self.lists_sense_motive):
                draft.set_total("sense_motive", listed.skills["perception"], "from Perception")
        for key, ability in _ABILITY_OF.items():
            cell, title = self._cell(row, ability), ABILITIES[ability]
            if key in draft.values:
                continue
            if cells.is_blank(cell):
                draft.unknown.add(key)
                draft.notes.append(
                    f"{TITLES[key]} could not be worked out: it is not listed, "
                    f"and there is no {title}."
                )
                continue
            with self._at(number, self.fields[ability]):
                value = total(cell).value
                if self.fields[ability] in self.scores and cell[0].isdecimal() and "(" not in cell:
                    value, source = modifier(value), f"from {title} {value}"
                else:
                    source = f"the {title} modifier"
                draft.set_total(key, Total(value), f"{source}, since it is not listed")

    def _source(self, index: int, cell: str) -> str:
        if letters(self.headings[index]).startswith("perception"):
            return "from Perception, since there is no Sense Motive or Insight"
        return "as written" if cells.number_or_none(cell) is not None else f"from {quote(cell)}"

    def _cell(self, row: list[str], key: str) -> str:
        index = self.fields.get(key, len(row))
        return row[index] if index < len(row) else ""

    def _column(self, index: int) -> str:
        heading = self.headings[index] if index < len(self.headings) else ""
        return self.layout.heading_place(index) + (f" ({quote(heading)})" if heading else "")

    def _at(self, number: int, index: int) -> AbstractContextManager[None]:
        return at(f"{self.layout.character_place(number)}, {self._column(index)}")
