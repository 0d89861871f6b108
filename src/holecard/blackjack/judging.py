"""Judge every finished hand of a round against the GM's."""

from functools import lru_cache
from typing import NamedTuple

from holecard.blackjack.aftermath import Aftermath
from holecard.blackjack.difficulty import moved
from holecard.blackjack.events import DifficultyMoved, Event, Judged
from holecard.blackjack.scoring import Count, Verdict, judge
from holecard.blackjack.setup import Setup


class Judgement(NamedTuple):
    verdicts: tuple[Verdict, ...]
    aftermaths: tuple[Aftermath, ...]
    events: tuple[Event, ...]


# Cached: a lone actor's rounds end in only about a thousand ways.
@lru_cache(maxsize=2048)
def judge_hands(
    setup: Setup,
    order: tuple[int, ...],
    hands: tuple[Count, ...],
    stands: tuple[int | None, ...],
    gm_cards: Count,
) -> Judgement:
    gm = moved(gm_cards, setup.difficulty)
    judged: dict[int, Verdict] = {}
    events: list[Event] = []
    if gm.total() != gm_cards.total():
        events.append(DifficultyMoved(gm_cards.total(), gm.total()))

    def settle(seat: int, supporter: int | None) -> None:
        judged[seat] = judge(
            hands[seat],
            gm,
            setup.rules,
            skill=setup.own_skill(seat),
            declared=stands[seat] or 0,
            earned=0 if supporter is None else setup.reach(supporter, judged[supporter].outcome),
            hindered=supporter is not None and setup.players[supporter].hinders is not None,
            contest=setup.together == "contest" and seat in setup.actors,
        )
        events.append(Judged(seat, judged[seat], gm.total(), gm.natural))

    for actor in order:
        if actor in setup.actors:
            supporter = setup.supporter_of.get(actor)
            if supporter is not None:
                settle(supporter, None)
            settle(actor, supporter)
    verdicts = tuple(judged[seat] for seat in range(len(judged)))
    aftermaths = tuple(
        Aftermath(verdict.outcome, player.fortune)
        for verdict, player in zip(verdicts, setup.players, strict=True)
    )
    return Judgement(verdicts, aftermaths, tuple(events))
