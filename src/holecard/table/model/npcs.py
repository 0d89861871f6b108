"""What an NPC has besides numbers: tells, secrets, and three who come ready to play."""

from typing import Literal, NamedTuple

from holecard.characters.character import Character
from holecard.core.values import Value
from holecard.play.temperaments import Temperament

Trigger = Literal["read", "hand", "match", "manual"]
TRIGGERS: dict[Trigger, str] = {
    "read": "A successful read",
    "hand": "A hand won",
    "match": "The match won",
    "manual": "By hand",
}


class Secret(Value):
    id: str = ""
    text: str = ""
    trigger: Trigger = "manual"


class Revelation(Value):
    """A secret that has been told. It outlives the NPC, and any later edit of the secret."""

    id: str
    secret: str
    teller: str
    text: str
    audience: tuple[str, ...] | None
    """The seats that were told. None is everyone."""
    when: str
    during: str = ""
    """The game that was on the table."""


class Ready(NamedTuple):
    character: Character
    about: str
    temperament: Temperament
    tells: tuple[str, ...]
    secrets: tuple[tuple[Trigger, str], ...]


READY = {
    "ferryman": Ready(
        Character("Old Osk", -1, 0, skills={"boats": 2, "drinking": 1}, purse=12),
        "A ferryman, three cups in and glad of the company. An easy first match.",
        "drunk",
        ("hums the same four notes", "counts the cards twice", "looks into an empty cup"),
        (
            ("read", "His boots are new, and far too good for a ferryman."),
            ("hand", "He rowed someone across on the night of the fire, with no lantern."),
            ("match", "His passenger wore the magistrate's ring, and came back alone."),
        ),
    ),
    "widow": Ready(
        Character("Widow Marrable", 2, 0, skills={"ledgers": 2, "gossip": 1}, purse=80),
        "Keeps the pawnshop, and forgets nothing. Hard to fool, but never bold.",
        "cautious",
        ("squares the coins into a neat stack", "touches the key at her neck", "stops blinking"),
        (
            ("read", "She keeps glancing at the cellar door."),
            ("hand", "The stolen chalice passed through her shop three days ago."),
            ("match", "She sold it to the same priest who reported it missing."),
            ("manual", "Her husband is alive, and living in the cellar."),
        ),
    ),
    "captain": Ready(
        Character("Captain Ysolde Vane", 1, 3, skills={"command": 2, "duelling": 2}, purse=200),
        "A privateer between ships. A fine liar who cannot leave a wager alone.",
        "reckless",
        ("laughs a moment too soon", "rolls a coin across her knuckles", "sits very still"),
        (
            ("read", "There is a fresh manacle sore under her lace cuff."),
            ("hand", "Her ship was not wrecked. Her first mate took it."),
            ("match", "It lies in Gannet Cove until the new moon, with the tax silver aboard."),
        ),
    ),
}
