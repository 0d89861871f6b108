"""`holecard referee` and `holecard rules`."""

from pathlib import Path
from typing import Annotated

import typer

from holecard.cli.options import AsJson
from holecard.core.errors import HolecardError
from holecard.core.settings import Choice, settings_of
from holecard.core.text import printable
from holecard.narration.narrator import Narrator
from holecard.play.game import Game
from holecard.play.kinds import awaited, legal_moves
from holecard.records.files import read_records
from holecard.records.house_rules import RULES_OF, presets_for
from holecard.records.reading import replay
from holecard.records.results import result_of
from holecard.terminal.output import BAD_INPUT, complain, print_json, write_card


def referee(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="JSON or TOML records.")],
    as_json: AsJson = False,
) -> None:
    """Replay records, and tell what happened and why."""
    refused = False
    for path in files:
        try:
            games = read_records(path, replay)
        except HolecardError as error:
            complain(str(error))
            refused = True
            continue
        for game in games:
            if as_json:
                print_json({"file": str(path), **result_of(game)})
            elif len(files) == len(games) == 1:
                print(_account(game))
            else:
                print(f"== {printable(str(path))}\n{_account(game)}\n")
    if refused:
        raise typer.Exit(BAD_INPUT)


def _account(game: Game) -> str:
    lines = Narrator(game.setup, write_card=write_card).account(game)
    if awaited(game.state):
        lines.append(f"Legal moves: {', '.join(map(str, legal_moves(game.state)))}")
    return "\n".join(lines)


def rules() -> None:
    """List the house rules of both games."""
    for game, kind in RULES_OF.items():
        print(f"House rules for {game}")
        for name, setting in settings_of(kind).items():
            print(f"  {name}: {setting.about}")
            usual = getattr(kind(), name)
            if isinstance(setting, Choice):
                for option, meaning in setting.options.items():
                    print(f"      {option:<14} {meaning}{' (default)' * (option == usual)}")
            else:
                print(f"      {setting.least} to {setting.most} (default {usual})")
        for name, preset in presets_for(kind).items():
            sets = " ".join(f"{rule}={value}" for rule, value in preset.sets.items())
            print(f"  Preset {name}: {'every default' if preset.rules == kind() else sets}")
            print(f"      {preset.reason}")
