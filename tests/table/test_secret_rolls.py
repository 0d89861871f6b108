"""Under `rolls=secret`, nothing gives a roll away to anyone who may not know it yet."""

import json
import re
from contextlib import ExitStack

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from serving import TableClient

from holecard.core.steps import Throw
from holecard.play.chance import Chance
from holecard.records.verifying import verify

RULES = {"rolls": "secret"}
SEALS_AND_TIMES = re.compile(
    r"\b[0-9a-f]{16,}\b|(\b[0-9a-f]{4} ?){4,}|\d{4}-\d\d-\d\dT[\d:+]+|(?<=# Friday, )\d\d \w+ \d{4}"
)


def seen_by(screen, paths):
    """All that reaches a viewer, with the table's own ids and codes made alike."""
    table, who = screen.table, screen.who
    game = table.game(who)["id"]
    answers = [table.get(who, path.replace("GAME", game)) for path in paths]
    text = json.dumps([(a.status_code, a.text) for a in answers]) + table.page_data(who)
    # The invitation's picture differs from table to table, as its code does.
    text = re.sub(r"<svg[^>]*class=\"qr\".*?</svg>", "", text)
    text += screen.text()
    ids = [table.id, table.code, *(seat["id"] for seat in table.view("GM")["seats"])]
    for number, each in enumerate(ids):
        text = text.replace(each, f"id{number}")
    return SEALS_AND_TIMES.sub("", text)


def rigged(patch, faces):
    """Have the table's dice show these faces, by draw."""

    def next_step(chance, state):
        is_due = hasattr(state.due, "roller") and not chance.real_dice
        return Throw(faces[state.draws], (faces[state.draws],), True) if is_due else None

    patch.setattr(Chance, "next_step", next_step)
    # A match's story is seeded by its id.
    patch.setattr("holecard.table.commands.play.games.new_id", lambda: "abc123")


def three_turns(server, tied_roll, real, rolls):
    """What the others see after each of three turns, in which Mira has the first and last roll."""
    table, seen = TableClient(server, "Mira", "Kes"), []
    table.do("GM", "settings", folly=RULES | {"tied_roll": tied_roll})
    paths = ["", "evening.md", "records/GAME", "sheets/history", "sheets/fair", "sheets/own"]
    paths += ["sheets/replay/GAME?at=99", "sheets/review/GAME", "records", "export"]
    with pytest.MonkeyPatch.context() as patch, ExitStack() as stack:
        screens = {}
        for who in table.tokens:
            screens[who] = stack.enter_context(table.screen(who))
            for screen in screens.values():
                screen.catch_up()
        rigged(patch, [20, 1, *(face for turn in rolls for roll in turn for face in roll)])
        first, second = ({"seat": table.seat(name), "real": real} for name in ("Mira", "Kes"))
        table.do("GM", "matches", first=first, second=second)
        if real:
            table.step("GM", "roll 20 1")
        for who, turn, wager in zip(
            ("Mira", "Kes", "Mira"), rolls, ("p1 wager 1", "p2 wager 2", ""), strict=True
        ):
            for read, bluff in turn if real else ():
                table.step("GM", f"roll {read} {bluff}")
            if not real:
                table.do(who, "rolls", turn=table.view(who)["turn"])
            seen += [seen_by(screens[each], paths) for each in ("Kes", "TV", *["GM"][real:])]
            if wager:
                table.step(who, wager)
        return seen, seen_by(screens["Mira"], [""])


FACES = st.integers(1, 20)
UNEQUAL = st.tuples(FACES, FACES).filter(lambda roll: roll[0] != roll[1])


@pytest.mark.parametrize("real", [False, True], ids=["drawn", "real"])
@pytest.mark.parametrize("tied_roll", ["nobody", "modifier"])
@settings(max_examples=3, phases=[Phase.generate])
@given(data=st.data())
def test_two_matches_that_differ_in_a_roll_look_the_same(server, tied_roll, real, data):
    ties = st.lists(FACES.map(lambda face: (face, face)), max_size=2 * (tied_roll == "modifier"))
    last = UNEQUAL if tied_roll == "modifier" else st.tuples(FACES, FACES)
    turn = st.builds(lambda again, roll: [*again, roll], ties, last)
    kes, (read, bluff) = data.draw(turn), data.draw(UNEQUAL)
    one = three_turns(server, tied_roll, real, [[(read, bluff)], kes, data.draw(turn)])
    first = [*data.draw(ties), (bluff, read)]
    other = three_turns(server, tied_roll, real, [first, kes, data.draw(turn)])
    assert one[0] == other[0]
    assert one[1] != other[1]


def secret_match(table, **keys):
    table.start("folly", ["Mira", "Kes"], rules=RULES, seed="a", **keys)
    return ("Mira", "Kes") if table.view("Mira")["legal"] else ("Kes", "Mira")


def wager(table, who, coins=1):
    table.step(who, f"{table.view(who)['legal'][0][:2]} wager {coins}")


def rolls_told(table, who):
    return [line for line in table.game(who)["account"] if "Sense Motive is" in line]


def test_the_reader_alone_is_told_and_all_is_shown_when_the_hand_ends(table):
    lead, other = secret_match(table)
    told = {who: table.game(who)["account"][-1] for who in table.tokens}
    assert re.fullmatch(rf"{lead}'s read (won|lost)\.", told.pop(lead))
    assert {line.endswith("in secret.") for line in told.values()} == {True}
    roll_off = ["roll 15 15", "roll 1 18"]
    assert table.game(lead)["successes"] is None and table.records()[0]["steps"] == roll_off
    wager(table, lead)
    wager(table, other)
    assert len(rolls_told(table, "TV")) == 2 and len(table.records()[0]["steps"]) == 6


def test_calling_a_match_off_shows_its_rolls(table):
    secret_match(table)
    table.rule("void")
    assert len(rolls_told(table, "TV")) == 1 and not verify(table.records()[0]).fault


def test_the_gm_looks_only_openly_and_gets_no_hint_from_anothers_read(table):
    table.do("GM", "settings", hints="request")
    lead, _ = secret_match(table)
    asked = f"hint?turn={table.view(lead)['turn']}&player={int(lead == 'Kes')}"
    assert table.get("GM", asked).status_code == 403 and not table.game()["unseen"]
    assert "Sense Motive is" in table.rule("look")["games"][0]["unseen"][0]
    assert table.game("TV")["account"][-1] == "The GM looks at this hand's rolls."
    assert not table.game(lead)["unseen"]


def test_real_dice_are_all_the_gms_to_roll(table):
    secret_match(table, real=["Mira"])
    assert "behind the screen" in table.game("Kes")["account"][0]
    turn = table.view("Mira")["turn"]
    assert table.post("Mira", "rolls", turn=turn, faces=[20]).status_code == 403
    assert table.post("Mira", "steps", turn=turn, step="die 20").status_code == 403


def test_an_undo_into_a_hand_that_was_shown_rolls_what_follows_afresh(table):
    lead, other = secret_match(table)
    wager(table, lead)
    assert "afresh" not in table.undo()["games"][0]["account"][-1]
    wager(table, lead)
    wager(table, other)
    assert "afresh" in table.undo()["games"][0]["account"][-1]
    table.rule("void")
    assert table.records()[0]["redraws"] == [8] and not verify(table.records()[0]).fault


def test_a_corrected_skill_starts_a_secret_hand_again(table):
    lead, _ = secret_match(table)
    wager(table, lead)
    game = table.rule("skills", players={0: {"bluff": 5}})["games"][0]
    assert game["account"][-1].endswith("This hand is played again, with fresh rolls.")
    assert [bet["coins"] for bet in game["bets"]] == [0, 0]


def test_undoing_further_back_does_not_restore_a_roll_that_was_shown(table):
    lead, other = secret_match(table)
    wager(table, lead)
    wager(table, other)
    table.undo()
    assert "afresh" in table.undo()["games"][0]["account"][-1]
    wager(table, lead)
    assert "afresh" not in table.undo()["games"][0]["account"][-1]
    assert "redraws" not in table.get(other, f"records/{table.game()['id']}").json()
    table.rule("void")
    assert table.records()[0]["redraws"] == [8, 6] and not verify(table.records()[0]).fault


def test_a_look_does_not_extend_to_rolls_that_are_made_afresh(table):
    secret_match(table)
    table.rule("look")
    assert not table.rule("skills", players={0: {"bluff": 5}})["games"][0]["unseen"]
    assert table.rule("look")["games"][0]["unseen"]
    assert table.game("TV")["account"][-1] == "The GM looks at this hand's rolls."


def test_the_gm_lets_a_waiting_computer_move_while_rolling_behind_the_screen(table):
    for name in ("Mira", "Kes"):
        table.do("GM", f"seats/{table.seat(name)}", computer="reckless", waits=True)
    table.start("folly", ["Mira", "Kes"], rules=RULES, real=True)
    for face in (20, 1, 20, 1):
        table.do("GM", "rolls", turn=table.view("GM")["turn"], faces=[face])
    prompts = table.shown("GM")["games"][0]["prompts"]
    moved = table.rule("computer", turn=next(p["turn"] for p in prompts if p["kind"] == "nudge"))
    assert moved["games"][0]["bets"][0]["coins"] > 0
