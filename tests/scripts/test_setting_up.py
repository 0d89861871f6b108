"""`scripts/run` sets itself up, mends itself, and says truly why it cannot. Nothing is fetched."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-ins assume a POSIX .venv")

# Stands in for pip, and behaves as plan.json says.
INSTALLER = """
import json, sys, sysconfig
from pathlib import Path

here = Path(__file__).parent
plan = json.loads((here / "plan.json").read_text())
with (here / "calls").open("a") as calls:
    print("pinned" if "--constraint" in sys.argv else "newest", file=calls)
if "fails" in plan:
    sys.exit(plan["fails"])
site = Path(sysconfig.get_path("purelib"))
(site / "_editable_impl_holecard.pth").write_text(str(Path("src").resolve()), "utf-8")
if plan.get("numba", True):
    (site / "numba-1.dist-info").mkdir(exist_ok=True)
"""
PROGRAM = """
import subprocess, sys
subprocess.run([sys.executable, "-P", "-c", "import holecard; print('started')"], check=True)
"""


class Checkout:
    def __init__(self, folder):
        self.root, self.tools = folder / "José Ávila", folder / "tools"
        shutil.copytree(ROOT / "scripts", self.root / "scripts")
        for name in ("pins.txt", "pyproject.toml"):
            shutil.copy(ROOT / name, self.root)
        (self.root / "src/holecard").mkdir(parents=True)
        (self.root / "src/holecard/__init__.py").touch()
        (self.root / "src/holecard/__main__.py").write_text(PROGRAM)
        self.tools.mkdir()
        (self.tools / "pip.py").write_text(INSTALLER)
        # The real one would take seconds to put in a pip that is never used.
        (self.tools / "sitecustomize.py").write_text(
            "import venv; venv.EnvBuilder._setup_pip = lambda *_: None"
        )
        self.venv = self.root / ".venv"

    def run(self, **plan):
        (self.tools / "plan.json").write_text(json.dumps(plan))
        (self.tools / "calls").write_text("")
        ran = subprocess.run(
            [sys.executable, self.root / "scripts/run"],
            env=os.environ | {"PYTHONPATH": str(self.tools)},
            capture_output=True,
            text=True,
        )
        self.calls = (self.tools / "calls").read_text().split()
        return ran


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_the_first_run_shows_its_steps_and_the_second_installs_nothing(checkout):
    first = checkout.run()
    assert (first.stdout, [*checkout.calls]) == ("started\n", ["pinned"])
    assert re.findall(r"\[(\d)/2\]", first.stderr) == ["1", "2"]
    assert "Numba" not in first.stderr
    second = checkout.run()
    assert (second.stdout, second.stderr, checkout.calls) == ("started\n", "", [])


def test_a_failure_shows_pips_reason_and_is_tried_again_next_time(checkout):
    ran = checkout.run(fails="[Errno 28] No space left on device")
    assert (ran.returncode, ran.stdout) == (1, "")
    assert "No space left" in ran.stderr.split("could not be installed")[0]
    assert (checkout.run().stdout, checkout.calls) == ("started\n", ["pinned"])


def test_an_install_without_numba_says_why_and_starts(checkout):
    ran = checkout.run(numba=False)
    assert ran.stdout == "started\n"
    assert "no build for Python 3.14 or later on an Intel Mac" in ran.stderr


def test_the_program_and_its_children_need_no_path_file(checkout):
    checkout.run()
    next(checkout.venv.rglob("*holecard.pth")).unlink()
    assert (checkout.run().stdout, checkout.calls) == ("started\n", [])


def test_the_path_file_reads_alike_in_every_code_page(checkout):
    checkout.run()
    assert next(checkout.venv.rglob("*holecard.pth")).read_bytes().isascii()
    find = [checkout.venv / "bin/python", "-I", "-c", "import holecard; print(holecard.__file__)"]
    found = os.fsdecode(subprocess.check_output(find).strip())
    assert Path(found).samefile(checkout.root / "src/holecard/__init__.py")


@pytest.mark.parametrize("change", ["removed", "broken", "upgraded", "another processor"])
def test_an_environment_whose_python_was_replaced_is_made_again(checkout, change):
    checkout.run()
    python, settings = checkout.venv / "bin/python", checkout.venv / "pyvenv.cfg"
    (checkout.venv / "stale").touch()
    if change == "upgraded":
        settings.write_text(re.sub(r"version = 3\.\d+", "version = 3.99", settings.read_text()))
    elif change == "another processor":
        (checkout.venv / "built-for").write_text("3 11 other")
    else:
        python.unlink()
    if change == "broken":
        python.write_text("#!/bin/sh\nexit 103\n")
        python.chmod(0o755)
    assert (checkout.run().stdout, [*checkout.calls]) == ("started\n", ["pinned"])
    assert not (checkout.venv / "stale").exists()


def test_too_old_a_python_is_told_where_to_get_one(checkout):
    old = "import sys; sys.version_info = (3, 9); import environment; environment.prepare()"
    ran = subprocess.run(
        [sys.executable, "-c", old], cwd=checkout.root / "scripts", capture_output=True, text=True
    )
    assert ran.returncode == 1
    assert "python.org/downloads" in ran.stderr
    assert not checkout.venv.exists()
