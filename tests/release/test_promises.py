"""Whatever a release offered is still offered, and its seeds still give the same games."""

import json

import pytest
from helpers import part_of
from release.make import GAMES, HERE, SURFACES, take
from release.surfaces import changes

pytestmark = pytest.mark.usefixtures("warm_cache")


def stored(snapshot):
    paths = sorted(HERE.glob(f"*/{snapshot.__name__}.json"))
    assert paths
    return [json.loads(path.read_text(encoding="utf-8")) for path in paths]


@pytest.mark.parametrize("snapshot", SURFACES)
def test_nothing_is_lost_or_newly_needed(snapshot, tmp_path):
    now = take(snapshot, tmp_path)
    for then in stored(snapshot):
        assert changes(then, now) == []


@pytest.mark.parametrize("snapshot", GAMES)
def test_a_seed_gives_the_same_game(snapshot, tmp_path):
    now = json.loads(json.dumps(take(snapshot, tmp_path)))
    for then in stored(snapshot):
        for name, game in then.items():
            assert part_of(now[name], game) == game, name


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        ({"deal": ["seed", "real", "needs players"], "shuffle": ["needs deck"]}, []),
        ({"deal": ["seed"]}, []),
        ({"deal": ["needs players"]}, ["deal lost: seed"]),
        ({"deal": ["seed", "needs seed"]}, ["deal now needs seed"]),
        ({}, ["deal is gone"]),
    ],
)
def test_additions_pass_and_removals_fail(now, broken):
    assert changes({"deal": ["seed", "needs players"]}, now) == broken
