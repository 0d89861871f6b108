"""A list of prepared checks as a file of its own, which another GM can load.

The file names its challenges and NPCs, where the table has their ids.
"""

from dataclasses import dataclass
from importlib import resources
from typing import Any

from holecard.blackjack.challenge import Clocks
from holecard.blackjack.scoring import Outcome
from holecard.core.errors import SetupError, UnreadableError, at
from holecard.core.settings import known_keys, yes_or_no
from holecard.core.text import clean_name, name_key, one_line, quote
from holecard.records.files import decode, parse
from holecard.records.reading import list_at
from holecard.table.commands.challenges import MOST_CHALLENGES, add_challenge
from holecard.table.commands.command import Command
from holecard.table.commands.party import LONGEST_SECRET, AddReadyNpc, WriteSheet
from holecard.table.commands.prepared import MOST_PREPARED, Prepare
from holecard.table.commands.seats import add_seat
from holecard.table.errors import ConflictError
from holecard.table.model.campaign import Prepared
from holecard.table.model.npcs import READY
from holecard.table.model.people import GM, Seat, Viewer
from holecard.table.model.table import Table

KEY, FORMAT = "holecard_adventure", 1
_TEXTS = {"title": "title", "skill": "skill_name", "difficulty": "difficulty"}
_TEXTS |= {"together": "together", "opposition": "opposition"}
"""The fields of `Prepared` that a file holds as they are, by their keys there."""


@dataclass(frozen=True)
class LoadAdventure(Command):
    """Add a file's checks to the list, with their challenges and NPCs. None loads our own."""

    content: bytes | None = None

    def apply(self, table: Table, viewer: Viewer) -> None:
        ours = resources.files("holecard.table") / "tax_silver.toml"
        found = parse(decode(ours.read_bytes() if self.content is None else self.content))
        if not isinstance(found, dict) or found.get(KEY) is None:
            raise UnreadableError(
                f"this is not a list of checks: the key {KEY} = {FORMAT} is missing"
            )
        if found[KEY] != FORMAT:
            raise UnreadableError(f"this release reads {KEY} = {FORMAT}, not {quote(found[KEY])}")
        keys = known_keys(found, (KEY, "challenges", "checks"), "key")
        challenges, before = {}, table.settings.prepared
        for number, given in enumerate(list_at(keys, "challenges", MOST_CHALLENGES), 1):
            with at(f"challenge {number}"):
                values = known_keys(given, ("title", "progress", "danger", "hidden"), "key")
                title, hidden = (
                    values.pop("title", ""),
                    yes_or_no("hidden", values.pop("hidden", False)),
                )
                added = add_challenge(table, title, Clocks(**values), hidden)
                if name_key(added.title) in challenges:
                    raise SetupError(f"two challenges are called {quote(added.title)}")
                challenges[name_key(added.title)] = added.id
        for number, given in enumerate(list_at(keys, "checks", MOST_PREPARED), 1):
            with at(f"check {number}"):
                Prepare(_entry(table, given, challenges)).apply(table, viewer)
        new = {each.title for each in table.settings.prepared[len(before) :]}
        if not new:
            raise UnreadableError("the file lists no checks")
        if new <= {each.title for each in before}:
            raise ConflictError("those checks are already on the list")


def as_adventure(table: Table) -> dict[str, Any]:
    """The table's prepared checks, as the keys of a file."""
    tied = {each.challenge for each in table.settings.prepared}
    challenges = {each.id: each for each in table.settings.challenges if each.id in tied}
    titles = [name_key(each.title) for each in challenges.values()]
    for each in challenges.values():
        if titles.count(name_key(each.title)) > 1:
            raise ConflictError(
                f"the list uses two challenges called {quote(each.title)}; tie its checks to one"
            )
    secrets = {
        s.id: {"npc": seat.name, "text": s.text}
        for seat in table.seats.values()
        for s in seat.secrets
    }

    def keys(entry: Prepared) -> dict[str, Any]:
        written = {key: getattr(entry, name) for key, name in _TEXTS.items()} | entry.words
        written["challenge"] = entry.challenge in challenges and challenges[entry.challenge].title
        written["match"] = entry.against in table.seats and table.seats[entry.against].name
        written["secrets"] = {
            key: secrets[id_] for key, id_ in entry.secrets.items() if id_ in secrets
        }
        return {key: value for key, value in written.items() if value}

    return {
        KEY: FORMAT,
        "challenges": [
            {
                "title": c.title,
                "progress": c.clocks.progress,
                "danger": c.clocks.danger,
                "hidden": c.hidden,
            }
            for c in challenges.values()
        ],
        "checks": [*map(keys, table.settings.prepared)],
    }


def _entry(table: Table, given: object, challenges: dict[str, str]) -> Prepared:
    keys = known_keys(given, (*_TEXTS, *Outcome, "challenge", "match", "secrets"), "key")
    tied = name_key(clean_name(keys["challenge"])) if "challenge" in keys else ""
    if tied and tied not in challenges:
        raise SetupError(f"the file has no challenge called {quote(keys['challenge'])}")
    offered = known_keys(keys.get("secrets", {}), Outcome, "outcome")
    return Prepared(
        id="",
        **{"title": ""} | {name: keys[key] for key, name in _TEXTS.items() if key in keys},
        challenge=challenges.get(tied, ""),
        words={str(outcome): keys[outcome] for outcome in Outcome if outcome in keys},
        secrets={outcome: _secret(table, each) for outcome, each in offered.items()},
        against=_npc(table, keys["match"]).id if "match" in keys else "",
    )


def _npc(table: Table, name: object) -> Seat:
    """The NPC with this name, seated now if need be. A ready one comes with its own sheet."""
    name = clean_name(name, "an NPC's name")
    for which, ready in READY.items():
        if name_key(ready.character.name) == name_key(name) and not table.seat_named(name):
            AddReadyNpc(which).apply(table, GM)
    seat = table.seat_named(name) or add_seat(table, name, "npc")
    if seat.kind != "npc":
        raise SetupError(
            f"the file has an NPC called {seat.name}, but that is a player's name here"
        )
    return seat


def _secret(table: Table, given: object) -> str:
    """The id of an NPC's secret, which is added to its sheet if need be."""
    keys = known_keys(given, ("npc", "text"), "key")
    npc, text = (
        _npc(table, keys.get("npc", "")),
        one_line(keys.get("text", ""), "a secret", LONGEST_SECRET),
    )
    if not text:
        raise SetupError("a secret needs its text")
    if text not in (each.text for each in npc.secrets):
        rows = [(each.id, each.text, each.trigger) for each in npc.secrets]
        WriteSheet(npc.id, secrets=[*rows, ("", text, "manual")]).apply(table, GM)
    return next(each.id for each in table.seat(npc.id).secrets if each.text == text)
