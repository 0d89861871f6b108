"""Setups under every house rule, and random play through them."""

from hypothesis import strategies as st

from holecard.blackjack import rules as check_rules
from holecard.blackjack import setup as check_setup
from holecard.blackjack.difficulty import DIFFICULTIES
from holecard.blackjack.together import TOGETHER
from holecard.core.cards import DECK
from holecard.core.settings import Choice, settings_of
from holecard.folly import rules as match_rules
from holecard.folly import setup as match_setup
from holecard.play.chance import Chance
from holecard.play.game import Game
from holecard.play.kinds import legal_moves


def any_rules(kind, most=8):
    return st.builds(
        kind,
        **{
            name: st.sampled_from([*setting.options])
            if isinstance(setting, Choice)
            else st.integers(setting.least, most if setting.least <= most else setting.most)
            for name, setting in settings_of(kind).items()
        },
    )


@st.composite
def check_setups(draw):
    rules = draw(any_rules(check_rules.Rules))
    actors = draw(st.integers(1, 10))
    room = min(10 - actors, actors if rules.supporters == "one_per_actor" else 1)
    roles = [{}] * actors + [
        {draw(st.sampled_from(["assists", "hinders"])): f"P{actor}"}
        for actor in range(draw(st.integers(0, room)))
    ]
    players = [
        check_setup.Player(f"P{seat}", draw(st.integers(0, 2)), fortune=seat % 2, **role)
        for seat, role in enumerate(roles)
    ]
    shoe = list(DECK * rules.decks)
    draw(st.randoms(use_true_random=True)).shuffle(shoe)
    left = draw(st.one_of(st.integers(0, 25), st.just(len(shoe))))
    seen = tuple(shoe[left:]) if rules.decks > 1 else ()
    return check_setup.Setup(
        tuple(draw(st.permutations(players))),
        rules,
        draw(st.booleans()),
        seen,
        difficulty=draw(st.sampled_from([*DIFFICULTIES])),
        together=draw(st.sampled_from([*TOGETHER])) if actors > 1 else "each",
        opposition=draw(st.sampled_from(["", "the vault door"])),
        skill_name=draw(st.sampled_from(["", "stealth"])),
    )


@st.composite
def match_setups(draw):
    rules = draw(any_rules(match_rules.Rules))
    skill = st.integers(1, 19) if rules.dice == "roll_under" else st.integers(-3, 6)
    edge = st.sampled_from(["normal", "advantage", "disadvantage"])
    players = [
        match_setup.Gambler(name, draw(skill), draw(skill), draw(edge), draw(edge))
        for name in ("Aden", "Rob")
    ]
    return match_setup.Setup(tuple(players), rules)


def play_out(setup, random, most_moves=150):
    game = Game(setup, Chance(str(random.random())))
    game.draw()
    for _ in range(most_moves):
        if game.finished:
            break
        moves = legal_moves(game.state)
        # Hitting is favoured, so that shoes run out.
        game.play([random.choice(moves + [move for move in moves if move.verb == "hit"] * 3)])
    return game


def follow_up(game, random):
    """Spend fortune and make the choices that follow a check's outcome, some of the time."""
    while random.random() < 0.8:
        now = game.state
        steps = [step for seat in now.order for step in now.afterwards(seat)]
        if not (steps := [*steps, *now.for_the_group()]):
            break
        game.play([random.choice(steps)])
    return game


def games(setups):
    return st.builds(play_out, setups, st.randoms(use_true_random=True))


checks, matches = games(check_setups()), games(match_setups())
followed_up = st.builds(follow_up, checks, st.randoms(use_true_random=True))
