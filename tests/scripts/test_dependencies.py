"""Each system is asked only for versions that have builds for it."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
NEEDS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
PINS = (ROOT / "pins.txt").read_text().splitlines()[1:]
INTEL_MAC = ("darwin", "x86_64")
OTHERS = [("darwin", "arm64"), ("win32", "AMD64"), ("win32", "ARM64"), ("linux", "x86_64")]


def applying(lines, system, python):
    facts = {"sys_platform": system[0], "platform_machine": system[1], "python_version": python}
    found = [r for r in map(Requirement, lines) if not r.marker or r.marker.evaluate(facts)]
    versions = {each.name.lower().replace("_", "-"): each.specifier for each in found}
    assert len(versions) == len(found)
    return versions


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
@pytest.mark.parametrize("system", [INTEL_MAC, *OTHERS])
def test_the_pins_meet_the_needs_and_numba_goes_wherever_it_can(system, python):
    needs, pins = applying(NEEDS, system, python), applying(PINS, system, python)
    for name, allowed in needs.items():
        assert str(pins[name]).removeprefix("==") in allowed, name
    assert ("numba" in needs) == (system != INTEL_MAC or python < "3.14")
    assert ("0.63" in needs.get("numba", ())) == (system != INTEL_MAC)
    # NumPy's builds for Python 3.15 begin at 2.5, and those for 3.11 end before it.
    assert (str(pins["numpy"]) >= "==2.5") == (python == "3.15")
    assert "0.7.0" not in needs["defusedxml"]
