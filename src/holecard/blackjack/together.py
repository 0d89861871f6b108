"""Several actors at one task: a group's verdict, or a contest's winners."""

from collections.abc import Mapping, Sequence

from holecard.blackjack.scoring import LADDER, Outcome, Verdict

TOGETHER = {
    "each": "each has their own outcome",
    "any": "the best outcome counts for all",
    "most": "the outcome that at least half reach counts for all",
    "all": "the worst outcome counts for all",
    "contest": "the best hand wins",
}


def group_verdict(outcomes: Sequence[Outcome], together: str) -> Outcome | None:
    """The one outcome that counts for these actors, if they act as a group."""
    place = {"any": 0, "most": (len(outcomes) - 1) // 2, "all": -1}.get(together)
    return None if place is None else sorted(outcomes, key=LADDER.index, reverse=True)[place]


def contest_winners(verdicts: Mapping[int, Verdict]) -> tuple[int, ...]:
    """The actors who share the best standing."""
    best = max(verdict.standing for verdict in verdicts.values())
    return tuple(seat for seat, verdict in verdicts.items() if verdict.standing == best)
