"""A correction or an undo is right, changes no more than it must, and is noticed."""

import subprocess
import sys

import pytest
from serving import TableClient, eventually

from holecard.records.verifying import verify


def real_check(table, *steps, names=("Mira",), **keys):
    table.do("GM", "checks", actors=[*map(table.seat, names)], real=True, **keys)
    for step in steps:
        table.step("GM", step)


def last_told(table, count=1):
    return " ".join(table.game("TV")["account"][-count:])


def test_a_corrected_skill_is_used_as_anyone_would_use_it(table):
    real_check(table, "deal 10H 9C 7D", "p1 stand", "show 9S")
    table.rule("skills", players={0: {"skill": 2}})
    mira = table.game()["players"][0]
    assert (mira["adjust"], mira["total"], mira["outcome"]) == (2, 19, "partial")
    assert last_told(table) == (
        "The GM corrects Mira's skill from 0 to 2. Mira now stands with +2 from skill."
    )


def test_an_adjustment_that_was_picked_on_purpose_is_kept(table):
    real_check(table, "deal 10H 9C 7D", "p1 stand -1", "show 9S", skills={table.seat("Mira"): 1})
    table.rule("skills", players={0: {"skill": 2}})
    assert table.game()["players"][0]["adjust"] == -1


def test_a_corrected_skill_undoes_a_bust(table):
    real_check(table, "deal 10H 9C 7D", "p1 hit", "deal 6S", "show 9S")
    table.rule("skills", players={0: {"skill": 2}})
    assert table.game()["players"][0]["outcome"] == "full"


def test_one_players_correction_keeps_what_the_others_chose(table):
    table.do("GM", "guests", name="Oda")
    deal = "deal 10H 10D 10S 9C 8D 8H 5S"
    steps = (deal, "p1 stand", "p2 stand", "p3 stand", "show 9S", "p1 take", "p2 take")
    real_check(table, *steps, "gm grant p3", names=("Mira", "Kes", "Oda"))
    table.rule("notes", player=0, text="her rope")
    table.rule("notes", player=1, text="his hat")
    table.rule("cards", place=4, card="KD")
    assert table.records()[0]["steps"][-2:] == ["p2 take", "gm grant p3"]
    assert last_told(table, 2) == (
        "The GM corrects Mira's card from 8D to KD. That takes back Mira's choice. "
        "The GM's note for Mira no longer applies."
    )
    felt = str(table.shown("TV")["games"][0]["felt"])
    assert "his hat" in felt and "her rope" not in felt


def test_a_turn_that_is_cut_short_leaves_the_later_turns(table):
    steps = ("deal 10H 10D 9C 5D 2H", "p1 hit", "deal 3C", "p1 stand", "p2 hit", "deal 7S")
    real_check(table, *steps, "p2 stand", "show 9S", names=("Mira", "Kes"))
    table.rule("cards", place=3, card="AD")
    assert [each["outcome"] for each in table.game()["players"]] == ["full", "partial"]
    assert "That takes back Mira's hit, the 3 of clubs and Mira's stand." in last_told(table)


def test_a_note_goes_when_fortune_changes_its_outcome(table):
    table.do("GM", f"seats/{table.seat('Mira')}", fortune=1)
    real_check(table, "deal 10H 9C 7D", "p1 stand", "show 9S")
    table.rule("notes", player=0, text="a broken pick")
    assert "a broken pick" in str(table.shown("TV")["games"][0]["felt"])
    table.step("Mira", "p1 fortune")
    assert "a broken pick" not in str(table.shown("TV")["games"][0]["felt"])


def test_a_correction_is_told_after_the_deal_even_from_the_stored_log(table):
    real_check(table, "deal 10H 9C 7D", "p1 stand", "show 9S")
    table.rule("cards", place=0, card="9H")
    table.rule("cards", place=0, card="8H")
    lines = table.get("Kes", "evening.md").text.splitlines()
    assert [line[:25] for line in lines[-2:]] == ["- The GM corrects Mira's "] * 2


def test_an_undo_names_the_cards_that_were_seen(table):
    table.check("Mira", seed="2")
    table.step("Mira", "p1 hit")
    table.undo()
    assert last_told(table) == "The GM undoes Mira's hit. Everyone saw the ace of spades."
    table.step("Mira", "p1 stand")
    table.undo()
    assert "Mira's stand. Everyone saw the 6 of clubs" in last_told(table)


def test_an_undo_leaves_an_overruled_decision_with_the_gm(table):
    table.do("GM", f"seats/{table.seat('Mira')}", computer="reckless", waits=True)
    table.check("Mira", seed="2")
    table.rule("computer", turn=table.view("Mira")["turn"])
    table.rule("overrule", turn=table.game()["overrule_turn"])
    table.step("GM", "p1 stand")
    assert "p1 hit" in table.undo()["legal"]
    assert "p1 hit" in table.rule("skills", players={0: {"skill": 1}})["legal"]
    refused = table.post("GM", f"games/{table.game()['id']}/computer", turn=table.game()["turn"])
    assert refused.status_code == 409


def test_a_restore_redraws_a_hole_card_that_may_have_been_seen(own_server, tmp_path):
    server = own_server()
    table = TableClient(server, "Mira")
    table.check("Mira", seed="2")

    def holecard(*words):
        place = ["--data", server.folder, "--database", server.environment["HOLECARD_DATABASE"]]
        subprocess.run([sys.executable, "-m", "holecard", *words, *place], check=True)

    holecard("backup", tmp_path / "copy.sqlite")
    table.play_out()
    server.stop()
    holecard("restore", tmp_path / "copy.sqlite")
    server.start()
    assert "restored from a backup, so the hole card is drawn afresh" in last_told(table)
    table.play_out()
    record = table.records()[0]
    assert f"gm redraw {table.game()['gm']['cards'][1]}" in record["steps"]
    assert "restored" in record["interventions"][-1] and not verify(record).fault


def test_a_void_needs_no_turn(table):
    game = table.check("Mira", "Kes")["games"][0]["id"]
    assert f"games/{game}/void" in table.get("GM", f"sheets/mend/{game}").text
    table.step("Mira", "p1 hit")
    assert table.post("Mira", f"games/{game}/void").status_code == 403
    assert table.rule("void")["games"][0]["void"]
    assert table.post("GM", f"games/{game}/void").status_code == 422


def test_two_computers_that_always_tie_come_to_rest(own_server, hasty_computers):
    table = TableClient(own_server(PYTHONPATH=hasty_computers), "Mira", "Kes")
    for name in ("Mira", "Kes"):
        table.do("GM", f"seats/{table.seat(name)}", computer="cautious")
    table.start("folly", [{"name": name, "sense_motive": 50} for name in ("Mira", "Kes")])

    def moves():
        return sum(step.startswith("p") for step in table.records()[0]["steps"])

    for rest in (100, 200):
        eventually(lambda: "tap when the computer may move" in table.shown("GM")["headline"])
        assert moves() == rest
        table.rule("computer", turn=table.game()["turn"])


BOTH = ("Mira", "Kes")
PLAYED = ("deal 10H 5C 6S 9D 5D", "p1 stand", "p2 hit", "deal 8C", "p2 stand")


@pytest.mark.parametrize("upcard", ["AS", "KS"])
@pytest.mark.parametrize("hole", [(), ("show 7C", "deal 4C")], ids=["unturned", "turned"])
def test_correcting_the_upcard_to_one_that_is_looked_under_keeps_the_play(table, upcard, hole):
    real_check(table, *PLAYED, *hole, names=BOTH)
    game = table.rule("cards", place=2, card=upcard)["games"][0]
    assert game["players"][1]["cards"] == ["5C", "5D", "8C"]
    assert game["gm"]["cards"] == [upcard, "7C"][: 1 + bool(hole)]
    assert game["finished"] == bool(hole)
    assert ("taken to make no natural" in game["account"][-1]) == (not hole)


@pytest.mark.parametrize(("upcard", "place", "card"), [("6S", 2, "AS"), ("KS", -1, "AC")])
def test_a_correction_that_gives_the_gm_a_natural_ends_the_round(table, upcard, place, card):
    peek = ["peek none"] * (upcard == "KS")
    real_check(table, PLAYED[0].replace("6S", upcard), *peek, *PLAYED[1:], "show 10C", names=BOTH)
    place = table.shown("GM")["games"][0]["typed"]["gm-1"] if place < 0 else place
    game = table.rule("cards", place=place, card=card)["games"][0]
    assert [each["outcome"] for each in game["players"]] == ["failure"] * 2
    assert "That takes back Mira's stand" in game["account"][-1]


def test_a_note_comes_back_with_its_outcome(table):
    def notes():
        hands = table.shown("Kes")["games"][0]["felt"]["hands"]
        return [hand["result"]["note"] for hand in hands]

    real_check(table, *PLAYED, "show 10C", "deal 2C", names=BOTH)
    for player, text in enumerate(("Wet feet", "A lost boot")):
        table.rule("notes", player=player, text=text)
    for _ in range(2):
        table.rule("void")
        table.undo()
        assert notes() == ["Wet feet", "A lost boot"]
    table.rule("difficulty", difficulty="desperate")
    assert notes() == ["", ""]
    table.rule("difficulty", difficulty="normal")
    assert notes() == ["Wet feet", "A lost boot"]


@pytest.mark.parametrize("rolls", ["open", "secret"])
def test_undo_promises_the_same_dice_only_when_they_come(table, rolls):
    table.start("folly", ["Mira", "Kes"], seed="a", rules={"rolls": rolls})
    for _ in range(2):
        who = next(who for who in ("Mira", "Kes") if table.view(who)["legal"])
        table.step(who, table.view(who)["legal"][0])
    promised = "same dice come again" in table.get("GM", f"sheets/mend/{table.game()['id']}").text
    afresh = "afresh" in " ".join(table.undo()["games"][0]["account"])
    assert promised == (not afresh) == (rolls == "open")


def test_a_review_calls_no_move_better_whose_figure_is_the_same(table):
    players = [{"name": "Mira", "sense_motive": 18, "bluff": 18}, "Kes"]
    table.start("folly", players, real=True, rules={"stake": 2})
    for step in ("roll 20 1", "roll 15 3", "p1 wager 1", "gm call off"):
        table.step("GM", step)
    review = table.get("GM", f"sheets/review/{table.game()['id']}").text
    assert "wins 100.0%" in review and "Better" not in review
