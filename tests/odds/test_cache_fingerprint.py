"""The odds cache must notice a change to any code that an answer rests on."""

import sys
from pathlib import Path

from holecard import check_odds
from holecard.odds import cache


def test_a_change_to_any_file_that_the_solver_loads_changes_the_fingerprint(monkeypatch):
    check_odds()
    packages = ("holecard.odds", "holecard.blackjack", "holecard.core")
    files = {Path(each.__file__) for name, each in sys.modules.items() if name.startswith(packages)}
    assert {"scoring.py", "gm.py", "temperaments.py", "cards.py"} <= {file.name for file in files}
    fingerprint, read = cache._source.__wrapped__, Path.read_bytes
    before = fingerprint()
    for edited in files:
        monkeypatch.setattr(Path, "read_bytes", lambda at, e=edited: read(at) + b"#" * (at == e))
        assert fingerprint() != before, edited
