"""What one tap may and may not do to a seat or a secret."""

from playwright.sync_api import expect


def with_stranger(room, *names):
    table = room.table(*names)
    table.do("GM", "characters", characters={0: {"name": "Stranger", "bluff": 41, "npc": True}})
    secret = {0: {"text": "a twin", "trigger": "manual"}}
    table.do("GM", f"seats/{table.seat('Stranger')}/sheet", secrets=secret, veiled=True)
    return table


def test_a_secret_is_told_to_nobody_until_the_gm_picks(room):
    table = with_stranger(room, "Mira")
    gm = table.open("GM")
    gm.tap("Characters")
    gm.tap("Stranger", gm.sheet)
    gm.tap("Reveal", gm.sheet)
    gm.field("Who is told secret 1").select_option(label="Mira")
    gm.tap("Reveal", gm.sheet)
    expect(gm.sheet).to_be_hidden()
    assert [len(table.view(who)["revelations"]) for who in ("Mira", "TV")] == [1, 0]


def test_admitting_a_new_phone_signs_the_lost_one_out(room):
    table = room.table("Mira")
    gm, lost = table.open_all("GM", "Mira")
    table.do(None, "knocks", name="Mira", join_code=table.code)
    gm.tap("Admit")
    expect(lost.headline).to_contain_text("no place")


def test_giving_up_a_character_is_confirmed(room):
    table = room.table("Mira")
    table.do("GM", "characters", characters={0: {"name": "Oda"}})
    mira, seat = table.open("Mira"), table.seat("Mira")
    mira.tap("Mira")
    mira.deliberately(mira.sheet.get_by_text("Oda", exact=True).click)
    expect(mira.sheet).to_contain_text("You would stop playing Mira")
    assert table.view("Mira")["seat"] == seat
    mira.tap("Give up Mira for Oda")
    expect(mira.button("Oda")).to_be_visible()


def test_a_player_with_no_phone_rolls_and_wagers_on_a_passed_screen(room):
    table = with_stranger(room)
    oda = table.do("GM", "guests", name="Oda")["seats"][-1]["id"]
    second = {"seat": table.seat("Stranger"), "real": True}
    table.do("GM", "matches", first={"seat": oda}, second=second)
    table.step("GM", "die -5")
    gm = table.open("GM")
    gm.tap("Pass the screen to Oda")
    gm.tap("I am Oda")
    expect(gm.felt).to_contain_text("Skills unknown")
    assert "+41" not in gm.page.content()
    gm.tap("Roll")
    gm.tap("Back to the table")
    expect(gm.felt).to_contain_text("+41")
