"""The guided games: who may begin one, and that they teach every rule whatever the learner does."""

import random

import pytest
from serving import HOST_KEY, Server, TableClient, eventually

CHECK_RULES = ("An ace counts 11", "is bust", "can rescue", "A natural is", "the choice is yours")
MATCH_RULES = ("A tied roll scores", "To meet a wager", "To raise", "lose only your real coins")


@pytest.fixture(scope="module")
def server(tmp_path_factory, hasty_computers):
    running = Server(tmp_path_factory.mktemp("practice") / "data", PYTHONPATH=hasty_computers)
    yield running
    running.stop()


def at(server, made):
    return TableClient.at(server, made["id"], {"Player": made["token"]})


def guided(server, game, key=HOST_KEY):
    return server.call("POST", "/api/practice", key, {"game": game, "guided": True})


def follow(table, choose):
    """Play a guided game to its end. Gives all that it said, and each game as it ended."""
    said, ended = [], []
    while True:
        view = eventually(lambda: (found := table.shown("Player"))["guide"] and found)
        guide, game = view["guide"], view["games"][0]
        said += [page["text"] for page in guide["pages"]]
        if guide["then"] != "move":
            ended.append(game["felt"])
        if guide["then"] == "done":
            return " ".join(said), ended
        if guide["then"] == "next":
            table.do("Player", f"games/{game['id']}/next")
        elif (prompt := game["prompts"][0])["kind"] == "tap":
            table.do("Player", "rolls", turn=prompt["turn"])
        else:
            table.step("Player", choose(said[-1], prompt["choices"])["step"])


def as_told(words, choices):
    asked = {"Tap Hit": "Hit", "so raise": "Raise", "Double on": "Double", "Take it": "Take"}
    label = next((label for hint, label in asked.items() if hint in words), None)
    return next(c for c in choices if (c["label"].startswith(label) if label else c["usual"]))


def test_the_hands_come_out_as_the_guide_expects(server):
    said, hands = follow(at(server, guided(server, "blackjack").json()), as_told)
    results = [each["hands"][0]["result"] for each in hands]
    assert [each["outcome"] for each in results] == ["partial", "full", "neutral", "full"]
    assert "The ace now counts 1" in said and "23, less 2 for skill, is 21" in said
    assert results[2]["marks"] == ["Taken"] and results[3]["arithmetic"].startswith("A natural")


def test_the_match_has_a_tied_roll_a_raise_and_a_double(server):
    said, (match,) = follow(at(server, guided(server, "folly").json()), as_told)
    assert (match["winner"], match["hand"]) == (0, 3)
    assert all(words in said for words in ("his 10 against your 10", "so raise", "Double on"))


@pytest.mark.parametrize(("game", "rules"), [("blackjack", CHECK_RULES), ("folly", MATCH_RULES)])
@pytest.mark.parametrize("seed", range(6))
def test_every_rule_is_taught_to_a_learner_who_moves_at_random(server, game, rules, seed):
    pick = random.Random(seed).choice
    said, _ = follow(at(server, guided(server, game).json()), lambda _, choices: pick(choices))
    assert [each for each in rules if each not in said] == []


def test_players_learn_at_tables_of_their_own_which_the_host_is_not_shown(server):
    friday = TableClient(server, "Mira", "Kes")
    before = friday.everything()
    mira, kes = (at(server, friday.do(who, "lessons", game="blackjack")) for who in ("Mira", "Kes"))
    waiting = kes.view("Player")
    follow(mira, as_told)
    assert (friday.everything(), kes.view("Player")) == (before, waiting)
    assert mira.id not in server.call("GET", "/api/tables", HOST_KEY).text
    code = mira.shown("Player")["join_code"]
    assert mira.post(None, "seats", name="Kes", join_code=code).status_code == 403
    assert friday.post("TV", "lessons", game="folly").status_code == 403


def test_only_a_learner_deals_and_only_once_a_hand_is_over(server):
    learner, friday = at(server, guided(server, "blackjack").json()), TableClient(server, "Mira")
    path = f"games/{learner.game('Player')['id']}/next"
    assert learner.post("Player", path).status_code == 409
    learner.step("Player", "p1 stand")
    assert [learner.post("Player", path).status_code for _ in range(2)] == [200, 409]
    friday.check("Mira", about="Pick the lock")
    friday.play_out()
    assert friday.post("Mira", f"games/{friday.game()['id']}/next").status_code == 403


def test_a_visitor_may_learn_where_visitors_are_allowed_and_takes_no_visitors_room(
    server, start_server
):
    assert guided(server, "folly", None).status_code == 401
    open_house = start_server("--visitor-tables", "1")
    made = [guided(open_house, "folly", None).json() for _ in range(2)]
    assert all(set(each) == {"id", "token"} for each in made)
    assert open_house.call("POST", "/api/practice", None, {"game": "folly"}).status_code == 401
    assert open_house.call("POST", "/api/tables", None, {"name": "Mine"}).status_code == 200
