"""Hidden cards, seeds and private checks reach only those who may see them."""

import json
import re
from contextlib import ExitStack

import pytest
from msgspec import to_builtins

from holecard.core.cards import in_words, read_card

SEED = "a-seed-to-keep-hidden"


def text_of(answer, status=200):
    """The status is checked, since a page that is missing would leak nothing."""
    assert answer.status_code == status, f"{answer.url}: {answer.text}"
    return answer.text


def first_page(table, who, **hello):
    frame = table.first_frame(who, **hello)
    assert frame["view"]["games"]
    return json.dumps(frame, ensure_ascii=False)


def all_shown(screen):
    """Everything that this viewer has been sent or can get, refusals included."""
    table, who = screen.table, screen.who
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
    return "\n".join([*texts, table.page_data(who), screen.text()])


def shows(text, card):
    """Whether the text has the card in any spelling, that of the frames included."""
    if json.dumps(to_builtins(read_card(card))) in text:
        return True
    symbol = card[:-1] + dict(zip("SHDC", "♠♥♦♣", strict=True))[card[-1]]
    return bool(re.search(rf"\b({card}\b|{symbol}|{in_words(read_card(card))})", text))


@pytest.mark.parametrize("void", [False, True])
def test_initiative_cards_are_their_holders_alone(table, screens, void):
    table.check("Mira", "Kes", initiative=True, seed=SEED)
    secret = table.game("Mira")["secret"]
    table.step("Mira", f"p1 bid {secret[0]}")
    if void:
        table.step("GM", "gm void")
    for who in table.tokens:
        text = all_shown(screens[who])
        assert all(shows(screens[who].text(), card) == (who == "Mira") for card in secret)
        assert [shows(text, card) for card in secret] == [who == "Mira"] * 2
        assert SEED not in text


@pytest.mark.parametrize("void", [False, True])
def test_the_hole_card_is_nobodys(table, screens, void):
    table.check("Mira", seed=SEED)
    table.step("Mira", "p1 hit")
    if void:
        table.step("GM", "gm void")
    texts = [*map(all_shown, screens.values())]
    if void:
        table.undo()
    table.play_out()
    upcard, hole = table.game()["gm"]["cards"][:2]
    for text in texts:
        assert shows(text, upcard) and not shows(text, hole) and SEED not in text
    # The same search finds them once they are public.
    afterwards = all_shown(screens["TV"])
    assert shows(afterwards, hole) and SEED in afterwards
    assert shows(json.dumps(screens["TV"].data("hole")), hole)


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
    before += text_of(passed("POST", "/frame", body={}))
    assert passed("POST", "/frame", "Kes", {}).status_code == 403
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
        texts = [text_of(table.get(who, path)) for who in outsiders for path in paths]
        return [*texts, *map(table.page_data, outsiders)]

    # Every outsider has a page open already, so that looking changes nobody's presence.
    with ExitStack() as stack:
        watching = [stack.enter_context(table.screen(who)) for who in outsiders]
        for screen in watching:
            screen.catch_up()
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
        for screen in watching:
            assert screen.hear() == {"patch": [[["name"], "Saturday"]], "events": []}
    table.do("GM", f"games/{private}/reveal")
    assert "Poison" in table.get("Kes", "evening.md").text


def test_someone_at_the_door_hears_nothing_of_play(table):
    token = table.do(None, "knocks", name="Mira", join_code=table.code)["token"]
    table.tokens["door"] = token
    with table.socket() as line:
        line.send(json.dumps({"token": token}))
        assert json.loads(line.recv(10)) == {
            "v": 1,
            "knocking": True,
            "table": "Friday",
            "name": "Mira",
        }
        table.check("Kes")
        assert table.poll("door") == {"v": 1, "knocking": True, "table": "Friday", "name": "Mira"}
        assert table.get("door", "sheets/terms").status_code == 401
        table.do("GM", f"knocks/{table.view('GM')['knocks'][0]['id']}", admit=True)
        assert json.loads(line.recv(10))["view"]["me"]["name"] == "Mira"
