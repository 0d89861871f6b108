"""A sitting at the terminal: one match, or as many checks as the table wants from one shoe."""

from dataclasses import replace
from itertools import count
from pathlib import Path

import typer

from holecard.blackjack.round import Round
from holecard.core.errors import HolecardError, UnreadableError
from holecard.play.chance import Chance, fresh_seed
from holecard.play.game import Game
from holecard.terminal import wizard
from holecard.terminal.autosave import Keeper
from holecard.terminal.options import Aids
from holecard.terminal.output import INTERRUPTED
from holecard.terminal.playing import Playing
from holecard.terminal.screen import QuitError, Screen

_AFTER_MATCH = (
    "Review puts each decision beside the best one. Undo takes back the last answer, "
    "overrule the computer's last move, and Enter leaves."
)
_AFTER_CHECK = f"Again deals to the same players, and new asks who is in the check. {_AFTER_MATCH}"


def begin(game_name: str | None, save: Path | None, aids: Aids) -> None:
    """Ask for what a game needs, and then play it."""
    Keeper(save, None)  # Refuse a file that exists before any questions are answered.
    screen = Screen()
    try:
        is_check = (game_name or wizard.ask_game(screen)) == "blackjack"
        game = wizard.ask_check(screen) if is_check else wizard.ask_match(screen)
        aids = wizard.ask_computers(screen, game.setup, aids)
    except QuitError:
        return
    except EOFError:
        print()
        raise HolecardError("the input ended before the game was set up") from None
    screen.say()
    sit(game, save, aids)


def sit(
    game: Game, save: Path | None, aids: Aids, resumed: Path | None = None, seeded: bool = False
) -> None:
    screen, keeper, first_seed = Screen(), Keeper(save, resumed), game.chance.seed
    if resumed and save in (None, resumed):
        keeper.opened(game)
    elif save:
        keeper.keep(game)
    playing, done = Playing(game, screen, keeper, aids), False
    try:
        for number in count(2):
            choice = _play_out(playing, game, screen)
            playing.leave()
            if choice == "quit" or not isinstance(game.state, Round):
                done = True
                break
            seed = f"{first_seed[:180]}/{number}" if seeded else fresh_seed()
            following = _next_check(game, game.state, seed, screen if choice == "new" else None)
            if choice == "new":
                aids = wizard.ask_computers(screen, following.setup, aids)
            screen.say(keeper.close(game))
            keeper.next_round()
            game, playing = following, Playing(following, screen, keeper, aids)
    except EOFError:
        print()
    except KeyboardInterrupt:
        print()
        raise typer.Exit(INTERRUPTED) from None
    finally:
        more, flags = not done and playing.more_to_come, playing.aids.flags(game.setup.names)
        if parting := keeper.close(game, more_to_come=more, flags=flags):
            print(parting)


def _play_out(playing: Playing, game: Game, screen: Screen) -> str:
    """Play until the table is done with this game, and say what they want next."""
    is_check = isinstance(game.state, Round)
    offered = {"again": "(a)gain", "new": "(n)ew players"} if is_check else {}
    offered |= {"review": "(r)eview", "undo": "(u)ndo"}
    offered |= {"overrule": "(o)verrule"} if playing.aids.computers else {}
    words, prompt = (*offered, "quit"), f"{', '.join(offered.values())} or (Q)uit?"
    at_once = {"review": playing.review, "undo": playing.undo, "overrule": playing.overrule}

    def understand(answer: str) -> str:
        meant = [word for word in words if word.startswith(answer.lower() or "q")]
        if not meant:
            raise UnreadableError(
                f"answer {', '.join(word[0] for word in words)}, or Enter to quit"
            )
        if meant[0] in at_once:
            at_once[meant[0]]()
        return meant[0]

    playing.introduce()
    while True:
        playing.run()
        screen.say()
        try:
            choice = screen.ask(prompt, understand, _AFTER_CHECK if is_check else _AFTER_MATCH)
        except QuitError:
            return "quit"
        if choice not in at_once:
            return choice


def _next_check(game: Game, last: Round, seed: str, asking: Screen | None) -> Game:
    setup = wizard.ask_players(asking, last.setup.rules) if asking else last.setup
    if last.aftermaths and not last.void and not asking:
        left = zip(setup.players, last.aftermaths, strict=True)
        setup = replace(setup, players=tuple(replace(p, fortune=a.tokens) for p, a in left))
    return Game(replace(setup, seen=last.seen_after), Chance(seed, game.chance.real_cards))
