"""Who may give each command. A new command fails here until it is listed."""

import importlib
import pkgutil
from typing import get_args

import pytest

from holecard.table import commands
from holecard.table.commands.command import Command, execute
from holecard.table.errors import NotAllowedError
from holecard.table.model.people import Role, Viewer
from holecard.table.model.table import Settings, Table

COMMANDS_BY_ROLES = {
    "gm": """
        AbandonGames AddReadyNpc AddSeat AddTvToken AnswerKnock CallCheck CallMatch ChangeSeat
        ChangeSettings Clear CorrectCard CorrectSkills DealCards EndGame HoldSecretBack Note
        Overrule PassScreen PrepareExport RemoveSeat RepeatCheck RevealCheck SaveCharacters SignOut
        StartFromRecord TellSecret Undo WriteSheet
        AddChallenge Again ChangeChallenge CopyPrepared CorrectDifficulty DealPrepared LoadAdventure
        AddStreamToken ChangeCode SignOutDevice
        AdmitAll LookAtRolls MovePrepared Prepare RefuseUndo RepeatMatch TakeOver TickClock
    """,
    "gm seat tv": "Claim Offer Roll TakeStep",
    "gm seat": "AddOwnToken",
    "seat": "AskToUndo",
    "guest": "Join Knock WithdrawKnock",
    "gm host": "GiveChair",
    "host": "LockOnce AddGmToken Practise RenewAfterRestore ResumeRecord",
    "computer": "ComputerMove",
}
ALLOWED = {
    name: roles.split() for roles, names in COMMANDS_BY_ROLES.items() for name in names.split()
}


def every_command():
    for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
        importlib.import_module(module.name)
    found = [Command]
    for kind in found:
        found += kind.__subclasses__()
    return [kind for kind in found[1:] if kind.__module__.startswith("holecard.")]


def test_the_list_names_every_command():
    assert sorted(kind.__name__ for kind in every_command()) == sorted(ALLOWED)


@pytest.mark.parametrize("kind", every_command(), ids=lambda kind: kind.__name__)
def test_a_command_is_applied_only_for_its_own_roles(kind, monkeypatch):
    table, applied = Table("id", "code", Settings("Friday")), []
    monkeypatch.setattr(kind, "apply", lambda _, table, viewer: applied.append(viewer.role))
    # Roles are checked before any field is read, so the command needs none.
    command = object.__new__(kind)
    for role in get_args(Role):
        if role in ALLOWED[kind.__name__]:
            execute(table, Viewer(role), command)
        else:
            with pytest.raises(NotAllowedError, match=r"only .* can do that"):
                execute(table, Viewer(role), command)
    assert applied == ALLOWED[kind.__name__]
