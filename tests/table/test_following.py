"""What lets everyone follow the story: marks on hands, contests, Previously, and what is used."""

import pytest
from campaigns import miras_match, with_stranger
from scenes import NAMES, NOTE, a_week_later, judged_check
from serving import TableClient


def results(table, who="TV"):
    return [hand["result"] for hand in table.shown(who)["games"][0]["felt"]["hands"]]


def test_every_screen_is_told_what_became_of_each_hand(server):
    table = TableClient(server, *NAMES[:4])
    judged_check(table, NAMES[:4])
    for step in ("p2 fortune", "p2 take", "p3 pass", "gm grant p4"):
        table.step("GM", step)
    for who in table.tokens:
        found = [(each["marks"], each["undecided"]) for each in results(table, who)]
        marks = (["Fortune spent", "Taken"], ["Let go"], ["Granted"])
        assert found == [([], True), *((each, False) for each in marks)]
        assert table.shown(who)["games"][0]["up_next"] == f"Waiting for {NAMES[0]} to choose."


def test_after_a_check_in_mid_match_everyone_is_told_whose_turn_it_is(table):
    table.start("folly", ["Mira", "Kes"], seed="a")
    whose = table.shown("TV")["headline"]
    table.check("Mira")
    table.play_out()
    assert table.shown("TV")["games"][1]["up_next"] == f"Back to the match. {whose}."


def test_a_private_check_that_is_revealed_says_so(table):
    table.do("GM", "checks", actors=[table.seat("Mira")], privacy="gm")
    table.rule("reveal")
    game = table.shown("TV")["games"][0]
    assert game["revealed"] and "was private" in game["ruling"]


def arm_wrestle(table, *lines):
    table.do("GM", "adventure/ours")
    entry, actors = table.view("GM")["prepared"][0]["id"], [*map(table.seat, ("Mira", "Kes"))]
    table.do("GM", f"prepared/{entry}/deal", actors=actors, real=True)
    for line in ("deal 10 10 9 8 6", "p1 stand", "p2 stand", *lines):
        table.step("GM", line)


@pytest.mark.parametrize("gms_cards", [("show 10",), ("show 9",), ("show 7", "deal K")])
def test_a_contest_is_only_won_and_lost_whatever_the_gm_draws(table, gms_cards):
    arm_wrestle(table, *gms_cards)
    mira, kes = results(table)
    assert (mira["stamp"], kes["stamp"], mira["undecided"]) == ("won", "lost", False)
    assert "taproom" in mira["note"] and "knuckles" in kes["note"]
    game = table.shown("GM")["games"][0]
    assert not game["prompts"] and not game["felt"]["gm_decides"]
    told = table.get("Kes", "evening.md").text
    assert not any(word in told for word in ("success", "failure", "neutral"))


def test_fortune_that_turns_a_contest_turns_its_words(table):
    table.do("GM", f"seats/{table.seat('Kes')}", fortune=1)
    arm_wrestle(table, "show 10", "p2 fortune")
    mira, kes = results(table)
    assert (mira["stamp"], kes["stamp"], kes["marks"]) == ("lost", "won", ["Fortune spent"])
    assert "knuckles" in mira["note"] and "taproom" in kes["note"]


def test_an_entry_is_ticked_once_used_and_its_copy_is_not(table):
    arm_wrestle(table)
    entry = table.view("GM")["prepared"][0]
    table.do("GM", f"prepared/{entry['id']}/copy")
    table.do("GM", "prepared", **entry | {"title": "A rematch"})
    for sheet in ("call", "prepare"):
        page = table.get("GM", f"sheets/{sheet}").text
        assert page.count("✓") == 1 and "✓</span> A rematch" in page


@pytest.mark.parametrize("begun_by", ["check", "hand"])
def test_a_challenge_is_off_players_screens_until_it_begins(table, begun_by):
    vault = table.do("GM", "challenges", title="The vault")["challenges"][0]["id"]
    assert all("The vault" not in table.page_data(who) for who in ("TV", "Mira"))
    if begun_by == "check":
        table.do("GM", "checks", actors=[table.seat("Kes")], challenge=vault)
    else:
        table.do("GM", f"challenges/{vault}/ticks", clock="danger")
    assert all("The vault" in table.page_data(who) for who in ("TV", "Mira"))


def test_previously_comes_after_a_break_with_only_what_each_viewer_may_know(table):
    miras_match(with_stranger(table), worth=5, about="For the key")
    secret = table.view("GM")["earned"][0]["secret"]
    table.do("GM", f"secrets/{secret}/reveal", to=table.seat("Mira"))
    known = table.view("Mira")["revelations"][0]["text"]
    for privacy, note in (("chosen", "A whisper"), ("public", NOTE)):
        table.do("GM", "checks", actors=[table.seat("Mira")], privacy=privacy, real=True)
        for line in ("deal 10 9 7", "p1 stand", "show 9"):
            table.step("GM", line)
        table.rule("notes", player=0, text=note)
        table.rule("clear")
    assert "Previously" not in table.get("Mira", "sheets/lobby").text
    a_week_later(table)
    for who in table.tokens:
        for path in ("sheets/lobby", "sheets/previously", "evening.md"):
            told, is_in_the_know = table.get(who, path).text, who in ("GM", "Mira")
            assert "A plank goes" in told and "Mira won 15 and Stranger lost 15" in told
            assert (known in told, "A whisper" in told) == (is_in_the_know, is_in_the_know)
    table.check("Kes")
    assert "Previously" not in table.get("Mira", "sheets/lobby").text


def test_the_evening_opens_with_the_story_and_tells_each_wager_once(table):
    miras_match(with_stranger(table))
    lines = table.get("Kes", "evening.md").text.splitlines()
    assert lines[2] == "## Previously"
    meets = [n for n, line in enumerate(lines) if "meets the" in line]
    assert len(meets) == 2 and all(lines[n + 1].startswith("- Showdown") for n in meets)
