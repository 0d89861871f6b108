import sys

import pytest

from holecard.cli.main import main


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs `holecard` in this process, and gives its exit code, output and errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["holecard", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run
