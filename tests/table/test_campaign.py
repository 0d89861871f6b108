"""Characters, secrets, purses and themes, and a table's trip to another machine."""

import json
import re

import pytest
from screens import texts_in
from serving import HOST_KEY, TableClient

from holecard.characters.reading import read_characters

MIRA = {"name": "Mira", "sense_motive": 5, "bluff": -1, "skills": "Stealth 2, Lore 1", "purse": 20}
STRANGER = {"name": "Stranger", "sense_motive": 37, "bluff": 41, "purse": 100, "npc": True}
SECRETS = {"read": "wet boots", "hand": "the key", "match": "the heir", "manual": "a twin"}


def save(table, *rows):
    return table.post("GM", "characters", characters=dict(enumerate(rows)))


@pytest.fixture
def table(table):
    assert save(table, MIRA, STRANGER).status_code == 200
    rows = {n: {"text": text, "trigger": when} for n, (when, text) in enumerate(SECRETS.items())}
    table.do("GM", f"seats/{table.seat('Stranger')}/sheet", secrets=rows, tells="taps a ring")
    return table


def sheets(table):
    seats = table.get("GM", "export").json()["seats"]
    return {seat["name"]: seat for seat in seats}


def purses(table):
    party = read_characters(table.get("GM", "characters.csv").content, "characters.csv")
    found = {each.character.name: each.character.purse for each in party}
    return found["Mira"], found["Stranger"]


def begin(table, real=True, **keys):
    first, second = ({"seat": table.seat(name), "real": real} for name in ("Mira", "Stranger"))
    table.do("GM", "matches", first=first, second=second, **keys)


def steps(table, *lines):
    for line in lines:
        table.step("GM", line)


def miras_hand(table, coins):
    steps(table, "roll 15 3", f"p1 wager {coins}", "roll 3 15", f"p2 wager {coins}")


def miras_match(table, **keys):
    begin(table, **keys)
    steps(table, "roll 20 1")
    miras_hand(table, 2)
    miras_hand(table, 1)


def offered(table):
    texts = {s["id"]: s["text"] for s in sheets_secrets(table)}
    return {texts[each["secret"]]: each["secret"] for each in table.view("GM")["earned"]}


def sheets_secrets(table):
    if not hasattr(table, "secrets"):
        table.secrets = sheets(table)["Stranger"]["secrets"]
    return table.secrets


def all_that_reaches(table, who):
    game = table.game()["id"] if table.view("GM")["games"] else "none"
    paths = ["", "evening.md", "export", "characters.csv", "records", f"records/{game}"]
    paths += [f"sheets/{name}" for name in ("history", "party", "own", "match", f"review/{game}")]
    paths += [f"sheets/character/{table.seat('Stranger')}"]
    paths += [f"sheets/replay/{game}?at={n}" for n in range(12)]
    return "".join(table.get(who, path).text for path in paths) + table.page_data(who)


def test_a_named_skill_fills_in_each_rating(table):
    actors = [table.seat("Mira"), table.seat("Kes")]
    table.do("GM", "checks", actors=actors, skill_name="STEALTH", real=True)
    record = table.records()[0]
    assert [player["skill"] for player in record["players"]] == [2, 0]
    assert record["about"] == "Stealth"


def test_a_match_takes_its_numbers_from_the_sheets(table):
    begin(table)
    players = table.records()[0]["players"]
    assert [(each["sense_motive"], each["bluff"]) for each in players] == [(5, -1), (37, 41)]


def test_saving_again_updates_and_a_bad_row_changes_nothing(table):
    save(table, MIRA | {"name": "mira", "bluff": 4})
    assert [sheet["bluff"] for name, sheet in sheets(table).items() if name.lower() == "mira"] == [
        4
    ]
    before = sheets(table)
    refused = save(table, {"name": "Tam"}, MIRA | {"skills": "Stealth 3"})
    assert refused.status_code == 422
    assert "Mira" in refused.text and "stealth" in refused.text
    assert sheets(table) == before


def test_an_upload_only_previews_and_keeps_a_purse_that_the_file_does_not_state(table):
    before = sheets(table)

    def upload(content, who="GM"):
        path = f"/api/tables/{table.id}/characters/upload?name=party.csv"
        return table.server.call("POST", path, table.tokens[who], content=content)

    preview = upload(b"Name;Insight;Deception\nMira;+7;1\n<b>Tam;0;0\n").text
    assert 'name="characters.0.purse" value="20"' in preview
    assert "updates the one at this table" in preview and "<b>Tam" not in preview
    assert "party.csv" in upload(b"Name,Bluff\nMira,lots\n").json()["detail"]
    assert upload(b"Name\nMira\n", "Kes").status_code == 403
    assert upload(b"x" * 10_000_001).status_code == 413
    assert sheets(table) == before


def test_the_preview_leaves_an_unknown_number_blank_unless_the_table_has_one(table):
    def upload(name):
        block = f"{name} CR 1\nInit +0\nStr 9, Dex 9, Con 9, Int 9, Wis 14, Cha -\nhp 4\n"
        path = f"/api/tables/{table.id}/characters/upload"
        return table.server.call("POST", path, table.tokens["GM"], content=block.encode()).text

    save(table, {"name": "Tam", "bluff": 7})
    assert 'name="characters.0.bluff" value="7"' in upload("Tam")
    assert 'name="characters.0.bluff" value=""' in upload("Ida")
    assert "no Charisma score" in upload("Ida")
    assert save(table, {"name": "Ida", "bluff": ""}).status_code == 422


def test_a_player_claims_a_character_once(table):
    save(table, {"name": "Tam", "purse": 7}, {"name": "Ida"})
    table.tokens["Tam"] = table.do(None, "seats", name="tam", join_code=table.code)["token"]
    assert table.view("Tam")["seat"] == table.seat("Tam")
    assert table.post(None, "seats", name="Tam", join_code=table.code).status_code == 409
    assert table.post(None, "seats", name="Stranger", join_code=table.code).status_code == 409
    assert table.post("Kes", f"seats/{table.seat('Stranger')}/claim").status_code == 409
    assert table.do("Kes", f"seats/{table.seat('Ida')}/claim")["seat"] == table.seat("Ida")
    assert "Kes" not in sheets(table)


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


def test_an_npc_is_unknown_until_it_plays(table):
    assert "Stranger" not in all_that_reaches(table, "Kes")


@pytest.mark.parametrize("veiled", [False, True])
def test_hidden_numbers_leave_only_totals(table, veiled):
    table.do("GM", "settings", hints="always")
    table.do("GM", f"seats/{table.seat('Stranger')}/sheet", veiled=veiled)
    begin(table)
    steps(table, "roll 20 1")
    for faces in ([19], [13]):
        table.do("GM", "rolls", turn=table.view("GM")["turn"], faces=faces)
    hint = table.get("Mira", f"hint?player=0&turn={table.view('Mira')['turn']}")
    assert hint.status_code == (403 if veiled else 200)
    side = table.shown("Mira")["games"][0]["felt"]["sides"][1]
    assert (side["skills"] == [], side["dice"]["faces"] == []) == (veiled, veiled)
    steps(table, "p1 wager 2", "gm call off")
    seen = all_that_reaches(table, "Mira")
    assert "Bluff of 54" in seen
    for giveaway in ("+37", "+41", "rolled 13", '"bluff":41', "Review"):
        assert (giveaway in seen) != veiled, giveaway
    (roll,) = (each["data"] for each in table.poll("Mira")["events"] if each["kind"] == "roll")
    assert [each["faces"] for each in roll["dice"]] == [[19], [] if veiled else [13]]


def test_purses_are_settled_once_and_put_back_by_an_undo(table):
    begin(table, worth=5)
    steps(table, "roll 20 1")
    miras_hand(table, 2)
    assert purses(table) == (20, 100)
    miras_hand(table, 1)
    assert purses(table) == (35, 85)
    table.undo()
    assert purses(table) == (20, 100)
    steps(table, "gm call off")
    table.rule("clear")
    assert purses(table) == (30, 90)
    assert "Stranger pays Mira 10" in table.get("Kes", "evening.md").text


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
        (lambda text: text.replace('"Throw"', '"Toss"'), "game 1"),
        (lambda text: text.replace('"name":"Kes"', '"name":"Mira"'), "Mira"),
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


def test_a_form_left_open_through_a_match_does_not_undo_the_settlement(table):
    miras_match(table, worth=5)
    sheet, shown = f"seats/{table.seat('Stranger')}/sheet", {"purse": "100"}
    table.do("GM", sheet, bluff="3", purse="100", shown=shown)
    save(table, MIRA | {"shown": {"purse": 20}})
    assert purses(table) == (35, 85)
    table.do("GM", sheet, purse="90", shown=shown)
    assert purses(table) == (35, 90)


def test_a_seat_with_money_on_a_match_outlasts_a_claim(table):
    table.do("GM", f"seats/{table.seat('Kes')}/sheet", purse=3)
    save(table, {"name": "Oda"})
    first, second = ({"seat": table.seat(name), "real": True} for name in ("Stranger", "Kes"))
    table.do("GM", "matches", first=first, second=second, worth=1)
    steps(table, "roll 20 1")
    miras_hand(table, 2)
    miras_hand(table, 1)
    table.do("Kes", f"seats/{table.seat('Oda')}/claim")
    table.undo()
    party = read_characters(table.get("GM", "characters.csv").content, "characters.csv")
    assert {each.character.name: each.character.purse for each in party}["Kes"] == 3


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


def test_hiding_numbers_takes_effect_in_the_match_on_the_table(table):
    begin(table)
    for veiled in (True, False):
        table.do("GM", f"seats/{table.seat('Stranger')}/sheet", veiled=veiled)
        assert ("+41" in all_that_reaches(table, "TV")) != veiled


def test_numbers_can_be_shown_again_once_a_player_has_the_seat(table):
    seat = table.seat("Stranger")
    table.do("GM", f"seats/{seat}/sheet", veiled=True)
    table.do("GM", f"seats/{seat}", kind="screen")
    assert 'name="veiled" checked' in table.get("GM", f"sheets/character/{seat}").text


def test_a_ready_npc_has_goals_where_the_table_rolls_under(table):
    table.do("GM", "settings", folly={"dice": "roll_under"})
    table.do("GM", "npcs", which="ferryman")
    osk = sheets(table)["Old Osk"]
    assert (osk["sense_motive"], osk["bluff"]) == (9, 10)
    assert '"first.bluff":"10"' in table.get("GM", "sheets/match").text


def test_a_themed_double_takes_the_right_article(table):
    table.do("GM", "settings", theme={"double": "oath"})
    begin(table)
    steps(table, "roll 20 1", "roll 15 3", "p1 double 1")
    seen = all_that_reaches(table, "Kes")
    assert "call an oath" in seen and not re.search(r"(?i)\ba oath", seen)


def test_hidden_numbers_stay_hidden_in_a_check(table):
    stranger = table.seat("Stranger")
    table.do("GM", f"seats/{stranger}/sheet", veiled=True)
    table.start("blackjack", [{"name": "Stranger", "skill": 1}], seed="2")
    table.rule("skills", players={0: {"skill": 2}})
    table.step("GM", "p1 stand")
    numbers = r'(?i)skill(": ?| from | )[12]'
    assert table.shown("GM")["games"][0]["felt"]["hands"][0]["skill"] == 2
    assert re.search(numbers, table.page_data("GM"))
    for who in ("Kes", "TV"):
        assert not re.search(numbers, all_that_reaches(table, who))


def test_hiding_numbers_hides_them_in_earlier_matches(table):
    miras_match(table)
    game = table.game()["id"]
    table.rule("clear")
    assert "+37" in table.get("Mira", f"sheets/replay/{game}").text
    table.do("GM", f"seats/{table.seat('Stranger')}/sheet", veiled=True)
    assert "+37" not in table.get("Mira", f"sheets/replay/{game}").text
    assert table.get("Mira", f"records/{game}").status_code == 403


def test_a_player_with_no_phone_is_passed_the_screen_in_a_match(table):
    table.do("GM", f"seats/{table.seat('Mira')}", kind="screen")
    begin(table)
    steps(table, "roll 20 1", "roll 15 3")
    assert table.shown("GM")["headline"] == "Mira's turn: pass the screen"
    assert "p1 wager 1" in table.view("GM")["legal"]


def test_voiding_a_match_to_save_the_table_settles_no_purse(table):
    begin(table, worth=5)
    steps(table, "roll 20 1")
    miras_hand(table, 2)
    table.do("GM", "abandon")
    assert purses(table) == (20, 100)
    assert "purse" not in table.get("GM", "evening.md").text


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


def private_check(table, name, about, privacy="chosen"):
    table.do("GM", "checks", actors=[table.seat(name)], privacy=privacy, about=about)
    game = next(g["id"] for g in table.view("GM")["games"] if g["about"] == about)
    if not table.game()["finished"]:
        table.play_out()
    return game


def test_a_private_check_takes_nothing_off_another_screen(table):
    table.do("GM", f"games/{private_check(table, 'Mira', 'Poison')}/reveal")
    private_check(table, "Kes", "Rats")
    private_check(table, "Mira", "Trap", "gm")
    assert [each["about"] for each in table.view("TV")["games"]] == ["Poison"]
    assert {each["about"] for each in table.view("Kes")["games"]} == {"Poison", "Rats"}
    saved = table.get("GM", "export").json()
    assert table.server.call("POST", "/api/import", HOST_KEY, saved).status_code == 200


def test_revealing_a_cleared_check_tells_everyone(table):
    game = private_check(table, "Mira", "Poison")
    table.rule("clear")
    table.do("GM", f"games/{game}/reveal")
    assert "reveals an earlier private check. Poison: Mira" in str(table.first_frame("TV"))
    table.check("Kes")
    assert "Poison" not in str(table.first_frame("TV"))


def test_the_evening_is_escaped_only_where_markdown_needs_it(table):
    about = "1. Tom & Jerry's *big* day, at 13) sharp!"
    table.start("folly", [{"name": "Mira", "sense_motive": 3, "bluff": 2}, "Kes"], about=about)
    title, *lines = table.get("Kes", "evening.md?offset=60").text.split("\n## ")[1].splitlines()
    assert title == r"1\. Tom & Jerry's \*big\* day, at 13) sharp!"
    assert "(rolled " in str(lines) and "\\" not in "".join(lines)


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
