"""Hidden cards, seeds and private checks reach only those who may see them."""

import json
import re

import pytest

from holecard.core.cards import in_words, read_card

SEED = "a-seed-to-keep-hidden"


def text_of(answer, status=200):
    """The status is checked, since a page that is missing would leak nothing."""
    assert answer.status_code == status, f"{answer.url}: {answer.text}"
    return answer.text


def first_page(table, who, **hello):
    frame = table.first_frame(who, **hello)
    assert frame["regions"]
    return json.dumps(frame, ensure_ascii=False)


def all_shown(table, who):
    """Everything that this viewer can get, refusals included."""
    game = table.game()["id"]
    paths = ["", f"records/{game}", "evening.md", "sheets/history", "sheets/fair", "luck"]
    paths += [f"sheets/replay/{game}?at={n}" for n in (0, 99)]
    texts = [text_of(table.get(who, path)) for path in paths]
    for path in ("records", f"sheets/mend/{game}"):
        texts.append(text_of(table.get(who, path), 200 if who == "GM" else 403))
    for step in ("p3 hit", "deal 2"):
        refusal = table.post(who, "steps", step=step, turn=table.view(who)["turn"])
        assert refusal.status_code in (403, 422), refusal.text
        texts.append(refusal.text)
    return "\n".join([*texts, first_page(table, who)])


def shows(text, card):
    symbol = card[:-1] + dict(zip("SHDC", "♠♥♦♣", strict=True))[card[-1]]
    return bool(re.search(rf"\b({card}\b|{symbol}|{in_words(read_card(card))})", text))


@pytest.mark.parametrize("void", [False, True])
def test_initiative_cards_are_their_holders_alone(table, void):
    table.check("Mira", "Kes", initiative=True, seed=SEED)
    secret = table.game("Mira")["secret"]
    table.step("Mira", f"p1 bid {secret[0]}")
    if void:
        table.step("GM", "gm void")
    for who in table.tokens:
        text = all_shown(table, who)
        assert [shows(text, card) for card in secret] == [who == "Mira"] * 2
        assert SEED not in text


@pytest.mark.parametrize("void", [False, True])
def test_the_hole_card_is_nobodys(table, void):
    table.check("Mira", seed=SEED)
    table.step("Mira", "p1 hit")
    if void:
        table.step("GM", "gm void")
    texts = [all_shown(table, who) for who in table.tokens]
    if void:
        table.undo()
    table.play_out()
    upcard, hole = table.game()["gm"]["cards"][:2]
    for text in texts:
        assert shows(text, upcard) and not shows(text, hole) and SEED not in text
    # The same search finds them once they are public.
    afterwards = all_shown(table, "TV")
    assert shows(afterwards, hole) and SEED in afterwards


@pytest.mark.parametrize(("path", "body"), [("/screen", {}), ("", {"away": True})])
def test_the_gm_sees_a_players_cards_only_openly(table, path, body):
    table.check("Mira", "Kes", initiative=True)
    mira, secret = table.seat("Mira"), table.game("Mira")["secret"]

    def passed(method="GET", tail="", who="GM", body=None):
        url, headers = f"/api/tables/{table.id}{tail}", {"Holecard-Seat": mira}
        return table.server.call(method, url, table.tokens[who], body, headers=headers)

    bid = {"step": f"p1 bid {secret[0]}", "turn": table.view("Mira")["turn"]}
    assert table.post("GM", "steps", **bid).status_code == 403
    assert passed("POST", "/steps", body=bid).status_code == 403
    assert passed(who="Kes").status_code == 403
    before = text_of(passed()) + first_page(table, "GM", seat=mira)
    assert not any(shows(before, card) for card in secret)
    table.do("GM", f"seats/{mira}{path}", **body)
    assert passed().json()["games"][0]["secret"] == secret
    assert all(shows(first_page(table, "GM", seat=mira), card) for card in secret)
    assert "The GM's screen shows Mira's cards." in table.game("Kes")["account"]


@pytest.mark.parametrize("privacy", ["chosen", "gm"])
def test_a_private_check_leaves_no_trace_until_revealed(table, privacy):
    table.check("Kes")
    table.play_out()
    outsiders = ["Kes", "TV"] + ["Mira"] * (privacy == "gm")

    def seen():
        paths = ("", "evening.md", "sheets/history")
        return [text_of(table.get(who, path)) for who in outsiders for path in paths]

    with table.socket() as line:
        line.send(json.dumps({"token": table.tokens["TV"]}))
        line.recv(10)
        before = seen()
        table.do("GM", "checks", actors=[table.seat("Mira")], privacy=privacy, about="Poison")
        private = table.game()["id"]
        assert seen() == before
        table.play_out()
        table.rule("clear")
        assert seen() == before
        for path in (f"records/{private}", f"sheets/replay/{private}"):
            assert table.get("GM", path).status_code == 200
            assert {table.get(who, path).status_code for who in outsiders} == {404}
        table.do("GM", "settings", name="Saturday")
        assert json.loads(line.recv(10))["title"] == "Saturday"
    table.do("GM", f"games/{private}/reveal")
    assert "Poison" in table.get("Kes", "evening.md").text


def test_someone_at_the_door_hears_nothing_of_play(table):
    token = table.do(None, "knocks", name="Mira", join_code=table.code)["token"]
    with table.socket() as line:
        line.send(json.dumps({"token": token}))
        assert json.loads(line.recv(10)) == {"knocking": True}
        table.check("Kes")
        table.do("GM", f"knocks/{table.view('GM')['knocks'][0]['id']}", admit=True)
        assert "regions" in json.loads(line.recv(10))
