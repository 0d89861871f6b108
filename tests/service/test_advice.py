"""Odds, hints, reviews and computer seats, through a real server."""

import re
import time

import pytest
from serving import HOST_KEY, TableClient

from holecard import check_odds

# Seed 2 deals the first player a hand that has a turn to take.
SEED = 2


def until(ready):
    deadline = time.monotonic() + 60
    while not (found := ready()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def with_computer(server, temperament, **more):
    table = TableClient(server, "Mira")
    table.do("GM", "guests", name="Reeve", kind="npc")
    table.do("GM", f"seats/{table.seat('Reeve')}", computer=temperament, **more)
    return table


def hint(table, who, player=0):
    return table.get(who, f"hint?turn={table.view(who)['turn']}&player={player}")


def test_the_gm_sees_the_odds_while_setting_up(server):
    table = TableClient(server, "Mira", "Kes")
    mira, kes = table.seat("Mira"), table.seat("Kes")
    alone = table.post("GM", "odds/check", actors=[mira]).text
    assert "44.0%" in alone and "12 or more" in alone and "estimate" not in alone
    sides = {"first": {"seat": mira, "sense_motive": 1, "bluff": 1}, "second": {"seat": kes}}
    assert "68.7%" in table.post("GM", "odds/match", **sides).text
    assert table.post("Mira", "odds/match", **sides).status_code == 403


def test_the_gm_sees_a_groups_odds_and_a_contests(server):
    table = TableClient(server, "Mira", "Kes")
    mira, kes = table.seat("Mira"), table.seat("Kes")
    call = {"actors": [mira, kes], "skills": {kes: 2}, "difficulty": "hard"}
    odds = check_odds(skill=[0, 2], together="all", difficulty="hard")["verdict"]
    form = table.post("GM", "odds/check", together="all", **call).text
    table.do("GM", "checks", together="all", take_offers=True, **call)
    for shown in (form, table.get("GM", f"odds/offers/{table.game()['id']}").text):
        assert f"group succeeds about {odds['full'] + odds['partial']:.0%}" in shown
        assert "An estimate." in shown and "Mira</bdi> succeeds 31.5%" in shown
    win = check_odds(skill=[0, 2], together="contest", difficulty="hard")["players"][1]["win"]
    shown = table.post("GM", "odds/check", together="contest", **call).text
    assert f"Kes</bdi> wins about {win:.0%}" in shown


def test_the_ladder_gives_the_chance_of_success_at_each_difficulty(server):
    table = TableClient(server, "Mira", "Kes")
    mira, kes = table.seat("Mira"), table.seat("Kes")

    def ladder(*actors, **more):
        return table.post("GM", "odds/ladder", actors=actors, skills={kes: 2}, **more).json()

    usual = {
        "trivial": 0.739,
        "easy": 0.6,
        "normal": 0.44,
        "hard": 0.315,
        "severe": 0.213,
        "desperate": 0.133,
    }
    assert ladder() == pytest.approx(usual, abs=0.0005)
    unskilled, skilled = ladder(mira, difficulty="unheard of", together="all"), ladder(kes)
    assert unskilled == ladder()
    each, contest, either, both = (
        ladder(mira, kes, together=how) for how in ("each", "contest", "any", "all")
    )
    for name in usual:
        assert each[name] == contest[name] == pytest.approx((unskilled[name] + skilled[name]) / 2)
        assert both[name] < unskilled[name] < skilled[name] < either[name]
    assert table.post("Mira", "odds/ladder").status_code == 403


def test_a_checks_odds_allow_for_the_actors_temperament(server):
    table = with_computer(server, "reckless")
    actors = [table.seat("Reeve"), table.seat("Mira")]
    form = table.post("GM", "odds/check", actors=actors).text
    table.do("GM", "checks", actors=actors, take_offers=True)
    for shown in (form, table.get("GM", f"odds/offers/{table.game()['id']}").text):
        assert "Reeve</bdi> succeeds 29.8%" in shown and "Reeve</bdi> being reckless" in shown
        assert "Mira</bdi> succeeds 44.0%" in shown and "estimate" not in shown


def test_a_checks_odds_allow_for_the_supporters_temperament(server):
    table = with_computer(server, "perfect")
    mira, reeve = table.seat("Mira"), table.seat("Reeve")
    call = {"actors": [mira], "support": {"seat": reeve}}

    def success(ask):
        until(lambda: "estimate" not in ask().text)
        return float(re.search(r"succeeds ([\d.]+)%", ask().text)[1])

    best = success(lambda: table.post("GM", "odds/check", **call))
    table.do("GM", f"seats/{reeve}", computer="reckless")
    reckless = success(lambda: table.post("GM", "odds/check", **call))
    table.do("GM", "checks", take_offers=True, **call)
    offered = success(lambda: table.get("GM", f"odds/offers/{table.game()['id']}"))
    assert offered == reckless < best


def test_odds_for_a_perfect_computer_with_a_drunk_ally_stay_an_estimate(server):
    table = with_computer(server, "perfect")
    table.do("GM", "guests", name="Sot", kind="npc")
    table.do("GM", f"seats/{table.seat('Sot')}", computer="drunk")
    call = {"actors": [table.seat("Reeve")], "support": {"seat": table.seat("Sot")}}
    shown = table.post("GM", "odds/check", **call).text
    assert "An estimate." in shown and "data-pending" not in shown


def test_hints_are_off_until_the_gm_allows_them_and_are_only_for_ones_own_move(server):
    table = TableClient(server, "Mira", "Kes")
    table.start("blackjack", ["Mira"], seed=SEED)
    assert hint(table, "Mira").status_code == 403
    table.do("GM", "settings", hints="request")
    assert "Best: " in hint(table, "Mira").text
    assert hint(table, "Kes").status_code == hint(table, "TV").status_code == 409


def test_a_review_sets_a_blunder_beside_the_best_move(server):
    table = TableClient(server, "Mira")
    table.start("blackjack", ["Mira"], real=True)
    for step in ("deal 10 6 10", "p1 hit"):
        table.step("GM", step)
    review = f"sheets/review/{table.game()['id']}"
    assert table.get("Mira", review).status_code == 409
    for step in ("deal 5", "show 10", "deal 2"):
        table.step("GM", step)
    assert "Better: stand on 20" in table.get("Mira", review).text


@pytest.mark.parametrize("temperament", ["perfect", "drunk"])
def test_the_computer_bids_in_secret_and_plays_its_hand(server, temperament):
    table = with_computer(server, temperament)
    table.start("blackjack", ["Mira", "Reeve"], seed=SEED, initiative=True)
    assert table.view("GM")["legal"] == []
    while not table.game()["finished"]:
        until(lambda: table.view("Mira")["legal"] or table.game()["finished"])
        if legal := table.view("Mira")["legal"]:
            table.step("Mira", legal[-1])
    assert any(step.startswith("p2 bid") for step in table.get("GM", "records").json()[0]["steps"])


def test_a_waiting_computer_moves_once_at_a_tap_and_can_be_overruled(server):
    table = with_computer(server, "cautious", waits=True)
    table.start("blackjack", ["Reeve"], seed=SEED)
    game = table.game()
    moved = table.do("GM", f"games/{game['id']}/computer", turn=game["turn"])["games"][0]
    assert moved["account"] != game["account"]
    assert table.post("GM", f"games/{game['id']}/computer", turn=game["turn"]).status_code == 409
    assert moved["undo_turn"] is None
    table.do("GM", f"games/{game['id']}/overrule", turn=moved["overrule_turn"])
    assert "p1 hit" in table.view("GM")["legal"]
    assert table.game("Mira")["account"][-1] == "The GM overrules Reeve's move."


def test_the_computer_still_plays_past_the_solvers_stake(server):
    table = with_computer(server, "perfect")
    table.start("folly", ["Reeve", "Mira"], rules={"stake": 100}, seed=SEED)
    if legal := table.view("Mira")["legal"]:
        table.step("Mira", legal[0])
    until(
        lambda: any(
            line.startswith(("Reeve opens", "Reeve calls")) for line in table.game()["account"]
        )
    )


def test_trying_it_alone_keeps_to_one_table(server):
    first, second = (
        server.call("POST", "/api/practice", HOST_KEY, {"game": game}).json()
        for game in ("blackjack", "folly")
    )
    view = server.call("GET", f"/api/tables/{second['id']}", second["gm_token"]).json()
    assert first["id"] == second["id"]
    assert [game["game"] for game in view["games"]] == ["folly"]
