"""What the GM does to a game from outside its rules. Everyone who sees the game is told."""

from dataclasses import dataclass
from typing import Literal

NoticeKind = Literal[
    "acted",
    "passed",
    "undid",
    "redrew",
    "corrected",
    "noted",
    "revealed",
    "offered",
    "withdrew",
    "seeded",
    "overruled",
    "unnoted",
    "restored",
    "screened",
    "looked",
    "slipped",
    "stands",
]
INTERVENTIONS = ("undid", "redrew", "corrected", "overruled", "seeded", "restored", "looked")
"""Those that bear on whether a game was fair, and so go into its record."""


@dataclass(frozen=True)
class Notice:
    kind: NoticeKind
    name: str = ""
    detail: str = ""
    effects: str = ""
    """Whole sentences that follow, about what else changed or was seen."""
    discreet: str = ""
    """The `detail` of an undo or a correction, for those from whom some numbers are hidden."""
    discreet_effects: str = ""


_WORDS: dict[NoticeKind, str] = {
    "acted": "The GM acts for {name}.",
    "passed": "The GM's screen shows {name}'s cards.",
    "undid": "The GM undoes {detail}.",
    "redrew": "The GM undoes {detail}, and has what was exposed drawn afresh.",
    "corrected": "The GM corrects {detail}.",
    "noted": "The GM notes for {name}: {detail}",
    "revealed": "The GM reveals this check, which was private.",
    "offered": "{name} will {detail}.",
    "withdrew": "{name} stays out of it after all.",
    "overruled": "The GM overrules {name}'s move.",
    "unnoted": "The GM's note for {name} no longer applies.",
    "restored": "The table was restored from a backup, so {detail} drawn afresh.",
    "screened": "The GM rolls for both players behind the screen, and so sees the rolls.",
    "looked": "The GM looks at this hand's rolls.",
    "slipped": "{name} asks to take their last move back.",
    "stands": "The GM lets {name}'s move stand.",
    "seeded": "The GM chose the seed for this game, and so could know what is coming.",
}


_VAGUE: dict[NoticeKind, str] = {"corrected": "a mistake"}
_VAGUE |= dict.fromkeys(("undid", "redrew"), "the last decision")
"""For each kind that can name a card or a skill, a detail that never does."""


def tell_notice(notice: Notice, *, discreetly: bool = False) -> str:
    """The notice in words. Told `discreetly`, it names no card or skill."""
    detail, effects = notice.detail, notice.effects
    if discreetly and notice.kind in _VAGUE:
        detail, effects = notice.discreet or _VAGUE[notice.kind], notice.discreet_effects
    line = _WORDS[notice.kind].format(name=notice.name, detail=detail)
    return f"{line} {effects}" if effects else line
