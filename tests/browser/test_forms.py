"""What a form shows is what is dealt and saved, whatever changes while it is open."""

from browsing import fill_in_check
from playwright.sync_api import expect


def set_skills(table, name, skills):
    table.do("GM", f"seats/{table.seat(name)}/sheet", skills=skills)


def test_the_called_skill_stays_picked_and_its_ratings_follow_the_sheets(room):
    table = room.table("Mira", "Kes")
    set_skills(table, "Mira", "stealth 1")
    gm = table.open("GM")
    called = gm.field("The skill called for")
    called.select_option("stealth")
    fill_in_check(gm, "Sneak", "Mira", "Kes")
    gm.field("Kes's skill").select_option("1")
    set_skills(table, "Mira", "athletics 1, stealth 2")
    expect(called).to_contain_text("Athletics")
    expect(called).to_have_value("stealth")
    expect(gm.field("Mira's skill")).to_have_value("2")
    gm.tap("Deal")
    gm.hears("Sneak")
    assert [player["skill"] for player in table.records()[-1]["players"]] == [2, 1]


def test_a_skill_that_nobody_has_any_more_takes_its_ratings_with_it(room):
    table = room.table("Mira")
    set_skills(table, "Mira", "stealth 2")
    gm = table.open("GM")
    gm.field("The skill called for").select_option("stealth")
    set_skills(table, "Mira", "athletics 1")
    expect(gm.field("The skill called for")).to_have_value("")
    expect(gm.field("Mira's skill")).to_have_value("0")


def test_the_picked_supporter_stays_when_another_seat_goes(room):
    table = room.table("Ana", "Kes", "Tam")
    gm = table.open("GM")
    fill_in_check(gm, "Climb")
    gm.field("Who supports").select_option(label="Kes")
    table.do("GM", f"seats/{table.seat('Ana')}/remove")
    expect(gm.field("Who supports")).not_to_contain_text("Ana")
    expect(gm.field("Who supports")).to_have_value(table.seat("Kes"))


def test_the_offers_show_only_skills_and_parts_that_will_be_dealt(room):
    table = room.table("Mira", "Kes", "Tam")
    set_skills(table, "Kes", "stealth 1")
    table.do("GM", "checks", actors=[table.seat("Mira")], skill_name="stealth", take_offers=True)
    gm = table.open("GM")
    moves = gm.page.get_by_role("region", name="Your moves")
    skill = moves.get_by_label("Kes's skill")
    expect(gm.field("Kes's part")).to_be_visible()
    expect(skill).to_have_count(0)
    offers = f"games/{table.game()['id']}/offers"
    table.do("Kes", offers, seat=table.seat("Kes"), actor=table.seat("Mira"))
    expect(skill).to_have_value("1")
    skill.select_option("2")
    gm.field("Tam's part").select_option("hinders")
    expect(gm.page.get_by_role("alert").filter(has_text=".")).to_be_visible()
    expect(gm.field("Tam's part")).to_have_value("none")
    gm.tap("Deal the cards")
    gm.hears("The GM shows")
    assert [player["skill"] for player in table.records()[-1]["players"]] == [0, 2]


def test_a_preset_keeps_the_unsaved_changes_that_it_has_no_opinion_on(room):
    gm = room.table().open("GM")
    gm.open_sheet("Rules")
    preset, tie = gm.page.get_by_label("Start from a preset").last, gm.page.get_by_label("is tied")
    stake = gm.page.get_by_label("that each player starts with")
    tie.select_option("nobody")
    preset.select_option(label="Balanced")
    expect(stake).to_have_value("2")
    expect(tie).to_have_value("nobody")
    preset.select_option(label="As written")
    expect(tie).to_have_value("reader")
    tie.select_option("nobody")
    expect(preset).to_have_value("Choose one")


def test_open_dialogs_follow_rules_that_change_elsewhere(room):
    table = room.table("Mira", "Kes")
    gm = table.open("GM")
    gm.open_sheet("Start Reeve")
    gm.field("What is at stake?").fill("The ferry")
    table.do("GM", "settings", folly={"stake": 2})
    expect(gm.button("Begin, with 2")).to_be_visible()
    expect(gm.field("What is at stake?")).to_have_value("The ferry")
