"""Store what a release offers, from a checkout of that release:

    PYTHONPATH=CHECKOUT/src:tests:tests/support python tests/release/make.py NAME

The snapshots go in tests/release/NAME. One that is stored is never made again. Then cut the routes
and the views' fields down to those that the release's docs show, since no others are promised.
"""

import inspect
import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from release import games, surfaces
from serving import Server

HERE = Path(__file__).parent
SURFACES = (
    surfaces.python_names,
    surfaces.python_keys,
    surfaces.commands,
    surfaces.command_keys,
    surfaces.routes,
    surfaces.table_keys,
)
GAMES = (
    games.in_python,
    games.on_the_server,
    games.at_the_terminal,
)


def take(snapshot, folder):
    """Call a snapshot's function, with the scratch folder or the server that it asks for."""
    wanted = inspect.signature(snapshot).parameters
    if "server" not in wanted:
        return snapshot(folder) if "folder" in wanted else snapshot()
    server = Server(folder / "server")
    try:
        return snapshot(server)
    finally:
        server.stop()


def store(snapshot, path):
    with TemporaryDirectory() as folder:
        os.environ["HOLECARD_DATA"] = folder
        found = take(snapshot, Path(folder))
    if snapshot in SURFACES:
        found = {name: sorted(set(facts)) for name, facts in found.items()}
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in found.items())
    path.parent.mkdir(exist_ok=True)
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    for each in (*SURFACES, *GAMES):
        if not (path := HERE / sys.argv[1] / f"{each.__name__}.json").exists():
            store(each, path)
            print(f"Stored {path.name}")
