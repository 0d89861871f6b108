"""Read a record: build its setup and replay its steps."""

from dataclasses import replace
from typing import Any

from holecard.blackjack import rules as check_rules
from holecard.blackjack import setup as check_setup
from holecard.core.cards import UNKNOWN, Card, read_card, read_cards
from holecard.core.errors import SetupError, UnreadableError, at
from holecard.core.seats import seat_named
from holecard.core.settings import build, known_keys, yes_or_no
from holecard.core.steps import Deal, Move, Ruling, Step, Throw, read_step
from holecard.core.text import clean_name, keyword, one_line, quote, whole_number
from holecard.folly import rules as match_rules
from holecard.play.chance import Chance, EarlierSeed, read_seed
from holecard.play.game import Game
from holecard.play.kinds import KINDS, Setup, kind_of

FORMAT = 1
MOST_STEPS = 50_000
MOST_REDRAWS = 1_000
LONGEST_ABOUT = 200
USUAL_TASK = {"difficulty": "normal", "together": "each", "opposition": "", "skill_name": ""}
"""What a check's record means by leaving these keys out."""
_KEYS = (
    *("holecard", "game", "about", "initiative", "rules", "players", "seen", "steps"),
    *("seed", "real", "redraws", "commitment", "earlier_seeds", "interventions"),
    *USUAL_TASK,
)
PlacedSteps = list[tuple[str, tuple[Step, ...]]]
"""Each line of a record's steps: how to name it in a message, and what it holds."""


def record_keys(record: object) -> dict[str, Any]:
    """Check that this is a record in a known format, and return its top-level keys."""
    if not isinstance(record, dict):
        raise UnreadableError(f"a record is a table of keys, not {quote(record)}")
    given = next((value for key, value in record.items() if keyword(str(key)) == "holecard"), None)
    version = whole_number(given)
    if given is None:
        raise UnreadableError(f"this is not a record: the key holecard = {FORMAT} is missing")
    if version is not None and version > FORMAT:
        raise UnreadableError(
            f"holecard: format {quote(version)} is from a later release; this one reads {FORMAT}"
        )
    if version != FORMAT:
        raise UnreadableError(f"holecard: the format must be {FORMAT}, not {quote(given)}")
    return known_keys(record, _KEYS, "key")


def read_game_name(value: object) -> str:
    if isinstance(value, str) and keyword(value) in KINDS:
        return keyword(value)
    if value is None:
        raise SetupError("the key game is missing; it is blackjack or folly")
    raise SetupError(f"game must be blackjack or folly, not {quote(value)}")


def check_rules_from(given: object) -> check_rules.Rules:
    return build(check_rules.Rules, given, "house rule")


def match_rules_from(given: object) -> match_rules.Rules:
    return build(match_rules.Rules, given, "house rule")


def read_setup(keys: dict[str, Any]) -> Setup:
    kind = KINDS[read_game_name(keys.get("game"))]
    initiative = yes_or_no("initiative", keys.get("initiative", False))
    entries = list_at(keys, "players", check_setup.MOST_PLAYERS * 100)
    with at("seen"):
        options = {"seen": read_seen(keys.get("seen", [])), "initiative": initiative}
    options |= {key: keys.get(key, usual) for key, usual in USUAL_TASK.items()}
    for key, value in options.items():
        if value and value != USUAL_TASK.get(key) and key not in kind.options:
            raise SetupError(f"{key} is for blackjack only")
    with at("rules"):
        rules: object = build(kind.rules, keys.get("rules", {}), "house rule")
    players = tuple(_player(kind.player, *each) for each in enumerate(entries))
    return kind.setup(players, rules, **{key: options[key] for key in kind.options})


def read_seen(seen: object) -> tuple[Card, ...]:
    if isinstance(seen, str):
        return read_cards(seen)
    if not isinstance(seen, list | tuple):
        raise SetupError(f"expected a list of cards, not {quote(seen)}")
    return tuple(read_card(str(card) if isinstance(card, int | Card) else card) for card in seen)


def read_chance(setup: Setup, seed: object, real: object, redraws: tuple[int, ...] = ()) -> Chance:
    """Build a game's source of cards and dice.

    `real` is true or false, or for a match the names of those who roll their own dice.
    """
    rolls_dice = kind_of(setup).rolls_dice
    if isinstance(real, list | tuple) and rolls_dice:
        with at("real"):
            seats = frozenset(seat_named(clean_name(name), setup.names) for name in real)
        return Chance(read_seed(seed), False, real_rollers(setup, seats), redraws)
    typed = yes_or_no("real", real)
    dice = frozenset((0, 1) if typed and rolls_dice else ())
    return Chance(read_seed(seed), typed and not rolls_dice, dice, redraws)


def real_rollers(setup: Setup, asked: frozenset[int]) -> frozenset[int]:
    """The players whose dice are real. Under secret rolls that is both players, or neither."""
    is_secret = getattr(setup.rules, "rolls", "") == "secret"
    return frozenset((0, 1)) if asked and is_secret else asked


def replay(record: object) -> Game:
    """Replay a record's steps and return the game. No further card or die is drawn."""
    game, steps = unplayed(record_keys(record))
    for place, each in steps:
        with at(place):
            for step in each:
                game.add(step, chosen=_was_chosen(game, step))
    return game


def unplayed(keys: dict[str, Any]) -> tuple[Game, PlacedSteps]:
    """Return the record's game before its first step, and the steps still to be played."""
    setup = read_setup(keys)
    steps = _read_steps(list_at(keys, "steps", MOST_STEPS))
    redraws = tuple(_draw_number("redraws", n) for n in list_at(keys, "redraws", MOST_REDRAWS))
    face_down = any(Deal(UNKNOWN) in each for _, each in steps)
    chance = read_chance(setup, keys.get("seed"), face_down or keys.get("real", False), redraws)
    chance = replace(chance, earlier=tuple(each for each, _ in read_earlier_seeds(keys)))
    return Game(setup, chance, one_line(keys.get("about", ""), "about", LONGEST_ABOUT)), steps


def read_earlier_seeds(keys: dict[str, Any]) -> list[tuple[EarlierSeed, object]]:
    """Return each of the record's earlier seeds, paired with the commitment given for it."""
    found = []
    for entry in list_at(keys, "earlier_seeds", MOST_REDRAWS):
        with at("earlier_seeds"):
            given = known_keys(entry, ("seed", "draws", "commitment"), "key")
            seed, draws = given.get("seed"), _draw_number("draws", given.get("draws"))
            earlier = EarlierSeed(read_seed("" if seed is None else seed), draws)
        found.append((earlier, given.get("commitment")))
    return found


def _read_steps(lines: list[Any]) -> PlacedSteps:
    steps = []
    for number, line in enumerate(lines, 1):
        place = f"step {number} ({quote(line)})"
        with at(place):
            steps.append((place, read_step(line)))
    return steps


def _was_chosen(game: Game, step: Step) -> bool:
    if isinstance(step, Throw):
        return getattr(game.state.due, "seat", None) in game.chance.real_dice
    if isinstance(step, Move | Ruling):
        return step.verb != "redraw"
    return game.chance.real_cards and step != Deal(UNKNOWN)


def list_at(keys: dict[str, Any], key: str, most: int) -> list[Any]:
    value = keys.get(key, [])
    if not isinstance(value, list):
        raise UnreadableError(f"{key} must be a list, not {quote(value)}")
    if len(value) > most:
        raise UnreadableError(f"{key} has {len(value):,} entries, past the limit of {most:,}")
    return value


def _player(kind: type[Any], seat: int, entry: object) -> Any:
    with at(f"players, p{seat + 1}"):
        return build(kind, {"name": entry} if isinstance(entry, str) else entry, "key")


def _draw_number(key: str, value: object) -> int:
    number = whole_number(value)
    if number is None or number < 0:
        raise UnreadableError(f"{key} must be whole and not negative, not {quote(value)}")
    return number
