import json
import os
import subprocess
import sys
from pathlib import Path

from holecard.records.reading import replay

ROOT = Path(__file__).parents[2]


def cases(name):
    lines = (ROOT / "tests/cases" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def part_of(found, expected):
    """`found`, cut down to the keys that `expected` has."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: part_of(found.get(key), value) for key, value in expected.items()}
    if isinstance(expected, list) and isinstance(found, list) and len(found) == len(expected):
        return [part_of(*pair) for pair in zip(found, expected, strict=True)]
    return found


def record(game, players, *steps, **keys):
    return {"holecard": 1, "game": game, "players": players, "steps": list(steps), **keys}


def check(players, *steps, **keys):
    return replay(record("blackjack", players, *steps, **keys))


def holecard(*arguments, typed="", **environment):
    return subprocess.run(
        [sys.executable, "-m", "holecard", *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
        timeout=300,
    )
