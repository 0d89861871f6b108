"""Reading character files in tests, and damaging them."""

import json

from holecard.characters.reading import read_characters

_ODD = [None, True, -1, 1e308, float("nan"), 10**400, "", "\ud800", "1/0", [], [[]], {"a": {}}]


def read(given, skills_as=None):
    """Import bytes, text, or data that is first written as JSON."""
    text = json.dumps(given) if isinstance(given, dict | list) else given
    return read_characters(text.encode() if isinstance(text, str) else text, skills_as)


def party(given):
    return [each.character for each in read(given)]


def muddled(value, chance, rate):
    """A copy of JSON data in which about this share of the values are of the wrong kind."""
    if chance.random() < rate:
        return chance.choice(_ODD)
    if isinstance(value, dict):
        return {key: muddled(each, chance, rate) for key, each in value.items()}
    return [muddled(each, chance, rate) for each in value] if isinstance(value, list) else value
