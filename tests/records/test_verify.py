"""Checking a record against its seed."""

import hmac
import json

from helpers import holecard

from holecard import Check, Gambler, Match
from holecard.play.chance import commitment_to
from holecard.records.verifying import verify


def played(game):
    while not game.finished:
        game.play(game.legal[0])
    return game.record()


def run(tmp_path, content, *flags):
    (path := tmp_path / "game.json").write_text(json.dumps(content))
    return holecard("verify", path, *flags)


def test_every_changed_card_is_named_even_where_it_makes_the_rest_illegal():
    record = played(Check(["Mira", "Kes"], initiative=True, seed="a"))
    number = 0
    for place, line in enumerate(record["steps"]):
        for at, card in enumerate(line.split()[1:] if line.startswith("deal") else (), 1):
            words, number = line.split(), number + 1
            words[at] = other = "AS" if card != "AS" else "2C"
            steps = [*record["steps"][:place], " ".join(words), *record["steps"][place + 1 :]]
            fault = verify(record | {"steps": steps}).fault
            assert fault.endswith(f"card {number} is {other}, but the seed gives {card}")
    assert verify(record).checked == number > 8


def test_exit_codes(tmp_path):
    record = played(Match([Gambler("A", 2, bluff_roll="advantage"), "B"], seed="a"))
    assert run(tmp_path, record).returncode == 0
    changed = run(tmp_path, [record, record | {"steps": ["roll 21 1", *record["steps"][1:]]}])
    assert changed.returncode == 1
    assert "Record 2 is NOT verified: step 1 ('roll 21 1'): roll 1 is 21" in changed.stdout
    unseeded = run(tmp_path, {key: value for key, value in record.items() if key != "seed"})
    assert unseeded.returncode == 1 and "it has no seed" in unseeded.stdout
    assert run(tmp_path, record | {"steps": ["p1 wager 9"]}).returncode == 2


def test_a_seed_is_held_to_its_commitment():
    record = played(Check(["Mira"], seed="a"))
    assert not verify(record | {"commitment": commitment_to("a").upper()}).fault
    assert "not the one that was committed" in verify(record | {"commitment": "0" * 64}).fault
    assert verify(record | {"real": True}).fault


def test_another_seed_cannot_deal_under_the_true_seal(tmp_path):
    true, chosen = commitment_to("true"), commitment_to("chosen")
    record = played(Check(["Mira"], seed="chosen"))
    earlier = {"seed": "chosen", "draws": 99}
    forged = record | {"seed": "true", "commitment": true, "earlier_seeds": [earlier]}
    assert "has no commitment" in verify(forged).fault
    idle = {"seed": "true", "draws": 0, "commitment": true}
    for each in (
        forged | {"earlier_seeds": [earlier | {"commitment": chosen}]},
        record | {"commitment": chosen, "earlier_seeds": [idle]},
    ):
        ran = run(tmp_path, each, "--seal", true)
        assert ran.returncode == 1 and "whose seal you did not give" in ran.stdout
        assert run(tmp_path, each, "--seal", true, "--seal", chosen).returncode == 0


def test_the_draw_can_be_recomputed_from_its_description():
    def number(draw, die=0):
        return int(hmac.new("é1".encode(), f"{draw}:0:{die}:0".encode(), "sha256").hexdigest(), 16)

    steps = played(Check(["Mira", "Kes"], rules={"decks": 2}, seed="é1"))["steps"]
    dealt = [card for line in steps if line.startswith("deal") for card in line.split()[1:]]
    ranks = [*map(str, range(2, 11)), *"JQKA"]
    left = [rank + suit for rank in ranks for suit in "CDHS" for _ in range(2)]
    assert dealt == [left.pop(number(n) % len(left)) for n in range(len(dealt))]
    keen = [Gambler(name, sense_motive_roll="advantage") for name in "AB"]
    steps = played(Match(keen, seed="é1"))["steps"]
    rolled = [int(total) for line in steps if line.startswith("roll") for total in line.split()[1:]]
    faces = [[1 + number(n, die) % 20 for die in (0, 1)] for n in range(4)]
    assert rolled[:4] == [faces[0][0], faces[1][0], max(faces[2]), faces[3][0]]


def test_dice_that_were_typed_in_are_listed_and_the_rest_are_checked():
    match = Match(["A", "B"], seed="a", real=["A"])
    match.roll(20)
    match.roll(7)
    found = verify(match.record())
    assert (found.fault, found.typed, found.checked) == ("", ["20", "7"], 2)
