"""The live frames that `docs/host/live.md` describes: views, patches, events, moves and polling."""

import json
import re
import subprocess
import sys

import pytest
from helpers import ROOT
from serving import TableClient, eventually
from websockets.exceptions import ConnectionClosed

MANUAL = (ROOT / "docs/host/live.md").read_text(encoding="utf-8")


def real_check(table, *steps, names=("Mira",), **keys):
    table.do("GM", "checks", actors=[*map(table.seat, names)], real=True, **keys)
    for step in steps:
        table.step("GM", step)


def turn(screen):
    return screen.catch_up().view["games"][0]["turn"]


def kinds(events):
    return [each["kind"] for each in events]


def total(value, natural=False, soft=False, bust=False):
    return {"value": value, "natural": natural, "soft": soft, "bust": bust}


def test_the_first_frame_is_whole_and_later_ones_hold_only_what_changed(table):
    table.check("Mira")
    with table.screen("GM") as gm:
        (first,) = gm.frames
        assert (first["v"], set(first)) == (1, {"v", "view", "events"})
        assert {"opening", "deal"} <= {*kinds(first["events"])}
        table.do("GM", "settings", name="Saturday")
        assert gm.hear() == {"patch": [[["name"], "Saturday"]], "events": []}


def test_patches_keep_every_screen_true_and_events_count_up(table, screens):
    def settled():
        for who, screen in screens.items():
            assert screen.catch_up().view == table.shown(who)

    def play_out():
        settled()
        while not table.game()["finished"]:
            who, legal = next((who, m) for who in table.tokens if (m := table.view(who)["legal"]))
            table.step(who, legal[-1])
            settled()

    table.check("Mira", "Kes", initiative=True)
    play_out()
    table.undo()
    play_out()
    table.do("GM", "checks", actors=[table.seat("Kes")], privacy="chosen")
    play_out()
    table.start("folly", ["Mira", "Kes"], rules={"stake": 2, "rolls": "secret"}, seed="a")
    play_out()
    for screen in screens.values():
        assert sum("view" in each for each in screen.frames) == 1
        assert [each["number"] for each in screen.events] == [*range(1, len(screen.events) + 1)]
        assert len({each["key"] for each in screen.events}) == len(screen.events) > 20


def test_a_checks_events_come_in_the_order_of_its_reveal(table, screens):
    real_check(table, "deal 10H 9C 4D", difficulty="hard")
    for step in ("p1 hit", "deal 5S", "p1 stand", "show 3S", "deal KD"):
        table.step("Mira" if step.startswith("p1") else "GM", step)
    told = [(each["kind"], each["data"]) for each in screens["TV"].catch_up().events]
    hand = {"hands": [[["10", "H"], ["4", "D"]]], "totals": [total(14)], "order": [0]}
    assert told == [
        ("opening", {}),
        ("deal", hand | {"upcard": ["9", "C"], "gm_total": total(9)}),
        ("draw", {"player": 0, "card": ["5", "S"], "total": total(19)}),
        ("stand", {"player": 0, "adjust": 0, "total": total(19)}),
        ("hole", {"card": ["3", "S"], "total": total(12)}),
        ("draw", {"player": None, "card": ["K", "D"], "total": total(22, bust=True)}),
        ("difficulty", {"by": -1, "total": total(21)}),
        ("judged", {"player": 0, "outcome": "failure", "support": 0}),
    ]


def test_showdown_cards_come_with_the_showdown_and_go_with_the_next_roll(table, screens):
    table.start("folly", ["Mira", "Kes"], real=True)
    for step in ("roll 20 1", "roll 3 15", "p1 wager 1", "roll 15 3"):
        table.step("GM", step)
    for screen in screens.values():
        assert '"cards"' not in screen.text() + table.page_data(screen.who)
    table.step("Kes", "p2 wager 1")
    (ended,) = screens["TV"].data("showdown")
    showdown = ended["showdown"]
    assert (showdown["winner"], showdown["successes"], ended["pools"]) == (1, [0, 2], [2, 4])
    assert [len({rank for rank, _ in cards}) for cards in showdown["cards"]] == [5, 3]
    assert showdown["names"][1].startswith("two pair")
    for screen in screens.values():
        felt = screen.catch_up().view["games"][0]["felt"]
        assert felt["showdown"] == showdown and screen.data("showdown") == [ended]
        assert [side["dice"] for side in felt["sides"]] == [None, None]
    table.step("GM", "roll 3 15")
    assert table.shown("TV")["games"][0]["felt"]["showdown"] is None


def test_a_secret_roll_is_an_event_for_its_reader_alone_until_the_showdown(table, screens):
    table.start("folly", ["Mira", "Kes"], rules={"rolls": "secret"}, seed="a")
    for who, screen in screens.items():
        assert screen.data("secret_roll") == [{"reader": 1}] and not screen.data("roll")
        assert len(screen.data("read")) == (who == "Kes")
        sides = screen.view["games"][0]["felt"]["sides"]
        assert [(side["dice"], side["successes"]) for side in sides] == [(None, None)] * 2
        assert [len(side["reads"]) for side in sides] == [0, who == "Kes"]
    table.step("Kes", "p2 wager 1")
    table.step("Mira", "p1 wager 1")
    told = kinds(screens["TV"].catch_up().events)
    assert told[: told.index("showdown")][-3:] == ["wager", "roll", "roll"] and "read" not in told


def test_bids_are_an_event_only_once_all_are_in(table, screens):
    table.check("Mira", "Kes", initiative=True)
    bids = [table.view(who)["legal"][0] for who in ("Mira", "Kes")]
    table.step("Mira", bids[0])
    assert not any(screen.data("bids") + screen.data("deal") for screen in screens.values())
    table.step("Kes", bids[1])
    (shown,) = screens["TV"].data("bids")
    assert [f"p{player + 1} bid {''.join(card)}" for player, card in shown["cards"]] == bids


def test_a_move_over_the_socket_is_taken_once(table, screens):
    table.check("Mira", "Kes")
    move = {"step": "p1 stand", "turn": turn(screens["Mira"])}
    assert screens["Mira"].move(**move) == {"status": 200}
    before = table.everything()
    again = screens["Mira"].move(**move)
    assert again == {"status": 409, "detail": table.post("Mira", "steps", **move).json()["detail"]}
    assert table.everything() == before
    assert [each["player"] for each in screens["TV"].data("stand")] == [0]


def test_a_move_that_is_sent_twice_without_waiting_is_taken_once(table, screens):
    table.start("folly", ["Mira", "Kes"], seed="a")
    kes = screens["Kes"]
    move = {"step": "p2 wager 1", "turn": turn(kes)}
    for number in (1, 2):
        kes.line.send(json.dumps({"id": number, **move}))
    while kes.hear().get("id") != 2:
        pass
    assert [(f["id"], f["status"]) for f in kes.frames if "id" in f] == [(1, 200), (2, 409)]
    assert len(kes.data("wager")) == 1


@pytest.mark.parametrize(
    ("who", "step", "status"),
    [
        ("Kes", "p1 hit", 403),
        ("TV", "p1 hit", 403),
        ("Mira", "gm void", 403),
        ("Kes", "p2 hit", 422),
        ("Mira", "p1 dance", 422),
        ("Mira", "", 422),
        ("Mira", "p1 hit\0", 422),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(table, screens, who, step, status):
    table.check("Mira", "Kes")
    before = table.everything()
    answer = screens[who].move(step=step, turn=turn(screens[who]))
    assert answer["status"] == status and answer["detail"].isprintable() and answer["detail"]
    assert table.everything() == before


def test_a_turn_from_before_an_undo_is_stale(table, screens):
    table.check("Mira", "Kes")
    old = turn(screens["Mira"])
    table.step("Mira", "p1 stand")
    table.undo()
    assert screens["Mira"].move(step="p1 stand", turn=old)["status"] == 409
    assert screens["Mira"].move(step="p1 stand", turn=turn(screens["Mira"]))["status"] == 200


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("{", None),
        ('{"step": "p1 hit", "turn": "a"}', None),
        ('{"id": "x", "step": "p1 hit", "turn": "a"}', None),
        ('{"id": 7, "step": "\\ud800", "turn": "a"}', None),
        ('{"id": 7, "step": "p1 hit"}', 7),
        (' {"id": 7, "step": 5, "turn": "a"}', 7),
        ('{"id": 7, "faces": ["x"], "turn": "a"}', 7),
    ],
)
def test_a_malformed_move_is_answered_and_the_socket_stays_open(table, text, number):
    table.check("Mira")
    with table.screen("Mira") as mira:
        answer = mira.ask(text)
        assert (answer["id"], answer["status"]) == (number, 422) and answer["detail"]
        assert mira.ask("ping") == mira.ask("{}") == {}
        assert mira.move(step="p1 stand", turn=turn(mira)) == {"status": 200}


def test_rolls_travel_over_the_socket(table, screens):
    mira, kes = screens["Mira"], screens["Kes"]
    first, second = {"seat": table.seat("Mira"), "real": True}, {"seat": table.seat("Kes")}
    table.do("GM", "matches", first=first, second=second)
    assert mira.move(turn=turn(mira), faces=[21])["status"] == 422
    assert kes.move(turn=turn(kes), faces=[20])["status"] == 403
    assert mira.move(turn=turn(mira), faces=[20])["status"] == 200
    assert screens["TV"].data("roll_off")[0]["dice"][0]["faces"] == [20]
    table.rule("void")
    table.do("GM", "matches", first=first | {"real": False}, second=second)
    lead = (mira, kes)[table.shown("TV")["games"][0]["felt"]["lead"]]
    assert not lead.data("roll") and lead.move(turn=turn(lead)) == {"status": 200}
    assert len(lead.data("roll")) == 1


def test_someone_at_the_door_cannot_move(table):
    table.check("Mira")
    token = table.do(None, "knocks", name="Mira", join_code=table.code)["token"]
    move, before = {"step": "p1 stand", "turn": table.view("Mira")["turn"]}, table.game()
    with table.socket() as line:
        for message in ({"token": token}, {"id": 1, **move}):
            line.send(json.dumps(message))
            answer = json.loads(line.recv(10))
    assert answer["status"] == 401 and table.game() == before


def test_a_seat_that_is_signed_out_loses_both_the_socket_and_polling(table):
    with table.screen("Mira") as mira, pytest.raises(ConnectionClosed) as closed:
        table.do("GM", f"seats/{table.seat('Mira')}/remove")
        while True:
            mira.hear()
    assert closed.value.rcvd.code == 4401 and table.post("Mira", "frame").status_code == 401


def test_polling_tells_what_the_socket_tells(table):
    vault = table.do("GM", "challenges", title="The vault")["challenges"][0]["id"]
    with table.screen("TV") as tv:
        frame, events = table.poll("TV"), []
        assert set(frame) == {"v", "view", "events", "cursor"}
        for deed in (
            lambda: table.do("GM", f"challenges/{vault}/ticks", clock="danger"),
            lambda: table.check("Mira", "Kes"),
            lambda: table.step("Mira", "p1 stand"),
            table.undo,
            table.play_out,
            lambda: table.start("folly", ["Mira", "Kes"], seed="a"),
        ):
            deed()
            cursor, frame = frame["cursor"], table.poll("TV", frame["cursor"])
            events += frame["events"]
            assert frame["events"] and (frame["view"], events) == (tv.catch_up().view, tv.events)
            # An answer that was lost can be asked for again, and then nothing is new.
            assert table.poll("TV", cursor) == frame
            assert table.poll("TV", frame["cursor"]) == frame | {"events": []}


def test_anothers_cursor_tells_nothing_of_their_private_check(table):
    real_check(table, "deal 10H 9C 4D", privacy="chosen", about="Poison")
    miras = table.poll("Mira")
    (game,) = miras["cursor"]["heard"]
    for cursor in (miras["cursor"], {"heard": {game: -1}}):
        answer = table.poll("Kes", cursor)
        assert not answer["events"] and game not in str(answer) and "Poison" not in str(answer)


@pytest.mark.parametrize("cursor", [{"count": "x"}, {"heard": []}, {"heard": {"a": "b"}}])
def test_an_unreadable_cursor_is_refused(table, cursor):
    assert table.post("TV", "frame", **cursor).status_code == 422


@pytest.mark.parametrize("number", [-(10**30), -1, 10**30])
def test_a_cursor_out_of_range_still_gives_the_true_view(table, number):
    game = table.check("Mira")["games"][0]["id"]
    cursor = {"count": number, "heard": {game: number}}
    assert table.poll("GM", cursor)["view"] == table.shown("GM")


def test_the_pace_is_the_gms_to_set_and_reaches_every_screen(table, screens):
    assert table.shown("TV")["pace"] == "normal"
    assert table.post("Mira", "settings", pace="quick").status_code == 403
    assert table.post("GM", "settings", pace="brisk").status_code == 422
    for pace in ("slow", "none", "quick"):
        table.do("GM", "settings", pace=pace)
        assert {screen.catch_up().view["pace"] for screen in screens.values()} == {pace}
    table.do("GM", "settings", name="Saturday")
    assert table.shown("TV")["pace"] == "quick"


def test_the_pace_and_a_request_to_undo_outlast_a_restart(own_server):
    table = TableClient(own_server(), "Mira", "Kes")
    table.do("GM", "settings", pace="slow")
    game = table.check("Mira", "Kes")["games"][0]["id"]
    table.step("Mira", "p1 stand")
    table.do("Mira", f"games/{game}/slip")
    before = table.poll("GM")
    table.server.stop()
    table.server.start()
    assert table.poll("GM", before["cursor"]) == before | {"events": []}
    assert (before["view"]["pace"], before["view"]["games"][0]["slip_asked"]) == ("slow", True)


def test_the_manual_lists_every_kind_of_event():
    source = "".join(
        (ROOT / f"src/holecard/table/views/{name}.py").read_text() for name in ("events", "feed")
    )
    sent = re.findall(r'return "(\w+)", \{', source) + re.findall(r'Event\([^,]+, "(\w+)"', source)
    listed = re.findall(r"^\| `(\w+)` \|", MANUAL.split("### Kinds")[1].split("\n## ")[0], re.M)
    assert sorted(listed) == sorted(set(sent))


def test_the_manuals_bot_plays_a_check(table):
    (bot,) = re.findall(r"```python\n(.*?)```", MANUAL, re.S)
    address = f"127.0.0.1:{table.server.port}"
    command = [sys.executable, "-c", bot, address, table.id, table.tokens["Mira"]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as running:
        try:
            eventually(lambda: table.view("GM")["seats"][0]["online"])
            real_check(table, "deal 10H 9C 4D")
            eventually(lambda: table.shown("GM")["games"][0]["prompts"][0]["kind"] == "card")
            table.step("GM", "deal 6S")
            eventually(lambda: table.shown("GM")["games"][0]["prompts"][0]["verb"] == "show")
            table.step("GM", "show 9S")
            printed = running.communicate(timeout=60)[0]
        finally:
            running.kill()
    assert running.returncode == 0 and table.game()["players"][0]["outcome"] == "full"
    assert printed.splitlines() == [each["text"] for each in table.poll("Mira")["events"]]
