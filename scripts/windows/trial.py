"""Unpacks the download under Wine, and uses it as a GM would, through its launcher."""

import json
import re
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from time import monotonic, sleep

from windows.building import version
from windows.interpreter import VERSION
from windows.programs import ROOT, PackageError, stage
from windows.table import Table, fetch
from windows.wine import PATIENCE, Wine

FOLDER = "José's games (1)"
LAUNCHER = "Holecard.bat"
_PAUSED = "any key"


def try_download(download: Path, scratch: Path) -> None:
    wine = Wine(scratch / "prefix")
    with stage("Setting up Wine"):
        wine.install()
    with stage(f"Unpacking into {FOLDER}"), zipfile.ZipFile(download) as archive:
        archive.extractall(wine.drive / FOLDER)
    trial = Trial(wine, wine.drive / FOLDER)
    unpacked = trial.files()
    trial.plant_another_python()
    trial.refusals()
    trial.evening()
    trial.commands()
    if changed := trial.files() ^ unpacked:
        raise PackageError(f"Holecard wrote in its own folder: {sorted(changed)[:5]}")
    print("The download passed its trial under Wine.")


def expect(wanted: str, found: str) -> None:
    if wanted not in found:
        raise PackageError(f"expected {wanted!r} in:\n{found[:3000]}")


class Trial:
    def __init__(self, wine: Wine, folder: Path) -> None:
        self.wine, self.folder = wine, folder
        self.user = next(wine.drive.glob("users/*/AppData/Local")).parent

    def files(self) -> set[tuple[Path, int]]:
        found = filter(Path.is_file, self.folder.rglob("*"))
        return {(file.relative_to(self.folder), file.stat().st_mtime_ns) for file in found}

    def plant_another_python(self) -> None:
        """Give the user Python settings that end any process which heeds them."""
        other = self.wine.drive / "other-python"
        site = self.user / f"Roaming/Python/Python{VERSION.replace('.', '')}/site-packages"
        for folder in (other, site):
            folder.mkdir(parents=True)
            for name in ("numpy.py", "sitecustomize.py", "usercustomize.py", "other.pth"):
                (folder / name).write_text("import os; os._exit(99)\n")
        names = ("PYTHONPATH", "PYTHONHOME")
        self.wine.environment |= dict.fromkeys(names, self.wine.name_of(other))

    def refusals(self) -> None:
        with stage("Starting from inside the zip, from too long a path, and with a bad flag"):
            # Explorer unpacks only the file that was double-clicked.
            alone, deep = self.wine.drive / "Temp1_zip", self.wine.drive / ("deep" * 35)
            (deep / "program").mkdir(parents=True)
            (deep / "program/python.exe").touch()
            for folder, advice in ((alone, "Extract All"), (deep, "too long")):
                folder.mkdir(exist_ok=True)
                shutil.copy(self.folder / LAUNCHER, folder)
                printed = self.wine.output("cmd", "/c", LAUNCHER, code=1, inside=folder)
                expect(advice, printed)
                expect(_PAUSED, printed)
            printed = self._holecard("serve", "--no-such-flag", code=2)
            expect("--no-such-flag", printed)
            expect(_PAUSED, printed)

    def evening(self) -> None:
        with self._serving() as (origin, host_key):
            with stage("Playing a check and a match"):
                for link in re.findall(r'(?:src|href)="(/[^"#]+\.(?:js|css))', fetch(origin)):
                    fetch(origin + link)
                table = Table(origin, host_key)
                for game in ("blackjack", "folly"):
                    table.start(game)
                    table.play_out()
            with stage("Asking the workers for odds, with open and secret rolls"):
                expect("%", self._solved(table, "/odds/check", {"actors": table.seats[:1]}))
                match = {"first": {"seat": table.seats[0]}, "second": {"seat": table.seats[1]}}
                for rules in ({}, {"rolls": "secret", "stake": 2}):
                    odds = self._solved(table, "/odds/match", {**match, "rules": rules})
                    expect("wins 50.0%", odds)
            with stage("Asking a worker for an audit"):
                expect("<svg", table.text("/papers/audit/folly?stake=2"))
            with stage("Uploading an xls file"):
                sheet = (ROOT / "tests/characters/party.xls").read_bytes()
                expect("Renée", table.text("/characters/upload?name=party.xls", sheet))
            table.start("folly")
            table.step()
            records = table.text("/records")
        # The server was killed in mid-match. A newer download would be in another folder.
        self.folder = self.folder.rename(self.folder.with_name(f"{FOLDER} & more"))
        with self._serving() as (table.origin, host_key), stage("Finding the table, and going on"):
            expect(table.id, fetch(f"{table.origin}/api/tables", host_key))
            expect(records, table.text("/records"))
            table.play_out()
        if not (self.user / "Local/holecard/holecard.sqlite").exists():
            raise PackageError("the tables are not in the user's data folder")

    def commands(self) -> None:
        with stage("Running an audit"):
            self._holecard("audit", "folly", "--rule", "stake=2", "--out", "audit.html")
            expect("<svg", (self.wine.drive / "audit.html").read_text("utf-8"))
        with stage("Running a simulation"):
            seeded = ("--rounds", "20000", "--seed", "7", "--json")
            # This seed gives the same share on Linux.
            expect('"full": 0.3831,', self._holecard("simulate", "blackjack", *seeded))
        with stage("Comparing rules in a pool of processes"):
            self._holecard("compare", "folly", "--sweep", "stake=1..2", "--csv", "stakes.csv")
            expect("\n", (self.wine.drive / "stakes.csv").read_text("utf-8").strip())
        with stage("Loading the Discord bot, reading an xlsx file, and backing up"):
            shutil.copy(Path(__file__).with_name("probe.py"), self.wine.drive)
            self.wine.output(self.wine.name_of(self.folder / "program/python.exe"), "probe.py")
            party = json.loads(self._holecard("characters", "party.xlsx", "--json"))
            expect("Ottoline", party[0]["name"])
            expect("Backed up", self._holecard("backup"))
            expect(version(), self._holecard("--version"))

    def _launching(self, *arguments: str) -> list[str]:
        # `cmd /c` would strip the quotes from the launcher's path, and Wine's `call` loses its
        # exit code. So a batch file types the command.
        (self.wine.drive / "typed.bat").write_text('@"%LAUNCHER%" %*\r\n')
        self.wine.environment["LAUNCHER"] = self.wine.name_of(self.folder / LAUNCHER)
        return ["cmd", "/c", "typed.bat", *arguments]

    def _holecard(self, *arguments: str, code: int = 0) -> str:
        return self.wine.output(*self._launching(*arguments), code=code)

    @contextmanager
    def _serving(self) -> Iterator[tuple[str, str]]:
        """Open the table, and give the address and the host key that the browser was sent to."""
        browser, opened = self.wine.drive / "browser.bat", self.wine.drive / "opened.txt"
        browser.write_text(f"@echo %* end> {self.wine.name_of(opened)}\r\n")
        opened.write_text("")
        self.wine.environment["BROWSER"] = self.wine.name_of(browser)
        printed: list[str] = []
        try:
            # The usual port may belong to a Holecard that someone is playing on.
            with self.wine.running(*self._launching("serve", "--port", "0")) as server:
                assert server.stdin
                server.stdin.close()
                Thread(target=printed.extend, args=[server.stdout], daemon=True).start()
                with stage("Starting the server"):
                    while not (link := re.search(r":(\d+)/#host=(\S+) end", opened.read_text())):
                        if server.poll() is not None:
                            raise PackageError("the server ended without opening a browser")
                        sleep(0.1)
                    origin = f"http://127.0.0.1:{link[1]}"
                    fetch(f"{origin}/health")
                yield origin, link[2]
                if "Traceback" in "".join(printed):
                    raise PackageError("the server met an error")
        except PackageError as error:
            raise PackageError(f"{error}\nThe server printed:\n{''.join(printed)}") from None

    @staticmethod
    def _solved(table: Table, path: str, question: object) -> str:
        deadline = monotonic() + PATIENCE
        while "data-pending" in (answer := table.text(path, question)):
            if monotonic() > deadline:
                raise PackageError(f"{path} was never solved")
            sleep(0.5)
        return answer
