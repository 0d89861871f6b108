"""Slow answers kept on disk. One that is damaged, outdated or cannot be kept is found again."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from holecard.core.errors import HolecardError
from holecard.folders import cache_folder
from holecard.records.files import write_text

_PACKAGE = Path(__file__).parent.parent


def read(key: object) -> Any:
    with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        kept = json.loads(_path(key).read_bytes())
        if kept["seal"] == _seal(key, kept["answer"]):
            return kept["answer"]
    return None


def write(key: object, answer: object) -> None:
    with suppress(OSError, HolecardError):
        _path(key).parent.mkdir(parents=True, exist_ok=True)
        write_text(_path(key), json.dumps({"seal": _seal(key, answer), "answer": answer}))


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _path(key: object) -> Path:
    return cache_folder() / "odds" / f"{_digest(key)[:32]}.json"


def _seal(key: object, answer: object) -> str:
    return _digest([_source(), key, answer])


@cache
def _source() -> str:
    """Changes with the rules or the solver, which a version number might forget to."""
    patterns = ("blackjack/*.py", "odds/arrays.py", "odds/temperaments.py", "odds/check/*.py")
    files = sorted(file for pattern in patterns for file in _PACKAGE.glob(pattern))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
