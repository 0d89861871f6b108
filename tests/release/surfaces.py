"""What Holecard offers to programs, read through its public surfaces alone.

Each function gives lists of facts, by the name of the thing that they describe. A fact that starts
with `needs` is something that a caller must supply.
"""

import inspect
import json
import re

from helpers import holecard_afresh
from release.games import PARTY, finish, output_of
from serving import HOST_KEY, TableClient

import holecard


def changes(then, now):
    """What would break a program written for `then`: anything lost, and anything newly needed."""
    broken = [f"{name} is gone" for name in then if name not in now]
    for name in then.keys() & now.keys():
        old, new = set(then[name]), set(now[name])
        broken += [f"{name} lost: {fact}" for fact in old - new if not fact.startswith("needs ")]
        for fact in new - old:
            # A new optional object may need fields of its own.
            within = fact.removeprefix("needs ").rpartition(".")[0]
            if fact.startswith("needs ") and (not within or within in old):
                broken.append(f"{name} now {fact}")
    return sorted(broken)


def python_names():
    found = {}
    for name in holecard.__all__:
        thing = getattr(holecard, name)
        if not inspect.isclass(thing):
            found[name] = _arguments(thing)
        elif issubclass(thing, Exception):
            bases = [each.__name__ for each in thing.__mro__[1:]]
            found[name] = [f"is a {base}" for base in bases]
        else:
            # Views are handed out, and never made by a caller.
            found[name] = [] if name.endswith("View") else _arguments(thing)
    check, match = holecard.Check(["Mira"], seed="a"), holecard.Match(["Mira", "Kes"], seed="a")
    people = holecard.Player("Mira"), holecard.Gambler("Mira")
    for thing in (check, match, check.view(), match.view(), *people):
        for attribute in _attributes(thing):
            name = f"{type(thing).__name__}.{attribute}"
            method = getattr(type(thing), attribute, None)
            found[name] = _arguments(getattr(thing, attribute)) if callable(method) else ["a value"]
    match.play(match.legal[0])
    card, bet = check.view("Mira").hand[0], match.view().bets[0]
    found["a card"] = [name for name in ("rank", "suit") if hasattr(card, name)]
    found["a bet"] = [name for name in ("coins", "doubled", "wager") if hasattr(bet, name)]
    return found


def _attributes(thing):
    return [name for name in dir(thing) if not name.startswith("_") and not hasattr((), name)]


def _arguments(function):
    facts = ["can be called"]
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind is each.VAR_POSITIONAL:
            facts.append(f"any number of arguments from {place}")
            continue
        facts.append(f"argument {each.name}")
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            facts.append(f"{each.name} in place {place}")
        if each.default is each.empty:
            facts.append(f"needs {each.name}")
        else:
            facts.append(f"{each.name} = {json.dumps(each.default)}")
    return facts


def commands(*words):
    """A command and all those beneath it, as `--help` lists them."""
    _, *sections = re.split(r"^(?=\w+:$)", output_of(*words, "--help"), flags=re.M)
    entries = {
        section.partition(":")[0]: re.split(r"^  (?=\S)", section, flags=re.M)[1:]
        for section in sections
    }
    facts = []
    for place, entry in enumerate(entries.get("Arguments", [])):
        facts += [f"argument {place}", *[f"needs argument {place}"] * ("required]" in entry)]
    for entry in entries["Options"]:
        spelling = re.split(r"\s\s+", entry.strip())[0]
        takes = "a value" if re.search(r"(?<!,) ", spelling) else "no value"
        for flag in re.findall(r"(?<!\S)--?[\w-]+", spelling):
            facts += [f"{flag} takes {takes}", *[f"needs {flag}"] * ("required]" in entry)]
            if usual := re.search(r"\[default: ([^;\]]+)", " ".join(entry.split())):
                facts.append(f"{flag} = {usual[1]}")
    found = {" ".join(["holecard", *words]): facts}
    for entry in entries.get("Commands", []):
        found |= commands(*words, entry.split()[0])
    return found


def routes(server):
    """The fields of each route's body. Of those that are stored, keep only what the docs show."""
    described, found = server.call("GET", "/openapi.json").json(), {}
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            content = route.get("requestBody", {}).get("content", {})
            body = content.get("application/json", {}).get("schema", {})
            if "$ref" in body:
                body = described["components"]["schemas"][body["$ref"].rpartition("/")[2]]
            facts = [*body.get("properties", ()), *(f"needs {n}" for n in body.get("required", ()))]
            found[f"{method.upper()} {re.sub(r'{.*?}', '{}', path)}"] = facts
    return found


def keys_in(value, at=""):
    """Every key's path, with the kind of value that it holds."""
    if isinstance(value, dict):
        paths = [f"{at}.{key}" for key in value]
        return paths + [k for key, each in value.items() for k in keys_in(each, f"{at}.{key}")]
    if isinstance(value, list | tuple):
        return [key for each in value for key in keys_in(each, f"{at}[]")]
    kind = {bool: "true or false", int: "a number", float: "a number", str: "text"}.get(type(value))
    return [f"{at} is {kind}"] if kind else []


def command_keys(folder):
    check = holecard.Check([{"name": "Mira", "skill": 1}], seed="a")
    match = holecard.Match(["Mira", "Kes"], seed="a")
    for name, game in (("check", check), ("match", match)):
        game.save(folder / f"open-{name}.json")
        finish(game).save(folder / f"{name}.json")
    (folder / "party.csv").write_text("Name,Sense Motive,Bluff,Stealth\nMira,2,1,1\n")
    found = {}
    for command in (
        "referee check.json open-check.json",
        "referee match.json open-match.json",
        "verify check.json",
        "characters party.csv",
        "odds blackjack",
        "odds folly",
        "advise blackjack --hand 10,6 --gm 9",
        "advise open-check.json",
        "advise open-match.json",
        "audit blackjack",
        "audit folly --rule stake=2",
        "compare blackjack as_written",
        "compare folly --sweep stake=1..2",
    ):
        words = [folder / w if w.endswith((".json", ".csv")) else w for w in command.split()]
        # In a new interpreter, so that each command is seen to import all that it needs.
        lines = output_of(*words, "--json", run=holecard_afresh).splitlines()
        found[command] = [key for line in lines for key in keys_in(json.loads(line))]
    return found


def python_keys():
    gamblers = holecard.Gambler("Mira", bluff=2), holecard.Gambler("Kes")
    check, match = holecard.Check(PARTY, seed="a"), holecard.Match(gamblers, seed="a")
    answers = {
        "check_odds": holecard.check_odds(),
        "match_odds": holecard.match_odds(*gamblers),
        "advise on a check": holecard.advise(holecard.Check(["Mira"], seed="a").view("Mira")),
        "advise on a match": holecard.advise(match.view(match.to_move[0])),
    }
    for game in (check, match):
        early = [game.record(), game.result()]
        record, result = zip(early, [finish(game).record(), game.result()], strict=True)
        answers |= {
            f"{type(game).__name__}.record": record,
            f"{type(game).__name__}.result": result,
        }
    return {name: keys_in(answer) for name, answer in answers.items()}


def table_keys(server):
    """The keys of the JSON answers over an evening that fills every list in a view."""
    table, found = TableClient(server, "Mira", "Kes"), {}

    def note(name, answer):
        found.setdefault(name, []).extend(keys_in(answer))

    def look():
        for who in ("GM", "Mira", "TV"):
            note(f"the view of {who}", table.view(who))
        note("records", table.records())

    for path in ("tables", "practice"):
        note(path, server.call("POST", f"/api/{path}", HOST_KEY, {"name": "Other"}).json())
    note("gm", server.call("POST", f"/api/tables/{table.id}/gm", HOST_KEY, {}).json())
    joined = table.do(None, "seats", name="Rob", join_code=table.code)
    table.tokens["Rob"] = joined["token"]
    note("seats", joined)
    note("knocks", table.do(None, "knocks", name="Rob", join_code=table.code))
    table.do("GM", "npcs", which="ferryman")
    secret = table.get("GM", "export").json()["seats"][-1]["secrets"][0]["id"]
    table.do("GM", f"secrets/{secret}/reveal", to=table.seat("Mira"))
    table.do("GM", f"seats/{table.seat('Old Osk')}", computer="")
    for game, players, keys in (
        ("blackjack", PARTY, {"initiative": True, "about": "The ford"}),
        ("folly", ["Mira", "Old Osk"], {"rules": {"stake": 2}}),
    ):
        table.start(game, players, seed="a", **keys)
        look()
        table.play_out()
        look()
        table.undo(redraw=True)
        table.play_out()
        look()
    note("one record", table.get("GM", f"records/{table.game()['id']}").json())
    saved = table.get("GM", "export").json()
    note("import", server.call("POST", "/api/import", HOST_KEY, saved).json())
    note("a refusal", table.post("Mira", "steps", step="p1 hit", turn="old").json())
    note("tv", table.do("GM", "tv"))
    return found
