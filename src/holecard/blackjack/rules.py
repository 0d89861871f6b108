"""The house rules of a check."""

from dataclasses import dataclass
from typing import ClassVar

from holecard.core.settings import check_settings, choice, number


@dataclass(frozen=True)
class Rules:
    game: ClassVar[str] = "blackjack"
    decks: int = number(
        "Decks in the shoe. One is reshuffled every round; more are dealt on until they run out.",
        1,
        least=1,
        most=8,
    )
    supporters: str = choice(
        "How many players may assist or hinder.",
        one_per_round="one in the whole round",
        one_per_actor="one for each actor",
    )
    bids: str = choice(
        "How initiative bids are ranked.",
        value="by value: an ace is 11, and 10, J, Q and K tie",
        rank="by rank: A, K, Q, J, 10, down to 2",
    )
    skill_timing: str = choice(
        "When skill moves a total.",
        own_turn="declared on standing",
        last_word="applied for the best, after the GM's cards and any support",
    )
    soft_17: str = choice(
        "What the GM does on a standing total that counts an ace as 11.",
        stand="stands",
        hit="draws again",
    )
    gm_bust: str = choice(
        "What a GM's bust gives.",
        full="a full success to everyone still in",
        by_total="a full success to a high total, and a partial one to less",
    )

    gm_stands: int = number("The total at which the GM stops drawing.", 17, least=14, most=19)
    full_from: int = number(
        "The lowest winning total that is a full success.", 20, least=18, most=21
    )
    rival_skill: str = choice(
        "What a rival's skill moves.",
        own_hand="their own hand",
        on_actor="the actor's total, on top of what the rival earned",
    )

    def __post_init__(self) -> None:
        check_settings(self)
