"""What the GM prepares is dealt as it was chosen, and is never lost or doubled."""

import copy
import json

import pytest
from campaigns import sheets, steps
from serving import TableClient

FAILURE = ("deal 10H 10S 6D", "peek none", "p1 stand", "show 10C")


def prepare(table, **entry):
    return table.do("GM", "prepared", **entry)["prepared"][-1]["id"]


def challenge(table, title="The vault", **sizes):
    return table.do("GM", "challenges", title=title, **sizes)["challenges"][-1]["id"]


def saved(table):
    return table.get("GM", "adventure").json()


def load(table, file):
    path = f"/api/tables/{table.id}/adventure"
    return table.server.call("POST", path, table.tokens["GM"], content=json.dumps(file))


@pytest.mark.parametrize(("privacy", "seers"), [("gm", ["GM"]), ("chosen", ["GM", "Mira"])])
@pytest.mark.parametrize("where", ["form", "deal", "entry", "file"])
def test_a_prepared_check_can_be_private(table, privacy, seers, where):
    chosen, actors = {"privacy": privacy}, [table.seat("Mira")]
    entry = prepare(table, title="Poison", **chosen if where in ("entry", "file") else {})
    if where == "file":
        file = saved(table)
        table.do("GM", f"prepared/{entry}/remove")
        entry = load(table, file).json()["prepared"][0]["id"]
    if where == "form":
        table.do("GM", f"prepared/{entry}/deal", actors=actors, **chosen)
    else:
        table.do("GM", f"prepared/{entry}/deal", actors=actors, **chosen if where == "deal" else {})
    assert [who for who in table.tokens if table.view(who)["games"]] == seers


def test_every_choice_that_comes_with_a_prepared_check_counts(table):
    entry = prepare(table, title="The door", skill_name="Stealth", opposition="the lock")
    mira, kes = table.seat("Mira"), table.seat("Kes")
    support = {"seat": kes, "role": "hinders"}
    table.do(
        "GM", f"prepared/{entry}/deal", actors=[mira], difficulty="hard", skill="2", support=support
    )
    (record,) = table.records()
    kept = [record[key] for key in ("about", "skill_name", "opposition", "difficulty")]
    assert kept == ["The door", "Stealth", "the lock", "hard"]
    assert [(p["skill"], p.get("hinders")) for p in record["players"]] == [(2, None), (0, "Mira")]


@pytest.mark.parametrize("choice", [{"privacy": "gm"}, {"difficulty": "hard"}, {"real": True}])
def test_a_choice_that_a_match_cannot_take_is_refused(table, choice):
    entry = prepare(table, title="Cards", against=table.seat("Kes"))
    refused = table.post("GM", f"prepared/{entry}/deal", actors=[table.seat("Mira")], **choice)
    assert refused.status_code == 422 and table.view("GM")["games"] == []


def test_support_from_nobody_is_refused(table):
    call = {"actors": [table.seat("Mira")], "support": {"role": "hinders"}}
    assert "who gives" in table.post("GM", "checks", **call).json()["detail"]


def test_a_prepared_match_is_rolled_as_its_seats_usually_roll(table):
    mira, kes = table.seat("Mira"), table.seat("Kes")
    table.do("GM", "matches", first={"seat": mira, "real": True}, second={"seat": kes})
    table.rule("void")
    table.do("GM", f"prepared/{prepare(table, title='Cards', against=kes)}/deal", actors=[mira])
    assert [each["kind"] for each in table.shown("Mira")["games"][0]["prompts"]] == ["die"]


@pytest.mark.parametrize("how", ["prepared", "form"])
def test_a_challenge_that_ended_in_private_goes_on_for_the_room(table, how):
    tied, mira = challenge(table, danger=1), table.seat("Mira")
    entry = prepare(table, title="Again", challenge=tied)
    table.do("GM", "checks", actors=[mira], challenge=tied, privacy="gm", real=True)
    steps(table, *FAILURE)
    table.rule("clear")
    assert table.view("GM")["challenges"][0]["ending"] == "lost"
    assert f'<option value="{tied}"' in table.get("GM", "sheets/call").text
    path, call = (
        (f"prepared/{entry}/deal", {}) if how == "prepared" else ("checks", {"challenge": tied})
    )
    table.do("GM", path, actors=[mira], real=True, **call)
    assert table.game("Kes")["challenge"] == tied
    steps(table, *FAILURE)
    assert table.view("Kes")["challenges"][0]["danger"]["filled"] == 1


def test_fixing_a_typo_in_a_secret_keeps_it_in_its_check(table):
    table.do("GM", "adventure/ours")
    before = saved(table)
    offer = next(s for each in before["checks"] for s in each.get("secrets", {}).values())
    rows = sheets(table)[offer["npc"]]["secrets"]
    for row in rows:
        row["text"] += "!" * (row["text"] == offer["text"])
    table.do("GM", f"seats/{table.seat(offer['npc'])}/sheet", secrets=dict(enumerate(rows)))
    offer["text"] += "!"
    assert saved(table) == before


def test_a_prepared_match_outlives_its_npc(table):
    table.do("GM", "guests", name="Dace", kind="npc")
    dace = table.seat("Dace")
    entry = prepare(table, title="Cards", against=dace)
    table.do("GM", f"seats/{dace}/remove")
    assert saved(table)["checks"][0].get("match") == "Dace"
    assert f'value="{dace}" selected' in table.get("GM", f"sheets/prepared?entry={entry}").text
    table.do("GM", "prepared", id=entry, title="More cards", against=dace)
    deal = f"prepared/{entry}/deal"
    assert "Dace is no longer" in table.post("GM", deal, actors=[table.seat("Mira")]).text
    table.do("GM", "guests", name="Dace", kind="npc")
    assert table.do("GM", deal, actors=[table.seat("Mira")])["games"][0]["game"] == "folly"


def test_editing_a_check_keeps_a_challenge_that_is_put_away(table):
    entry = prepare(table, title="The door", challenge=(tied := challenge(table)))
    table.do("GM", f"challenges/{tied}", put_away=True)
    assert f'value="{tied}" selected' in table.get("GM", f"sheets/prepared?entry={entry}").text


def test_challenges_are_saved_with_no_check_and_under_one_title(table):
    for progress in (2, 3):
        challenge(table, progress=progress)
    other = TableClient(table.server)
    assert load(other, saved(table)).is_success
    clocks = [(c["title"], c["progress"]["size"]) for c in other.view("GM")["challenges"]]
    assert clocks == [("The vault", 2), ("The vault (2)", 3)]
    assert load(table, saved(table)).status_code == 409


def test_a_revised_adventure_updates_what_is_there(table):
    view = table.do("GM", "adventure/ours")
    table.do("GM", f"challenges/{view['challenges'][0]['id']}/ticks", clock="danger")
    secrets = sum(len(seat["secrets"]) for seat in sheets(table).values())
    revised = copy.deepcopy(saved(table))
    revised["challenges"][0]["progress"] = 7
    revised["checks"][0]["failure"] = "Ouch."
    revised["checks"].insert(1, {"title": "New", "difficulty": "hard", "together": "each"})
    next(s for each in revised["checks"] for s in each.get("secrets", {}).values())["text"] = "Ah."
    after = load(table, revised).json()
    assert saved(table) == revised
    assert [(c["progress"]["size"], c["danger"]["filled"]) for c in after["challenges"]] == [(7, 1)]
    assert {each["id"] for each in view["prepared"]} < {each["id"] for each in after["prepared"]}
    assert sum(len(seat["secrets"]) for seat in sheets(table).values()) == secrets
