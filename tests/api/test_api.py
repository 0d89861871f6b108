import re

import pytest
from helpers import ROOT

from holecard import Check, Gambler, IllegalStepError, Match, Player, SetupError, load


@pytest.mark.parametrize("page", ["README.md", "docs/designer/python.md"])
def test_the_examples_in_the_docs_run(page, capsys):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})
        assert capsys.readouterr().out


def test_a_seed_gives_the_same_cards_and_dice_in_every_release():
    assert Check(["Mira"], seed="tonight").record()["steps"] == ["deal 4H 3S 8H 8D"]
    assert Match(["Aden", "Rob"], seed=7).record()["steps"] == ["roll 13 15", "roll 9 5"]


def test_each_game_without_a_seed_gets_a_new_one():
    assert len({Check(["Mira"]).record()["seed"] for _ in range(20)}) == 20


def test_real_dice_and_drawn_dice_mix():
    aden = Gambler("Aden", sense_motive=3, sense_motive_roll="advantage")
    match = Match([aden, "Stranger"], real=["Aden"], seed=7)
    match.play("die 30")
    assert match.waiting_for == "Aden's two d20s for Sense Motive (+3, advantage)"
    with pytest.raises(IllegalStepError, match="1 to 20, not 21"):
        match.roll(21, 4)
    match.roll(4, 12)
    assert match.record()["steps"][-1].startswith("roll 15 ")
    assert match.to_move == ["Aden"]


@pytest.mark.parametrize(("face", "score"), [(12, 12), (13, 0), (20, 0)])
def test_rolling_under_scores_the_face_or_nothing(face, score):
    players = [Gambler("Aden", 12, 12), Gambler("Rob", 12, 12)]
    match = Match(players, rules={"dice": "roll_under"}, real=True)
    match.play("roll 20 1")
    match.roll(face)
    assert match.record()["steps"][-1] == f"die {score}"
    assert load(match.record()).waiting_for == "Rob's d20 for Bluff (goal 12)"


def test_calling_off_leaves_the_coins_where_the_hand_began():
    match = Match(["Aden", "Rob"], seed=7)
    match.play("wager 1")
    match.play("gm call off")
    assert match.finished
    assert (match.result()["coins"], match.result()["winner"]) == ([3, 3], None)


def test_a_refused_step_changes_nothing():
    check = Check(["Mira"], real=True)
    with pytest.raises(IllegalStepError):
        check.play("deal AS 5H AS")
    assert check.record()["steps"] == []


def test_a_saved_game_goes_on_as_it_would_have(tmp_path):
    check = Check([Player("Mira", skill=1)], seed="tonight")
    check.save(tmp_path / "round.toml")
    resumed = load(tmp_path / "round.toml")
    for game in (check, resumed):
        game.play("stand +1")
    assert resumed.account() == check.account()


def test_one_name_is_not_taken_for_a_list_of_letters():
    with pytest.raises(SetupError, match="must be a list"):
        Check("Mira")


@pytest.mark.parametrize("players", [None, {"name": "Mira"}, Gambler("Mira"), [Gambler("Mira")]])
def test_players_of_the_wrong_kind_are_refused(players):
    with pytest.raises(SetupError, match=r"must be a list|a name or a Player"):
        Check(players)


def test_a_player_may_be_given_as_in_a_record():
    players = [{"name": "Mira", "skill": 1}]
    assert Check(players).record()["players"] == players


def test_a_view_is_asked_for_by_name():
    with pytest.raises(SetupError, match="must be text, not 0"):
        Check(["Mira"]).view(0)


def test_a_move_with_nobody_to_make_it_says_why():
    match = Match(["Aden", "Rob"], real=True)
    with pytest.raises(IllegalStepError, match="waiting for Aden's d20"):
        match.play("wager 1")
    match.play("gm call off")
    with pytest.raises(IllegalStepError, match="the game is over"):
        match.play("wager 1")


def test_the_only_actor_spends_fortune_without_a_seat():
    check = Check([Player("Kes", assists="Mira"), Player("Mira", fortune=1)], real=True)
    for step in ("deal 10 5 9 6 5", "stand", "stand", "show 10", "fortune"):
        check.play(step)
    assert check.record()["steps"][-1] == "p2 fortune"
