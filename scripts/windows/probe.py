"""Run by the download's own Python: loads what the rest of the trial does not reach."""

import importlib
import pkgutil
import ssl
import sys
from pathlib import Path

import openpyxl

import holecard.discord

program = Path(sys.executable).parent
assert all(Path(entry).is_relative_to(program) for entry in sys.path), sys.path

for module in pkgutil.walk_packages(holecard.discord.__path__, "holecard.discord."):
    importlib.import_module(module.name)
for binary in program.glob("*.pyd"):
    importlib.import_module(binary.stem)
ssl.create_default_context()

book = openpyxl.Workbook()
book.worksheets[0].append(["Name", "Sense Motive", "Bluff"])
book.worksheets[0].append(["Ottoline", 3, 1])
book.save("party.xlsx")
