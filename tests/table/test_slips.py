"""A player asks to take a move back, and the GM allows it or lets it stand."""

import pytest

ASKS = "Mira asks to take their last move back."
STANDS = "The GM lets Mira's move stand."


@pytest.fixture
def table(table):
    table.check("Mira", "Kes")
    table.step("Mira", "p1 stand")
    return table


def ask(table, who="Mira"):
    return table.post(who, f"games/{table.game()['id']}/slip")


def asked(table):
    (seen,) = {table.shown(who)["games"][0]["slip_asked"] for who in table.tokens}
    return seen


def told(table):
    return [line for line in table.game("TV")["account"] if line in (ASKS, STANDS)]


def test_asking_tells_everyone_once_and_holds_nobody_up(table):
    kes = table.view("Kes")["turn"]
    assert not asked(table)
    assert ask(table).status_code == ask(table).status_code == 200
    assert asked(table) and told(table) == [ASKS]
    assert table.post("Kes", "steps", step="p2 stand", turn=kes).status_code == 200


def test_the_gm_allows_it_with_one_undo(table):
    allow = {"turn": table.game()["undo_turn"]}
    ask(table)
    table.rule("undo", **allow)
    assert not asked(table) and "p1 hit" in table.view("Mira")["legal"]
    assert table.post("GM", f"games/{table.game()['id']}/undo", **allow).status_code == 409
    assert ask(table).status_code == 409
    # The same move in the same place is a new one, about which nobody has asked.
    table.step("Mira", "p1 stand")
    assert not asked(table)
    assert ask(table).status_code == 200 and asked(table)


def test_refusing_leaves_the_move_and_is_told_once(table):
    ask(table)
    assert table.post("Mira", f"games/{table.game()['id']}/slip/refuse").status_code == 403
    for _ in range(2):
        table.rule("slip/refuse")
    assert not asked(table) and told(table) == [ASKS, STANDS]
    assert not table.view("Mira")["legal"] and "p2 stand" in table.view("Kes")["legal"]
    assert ask(table).status_code == 200 and asked(table)


@pytest.mark.parametrize(("who", "status"), [("Kes", 409), ("TV", 403), ("GM", 403)])
def test_only_the_last_mover_may_ask(table, who, status):
    assert ask(table, who).status_code == status
    assert not asked(table) and not told(table)


def test_a_request_lapses_when_play_moves_on(table):
    ask(table)
    allow = table.game()["undo_turn"]
    table.step("Kes", "p2 stand")
    assert not asked(table) and ask(table).status_code == 409
    assert table.post("GM", f"games/{table.game()['id']}/undo", turn=allow).status_code == 409
    table.rule("slip/refuse")
    table.undo()
    assert not asked(table) and told(table) == [ASKS]


def test_a_void_round_has_no_move_to_take_back(table):
    table.rule("void")
    assert ask(table).status_code == 409


def test_a_wager_can_be_taken_back(table):
    table.play_out()
    table.start("folly", ["Mira", "Kes"], seed="a")
    table.step("Kes", "p2 wager 2")
    assert ask(table, "Kes").status_code == 200 and asked(table)
    table.undo()
    assert "p2 wager 1" in table.view("Kes")["legal"]


def test_a_hit_with_real_cards_can_be_asked_about_until_its_card_is_typed(table):
    table.play_out()
    table.do("GM", "checks", actors=[table.seat("Mira")], real=True)
    table.step("GM", "deal 10H 9C 4D")
    table.step("Mira", "p1 hit")
    assert ask(table).status_code == 200 and asked(table)
    table.step("GM", "deal 2S")
    assert not asked(table)


def test_asking_cannot_find_out_whether_the_gm_has_rolled_behind_the_screen(table):
    table.play_out()
    table.start(
        "folly", ["Mira", "Kes"], rules={"rolls": "secret", "tied_roll": "modifier"}, real=True
    )
    for step in ("roll 20 1", "roll 15 3", "p1 wager 1"):
        table.step("GM", step)
    before = ask(table).text, table.poll("Mira")
    table.step("GM", "roll 9 9")
    assert (ask(table).text, table.poll("Mira")) == before


def test_a_check_that_a_player_cannot_see_is_as_good_as_none(table):
    table.play_out()
    table.do("GM", "checks", actors=[table.seat("Mira")], real=True, privacy="gm")
    for step in ("deal 10H 9C 4D", "p1 hit"):
        table.step("GM", step)
    for who in ("Mira", "Kes"):
        hidden, absent = ask(table, who), table.post(who, "games/abc123/slip")
        assert (hidden.status_code, hidden.text) == (absent.status_code, absent.text)
    assert not table.shown("GM")["games"][0]["slip_asked"]
