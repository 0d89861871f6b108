"""Store what a release keeps of a whole campaign, in a folder named for that release.

Run `PYTHONPATH=tests/support python tests/formats/make_campaign.py RELEASE` at the release itself.
A sample that is stored is never made again.
"""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers import holecard
from serving import HOST_KEY, Server, TableClient


def prepare(table):
    """Two adventures' worth of checks, challenges and secrets, and an NPC with hidden numbers."""
    table.do("GM", "adventure/ours")
    table.do("GM", "npcs", which="widow")
    for name in ("Old Osk", "Widow Marrable"):
        table.do("GM", f"seats/{table.seat(name)}", computer="")
    table.do("GM", f"seats/{table.seat('Widow Marrable')}/sheet", veiled=True)
    table.do("GM", f"seats/{table.seat('Mira')}/sheet", skills="stealth 2", purse=20, fortune=2)
    table.do("GM", "challenges", title="The hounds", progress=3, danger=2, hidden=True)
    old = table.do("GM", "challenges", title="Last week's storm")["challenges"][-1]["id"]
    table.do("GM", f"challenges/{old}/ticks", clock="danger", by=4)
    table.do("GM", f"challenges/{old}", put_away=True)
    secrets = [s for seat in table.get("GM", "export").json()["seats"] for s in seat["secrets"]]
    table.do("GM", f"secrets/{secrets[0]['id']}/reveal", to=table.seat("Mira"))
    table.do("GM", f"secrets/{secrets[-1]['id']}/reveal")


def play_checks(table):
    """Checks with every notice that a check can have, but for a restore's."""
    mira, kes = table.seat("Mira"), table.seat("Kes")
    tied = next(each for each in table.view("GM")["prepared"] if each["challenge"])
    table.do("GM", f"prepared/{tied['id']}/deal", actors=[mira], real=True, take_offers=True)
    for role in ("assists", "none"):
        table.do("Kes", f"games/{table.game()['id']}/offers", seat=kes, role=role, actor=mira)
    table.rule("deal")
    for step in ("deal 10H 6S 9D", "p1 stand"):
        table.step("GM", step)
    table.undo()
    table.step("Mira", "p1 stand")
    table.do("Mira", f"games/{table.game()['id']}/slip")
    table.rule("slip/refuse")
    for step in ("show 10C", "deal 2C"):
        table.step("GM", step)
    table.rule("notes", player=0, text="Wet to the knee")
    table.rule("skills", players={0: {"skill": 1}})
    table.rule("cards", place=0, card="9H")
    table.rule("difficulty", difficulty="desperate")

    table.check("Mira", "Kes", initiative=True, about="Cross the ford", together="most")
    table.do("GM", f"seats/{kes}/screen")
    table.play_out()
    table.undo(redraw=True)
    table.play_out()
    table.rule("notes", player=1, text="A lost boot")
    table.rule("void")

    table.do("GM", "checks", actors=[kes], privacy="gm", challenge=tied["challenge"], real=True)
    for step in ("deal 10H 6S 7D", "p1 stand", "show 10C", "deal 4C"):
        table.step("GM", step)
    private = table.game()["id"]
    table.rule("clear")
    table.do("GM", f"games/{private}/reveal")


def play_matches(table):
    """Matches with the other notices, one of them against hidden numbers."""
    osk = table.seat("Old Osk")
    table.do("GM", f"seats/{osk}", computer="cautious", waits=True)
    table.start("folly", ["Mira", "Old Osk"], seed="a", rules={"rolls": "secret"})
    table.rule("look")
    while not table.game()["overrule_turn"]:
        if legal := table.view("Mira")["legal"]:
            table.step("Mira", legal[0])
        else:
            table.rule("computer", turn=table.game()["turn"])
    table.rule("overrule", turn=table.game()["overrule_turn"])
    table.do("GM", f"seats/{osk}", computer="")
    table.play_out()
    table.start("folly", ["Kes", "Widow Marrable"], real=True, rules={"rolls": "secret"})
    table.rule("skills", players={1: {"bluff": 7}})
    table.rule("void")


def shown(table):
    return {
        "id": table.id,
        "tokens": table.tokens,
        "views": {who: table.view(who) for who in table.tokens},
        "evenings": {who: table.get(who, "evening.md?offset=0").text for who in table.tokens},
        "records": table.records(),
    }


if __name__ == "__main__":
    (kept := Path(__file__).parent / sys.argv[1]).mkdir()
    with TemporaryDirectory() as folder:
        server = Server(Path(folder) / "data")
        try:
            table = TableClient(server, "Mira", "Kes")
            server.call("POST", "/api/sharing", HOST_KEY, {"lan": False})
            prepare(table)
            play_checks(table)
            play_matches(table)
            table.check("Mira")
            server.stop()
            for command in ("backup", "restore"):
                holecard(
                    command, Path(folder) / "backup", "--data", server.folder
                ).check_returncode()
            server.start()
            table.play_out()
            (kept / "table.json").write_bytes(table.get("GM", "export").content + b"\n")
            (kept / "adventure.json").write_bytes(table.get("GM", "adventure").content + b"\n")
            table.start("folly", ["Mira", "Kes"], seed="b")
            table.do("GM", "checks", actors=[table.seat("Kes")], take_offers=True)
            (kept / "shown.json").write_text(json.dumps(shown(table)) + "\n")
        finally:
            server.stop()
        with closing(sqlite3.connect(server.folder / "holecard.sqlite")) as connection:
            (kept / "database.sql").write_text("\n".join(connection.iterdump()) + "\n", "utf-8")
