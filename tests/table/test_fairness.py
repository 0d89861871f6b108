"""Seals, seeds and luck."""

import hashlib
import json
import re

import pytest
from helpers import holecard
from serving import HOST_KEY

from holecard.core.due import DieDue
from holecard.play.kinds import legal_moves
from holecard.records.verifying import verify
from holecard.records.writing import public_record
from holecard.table.commands.people.seats import AddSeat
from holecard.table.commands.play.records import StartFromRecord
from holecard.table.commands.play.undo import Overrule, Undo
from holecard.table.model.people import GM
from holecard.table.model.table import Settings, Table


def seal_of(seed):
    return hashlib.sha256(seed.encode()).hexdigest()


def live_check(table, *names):
    """A check from the table's own seed, in which somebody has a move to make."""
    while (game := table.start("blackjack", [*names])["games"][0])["finished"]:
        pass
    return game


def test_the_seal_comes_before_the_game_and_the_seed_after(table, tmp_path):
    sealed = table.view("Kes")["next_commitment"]
    assert table.shown("TV")["next_commitment"] == sealed
    game = table.start("folly", ["Mira", "Kes"])["games"][0]
    assert (game["commitment"], game["seed"]) == (sealed, None)
    assert table.view("Kes")["next_commitment"] != sealed
    assert "seed" not in table.records()[0]
    table.play_out()
    assert seal_of(table.game("TV")["seed"]) == sealed
    (path := tmp_path / "game.json").write_text(table.get("Kes", f"records/{game['id']}").text)
    assert holecard("verify", path, "--seal", sealed[:16]).returncode == 0
    assert holecard("verify", path, "--seal", "0" * 16).returncode == 1


def test_games_that_do_not_use_the_next_seed_leave_its_seal_alone(table):
    sealed = table.view("Kes")["next_commitment"]
    table.do("GM", "checks", actors=[table.seat("Mira")], privacy="gm")
    assert table.game()["commitment"] not in (None, sealed)
    table.play_out()
    table.check("Mira")
    table.play_out()
    table.start("folly", ["Mira", "Kes"], real=True)
    assert table.view("Kes")["next_commitment"] == sealed
    assert table.records()[1]["interventions"][0].startswith("The GM chose the seed")


@pytest.mark.parametrize("redraw", [False, True])
def test_play_that_an_undo_reopens_takes_a_new_seed(table, redraw):
    live_check(table, "Mira")
    table.play_out()
    first, sealed = table.game(), table.view("GM")["next_commitment"]
    table.undo(redraw)
    assert (table.game()["commitment"], table.game()["seed"]) == (sealed, None)
    table.play_out()
    record, found = table.records()[-1], verify(table.records()[-1])
    assert (found.fault, found.commitments) == ("", [first["commitment"], sealed])
    assert found.interventions[0].startswith("The GM undoes Mira's stand")
    assert bool(found.redrawn) == redraw
    if redraw:
        assert record["earlier_seeds"][0]["draws"] == 4
    else:
        assert table.game()["gm"] == first["gm"]


def begin(game, players, **keys):
    """With no server, so that a test can say which moves were the computer's."""
    table = Table("id", "code", Settings("Friday"))
    for name in ("Mira", "Kes"):
        AddSeat(name, "npc").apply(table, GM)
    record = {"holecard": 1, "game": game, "players": players, "seed": "a", **keys}
    StartFromRecord(record).apply(table, GM)
    return table, *table.games.values()


def go_on(game, *, chosen=True):
    due = game.state.due
    if isinstance(due, DieDue):
        game.add(due.roller.throw((10,)), chosen=True)
    else:
        moves = legal_moves(game.state)
        game.add(next((m for m in moves if m.verb == "stand"), moves[0]), chosen=chosen)
    game.advance()


@pytest.mark.parametrize(("real", "roll"), [(["Mira"], "normal"), (False, "advantage")])
def test_a_revealed_seed_gives_no_die_that_nobody_saw(real, roll):
    table, game = begin("folly", ["Mira", {"name": "Kes", "bluff_roll": roll}], real=real)
    while not game.finished:
        go_on(game)
    for _ in range(4):
        Undo(game.id, game.undo_turn, redraw=False).apply(table, GM)
    chance, state = game.chance, game.state
    # Another wager would change who rolls, but a die that is retyped does not.
    same_roll = 2 - state.draws % 2 if isinstance(state.due, DieDue) else 0
    assert chance.seed_of(state.draws + same_roll - 1) == "a"
    assert chance.seed_of(state.draws + same_roll) == chance.seed != "a"
    while not game.finished:
        go_on(game)
    assert not verify(public_record(game)).fault


def test_overruling_does_not_bring_back_a_hole_card_that_was_seen():
    table, game = begin("blackjack", ["Mira", "Kes"])
    go_on(game, chosen=False)
    go_on(game)
    Undo(game.id, game.undo_turn, redraw=True).apply(table, GM)
    Overrule(game.id, game.whole_turn).apply(table, GM)
    assert game.entries[-1].step.verb == "redraw"
    while not game.finished:
        go_on(game)
    assert not verify(public_record(game)).fault


def test_a_redraw_after_an_overruled_ending_replaces_the_hole_card():
    table, game = begin("blackjack", ["Mira", "Kes"])
    go_on(game)
    go_on(game, chosen=False)
    Overrule(game.id, game.whole_turn).apply(table, GM)
    Undo(game.id, game.undo_turn, redraw=True).apply(table, GM)
    assert getattr(game.entries[-1].step, "verb", "") == "redraw"


def test_an_undo_in_mid_game_keeps_the_seed(table):
    sealed = table.check("Mira", "Kes")["games"][0]["commitment"]
    table.step("Mira", "p1 stand")
    table.undo()
    assert table.game()["commitment"] == sealed


def test_an_export_gives_away_no_seed_that_is_still_to_be_used(table):
    game = live_check(table, "Mira")
    table.step("GM", "gm void")
    exported = table.get("GM", "export")
    assert table.view("GM")["games"] == []
    assert table.post("GM", f"games/{game['id']}/undo", turn=game["turn"]).status_code == 409
    copy = table.server.call("POST", "/api/import", HOST_KEY, content=exported.content).json()
    theirs = table.server.call("GET", f"/api/tables/{copy['id']}", copy["gm_token"]).json()
    assert theirs["next_commitment"] != table.view("GM")["next_commitment"]
    table.start("folly", ["Mira", "Kes"], rules={"stake": 1})
    table.play_out()
    assert table.game()["seed"] not in exported.text


def test_a_seed_does_not_give_hidden_numbers_away(table):
    table.do("GM", f"seats/{table.seat('Kes')}/sheet", veiled=True)
    table.start("folly", ["Mira", "Kes"], rules={"stake": 1})
    table.play_out()
    seen = json.dumps(table.view("Mira")) + table.get("Mira", "sheets/fair").text
    assert table.game()["seed"] not in seen + table.page_data("Mira")


def luck(table, who):
    while "data-pending" in (text := table.get(who, "luck").text):
        pass
    return " ".join(text.split())


def test_luck_counts_only_what_the_viewer_saw(table):
    table.start("blackjack", ["Mira"], real=True)
    for step in ("deal 10H 6S 10D", "p1 stand", "show 10C", "deal 8C"):
        table.step("GM", step)
    table.do("GM", "checks", actors=[table.seat("Kes")], privacy="gm")
    table.play_out()
    assert "Checks passed, of 1</th> <td>1</td> <td>0.4</td> <td>0–1</td>" in luck(table, "Kes")
    assert "Kes" not in luck(table, "Kes") and "Kes" in luck(table, "GM")


def test_luck_counts_ones_own_dice_against_hidden_numbers_and_says_what_it_leaves_out(table):
    table.do("GM", f"seats/{table.seat('Kes')}/sheet", veiled=True)
    table.start("folly", ["Mira", {"name": "Kes", "bluff": 7}], rules={"stake": 1}, seed="a")
    table.play_out()
    hers, gms = luck(table, "Mira"), luck(table, "GM")
    _, miras_dice = re.findall(r"Average d20.*?</tr>", gms)
    assert re.findall(r"Average d20.*?</tr>", hers) == [miras_dice]
    won = re.findall(r"Matches won, of 1</th> <td[^>]*>(\d)", gms)[1]
    assert re.search(rf"Left out for <bdi>Mira</bdi>[^<]*hidden: matches won, {won} of 1", hers)
    assert "Matches won" not in hers and "Left out" not in gms


def test_luck_says_that_it_leaves_out_a_match_at_a_high_stake(table):
    table.start("folly", ["Mira", "Kes"], rules={"stake": 9}, seed="a")
    table.play_out()
    assert "too high to work out the odds here: matches won, 1 of 1" in luck(table, "Mira")
