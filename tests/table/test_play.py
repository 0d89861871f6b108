"""Offers, fortune, the shoe, real cards and dice, and the GM's rulings."""

import json
import subprocess
import sys

from holecard.records.verifying import verify


def fortune(table, name="Mira"):
    return next(seat["fortune"] for seat in table.view("GM")["seats"] if seat["name"] == name)


def real_check(table, *steps, **keys):
    table.do("GM", "checks", actors=[table.seat("Mira")], real=True, **keys)
    for step in steps:
        table.step("GM", step)


def failed_check(table, **keys):
    real_check(table, "deal 10H 9C 3D", "p1 stand", "show 10C", **keys)


def hole(table):
    return table.game()["gm"]["cards"][1]


def test_offers(table):
    mira, kes = table.seat("Mira"), table.seat("Kes")
    game = table.do("GM", "checks", actors=[mira], take_offers=True)["games"][0]
    offers = f"games/{game['id']}/offers"
    assert table.post("Mira", "steps", step="p1 hit", turn=game["turn"]).status_code == 422
    assert table.post("Kes", offers, seat=mira, role="none").status_code == 403
    assert table.post("Kes", offers, seat=kes, role="acts").status_code == 403
    for role in ("assists", "none", "hinders"):
        table.do("Kes", offers, seat=kes, role=role, actor=mira)
    table.do("GM", offers, seat=kes, role="hinders", actor=mira, skill=2)
    table.rule("deal")
    assert table.post("Kes", offers, seat=kes, role="none").status_code == 409
    assert table.records()[0]["players"][1] == {"name": "Kes", "skill": 2, "hinders": "Mira"}


def test_fortune_is_spent_and_given_back(table):
    table.do("GM", f"seats/{table.seat('Mira')}", fortune=2)
    failed_check(table)
    table.step("Mira", "p1 fortune")
    assert fortune(table) == 1
    assert table.get("Kes", f"records/{table.game()['id']}").json()["players"][0]["fortune"] == 1
    table.undo()
    assert fortune(table) == 2
    table.step("Mira", "p1 fortune")
    table.step("GM", "gm void")
    assert fortune(table) == 2


def test_one_token_is_not_spent_on_two_checks(table):
    table.do("GM", f"seats/{table.seat('Mira')}", fortune=1)
    failed_check(table)
    failed_check(table, privacy="chosen")
    table.step("Mira", "p1 fortune")
    table.rule("clear")
    assert "p1 fortune" not in table.game("Mira")["optional"]
    turn = table.view("Mira")["turn"]
    assert table.post("Mira", "steps", step="p1 fortune", turn=turn).status_code == 422


def test_a_shoe_of_several_decks_is_dealt_on(table):
    table.do("GM", "settings", blackjack={"decks": 2})
    out = []
    for _ in range(3):
        table.check("Mira")
        assert sorted(table.records()[-1].get("seen", [])) == sorted(out)
        table.play_out()
        out += table.game()["gm"]["cards"] + table.game()["players"][0]["cards"]
        table.do("GM", "checks", actors=[table.seat("Kes")], privacy="gm")
        table.play_out()


def test_real_cards_are_typed_in_and_corrected(table):
    real_check(table)
    turn = table.view("GM")["turn"]
    assert table.post("Kes", "steps", step="deal 10H", turn=turn).status_code == 403
    assert table.post("GM", "steps", step="deal 10H 9C 3D 5S", turn=turn).status_code == 422
    assert table.post("GM", "steps", step="deal ?", turn=turn).status_code == 422
    table.step("Mira", "deal 10H")
    for step in ("deal 9C 3D", "p1 stand", "show 10C"):
        table.step("GM", step)
    assert table.game()["players"][0]["outcome"] == "failure"
    table.rule("cards", place=2, card="KD")
    assert table.game()["players"][0]["total"] == 20
    assert "The GM corrects Mira's card from" in " ".join(table.game("Kes")["account"])
    assert table.records()[0]["steps"] == ["deal 10H 9C KD 10C", "p1 stand"]


def test_real_dice_and_a_tap(table):
    first = {"seat": table.seat("Mira"), "real": True, "sense_motive": 30}
    table.do("GM", "matches", first=first, second={"seat": table.seat("Kes")})
    turn = table.view("Mira")["turn"]
    for who, faces, status in [("Kes", [5], 403), *(("Mira", f, 422) for f in ([], [21], [1, 2]))]:
        assert table.post(who, "rolls", turn=turn, faces=faces).status_code == status
    # A 20 wins the roll-off or ties it, and a tie is rolled again.
    while not (view := table.view("Mira"))["legal"]:
        table.do("Mira", "rolls", turn=view["turn"], faces=[20])
    assert table.records()[0]["steps"][-1].startswith("roll 50 ")
    table.step("Mira", "p1 wager 1")
    assert table.records()[0]["steps"][-1] == "p1 wager 1"
    table.do("Kes", "rolls", turn=table.view("Kes")["turn"])
    assert table.records()[0]["steps"][-1].startswith("die ")


def test_an_undo_brings_the_same_card_unless_it_is_redrawn(table):
    table.check("Mira")
    turn, hands = table.view("Mira")["turn"], []
    for redraw in (False, True, False):
        hands.append(table.step("Mira", "p1 hit")["games"][0]["players"][0]["cards"])
        game = table.game()
        table.undo(redraw)
    assert hands[0] == hands[1] != hands[2]
    assert table.post("GM", f"games/{game['id']}/undo", turn=game["undo_turn"]).status_code == 409
    assert table.post("Mira", "steps", step="p1 hit", turn=turn).status_code == 409
    assert sum("drawn afresh" in line for line in table.game("TV")["account"]) == 1


def test_an_exposed_hole_card_is_redrawn_however_far_back_the_undo_goes(table):
    for undos in ([True], [True, False], [False, True]):
        table.check("Mira", "Kes")
        table.play_out()
        for redraw in undos:
            table.undo(redraw)
        assert len(table.game()["gm"]["cards"]) == 1
        table.play_out()
        # The exposed card goes back into the shoe, and so may fairly come again.
        record = table.records()[-1]
        assert f"gm redraw {hole(table)}" in record["steps"] and not verify(record).fault, undos


def test_a_wrong_skill_is_corrected(table):
    steps = ("deal 10H 9C 8D", "p1 stand +2", "show 10C")
    real_check(table, *steps, skills={table.seat("Mira"): 2})
    assert table.game()["players"][0]["total"] == 20
    table.rule("skills", players={0: {"skill": 1}})
    assert table.game()["players"][0]["total"] == 19
    assert table.game("TV")["account"][-1] == (
        "The GM corrects Mira's skill from 2 to 1. Mira now stands with +1 from skill."
    )


def test_a_note_and_the_gms_leave_reach_the_evening(table):
    failed_check(table)
    table.step("GM", "gm grant p1")
    table.rule("notes", player=0, text="The rope frays")
    table.rule("again")
    assert "The GM notes for Mira: The rope frays" in table.get("Kes", "evening.md").text
    assert table.records()[0]["steps"][-1] == "gm grant p1"


def test_exported_records_pass_the_referee(table, tmp_path):
    table.check("Mira", "Kes", initiative=True)
    table.play_out()
    table.undo(redraw=True)
    table.play_out()
    judged = table.game()
    failed_check(table)
    table.check("Mira")
    table.step("GM", "gm void")
    table.start("folly", ["Mira", "Kes"], seed="a", rules={"stake": 1})
    table.play_out()
    winner = table.game()["winner"]
    table.check("Kes")
    files = []
    for n, record in enumerate(table.records()):
        files.append(tmp_path / f"{n}.json")
        files[-1].write_text(json.dumps(record))
    command = [sys.executable, "-m", "holecard", "referee", *files, "--json"]
    results = [*map(json.loads, subprocess.check_output(command).splitlines())]
    assert [result["finished"] for result in results] == [True] * 4 + [False]
    assert (results[0]["gm"], results[0]["order"]) == (judged["gm"], judged["order"])
    assert results[2]["void"] and results[3]["winner"] == winner
