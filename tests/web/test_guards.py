"""Other sites, odd requests and awkward names."""

import json
import re

import pytest
from serving import HOST_KEY, TableClient
from websockets.exceptions import ConnectionClosed, InvalidStatus

ODD = [None, "", "\ud800\x00", -1, 10**30, float("nan"), [[]], {"\ud800": {}}]


def test_other_sites_cannot_use_the_table(server, table):
    for headers, status in [
        ({"Host": "other.example"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": server.url}, 200),
        ({"Host": "laptop.local"}, 200),
    ]:
        answer = server.call("GET", "/", headers=headers)
        assert answer.status_code == status, headers
        assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
    with pytest.raises(InvalidStatus), table.socket(origin="https://other.example"):
        pass


@pytest.mark.parametrize("hello", ["{", "[]", "7", b"x", '{"token": "wrong"}', '{"token": {}}'])
def test_a_socket_with_no_good_token_is_closed_unanswered(table, hello):
    with table.socket() as line, pytest.raises(ConnectionClosed) as closed:
        line.send(hello)
        line.recv(10)
    assert closed.value.rcvd.code in (1008, 4401)


def test_an_empty_seat_in_the_hello_is_no_seat(table):
    assert table.first_frame("GM", seat=[])["view"]["viewer"]["role"] == "gm"


def test_a_huge_body_is_refused(table):
    assert table.post("GM", "guests", name="x" * 100_000).status_code == 413


def test_names_and_notes_stay_text(sql_server):
    name = "<img src=x>[a](b)"
    table = TableClient(sql_server, name, "Kes", name=name)
    table.do(None, "knocks", name=name, join_code=table.code)
    game = table.check(name, about=name)["games"][0]["id"]
    table.play_out()
    table.rule("notes", player=0, text=name)
    sheets = ["history", "match", "seats", "call", f"mend/{game}", f"replay/{game}?step=99"]
    pages = [table.get("GM", f"sheets/{s}").text for s in (*sheets, f"seats/{table.seat(name)}")]
    for who in table.tokens:
        # Frames are data, so they give the text as it was typed, and never as a page.
        view, polled = table.shown(who), table.post(who, "frame")
        assert (view["name"], view["seats"][0]["name"], view["games"][0]["about"]) == (name,) * 3
        assert polled.headers["Content-Type"] == "application/json"
        assert "<img src=x>" not in table.get(who, "sheets/lobby").text
    pages.append(sql_server.call("POST", "/api/door", body={"join_code": table.code}).text)
    pages.append(sql_server.call("GET", "/api/tables", HOST_KEY).text)
    pages += [sql_server.call("GET", f"/{start}/{name}").text for start in "jt"]
    for page in pages:
        assert "<img src=x>" not in page
    assert all("&lt;img" in page for page in pages[:-2])
    markdown = table.get("GM", "evening.md").text
    assert r"\<img src=x>\[a\]" in markdown and not re.search(r"(?<!\\)[<\[]", markdown)


def test_odd_bodies_never_give_a_server_error(sql_table):
    mira, kes = sql_table.seat("Mira"), sql_table.seat("Kes")
    game = sql_table.do("GM", "checks", actors=[mira], real=True)["games"][0]
    sql_table.step("GM", "deal 5H")
    turn, at = sql_table.view("GM")["turn"], f"games/{game['id']}"
    record = {"holecard": 1, "game": "blackjack", "players": ["Mira"], "rules": {}, "seen": []}
    bodies = {
        "steps": {"step": "p1 hit", "turn": turn},
        "rolls": {"turn": turn, "faces": []},
        "games": record | {"seed": "a", "real": False, "about": "", "steps": []},
        "checks": {"actors": [mira], "skills": {}, "support": {}, "about": ""},
        "matches": {"first": {"seat": mira}, "second": {"seat": kes}},
        f"{at}/skills": {"players": {}},
        f"{at}/cards": {"place": 0, "card": "2S"},
        f"{at}/notes": {"player": 0, "text": ""},
        f"seats/{kes}": {"name": "Kes", "fortune": 0},
        "settings": {"name": "A", "blackjack": {}, "folly": {}, "pace": "slow"},
        "frame": {"count": 0, "heard": {}},
    }
    texts = [(path, json.dumps(b | {k: v})) for path, b in bodies.items() for k in b for v in ODD]
    texts += [(path, text) for path in bodies for text in ("", "[" * 30_000, "9" * 9_000)]
    headers = {
        "Authorization": f"Bearer {sql_table.tokens['GM']}",
        "Content-Type": "application/json",
    }
    for path, text in texts:
        url = f"{sql_table.server.url}/api/tables/{sql_table.id}/{path}"
        answer = sql_table.server.http.post(url, content=text, headers=headers)
        assert answer.status_code < 500, (path, text[:200])


def test_odd_ids_never_give_a_server_error(sql_server, sql_table):
    for path, methods in sql_server.call("GET", "/openapi.json").json()["paths"].items():
        for odd in ("%00%ff", "9" * 40):
            for table_id in (sql_table.id, odd):
                url = re.sub(r"{\w+}", odd, path.replace("{table_id}", table_id))
                for method in methods:
                    query = f"?at={odd}&before={odd}&address={odd}"
                    answer = sql_server.call(method, url + query, sql_table.tokens["GM"], {})
                    assert answer.status_code < 500, url


def send_text(table, path, content):
    headers, url = {"Content-Type": "application/json"}, f"/api/tables/{table.id}/{path}"
    return table.server.call("POST", url, table.tokens["GM"], content=content, headers=headers)


@pytest.mark.parametrize("odd", ["\ud800", "a\udfffb", "\0"], ids=ascii)
def test_a_nul_or_half_a_character_is_refused_anywhere_in_a_body(sql_table, odd):
    check, before = {"actors": [sql_table.seat("Mira")]}, sql_table.everything()
    for body in (check | {"audience": [odd]}, check | {"skills": {odd: 1}}, check | {"x": [[odd]]}):
        raw = json.dumps(body, ensure_ascii=False)
        encoded = [raw.encode(each, "surrogatepass") for each in ("utf-8", "utf-16")]
        in_pieces = (bytes([each]) for each in json.dumps(body).encode())
        for content in (json.dumps(body), in_pieces, *encoded):
            answer = send_text(sql_table, "checks", content)
            assert answer.status_code == 422 and "which is not text" in answer.json()["detail"]
    assert sql_table.everything() == before


def test_a_nul_is_refused_in_a_path_or_a_query(sql_server, sql_table):
    for path in ("/j/%00", f"/api/tables/{sql_table.id}/sheets/history?before=%00"):
        answer = sql_server.call("GET", path, sql_table.tokens["GM"])
        assert answer.status_code == 422 and "which is not text" in answer.json()["detail"]


def test_a_whole_surrogate_pair_and_a_spelt_out_escape_are_text(table):
    name = "\U0001f0a1 \\u0000 \\ud800"
    assert send_text(table, "guests", json.dumps({"name": name})).is_success
    assert table.seat(name)


def test_guessing_codes_is_throttled(own_server):
    table = TableClient(own_server(), "Mira")

    def joining(code, n):
        headers = {"X-Forwarded-For": f"127.0.1.{n}"}
        return table.server.call("POST", "/api/door", body={"join_code": code}, headers=headers)

    assert [joining("AAAAAA", n).status_code for n in range(11)] == [403] * 10 + [429]
    assert joining(table.code, 99).status_code == 429
    assert table.get("Mira").status_code == 200
