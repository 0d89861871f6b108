"""Cut text into stat blocks. Each has one run of six abilities, and its name comes before that."""

import re
from dataclasses import dataclass
from itertools import pairwise

from holecard.characters.importers.dnd import ABILITIES
from holecard.characters.importers.grids import MOST_ROWS
from holecard.core.errors import UnreadableError
from holecard.core.text import LONGEST_NAME

_VALUE = r"(?:[+-]\s?\d{1,2}(?!\d)|\d{1,3}(?!\d)|-{1,2}|ø)"
_BRACKETS = r"\*?\s*+(?:\([^()]{0,40}\)\s*+)?"
_MODIFIER_AND_SAVE = r"(?:[+-]\s?\d\d?\s*+(?:[+-]?\s?\d\d?\s*+)?)?"
_BETWEEN = r"[,;]?\s*+(?:(?:ability\s+|score\s+)*mod\s+save\s+)*"
_LABELS = [rf"{short}(?:{long[3:]})?" for short, long in ABILITIES.items()]
_SCORES = re.compile(
    r"(?:{}|{}\s++{})".format(
        _BETWEEN.join(
            rf"{label}:?\s*+({_VALUE}){_BRACKETS}{_MODIFIER_AND_SAVE}" for label in _LABELS
        ),
        r"\s++".join(_LABELS),
        rf"({_VALUE}){_BRACKETS}" * len(_LABELS),
    ),
    re.I,
)
"""Either `Str 9, Dex 11, ...`, or the six labels and then the six scores."""
_SIZE = "(?:fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal)"
_KIND = (
    "(?:aberration|animal|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid"
    "|magical|monstrosity|monstrous|ooze|outsider|plant|swarm|undead|vermin)"
)
_LEVEL = re.compile(r"\b(?:creature|npc)\s+-?\s?\d+\b(?=.{0,600}?\bperception\b)", re.I | re.S)
_CHALLENGE = re.compile(
    r"[:;]\s*+cr\s*+[\d/⁄]+\s*+;|(?<!\()\bcr:?\s*+[\d-](?=.{0,400}?\binit\b)", re.I | re.S
)
_SIZE_AND_KIND = re.compile(
    rf"(?:\bsize\s?(?:/|and)\s?type:?\s*)?\b{_SIZE}(?:-size|\s+or\s+\w+)?\s+{_KIND}"
    rf"(?:\s+of\s+{_SIZE})?(?=.{{0,150}}?\b(?:armou?r\s+class|ac|hit\s+dice)\b)",
    re.I | re.S,
)
_DESCRIPTION = re.compile(r",\s+(?:(?:fe)?male\b|[a-z\s-]{0,40}\d).*", re.I | re.S)
_UNBUFFED = re.compile(r"\bbase\s+statistics\b(?!.*\bstatistics\s*+$).{0,600}$", re.I | re.S)
_OTHER_STATISTIC = re.compile(r"\b(?:skills|ac|hp|cr|armou?r\s+class|hit\s+points)\b", re.I)
_HIT_POINTS_OR_SKILLS = re.compile(r"\b(?:hp|hit\s+points):?\s+\d|\bskills\b[^.]{0,40}\+\d", re.I)
_UNFINISHED_LINE = re.compile(r"(?:,|\b(?:of|the|and)|\([^()]*)$", re.I)
_CONTINUED_LINE = re.compile(r"(?:of|and)\s|\(", re.I)
_TOO_MANY = f"a file may hold at most {MOST_ROWS} stat blocks"
_LONGEST_PART = 12_000
_MOST_WORDS_JOINED = 4


@dataclass(frozen=True)
class Block:
    name: str
    """Empty if none was found."""
    before: str
    """The text between the name and the abilities."""
    scores: dict[str, str]
    """Empty if they cannot be read."""
    after: str
    shares_text: bool
    """Whether its abilities stand beside another's, so that the skills could be either's."""


def split(text: str) -> list[Block]:
    runs: list[re.Match[str]] = []
    heads: list[tuple[str, int]] = []
    for run in _SCORES.finditer(text):
        start = max(runs[-1].end() if runs else 0, run.start() - _LONGEST_PART)
        gap = text[start : run.start()]
        if _UNBUFFED.search(gap[-700:]):
            continue
        if len(runs) == MOST_ROWS:
            raise UnreadableError(_TOO_MANY)
        name, head = _head(gap, is_first=not runs)
        runs.append(run)
        heads.append((name, start + head))
    if not runs or not _OTHER_STATISTIC.search(text):
        return []
    _, blocks = _without_scores(text[: heads[0][1]][-_LONGEST_PART:])
    for number, (run, (name, head)) in enumerate(zip(runs, heads, strict=True)):
        end = heads[number + 1][1] if number + 1 < len(runs) else len(text)
        after, others = _without_scores(text[run.end() : min(end, run.end() + _LONGEST_PART)])
        values = ["".join(value.split()) for value in run.groups() if value]
        neighbours = runs[max(number - 1, 0) : number + 2]
        is_shared = any(_touch(run, other) or _touch(other, run) for other in neighbours)
        scores = dict(zip(ABILITIES, values, strict=True))
        blocks += [Block(name, text[head : run.start()], scores, after, is_shared), *others]
        if len(blocks) > MOST_ROWS:
            raise UnreadableError(_TOO_MANY)
    return blocks


def _without_scores(text: str) -> tuple[str, list[Block]]:
    """Cut off any blocks whose abilities cannot be read, so that their skills stay their own."""
    marks = _marks(text)
    starts = [mark.start() for mark in marks] + [len(text)]
    found = [
        (start, Block(_name_at(mark), text[start:end], {}, "", False))
        for mark, (start, end) in zip(marks, pairwise(starts), strict=True)
        if _HIT_POINTS_OR_SKILLS.search(text, start, end)
    ]
    return text[: found[0][0]] if found else text, [block for _, block in found]


def _marks(text: str) -> list[re.Match[str]]:
    """Find the words that follow a block's name, in whichever game's layout the text has."""
    found = ([*mark.finditer(text)] for mark in (_LEVEL, _CHALLENGE, _SIZE_AND_KIND))
    return next(filter(None, found), [])


def _touch(first: re.Match[str], second: re.Match[str]) -> bool:
    return 0 <= second.start() - first.end() < 3


def _head(gap: str, is_first: bool) -> tuple[str, int]:
    """Find a block's name, and where the block starts, in the text that leads to its abilities."""
    if marks := _marks(gap):
        return _name_at(marks[-1]), marks[-1].start()
    if is_first and len(lines := gap.strip().split("\n")) > 1:
        return lines[0] if len(lines[0]) <= LONGEST_NAME else "", 0
    return "", 0 if is_first else len(gap)


def _name_at(mark: re.Match[str]) -> str:
    """Take the name from just before a mark: one line, or a few words on several."""
    lead = mark.string[max(mark.start() - 300, 0) : mark.start()]
    paragraph = re.split(r"\n\n|[.!?]\n", lead.strip())[-1]
    if mark[0][0] in ":;":
        paragraph = _DESCRIPTION.sub("", "\n".join(paragraph.split("\n")[-6:])) or paragraph
    *earlier, name = paragraph.split("\n")
    is_short = len(paragraph.split()) <= _MOST_WORDS_JOINED and not re.search(r"\d", paragraph)
    if is_short and not any(line.lower() in name.lower() for line in earlier):
        name = " ".join(paragraph.split())
    elif earlier and _runs_on(earlier[-1], name):
        name = f"{earlier[-1]} {name}"
    name = name.strip(" ,:;-(")
    if len(name) > LONGEST_NAME:
        name = name.rpartition(". ")[2][:LONGEST_NAME]
    return " ".join(map(str.capitalize, name.split())) if name.isupper() else name


def _runs_on(above: str, below: str) -> bool:
    """Say whether two lines are one name, broken at a comma, a bracket or a word such as `of`."""
    if len(f"{above} {below}") > LONGEST_NAME or re.search(r"\d", above):
        return False
    return bool(_UNFINISHED_LINE.search(above) or _CONTINUED_LINE.match(below))
