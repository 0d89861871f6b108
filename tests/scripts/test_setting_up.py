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

# Stands in for both pip and uv, and behaves as plan.json says.
INSTALLER = """
import json, os, sys, sysconfig
from pathlib import Path

here = Path(__file__).parent
plan, words = json.loads((here / "plan.json").read_text()), sys.argv[1:]
if "install" not in words:
    print(plan.get("config", ""))
    sys.exit()
step = Path(__file__).stem if "--editable" in words else "fetch"
step = step if "--constraint" in words else "newest"
with (here / "calls").open("a") as calls:
    print(json.dumps([step, {k: v for k, v in os.environ.items() if k[:3] == "UV_"}]), file=calls)
if step in plan:
    sys.exit(plan[step])
if step != "fetch":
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
        for name in ("pip.py", "uv.py"):
            (self.tools / name).write_text(INSTALLER)
        self.venv = self.root / ".venv"

    def run(self, **plan):
        (self.tools / "plan.json").write_text(json.dumps(plan))
        (self.tools / "calls").write_text("")
        ran = subprocess.run(
            [sys.executable, self.root / "scripts/run"],
            env=os.environ | {"PYTHONPATH": str(self.tools), "CI": "", "UV_INDEX": "not pip's"},
            capture_output=True,
            text=True,
        )
        self.calls = dict(map(json.loads, (self.tools / "calls").read_text().splitlines()))
        return ran


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_the_first_run_shows_its_steps_and_the_second_installs_nothing(checkout):
    first = checkout.run()
    assert (first.stdout, [*checkout.calls]) == ("started\n", ["fetch", "uv"])
    assert re.findall(r"\[(\d)/3\]", first.stderr) == ["1", "2", "3"]
    assert "Numba" not in first.stderr
    second = checkout.run()
    assert (second.stdout, second.stderr, checkout.calls) == ("started\n", "", {})


@pytest.mark.parametrize(
    ("plan", "steps"),
    [
        ({"fetch": "no uv"}, ["fetch", "pip"]),
        ({"uv": "crashed"}, ["fetch", "uv", "pip"]),
        ({"fetch": "no uv", "pip": "No matching distribution"}, ["fetch", "pip", "newest"]),
        ({"config": ":env:.no-index='1'"}, ["pip"]),
        ({"config": "global.proxy='http://proxy.test'"}, ["pip"]),
    ],
)
def test_pip_does_what_uv_cannot(checkout, plan, steps):
    assert (checkout.run(**plan).stdout, [*checkout.calls]) == ("started\n", steps)


def test_uv_uses_the_indexes_that_pip_would(checkout):
    config = [
        ":env:.index-url='https://first.test'",
        "download.find-links='/unused'",
        "global.extra-index-url='\\nhttps://a.test\\nhttps://b.test'",
        "global.find-links='/overridden'",
        "global.index-url='https://overridden.test'",
        "global.timeout='9'",
        "install.find-links='/one /two'",
    ]
    checkout.run(config="\n".join(config))
    checkout.calls["uv"].pop("UV_CACHE_DIR", None)
    assert checkout.calls["uv"] == {
        "UV_DEFAULT_INDEX": "https://first.test",
        "UV_INDEX": "https://a.test https://b.test",
        "UV_FIND_LINKS": "/one,/two",
        "UV_INDEX_STRATEGY": "unsafe-best-match",
    }


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("Retrying (Retry(total=0, ...\nNo matching distribution", "Check the connection"),
        ("Retrying (Retry(total=4, ...\nFailed building wheel for llvmlite", "did not compile"),
        ("Retrying (Retry(total=0, ... CERTIFICATE_VERIFY_FAILED", "certificate"),
        ("No matching distribution found for numba", "no version"),
        ("[Errno 28] No space left on device", "disk is full"),
        ("[Errno 13] Permission denied", "could not be written"),
        ("Something new", "reason above"),
    ],
)
def test_a_failure_is_put_down_to_its_own_cause(checkout, printed, cause):
    ran = checkout.run(fetch="no uv", pip=printed, newest=printed)
    assert (ran.returncode, ran.stdout) == (1, "")
    assert printed in ran.stderr
    assert cause in ran.stderr.split("could not be installed")[1]
    assert ("connection" in ran.stderr) == ("connection" in cause)
    assert not [*checkout.venv.glob("installed-*")]


def test_an_install_without_numba_says_why_and_starts(checkout):
    ran = checkout.run(numba=False)
    assert ran.stdout == "started\n"
    assert "no build for Python 3.14 or later on an Intel Mac" in ran.stderr


def test_the_program_and_its_children_need_no_path_file(checkout):
    checkout.run()
    next(checkout.venv.rglob("*holecard.pth")).unlink()
    assert (checkout.run().stdout, checkout.calls) == ("started\n", {})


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
    assert (checkout.run().stdout, [*checkout.calls]) == ("started\n", ["fetch", "uv"])
    assert not (checkout.venv / "stale").exists()


def test_too_old_a_python_is_told_where_to_get_one(checkout):
    old = "import sys; sys.version_info = (3, 9); import environment; environment.prepare()"
    ran = subprocess.run(
        [sys.executable, "-c", old], cwd=checkout.root / "scripts", capture_output=True, text=True
    )
    assert ran.returncode == 1
    assert "python.org/downloads" in ran.stderr
    assert not checkout.venv.exists()
