"""Seeded games, played through the public surfaces alone."""

import json
from itertools import count

import helpers
from serving import TableClient

import holecard

PARTY = [
    {"name": "Mira", "skill": 1, "fortune": 1},
    {"name": "Kes"},
    {"name": "Rob", "assists": "Mira"},
]
GAMBLERS = [
    {"name": "Mira", "sense_motive": 2, "bluff_roll": "advantage"},
    {"name": "Kes", "bluff": 1},
]
SETUPS = {
    "a lone check": ("blackjack", ["Mira"], {}),
    "a check with bids": ("blackjack", PARTY, {"initiative": True}),
    "a check from a shoe": ("blackjack", ["Mira", "Kes"], {"rules": {"decks": 4}}),
    "a match": ("folly", GAMBLERS, {}),
    "a short match": ("folly", ["Mira", "Kes"], {"rules": {"stake": 2}}),
}
SEEDS = ("a", "7", "Ünï ♠")


def output_of(*arguments, typed="", run=helpers.holecard):
    ran = run(*arguments, typed=typed)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def pick(legal, turn):
    """A varied choice that does not depend on the order in which moves are listed."""
    return sorted(legal)[turn * 7 // 3 % len(legal)]


def finish(game):
    for turn in count():
        if game.finished:
            return game
        game.play(pick(game.legal, turn))


def in_python():
    found = {}
    for name, (game, players, keys) in SETUPS.items():
        for seed in (*SEEDS, 12):
            kind = holecard.Check if game == "blackjack" else holecard.Match
            played = finish(kind(players, seed=seed, **keys))
            found[f"{name}, seed {seed}"] = {"record": played.record(), "result": played.result()}
    return found


def on_the_server(server):
    found = {}
    for name, (game, players, keys) in SETUPS.items():
        for seed in SEEDS:
            table = TableClient(server, "Mira", "Kes", "Rob")
            table.start(game, players, seed=seed, **keys)
            for turn in count():
                if table.game()["finished"]:
                    break
                who, legal = next((w, m) for w in table.tokens if (m := table.view(w)["legal"]))
                table.step(who, pick(legal, turn))
            found[f"{name}, seed {seed}"] = table.records()[0]
    return found


def _sitting(path, *flags, typed):
    output_of("play", *flags, "--hints", "off", "--save", path, typed=typed)
    assert holecard.load(path).finished
    return json.loads(path.read_text(encoding="utf-8"))


def at_the_terminal(folder):
    check = ["blackjack", "-p", "Mira", "--seed", "a"]
    match = ["folly", "-p", "Mira bluff=2", "-p", "Kes", "--seed", "a", "--rule", "stake=1"]
    return {
        "a check": _sitting(folder / "check.json", *check, typed="h\ns\n"),
        "a match": _sitting(folder / "match.json", *match, typed="o\nm\n" * 40),
    }
