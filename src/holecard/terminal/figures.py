"""Odds, hints and reviews as lines of text. Solvers are imported late, since NumPy loads slowly."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from holecard.blackjack.setup import Setup as CheckSetup
from holecard.blackjack.view import CheckView
from holecard.core.cards import SYMBOLS
from holecard.core.errors import HolecardError, SetupError
from holecard.core.steps import Move
from holecard.folly.setup import Setup as MatchSetup
from holecard.folly.view import MatchView
from holecard.narration.theme import Theme
from holecard.odds import words
from holecard.odds.check.question import Question
from holecard.odds.words import like_a_d20, percent
from holecard.play.kinds import Setup, View, game_name
from holecard.play.temperaments import TEMPERAMENTS
from holecard.table.model.control import ComputerTurn
from holecard.terminal.output import can_print, write_card
from holecard.terminal.questions import answer_for

_MOST_HINTED = 8
_SUIT_LETTERS = str.maketrans({symbol: letter for letter, symbol in SYMBOLS.items()})


def odds(setup: Setup, computers: Mapping[int, str]) -> list[str]:
    try:
        return _ODDS[game_name(setup)](setup, computers)
    except HolecardError as error:
        return [f"No odds: {error}."]


def _check_odds(setup: CheckSetup, computers: Mapping[int, str]) -> list[str]:
    from holecard.odds.check.cached import check_odds

    lines = []
    for actor in setup.actors:
        helper = computers.get(setup.supporter_of.get(actor, -1), "perfect")
        how = (computers.get(actor, "perfect"), helper)
        question = Question.about(setup, actor)
        found, exact = check_odds(question, setup.seen, quick=True, temperaments=how)
        shares = ", ".join(f"{name} {percent(getattr(found, name))}" for name in words.OUTCOMES)
        lines += [
            f"Odds before the deal{'' if exact else ' (an estimate)'}: {setup.names[actor]} "
            f"succeeds {percent(found.success)}, {like_a_d20(found.success)}.",
            f"  With best play: {shares}.",
        ]
    if len(setup.actors) > 1:
        lines.append("Each actor's odds leave out the other actors, and any bid.")
    return lines


def _match_odds(setup: MatchSetup, computers: Mapping[int, str]) -> list[str]:
    from holecard.odds.temperaments import match_chances

    playing = [computers.get(seat, "perfect") for seat in (0, 1)]
    solution = match_chances(setup, playing)
    how = ", ".join(
        f"{name} {each}" for name, each in zip(setup.names, playing, strict=True)
    ) * bool(solution.habits)
    win = solution.win()
    lines = [
        f"Odds from the start ({how or 'with best play'}): {setup.names[0]} wins {percent(win)}, "
        f"{like_a_d20(win)}."
    ]
    if solution.never_ends:
        lines.append(f"  {percent(solution.never_ends)} of matches tie for ever, as half a win.")
    return lines


_ODDS: dict[str, Callable[..., list[str]]] = {"blackjack": _check_odds, "folly": _match_odds}


def hint(view: View, theme: Theme) -> list[str]:
    from holecard.odds import answers

    try:
        advice = answers.of_view(view)
    except HolecardError as error:
        return [f"No hint: {error}."]
    weighed = words.hint_lines(view, advice, theme)
    shown = [each for n, each in enumerate(weighed) if n < _MOST_HINTED or each.best]
    lines = _columns([(each.label, each.figures, "best" * each.best) for each in shown])
    return [f"Hint: {words.hint_note(view, advice)}".removesuffix(" "), *lines]


def bid_hint(view: CheckView) -> str:
    """The question and its hint as one short line, since only one line can be wiped."""
    from holecard.odds import answers

    advice = answers.of_view(view)
    about, choices = "~" * (not advice["exact"]), []
    for key, card in zip("ab", view.secret, strict=True):
        worth = advice["moves"][str(Move(view.moves[0].seat, "bid", card=card))]
        success = worth["full"] + worth["partial"]
        choices.append(
            f"({key}) {write_card(card)} first {worth['first']:.0%}, succeeds {about}{success:.0%}"
        )
    return f"Bid {' or '.join(choices)}?"


def wager_hint(view: MatchView) -> str:
    """The best mix of wagers as one short line, to be wiped with the read that it gives away."""
    from holecard.odds import answers

    try:
        advice = answers.of_view(view)
    except HolecardError:
        return "No hint at this stake."
    moves = {answer_for(offer, view): advice["moves"][str(offer.move)] for offer in view.offers}
    mix = ", ".join(f"{key} {each['mix']:.0%}" for key, each in moves.items() if each.get("mix"))
    win = advice["moves"][advice["best"]]["win"]
    return f"Best: {mix}; wins {'~' * (not advice['exact'])}{win:.0%}."


def computers_move(turn: ComputerTurn) -> Move:
    from holecard.odds.temperaments import choose

    assert turn.view
    return choose(turn.temperament, turn.view, turn.luck)


def review(made: Sequence[tuple[View, Move]], theme: Theme) -> list[str]:
    from holecard.odds.review import review

    lines = []
    for (view, move), each in zip(made, review(made, theme), strict=True):
        whose = _whose_chances(view, move.seat)
        estimate = "" if each.exact else " (an estimate)"
        better = f"Better: {each.best}, {whose}{each.best_worth}."
        verdict = better if each.best else "Nothing was better."
        lines += [
            f"{each.name}, {each.position}: {each.played}, {whose}{each.played_worth}{estimate}.",
            f"  {'A bid has no best play.' if each.is_bid else verdict}",
        ]
    if not can_print("".join(SYMBOLS.values())):
        lines = [line.translate(_SUIT_LETTERS) for line in lines]
    return lines or ["Nobody had a choice to make."]


def _whose_chances(view: View, seat: int) -> str:
    """Name the actor whom this player supports, if any: the figures are that actor's."""
    if not isinstance(view, CheckView) or seat in view.setup.actors:
        return ""
    player = view.setup.players[seat]
    return f"{player.assists or player.hinders} "


def strengths(setup: Setup) -> list[str]:
    """List each temperament with how well it does under these rules."""
    strength = _STRENGTH[game_name(setup)]
    return _columns([(name, strength(setup, name), how) for name, how in TEMPERAMENTS.items()])


def _check_strength(setup: CheckSetup, name: str) -> str:
    from holecard.odds.temperaments import check_strength

    return f"succeeds {percent(check_strength(name, setup.rules).success)} unskilled"


def _match_strength(setup: MatchSetup, name: str) -> str:
    from holecard.odds.temperaments import match_chances

    first, second = setup.players
    equals = replace(setup, players=(first, replace(first, name=second.name)))
    try:
        return f"beats a perfect equal {percent(match_chances(equals, (name, 'perfect')).win())}"
    except SetupError:
        return ""


_STRENGTH: dict[str, Callable[..., str]] = {"blackjack": _check_strength, "folly": _match_strength}


def _columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [f"  {'  '.join(map(str.ljust, row, widths))}".rstrip() for row in rows]
