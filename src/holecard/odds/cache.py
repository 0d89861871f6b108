"""A disk cache for slow answers. A damaged or outdated entry reads as missing."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

from holecard.core.errors import HolecardError
from holecard.folders import cache_folder
from holecard.records.files import write_text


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
    """A digest of the package's source, so that an answer found by other code is never used.

    It covers every file, since a list of the solver's files would go stale when one moved.
    """
    files = sorted(Path(str(resources.files("holecard"))).rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
