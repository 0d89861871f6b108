"""A table's file opens whole or not at all, and its evening reads well as Markdown."""

import json

import pytest
from campaigns import (
    miras_match,
    offered,
    purses,
    sheets_secrets,
    with_stranger,
)
from serving import HOST_KEY, TableClient


@pytest.fixture
def table(table):
    return with_stranger(table)


def test_a_table_moves_whole_and_without_tokens(table, own_server):
    sheets_secrets(table)
    table.check("Mira", "Kes")
    assert table.get("GM", "export").status_code == 409
    table.do("GM", "abandon")
    miras_match(table, worth=2, about="The ferry")
    table.do("GM", f"secrets/{offered(table)['the key']}/reveal", to=table.seat("Mira"))
    exported = table.get("GM", "export")
    assert not [each for each in (*table.tokens.values(), table.code) if each in exported.text]
    assert "passes" not in exported.json()

    moved = TableClient(own_server())
    made = moved.server.call("POST", "/api/import", HOST_KEY, content=exported.content).json()
    moved.id, moved.tokens = made["id"], {"GM": made["gm_token"]}
    assert moved.get("GM", "export").json() == exported.json()
    assert moved.records() == table.records()
    assert moved.get("GM", "evening.md").text == table.get("GM", "evening.md").text
    moved.undo()
    assert purses(moved) == (20, 100)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-40], "cut short"),
        (lambda text: text.replace('"holecard_table":1', '"holecard_table":2'), "later release"),
        (lambda text: text.replace('"Throw"', '"Toss"'), "games[0]"),
        (lambda text: text.replace('"name":"Kes"', '"name":"Mira"'), "Mira"),
        (lambda text: text.replace('"about":"The ferry"', '"about":5'), "title"),
        (lambda text: "[]", "not a table's file"),
    ],
)
def test_a_damaged_table_is_refused_and_nothing_is_made(table, damage, cause):
    miras_match(table, about="The ferry")
    table.do("GM", "settings", name=table.id)
    content = damage(table.get("GM", "export").text).encode()
    refused = table.server.call("POST", "/api/import", HOST_KEY, content=content)
    assert refused.status_code == 422
    assert cause in refused.json()["detail"]
    assert table.server.call("GET", "/api/tables", HOST_KEY).text.count(f">{table.id}<") == 1


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("games.0.terms.slot", "check"),
        ("games.0.terms.record", {"players": [9]}),
        ("games.0.terms.begun", "0001-01-01T00:00:00+09:00"),
        ("games.0.terms.chance.seed", "\ud800"),
        ("games.0.terms.chance.real_dice", [9]),
        ("games.0.log.0.extra", float("nan")),
        ("settings.shoe.decks", 0),
    ],
)
def test_an_edit_that_would_break_a_page_later_is_refused_at_import(table, place, value):
    miras_match(table)
    holder = plain = table.get("GM", "export").json()
    *path, last = place.split(".")
    for key in path:
        holder = holder[int(key) if key.isdigit() else key]
    holder[last] = value
    refused = table.server.call("POST", "/api/import", HOST_KEY, content=json.dumps(plain))
    assert refused.status_code == 422


def test_the_evening_is_escaped_only_where_markdown_needs_it(table):
    about = "1. Tom & Jerry's *big* day, at 13) sharp!"
    table.start("folly", [{"name": "Mira", "sense_motive": 3, "bluff": 2}, "Kes"], about=about)
    title, *lines = table.get("Kes", "evening.md?offset=60").text.split("\n## ")[-1].splitlines()
    assert title == r"1\. Tom & Jerry's \*big\* day, at 13) sharp!"
    assert "(rolled " in str(lines) and "\\" not in "".join(lines)
