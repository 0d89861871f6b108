"""Records as people save them, and the messages for those that cannot be read."""

import json
import subprocess
import sys

import pytest
from helpers import holecard, record

from holecard import HolecardError, load

CLEAN = """holecard = 1
game = "blackjack"
rules = { soft_17 = "hit" }
players = [{ name = "Zoë", skill = 1 }, { name = "Kes", assists = "Zoë" }]
steps = ["deal 10H 9C 7D 6S AD 10C", "p1 hit", "deal 7S", "p1 stand -1", "p2 stand"]
"""
LOOSE = """\u00a0 Holecard = 1
GAME = " Blackjack "
Rules = { "Soft 17" = "HIT" }
players = [{ Name = " Zoë ", skill = "1" }, { name = "Kes", assists = "ZOË" }]
steps = ["DEAL t♥️, 9♣ 7d  6♠ a♦ TC ", " P1  Hit", "deal 7s", "p1 stand −1", "p2 stand 0"]
"""


def opened(tmp_path, content, name="round.toml"):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load(path)


@pytest.mark.parametrize(
    "content",
    [
        LOOSE,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        f"```toml\n{CLEAN}```\n",
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
    ],
    ids=range(9),
)
def test_a_record_reads_like_a_clean_one(tmp_path, content):
    assert opened(tmp_path, content).result() == opened(tmp_path, CLEAN).result()


def solo(*steps, **keys):
    return json.dumps(record("blackjack", ["Mira"], *steps) | keys)


BAD = {
    "the file is empty": " \n",
    "not a text file": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81",
    "not valid JSON.*line 1": '{"holecard": 1,',
    "not valid TOML.*line 2": "holecard = 1\ngame = blackjack",
    "holecard = 1 is missing": '{"game": "folly"}',
    "later release": '{"holecard": 2, "novelty": 1}',
    "'game' is given twice": '{"game": "folly", "game": "blackjack"}',
    "rules: unknown house rule 'deks'; did you mean decks": solo(rules={"deks": 2}),
    "did you mean initiative": solo(initative=True),
    "decks must be a whole number from 1 to 8, not true": solo(rules={"decks": True}),
    "steps must be a list": solo(steps="deal AS"),
    r"step 2 \('deal 1S'\): '1S' is not a card": solo("deal AS", "deal 1S"),
    "step 1.*no ace of spades left": solo("deal AS AS"),
    r"p1: .*control character: 'Mi\\x1b\[2Jra'": solo(players=["Mi\x1b[2Jra"]),
    "at most 60 characters": solo(players=["M" * 61]),
    "two players are named": solo(players=["Zoë", "ZOE\u0308"]),
    "limit of 50,000": solo(*["p1 hit"] * 50_001),
    "limit of 4 MB": " " * 4_000_001,
    "20 levels": '{"a":' * 100_000,
    "more than 20 levels": "a" + ".a" * 500_000 + " = 1",
    "nests more": "a = " + "[" * 100_000,
    "far too long": '{"holecard": ' + "9" * 5000 + "}",
    "two totals": json.dumps(record("folly", ["Aden", "Rob"], "roll 14")),
    "called off": json.dumps(record("folly", ["Aden", "Rob"], "gm call off", "roll 1 2")),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_record_is_refused_with_its_cause_and_place(tmp_path, message):
    with pytest.raises(HolecardError, match=rf"round\.toml: .*{message}"):
        opened(tmp_path, BAD[message])


def test_the_referee_goes_on_past_a_bad_file_and_exits_2(tmp_path):
    (tmp_path / "good.toml").write_text(CLEAN, encoding="utf-8")
    ran = holecard("referee", tmp_path / "gone\x7f.toml", tmp_path / "good.toml", "--json")
    assert ran.returncode == 2
    assert json.loads(ran.stdout)["players"][0]["outcome"] == "full"
    assert len(ran.stderr.splitlines()) == 1
    assert r"gone\x7f.toml: cannot read" in ran.stderr


def test_names_print_as_typed(tmp_path):
    names = ["D’Arcy", "Zoë", "李雷", "[red]Rob", "<b>Bob</b>", ":smile:"]
    path = tmp_path / "names.json"
    path.write_text(json.dumps(record("blackjack", names)))
    for output in (holecard("referee", path).stdout, holecard("play", "--resume", path).stdout):
        assert all(name in output for name in names)


def test_the_referee_keeps_an_unfinished_hole_card_hidden(tmp_path):
    path = tmp_path / "open.json"
    path.write_text(solo("deal 10H 9C 7D 6S"))
    assert "6S" not in holecard("referee", path, "--json").stdout
    assert "6♠" not in holecard("referee", path).stdout


def test_hard_spaces_read_like_ordinary_ones(tmp_path):
    pasted = opened(tmp_path, CLEAN.replace(" ", "\u00a0"))
    assert pasted.result() == opened(tmp_path, CLEAN).result()
    assert "Old\u00a0Kes" in opened(tmp_path, CLEAN.replace("Kes", "Old\u00a0Kes")).account()


def test_a_string_full_of_dots_is_not_taken_for_deep_nesting(tmp_path):
    with pytest.raises(HolecardError, match="not a record"):
        opened(tmp_path, f'x = "{(".a" * 1999 + "..") * 900}"')


def test_impossible_paths_get_a_message(tmp_path):
    with pytest.raises(HolecardError, match="cannot read"):
        load(tmp_path / ("x" * 300))
    with pytest.raises(HolecardError, match="cannot save"):
        opened(tmp_path, CLEAN).save(tmp_path.anchor)
    for odd in (None, 3, "a\0b"):
        with pytest.raises(HolecardError):
            load(odd)
    with pytest.raises(HolecardError, match="cannot save"):
        opened(tmp_path, CLEAN).save("a\0b")


def test_closed_input_is_the_end_of_input():
    command = ["sh", "-c", 'exec "$0" -m holecard play blackjack <&-', sys.executable]
    assert "Traceback" not in subprocess.run(command, capture_output=True, text=True).stderr
