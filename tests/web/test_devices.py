"""The GM knows who is at the table, and has the say over it."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from campaigns import all_that_reaches, with_stranger
from serving import HOST_KEY, TableClient, eventually
from websockets.exceptions import ConnectionClosed


def knock(table, name, **more):
    """The token of someone who asks at the door."""
    return table.do(None, "knocks", name=name, join_code=table.code, **more)["token"]


def is_in(table, token):
    return table.server.call("GET", f"/api/tables/{table.id}", token).is_success


def waiting(table):
    return [each["id"] for each in table.view("GM")["knocks"]]


@pytest.mark.parametrize("answer", [{}, {"sign_out_others": True}, {"sign_out_others": False}])
def test_admitting_signs_the_other_devices_out_unless_the_gm_keeps_both(table, answer):
    new = knock(table, "Mira")
    table.do("GM", f"knocks/{waiting(table)[0]}", admit=True, **answer)
    assert is_in(table, new)
    assert is_in(table, table.tokens["Mira"]) == (answer.get("sign_out_others") is False)


def test_a_batch_signs_old_devices_out_and_leaves_the_doubtful_waiting(server):
    table = TableClient(server, "Mira", "Kes", "Oda")
    table.do("GM", "npcs", which="ferryman")
    tokens = [knock(table, name) for name in ("Mira", "Kes", "Oda", "oda", "Old Osk")]
    seen = table.view("GM")["knocks"]
    assert [each["routine"] for each in seen] == [True, True, False, False, False]
    table.do("GM", "settings", locked=True)
    tokens.append(knock(table, "Came later"))
    ids = [each["id"] for each in seen]
    assert table.post("Mira", "admissions", knocks=ids).status_code == 403
    table.do("GM", "admissions", knocks=ids)
    assert [is_in(table, each) for each in tokens] == [True, True] + [False] * 4
    assert [is_in(table, table.tokens[name]) for name in ("Mira", "Kes", "Oda")] == [0, 0, 1]
    assert table.post("GM", "admissions", knocks=ids[:2]).status_code == 404
    assert table.post("GM", "admissions", knocks=ids).status_code == 409


@pytest.mark.parametrize("by", ["socket", "polling"])
def test_a_seat_that_is_online_is_never_in_a_batch(table, by):
    stranger, kes = knock(table, "Mira"), knock(table, "Kes")
    ids = waiting(table)
    with table.page("Mira" if by == "socket" else "TV"):
        if by == "polling":
            table.poll("Mira", table.poll("Mira")["cursor"])
        assert [each["routine"] for each in table.view("GM")["knocks"]] == [False, True]
        table.do("GM", "admissions", knocks=ids)
    assert [is_in(table, each) for each in (stranger, table.tokens["Mira"], kes)] == [0, 1, 1]


def test_a_request_follows_a_seat_that_is_renamed(table):
    seat, token = table.seat("Mira"), knock(table, "Mira")
    table.do("GM", f"seats/{seat}", name="Mira Thornwood")
    view = table.do("GM", f"knocks/{waiting(table)[0]}", admit=True)
    assert [each["name"] for each in view["seats"]] == ["Mira Thornwood", "Kes"]
    assert table.server.call("GET", f"/api/tables/{table.id}", token).json()["seat"] == seat


def test_a_request_for_a_seat_goes_with_the_seat(table):
    knock(table, "Mira")
    assert table.do("GM", f"seats/{table.seat('Mira')}/remove")["knocks"] == []


def test_a_lapsed_request_is_ended_and_cannot_be_admitted(table, monkeypatch):
    table.tokens["Late"] = knock(table, "Mira")
    (asked,) = waiting(table)
    with table.page("Late") as line:
        later = time.time() + 16 * 60
        monkeypatch.setattr(time, "time", lambda: later)
        table.do("GM", "guests", name="Oda")
        with pytest.raises(ConnectionClosed, match="4401"):
            line.recv(10)
    assert table.post("GM", f"knocks/{asked}", admit=True).status_code == 404


def test_a_stream_is_never_told_the_code_and_outlasts_any_number_of_tvs(table):
    with_stranger(table)
    table.tokens["Stream"] = table.do("GM", "streams")["token"]
    for _ in range(25):
        table.tokens["TV"] = table.do("GM", "tv")["token"]
    table.check("Mira")
    for who in ("Stream", "TV"):
        seen = all_that_reaches(table, who) + table.get(who, "sheets/invite").text
        assert "Mira" in seen and (table.code in seen) == (who == "TV")
    with table.page("Stream"):
        assert not table.shown("GM")["has_tv"]


def test_strangers_with_the_code_cannot_push_the_tv_out(table):
    answers = [table.post(None, "knocks", join_code=table.code) for _ in range(20)]
    assert [each.status_code for each in answers] == [200] * 19 + [429]
    assert is_in(table, table.tokens["TV"])


def test_the_gm_sees_every_device_and_signs_any_out(table):
    phone = {"User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)"}
    door = f"/api/tables/{table.id}/knocks"
    sneak = table.server.call("POST", door, body={"join_code": table.code}, headers=phone).json()
    tokens = [*table.tokens.values(), sneak["token"], table.do("GM", "streams")["token"]]
    with table.page("Kes"):
        listed = table.get("GM", "devices").json()
    assert [(each["role"], each["device"], each["online"]) for each in listed] == [
        *[("gm", "", False), ("tv", "", False), ("seat", "", False), ("seat", "", True)],
        *[("tv", "iPhone", False), ("stream", "", False)],
    ]
    assert table.get("Mira", "devices").is_error and table.get("TV", "sheets/devices").is_error
    assert table.post("Mira", f"devices/{listed[1]['id']}/sign-out").status_code == 403
    for device, token in zip(listed[1:], tokens[1:], strict=True):
        assert is_in(table, token)
        table.do("GM", f"devices/{device['id']}/sign-out")
        assert not is_in(table, token)
    assert table.post("GM", f"devices/{listed[1]['id']}/sign-out").status_code == 404
    assert table.post("GM", f"devices/{listed[0]['id']}/sign-out").status_code == 409


def test_a_new_code_stops_the_old_one_for_good(own_server):
    table = TableClient(own_server(), "Mira")
    assert table.post("Mira", "code").status_code == 403
    code = table.do("GM", "code")["join_code"]
    table.server.stop()
    table.server.start()
    assert table.post(None, "knocks", join_code=table.code).status_code == 403
    assert table.post(None, "seats", name="Oda", join_code=code).is_success
    assert table.shown("Mira")["join_code"] == code


@pytest.mark.parametrize("flags", [(), ("--public-url", "https://cards.example.org")])
def test_a_table_that_the_internet_can_reach_locks_itself_at_the_first_deal(start_server, flags):
    table = TableClient(start_server(*flags), "Mira")
    before = json.dumps(table.shown("Mira"))
    table.do("GM", "checks", actors=[table.seat("Mira")], privacy="gm")
    assert json.dumps(table.shown("Mira")) == before
    assert is_in(table, knock(table, "Oda")) == (not flags)
    table.do("GM", "settings", locked=False)
    table.server.stop()
    table.server.start()
    table.check("Mira")
    assert is_in(table, knock(table, "Rob"))


def test_first_requests_for_practice_make_one_table(own_server):
    server = own_server()

    def practise(_):
        return server.call("POST", "/api/practice", HOST_KEY, {"game": "blackjack"}).json()

    for _ in range(2):
        with ThreadPoolExecutor(8) as pool:
            answers = [*pool.map(practise, range(8))]
        assert len({each["id"] for each in answers}) == 1
        assert server.call("GET", "/api/tables", HOST_KEY).text.count(">Practice<") == 1
        TableClient.at(server, answers[0]["id"], {"GM": answers[0]["gm_token"]}).do("GM", "remove")


def test_a_device_that_stops_polling_goes_offline(table):
    table.poll("Mira", table.poll("Mira")["cursor"])
    assert table.view("GM")["seats"][0]["online"]
    eventually(lambda: not table.view("GM")["seats"][0]["online"])
