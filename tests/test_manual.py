"""The manual's links lead somewhere, and a GM's pages ask for no terminal."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    listed = {ROOT / each for each in re.findall(r"\]\(([^)#]+\.md)", readme)}
    assert {*PAGES} - listed == {ROOT / "README.md"}


def test_a_gms_pages_name_no_flag_or_route():
    for page in ROOT.glob("docs/gm/*.md"):
        assert not re.findall(r"[ `]--[a-z]+|/api/|`holecard ", page.read_text("utf-8")), page.name
