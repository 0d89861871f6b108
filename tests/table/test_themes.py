"""A theme's words replace the usual ones wherever they are shown."""

import re

import pytest
from campaigns import all_that_reaches, begin, steps, with_stranger
from screens import texts_in


@pytest.fixture
def table(table):
    return with_stranger(table)


def test_a_theme_renames_every_term(table):
    words = {"game": "Liar's Toll", "coin": "bit", "coins": "bits", "lead": "first go"}
    words |= {"pot": "heap", "pool": "bag", "double": "oath"}
    table.do("GM", "settings", theme=words | {"sense_motive": "Insight", "bluff": "Deception"})
    begin(table)
    steps(table, "roll 20 1", "roll 15 3", "p1 double 1", "roll 3 15", "p2 wager 2")
    told = table.get("Kes", "evening.md").text
    for word in ("Liar's Toll", "bits", "first go", "heap", "oath", "Insight", "Deception"):
        assert word in told
    for word in ("Reeve", "firebird", "the lead", "the pot", "double", "Sense Motive", "Bluff"):
        assert word not in told
    assert table.post("GM", "settings", theme={"coin": " "}).status_code == 422


def test_a_themed_double_takes_the_right_article(table):
    table.do("GM", "settings", theme={"double": "oath"})
    begin(table)
    steps(table, "roll 20 1", "roll 15 3", "p1 double 1")
    seen = all_that_reaches(table, "Kes")
    assert "call an oath" in seen and not re.search(r"(?i)\ba oath", seen)


def test_no_usual_word_survives_a_theme_of_nonsense(table):
    terms = ("game", "coin", "coins", "lead", "pot", "pool", "double", "sense_motive", "bluff")
    table.do(
        "GM", "settings", theme={term: f"zz{n}" for n, term in enumerate(terms)}, hints="always"
    )
    url = f"/api/tables/{table.id}/characters/upload?name=party.csv"
    party = b"Name,Sense Motive,Bluff\nOda,4,5\n"
    pages = [table.server.call("POST", url, table.tokens["GM"], content=party).text]
    begin(table, worth=2)
    game = table.game()["id"]

    # A game's kind, a move's verb, a wager's effect and a step are names that no page shows.
    for_programs = r"folly|double|p\d double \d"

    def look():
        frames = [table.first_frame(who) for who in table.tokens]
        pages.extend(text for text in texts_in(frames) if not re.fullmatch(for_programs, text))

    steps(table, "roll 20 1", "roll 15 3", "p1 double 1")
    table.undo()
    table.rule("skills", players={0: {"sense_motive": 1, "bluff": 2}})
    look()
    steps(table, "p1 wager 2", "roll 3 15", "p2 wager 2", "roll 15 3", "p1 wager 2", "roll 3 15")
    look()
    steps(table, "p2 double 1")
    look()
    pages += texts_in(table.get("Mira", f"sheets/terms?game={game}").json())
    dialogs = ["seats", "call", "lobby"]
    dialogs += ["rules", "match", "party", "history", "fair", f"character/{table.seat('Mira')}"]
    dialogs += [f"{name}/{game}" for name in ("mend", "review", "replay")]
    answers = [table.get("GM", f"sheets/{name}") for name in dialogs]
    answers += [table.get("Mira", path) for path in ("sheets/own", "sheets/rules", "evening.md")]
    assert {each.status_code for each in answers} == {200}
    words = re.sub(r"<[^>]*>", " ", " ".join([*pages, *(each.text for each in answers)]))
    usual = r"\b(?:folly|firebirds?|coins?|lead|pot|pool|doubles?|sense motive|bluff)\b"
    assert re.findall(f".{{0,30}}{usual}.{{0,30}}", words, re.I) == []
