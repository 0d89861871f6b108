"""Store a sample of today's formats: `PYTHONPATH=tests/support python tests/formats/make.py`.

Run it once for each new version of the database. A sample that is stored is never made again.
"""

import json
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers import holecard
from serving import Server, TableClient

HERE = Path(__file__).parent


def an_evening(table):
    """A little of everything, ending with a check that interrupts a match."""
    table.do("GM", "settings", blackjack={"decks": 2}, theme={"coins": "teeth"}, hints="request")
    table.do("GM", "npcs", which="ferryman")
    osk = table.seat("Old Osk")
    table.do("GM", f"seats/{osk}", computer="")
    table.do("GM", f"seats/{table.seat('Mira')}/sheet", skills="stealth 2", purse=20, fortune=1)
    secret = table.get("GM", "export").json()["seats"][-1]["secrets"][0]
    table.do("GM", f"secrets/{secret['id']}/reveal", to=table.seat("Mira"))
    table.check("Mira", "Kes", initiative=True, about="Cross the ford")
    table.play_out()
    table.undo(redraw=True)
    table.play_out()
    table.rule("notes", player=0, text="Wet to the knee")
    table.start("blackjack", ["Kes"], real=True)
    for step in ("deal 10H 6S 9D", "p1 stand", "show 10C", "deal 8C"):
        table.step("GM", step)
    table.start("folly", ["Mira", "Old Osk"], seed="a", rules={"stake": 1})
    table.play_out()
    exported = table.get("GM", "export").json()
    table.start("folly", ["Mira", "Kes"], seed="b")
    table.check("Kes")
    return exported


def keep(name, text):
    if not (HERE / name).exists():
        (HERE / name).write_text(text + "\n", encoding="utf-8")


def keep_sitting(name, folder, game, flags, before, after):
    """A game left halfway at the terminal, and how it ended when it was resumed."""
    path = Path(folder) / f"{name}.toml"
    holecard("play", *game.split(), *flags.split(), "--save", path, typed=before)
    keep(f"sitting-{name}.toml", path.read_text(encoding="utf-8").rstrip())
    resume = ["play", game.split()[0], *flags.split(), "--resume"]
    holecard(*resume, path, typed=after)
    ended = {"resume": resume, "typed": after, "record": tomllib.loads(path.read_text("utf-8"))}
    keep(f"sitting-{name}.json", json.dumps(ended))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        check = "blackjack -p Mira -p Kes --rule decks=2 --seed a"
        keep_sitting("check", folder, check, "--computer Kes=drunk", "h\n", "s\n")
        match = "folly -p Mira -p Kes --seed a"
        keep_sitting(
            "match", folder, match, "--computer Kes=drunk", "o1\nm\n" * 2, "o1\nm\nd1\nd\nr\n" * 100
        )
        server = Server(Path(folder) / "data")
        try:
            table = TableClient(server, "Mira", "Kes")
            exported = an_evening(table)
            views = {who: table.view(who) for who in table.tokens}
            shown = {
                "id": table.id,
                "tokens": table.tokens,
                "views": views,
                "records": table.records(),
            }
        finally:
            server.stop()
        with closing(sqlite3.connect(server.folder / "holecard.sqlite")) as connection:
            (version,) = connection.execute("SELECT version_num FROM alembic_version").fetchone()
            keep(f"database-{version}.sql", "\n".join(connection.iterdump()))
        keep(f"database-{version}.json", json.dumps(shown))
        keep(f"table-{exported['holecard_table']}.json", json.dumps(exported))
