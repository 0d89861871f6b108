"""Seeded games, played through the public surfaces alone."""

import json
from itertools import count

import helpers
from serving import TableClient, eventually

import holecard

TEMPERAMENTS = ("perfect", "cautious", "reckless", "drunk")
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


def computers_at_the_terminal(folder):
    found = {}
    for temperament in TEMPERAMENTS:
        # Only a drunk's moves are left to chance, so it plays the most games.
        for seed in SEEDS if temperament == "drunk" else SEEDS[:1]:
            crowd = ["Mira skill=1", "Kes", "Ana skill=2", "Tam"]
            crowd += ["Rob hinders=Kes"] * (temperament != "perfect")
            for game, players, flags in (
                ("blackjack", crowd, ["--initiative"] * (temperament != "perfect")),
                ("folly", ["Mira sense_motive=2 bluff_roll=advantage", "Kes bluff=1"], []),
            ):
                for player in players:
                    flags += ["-p", player, "--computer", f"{player.split()[0]}={temperament}"]
                path = folder / f"{len(found)}.json"
                played = _sitting(path, game, *flags, "--seed", seed, typed="\n" * 20)
                found[f"{temperament}, {game}, seed {seed}"] = played["steps"]
    return found


def computers_on_the_server(server):
    """The tables play side by side, since the server pauses before each move."""
    tables = {}
    for temperament in TEMPERAMENTS:
        for game, keys in (
            ("blackjack", {"initiative": temperament != "perfect"}),
            ("folly", {"rules": {"stake": 2 if temperament == "drunk" else 1}}),
        ):
            table = tables[f"{temperament}, {game}"] = TableClient(server)
            for name in ("Mira", "Kes"):
                table.do("GM", "guests", name=name)
                table.do("GM", f"seats/{table.seat(name)}", computer=temperament)
            table.start(game, ["Mira", "Kes"], seed="a", **keys)
    for table in tables.values():
        eventually(lambda table=table: table.game()["finished"], 300)
    return {name: table.records()[0]["steps"] for name, table in tables.items()}


def simulations():
    found = {}
    for flags in (
        "blackjack --rounds 600000 --skill 1",
        "blackjack --rounds 20000 --players 3 --skill 2 --rule decks=2",
        "blackjack --rounds 20000 --temperament drunk --temperament cautious --hinder 1 "
        "--supporter-temperament reckless",
        "folly --matches 20000 --bluff 2",
        "folly --matches 20000 --temperament drunk --vs-temperament reckless",
    ):
        found[flags] = output_of("simulate", *flags.split(), "--seed", "a", "--json")
    gamblers = holecard.Gambler("Mira", 1), holecard.Gambler("Kes")
    found["simulate_checks"] = json.dumps(holecard.simulate_checks(rounds=5000, players=2, seed=3))
    found["simulate_matches"] = json.dumps(holecard.simulate_matches(*gamblers, seed=3))
    # The last digits of an interval may differ from one processor to another.
    return {
        name: json.loads(text, parse_float=lambda digits: round(float(digits), 9))
        for name, text in found.items()
    }
