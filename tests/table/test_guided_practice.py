"""The guided first games, which the guide's words rely on being the same every time."""

import pytest
from serving import HOST_KEY, Server, TableClient, eventually


def practise(server, game, guided=True):
    made = server.call("POST", "/api/practice", HOST_KEY, {"game": game, "guided": guided}).json()
    tokens = {"GM": made["gm_token"]} | ({"Player": made["token"]} if "token" in made else {})
    return TableClient.at(server, made["id"], tokens)


@pytest.fixture(scope="module")
def server(tmp_path_factory, hasty_computers):
    running = Server(tmp_path_factory.mktemp("practice") / "data", PYTHONPATH=hasty_computers)
    yield running
    running.stop()


def game_of(table):
    return table.shown("Player")["games"][0]


def usual(prompt):
    return next(choice["step"] for choice in prompt["choices"] if choice["usual"])


def play_the_check(table):
    view = table.shown("Player")
    assert (view["viewer"]["role"], view["me"]["name"], view["pace"]) == (
        "seat",
        "Player",
        "normal",
    )
    (game,) = view["games"]
    (hand,) = game["felt"]["hands"]
    assert (game["you"], hand["skill"]) == (0, 1) and hand["total"]["value"] < 17
    table.step("Player", "p1 hit")
    table.step("Player", usual(game_of(table)["prompts"][0]))
    felt = game_of(table)["felt"]
    assert felt["hands"][0]["stand"] == 1 and felt["hands"][0]["result"]["outcome"] == "full"
    return felt


def test_the_check_is_a_hit_and_a_stand_with_skill_whatever_the_table_was_left_as(server):
    table = practise(server, "blackjack")
    first = play_the_check(table)
    table.do("GM", "settings", blackjack={"decks": 6, "full_from": 21}, pace="none")
    table.do("GM", f"seats/{table.seat('Player')}", away=True, computer="cautious")
    table.do("GM", f"seats/{table.seat('Player')}/sheet", veiled=True)
    again = practise(server, "blackjack")
    assert again.id == table.id and play_the_check(again) == first


def play_the_match(table):
    def wanted():
        game = game_of(table)
        return game if game["finished"] or game["prompts"] else None

    game = game_of(table)
    assert (game["felt"]["lead"], game["prompts"][0]["kind"]) == (0, "tap")
    assert all(side["skills"] for side in game["felt"]["sides"])
    while not (game := eventually(wanted))["finished"]:
        (prompt,) = game["prompts"]
        if prompt["kind"] == "tap":
            table.do("Player", "rolls", turn=prompt["turn"])
        else:
            table.step("Player", prompt["choices"][0]["step"])
    return table.records()[-1]["steps"]


def test_the_learner_leads_the_match_and_the_computer_plays_it_out(server):
    table = practise(server, "folly")
    first = play_the_match(table)
    table.do("GM", "settings", folly={"rolls": "secret", "stake": 9}, theme={"coin": "bit"})
    table.do("GM", f"seats/{table.seat('The Reeve')}", waits=True, computer="")
    table.do("GM", f"seats/{table.seat('The Reeve')}/sheet", veiled=True)
    again = practise(server, "folly")
    assert again.shown("Player")["theme"]["coin"] == "firebird"
    assert play_the_match(again) == first


def test_only_the_host_starts_one_and_the_learner_is_only_a_player(server):
    assert [*practise(server, "folly", guided=False).tokens] == ["GM"]
    table = practise(server, "blackjack")
    assert [game["kind"] for game in table.shown("Player")["games"]] == ["blackjack"]
    assert table.post("Player", "settings", name="Mine").status_code == 403
    for token in (None, *table.tokens.values()):
        body = {"game": "folly", "guided": True}
        assert server.call("POST", "/api/practice", token, body).status_code == 401
