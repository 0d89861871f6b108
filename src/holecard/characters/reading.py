"""Read any supported character file, choosing the importer by the file's content."""

from collections import Counter
from dataclasses import replace

from holecard.characters.character import LARGEST_FILE, SKILL_READINGS, Imported
from holecard.characters.importers.blocks import reader as blocks
from holecard.characters.importers.grids import text_grids
from holecard.characters.importers.programs import documents, herolab
from holecard.characters.importers.programs.markup import XML_START, parse_xml
from holecard.characters.importers.sheets import spreadsheets
from holecard.core.errors import UnreadableError
from holecard.core.text import LONGEST_NAME, name_key
from holecard.records.files import FENCED, decode

SUPPORTED = (
    "Holecard reads a spreadsheet (CSV, TSV, xlsx, xls or ods) with Name, Sense Motive and "
    "Bluff; Hero Lab XML; and JSON from Foundry VTT dnd5e, Pathbuilder 2e, D&D Beyond, "
    "Foundry pf1 and D35E, Foundry pf2e (NPCs only), the 5e SRD API and Open5e. "
    "From any other program, paste the character's stat block, or save it as a text file"
)
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_characters(content: bytes, skills_as: str | None = None) -> list[Imported]:
    """Return the characters in a file, or raise if it has none.

    The format is found from the content, since a file's extension is often wrong.
    `skills_as` says whether a spreadsheet's d20 skills are "ratings" or "modifiers". Without it,
    the numbers in the sheet decide.
    """
    if skills_as not in (None, *SKILL_READINGS):
        raise UnreadableError("skills are read as ratings or as modifiers")
    check_size(len(content))
    if content.startswith(_WORKBOOK_STARTS):
        from holecard.characters.importers.sheets.workbooks import workbook_grids

        found = spreadsheets.read(workbook_grids(content), skills_as)
    else:
        found = _from_text(content, skills_as)
    if not found:
        raise UnreadableError(f"no characters were found. {SUPPORTED}")
    return found


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise UnreadableError(f"the file is larger than the limit of {LARGEST_FILE // 10**6} MB")


def _from_text(content: bytes, skills_as: str | None) -> list[Imported]:
    try:
        text = decode(content)
    except UnreadableError as error:
        raise UnreadableError(f"{error}. {SUPPORTED}") from None
    if not text.strip():
        raise UnreadableError("the file is empty")
    if fenced := FENCED.fullmatch(text.strip()):
        text = fenced[1]
    if documents.JSON_START.match(text):
        return _named_apart(documents.read(text))
    if XML_START.match(text):
        return _named_apart(herolab.read(parse_xml(text)))
    return _from_sheet_or_blocks(text, skills_as)


def _from_sheet_or_blocks(text: str, skills_as: str | None) -> list[Imported]:
    """Try a spreadsheet first, since one of its cells may hold a stat block."""
    try:
        found = spreadsheets.read_likeliest(text_grids(text), skills_as)
    except UnreadableError:
        if not (found := _named_apart(blocks.read(text))):
            raise
    return found or _named_apart(blocks.read(text))


def _named_apart(found: list[Imported]) -> list[Imported]:
    """Number repeated names, as in `Spy (2)`.

    They are not refused, since a bestiary may hold one name from several books.
    """
    written = {name_key(each.character.name) for each in found}
    copies: Counter[str] = Counter()
    apart = []
    for each in found:
        name = first = each.character.name
        key = name_key(first)
        copies[key] += 1
        while copies[key] > 1:
            name = f"{first[: LONGEST_NAME - 8]} ({copies[key]})"
            if name_key(name) not in written:
                written.add(name_key(name))
                break
            copies[key] += 1
        notes = (f"Numbered, since the list already has a {first}.",) if name != first else ()
        character = replace(each.character, name=name) if notes else each.character
        apart.append(replace(each, character=character, workings=(*each.workings, *notes)))
    return apart
