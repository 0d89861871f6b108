"""What to ask for whatever is due, and how to read a short answer as steps."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from holecard.blackjack.auto_stand import obvious_stand
from holecard.blackjack.scoring import count
from holecard.blackjack.view import CheckView
from holecard.core.cards import read_card, read_cards
from holecard.core.due import CardDue, DieDue, PeekDue, ShowDue
from holecard.core.errors import UnreadableError
from holecard.core.steps import Deal, Move, Peek, Ruling, Show, Step, Throw, read_total
from holecard.core.text import listing, plain_dashes, quote, whole_number
from holecard.folly.view import MatchView, Offer
from holecard.narration.match import offer_cost, offer_label
from holecard.narration.narrator import Narrator
from holecard.narration.theme import Theme
from holecard.play.kinds import View
from holecard.terminal.output import write_card

_WORD_AND_NUMBER = re.compile(r"([a-z]*)\s*(?:to|with)??\s*([+-]?\s*\d{1,4})?")
_LONGEST_MENU = 8


@dataclass(frozen=True)
class Question:
    prompt: str
    read: Callable[[str], list[Step]]
    help: str
    menu: list[str] = field(default_factory=list)
    secret: bool = False
    hinted: bool = False
    """Whether a secret prompt carries its hint."""
    view: View | None = None
    """What the player to move sees, where a hint could be given."""


def yes(answer: str, default: bool | None = None) -> bool:
    if not answer and default is not None:
        return default
    if answer.lower() not in ("y", "yes", "n", "no"):
        raise UnreadableError("answer y or n")
    return answer.lower().startswith("y")


def _split(answer: str, words: tuple[str, ...], example: str) -> tuple[str, int | None]:
    """A word, which may be shortened or left out, and perhaps a number."""
    found = _WORD_AND_NUMBER.fullmatch(plain_dashes(answer.lower()))
    if found and answer:
        meant = [word for word in words if word.startswith(found[1])] if found[1] else [""]
        if meant:
            return meant[0], None if found[2] is None else int(found[2].replace(" ", ""))
    raise UnreadableError(f"answer {example}, or type help")


def for_chance(due: CardDue | ShowDue | PeekDue | DieDue, narrator: Narrator) -> Question:
    prompt = narrator.ask(due)
    if isinstance(due, PeekDue):
        help_ = "Look at the hole card without showing it. With the upcard, is it an ace and a ten?"
        return Question(f"{prompt} (y/n)", lambda answer: [Peek(yes(answer))], help_)
    if isinstance(due, DieDue):
        help_ = "Type the face of each die, and the skill is applied. For a total, type =17."
        return Question(f"{prompt}:", lambda answer: [_read_throw(answer, due)], help_)

    def read(answer: str) -> list[Step]:
        cards = read_cards(answer) or (read_card(answer),)
        return [Show(card) if isinstance(due, ShowDue) else Deal(card) for card in cards]

    return Question(f"{prompt}:", read, "Type the card, like 7, K or 10H. The suit is optional.")


def _read_throw(answer: str, due: DieDue) -> Throw:
    if answer.startswith("="):
        return Throw(read_total(answer[1:]))
    faces = [whole_number(word) for word in answer.replace(",", " ").split()]
    if not faces or None in faces:
        raise UnreadableError(f"type the number on the d20, not {quote(answer)}")
    return due.roller.throw(tuple(face for face in faces if face is not None))


def for_bid(view: CheckView) -> Question:
    seat, cards = view.moves[0].seat, view.secret

    def read(answer: str) -> list[Step]:
        if answer.lower() not in ("a", "b"):
            raise UnreadableError("answer a or b")
        return [Move(seat, "bid", card=cards["ab".index(answer.lower())])]

    return Question(
        f"Bid (a) {write_card(cards[0])} or (b) {write_card(cards[1])}?",
        read,
        "The highest bid plays first and is discarded. The card you keep starts your hand.",
        secret=True,
    )


def for_turn(view: CheckView) -> Question:
    seat, hand = view.moves[0].seat, count(view.hand)
    stands = [move for move in view.moves if move.verb == "stand"]
    usual = obvious_stand(view) or stands[0]
    choices = ["(h)it"] * hand.may_hit + [f"(s)tand on {hand.total(usual.amount)}"]
    choices[-1] += f" with {usual.amount:+}" if usual.amount else ""
    others = sorted(move.amount for move in stands if move != usual)
    choices += [f"s{amount:+} for {hand.total(amount)}" for amount in others]

    def read(answer: str) -> list[Step]:
        word, amount = _split(answer, ("hit", "stand"), "h to hit or s to stand")
        if word == "hit" and amount is None:
            return [Move(seat, "hit")]
        if word == "hit" or (not word and answer[0].isdigit()):
            raise UnreadableError("answer h to hit or s to stand, or type help")
        return [usual if amount is None else Move(seat, "stand", amount)]

    return Question(
        f"{view.setup.names[seat]}: {listing(choices, 'or')}?",
        read,
        "Beat the GM without passing 21: 20 or 21 is a full success, and less a partial one. "
        "Skill moves your total as you stand, as in s-1 or s+2.",
    )


def _key(offer: Offer) -> str:
    return "d" if offer.bet.doubled else offer.effect[0]


def for_wager(view: MatchView, theme: Theme) -> Question:
    seat = view.offers[0].move.seat
    by_key = {key: [o for o in view.offers if _key(o) == key] for key in "omrd"}
    menu = []
    for key, offers in by_key.items():
        shown = offers if len(view.offers) <= _LONGEST_MENU else offers[:2] + offers[2:][-1:]
        for offer in shown:
            if offer is offers[-1] and len(shown) < len(offers):
                menu.append("    ...")
            answer = key if len(offers) == 1 else f"{key}{offer.bet.coins}"
            menu.append(f"    {answer:<4} {offer_label(offer, theme)}: {offer_cost(offer, theme)}")

    def read(answer: str) -> list[Step]:
        if not answer and len(view.offers) == 1:
            return [view.offers[0].move]
        keys = listing((key for key in by_key if by_key[key]), "or")
        word, coins = _split(answer, ("open", "meet", "raise", "double", "wager", "fold"), keys)
        if word == "fold":
            raise UnreadableError("nobody may fold")
        meets = [offer.bet.coins for offer in by_key["m"]]
        # Meeting ends the hand, so it is never guessed from an answer that says two things.
        if word == "raise" and coins in meets:
            raise UnreadableError(f"{coins} only meets the wager; answer {keys}")
        if word == "meet" and meets and coins not in (None, *meets):
            raise UnreadableError(f"meeting takes {meets[0]} in all; answer {keys}")
        if coins is not None and word != "meet":
            return [Move(seat, "double" if word == "double" else "wager", coins)]
        if not by_key.get(word[:1]):
            raise UnreadableError(f"that is not open to you now; answer {keys}")
        return [by_key[word[0]][0].move]

    return Question(
        f"{view.setup.names[seat]}:",
        read,
        "Once a wager is met, whoever has more successes takes the real coins. A double adds as "
        "many proxies as coins, and cannot be raised. A letter alone takes its smallest amount.",
        menu,
    )


_AFTERWARDS = {
    "fortune": "spend (f)ortune",
    "take": "(t)ake it at a price",
    "pass": "(l)et it go",
    "grant": "have the GM (g)rant it anyway",
}


def for_outcome(name: str, steps: tuple[Move | Ruling, ...]) -> Question:
    words = {("let it go" if step.verb == "pass" else step.verb): step for step in steps}

    def read(answer: str) -> list[Step]:
        meant = [step for word, step in words.items() if word.startswith(answer.lower())]
        if not meant:
            raise UnreadableError(f"answer {listing((word[0] for word in words), 'or')}, or Enter")
        return [meant[0]] if answer else []

    return Question(
        f"{name} may {listing((_AFTERWARDS[step.verb] for step in steps), 'or')}; Enter goes on:",
        read,
        "Fortune lifts an outcome one step. A neutral outcome is the player's choice. "
        "On the easiest tasks the GM may grant a failed goal.",
    )
