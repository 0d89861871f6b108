import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from forking import CAN_FORK, Fork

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
    """Run the command. Python reads some variables only as it starts, so any means a new one."""
    if environment or not CAN_FORK:
        return holecard_afresh(*arguments, typed=typed, **environment)
    with TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("in", "out", "err")]
        streams[0].write_text(typed, encoding="utf-8")
        process = Fork(map(str, arguments), dict(os.environ), *streams)
        try:
            process.wait(300)
        finally:
            process.kill()
        printed = (path.read_text(encoding="utf-8") for path in streams[1:])
        return subprocess.CompletedProcess(process.args, process.returncode, *printed)


def holecard_afresh(*arguments, typed="", **environment):
    """Run the command in a new interpreter, with nothing imported for it."""
    return subprocess.run(
        [sys.executable, "-m", "holecard", *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
        timeout=300,
    )
