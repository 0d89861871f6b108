"""An NPC's secrets and tells are offered at their moment, and reach only those who are told."""

import pytest
from campaigns import (
    SECRETS,
    all_that_reaches,
    begin,
    miras_hand,
    miras_match,
    offered,
    sheets,
    sheets_secrets,
    steps,
    with_stranger,
)


@pytest.fixture
def table(table):
    return with_stranger(table)


def test_each_secret_is_offered_at_its_moment_and_again_if_held_back(table):
    sheets_secrets(table)
    begin(table)
    steps(table, "roll 20 1", "roll 3 15")
    assert not offered(table)
    steps(table, "p1 wager 1", "roll 3 15", "p2 wager 1", "roll 15 3")
    assert [*offered(table)] == ["wet boots"]
    table.do("GM", f"secrets/{offered(table)['wet boots']}/hold")
    steps(table, "p1 wager 2", "roll 3 15", "p2 wager 2")
    assert [*offered(table)] == ["the key"]
    miras_hand(table, 1)
    assert {*offered(table)} == {"wet boots", "the key", "the heir"}
    table.undo()
    assert "the heir" not in offered(table)


def test_a_secret_reaches_only_those_who_are_told(table):
    sheets_secrets(table)
    miras_match(table)
    found = offered(table)
    assert table.post("Mira", f"secrets/{found['the key']}/reveal").status_code == 403
    table.do("GM", f"secrets/{found['the key']}/reveal", to=table.seat("Mira"))
    table.do("GM", f"secrets/{found['wet boots']}/reveal")
    for who, knows in {"Mira": {"the key", "wet boots"}, "Kes": {"wet boots"}}.items():
        seen = all_that_reaches(table, who)
        assert {text for text in SECRETS.values() if text in seen} == knows
    table.do("GM", f"seats/{table.seat('Stranger')}/remove")
    assert "the key" in table.get("Mira", "sheets/history").text


def test_a_correction_does_not_earn_another_secret(table):
    sheets_secrets(table)
    begin(table)
    steps(table, "roll 20 1", "roll 15 3")
    table.do("GM", f"secrets/{offered(table)['wet boots']}/hold")
    table.rule("skills", players={0: {"bluff": 2}})
    assert not offered(table)


def test_a_secret_written_over_one_that_was_told_can_be_told(table):
    old = sheets_secrets(table)[0]
    table.do("GM", f"secrets/{old['id']}/reveal")
    table.do("GM", f"seats/{table.seat('Stranger')}/sheet", secrets={0: old | {"text": "a limp"}})
    table.do("GM", f"secrets/{sheets(table)['Stranger']['secrets'][0]['id']}/reveal")
    assert [each["text"] for each in table.view("Kes")["revelations"]] == [old["text"], "a limp"]


def test_an_earned_secret_stays_on_offer_after_its_match(table):
    sheets_secrets(table)
    miras_match(table)
    before = offered(table)
    table.check("Kes")
    assert offered(table) == before and len(before) == 3
    table.do("GM", f"secrets/{before['the heir']}/reveal", to=table.seat("Mira"))
    table.do("GM", f"secrets/{before['the key']}/hold")
    assert list(offered(table)) == ["wet boots"]


def test_a_tell_added_in_mid_match_is_used_and_rewrites_nothing(table):
    begin(table)
    steps(table, "roll 20 1", "roll 15 3")
    before = table.get("Mira", "evening.md").text
    table.do("GM", f"seats/{table.seat('Stranger')}/sheet", tells="winks")
    steps(table, "p1 wager 1", "roll 3 15", "p2 wager 2", "roll 15 3")
    after = table.get("Mira", "evening.md").text
    assert after.startswith(before) and "taps a ring" in before
    assert "Stranger winks." in after and "Stranger winks." in str(table.first_frame("TV"))
