"""Saving a game into a TOML record that was written by hand, without losing its comments."""

import re
from collections.abc import Mapping
from typing import Any

import tomlkit

from holecard.core.steps import read_step, spell
from holecard.core.text import keyword

_CHANCE = ("real", "seed", "redraws", "earlier_seeds")
"""The keys besides `steps` that play can change."""


def brought_up_to_date(text: str, record: Mapping[str, Any]) -> str:
    """The file's text with the record's chance and steps. Steps that still stand are left alone."""
    file = tomlkit.parse(text)
    written = {keyword(key): key for key in file}
    for key in _CHANCE:
        if key not in record:
            file.pop(written.get(key, key), None)
        elif file.get(written.get(key, key)) != record[key]:
            file[written.get(key, key)] = record[key]
    lines = file.setdefault(written.get("steps", "steps"), [])
    comments, steps = _comments_in(lines), [s for line in record["steps"] for s in read_step(line)]
    for place, line in enumerate(lines):
        if steps[: len(own := read_step(line))] != [*own]:
            del lines[place:]
            break
        del steps[: len(own)]
    lines.extend(spell(steps))
    lines.multiline(bool(steps) and not comments)
    # An undo can take back a step that had a comment, which then goes to the foot of the file.
    kept = _comments_in(lines)
    orphans = "".join(f"{each}\n" for each in comments if each not in kept)
    return f"{tomlkit.dumps(file).rstrip()}\n{orphans}"


def _comments_in(steps: Any) -> list[str]:
    # No step has a # of its own.
    return re.findall(r"#[^\r\n]*", steps.as_string())
