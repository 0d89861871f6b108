"""The story that goes with a match."""

from itertools import pairwise

import pytest

from holecard.folly.events import HandEnded, Rolled
from holecard.folly.setup import Gambler, Setup
from holecard.narration.story import Storyteller
from holecard.narration.theme import THEMES
from holecard.play.chance import Chance
from holecard.play.game import Game
from holecard.play.kinds import legal_moves

HANDS = ["high", "a pair", "two pair", "three", "straight", "flush", "full house", "four"]


def told(seed, theme="original"):
    game = Game(Setup((Gambler("Aden"), Gambler("Rob"))), Chance(str(seed)))
    game.draw()
    while not game.finished:
        game.play([legal_moves(game.state)[0]])
    teller = Storyteller(("Aden", "Rob"), THEMES[theme], str(seed), ((), ("hums", "blinks")))
    return [(event, teller.tell(event)) for event in game.events]


@pytest.mark.parametrize("seed", range(20))
def test_no_read_is_told_twice_running_or_within_ten(seed):
    reads = [line for event, line in told(seed) if isinstance(event, Rolled)]
    assert len(set(reads[:10])) == len(reads[:10]) > 1
    assert all(one != other for one, other in pairwise(reads))


@pytest.mark.parametrize("seed", range(20))
def test_the_story_keeps_step_with_the_dice(seed):
    for event, line in told(seed):
        if isinstance(event, Rolled):
            gives_himself_away = (event.reader, event.result) == (0, "reader")
            assert line.endswith(("Rob hums.", "Rob blinks.")) == gives_himself_away
        if isinstance(event, HandEnded):
            assert all(HANDS[successes] in line for successes in event.successes)


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_keeps_to_its_own_coin(theme):
    story = " ".join(line for _, line in told(1, theme))
    assert {name for name, each in THEMES.items() if each.coin in story} == {theme}
