"""Calling a check, and settling who is in it before the deal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from holecard.blackjack.challenge import refuse_a_contest
from holecard.blackjack.setup import Player, Setup
from holecard.core.errors import SetupError
from holecard.core.frozen import evolve
from holecard.core.text import name_key, quote
from holecard.play.chance import Chance
from holecard.play.game import Game
from holecard.table.commands.challenges import add_mark
from holecard.table.commands.command import ANYONE_SEATED, Command
from holecard.table.commands.games import begin, header_fields, settling
from holecard.table.errors import ConflictError, NotAllowedError
from holecard.table.model.campaign import Mark, Privacy
from holecard.table.model.challenges import challenge_with, goes_on
from holecard.table.model.check import Part, TableCheck
from holecard.table.model.game import TableGame
from holecard.table.model.headers import CheckHeader
from holecard.table.model.notices import Notice
from holecard.table.model.people import Viewer
from holecard.table.model.table import Table


@dataclass(frozen=True)
class CallCheck(Command):
    """Deal a check, or with `take_offers` put it on the table for others to join."""

    parts: Sequence[Part]
    about: str = ""
    initiative: bool = False
    real: bool = False
    take_offers: bool = False
    audience: tuple[str, ...] | None = None
    skill_name: str = ""
    difficulty: str = "normal"
    together: str = "each"
    opposition: str = ""
    challenge: str = ""
    words: Mapping[str, str] = field(default_factory=dict)
    """The note that goes with each outcome, should it come up."""
    secrets: Mapping[str, str] = field(default_factory=dict)
    seed: str | None = None
    """None takes the table's next seed."""

    def setup(self, table: Table) -> Setup:
        """The check that this would deal."""
        if not self.parts:
            raise SetupError("pick who acts")
        players = _players(table, self.parts, self.audience, self.skill_name)
        task = (self.difficulty, self.together, self.opposition, self.skill_name)
        setup = Setup(players, table.settings.check_rules, self.initiative, (), *task)
        # A private check has a shoe of its own, or the missing cards would be a trace of it.
        return _from_carried_shoe(table, setup, self.real) if self.audience is None else setup

    def apply(self, table: Table, viewer: Viewer) -> None:
        setup, seats = self.setup(table), tuple(part.seat for part in self.parts)
        header = CheckHeader(
            **header_fields(table, setup, seats, self.about or setup.skill_name.capitalize()),
            slot="check" if self.audience is None else "aside",
            chance=Chance(
                self.seed or table.take_seed(public=self.audience is None and not self.real),
                self.real,
            ),
            audience=self.audience,
            taking_offers=self.take_offers,
            skill_name=setup.skill_name,
            challenge=self.challenge,
            words=dict(self.words),
            secrets=dict(self.secrets),
        )
        if self.challenge:
            _tie(table, self.challenge, header.id, setup)
        begin(table, header)


@dataclass(frozen=True)
class RepeatCheck(Command):
    """Deal the same check again."""

    game: str
    seed: str | None = None

    def apply(self, table: Table, viewer: Viewer) -> None:
        last = table.open_check(self.game)
        CallCheck(
            _still_seated(table, last),
            last.about,
            last.setup.initiative,
            last.chance.real_cards,
            audience=last.header.audience,
            skill_name=last.header.skill_name or last.setup.skill_name,
            difficulty=last.setup.difficulty,
            together=last.setup.together,
            opposition=last.setup.opposition,
            challenge=last.header.challenge if goes_on(table, last.header.challenge) else "",
            words=last.header.words,
            secrets=last.header.secrets,
            seed=self.seed,
        ).apply(table, viewer)


@dataclass(frozen=True)
class Offer(Command):
    """Set a seat's support before the deal, or with no part withdraw it.

    The GM may do so for any seat, and may also set a skill.
    """

    roles = ANYONE_SEATED
    game: str
    seat: str
    part: Part | None

    def apply(self, table: Table, viewer: Viewer) -> None:
        game, part = table.open_game(self.game), self.part
        if game.begun or not game.header.seen_by(viewer):
            raise ConflictError("that check is not open for offers")
        check = table.open_check(self.game)
        parts = {each.seat: each for each in _still_seated(table, check)}
        before = parts.get(self.seat)
        acts = any(each and each.role == "acts" for each in (before, part))
        if not viewer.is_gm and (viewer.seat != self.seat or acts):
            raise NotAllowedError("you can only offer your own support")
        if part and not viewer.is_gm:
            part = replace(part, skill=before.skill if before else None)
        if part:
            parts[self.seat] = part
        else:
            parts.pop(self.seat, None)
        _recast(table, check, [*parts.values()])
        name = table.seat(self.seat).name
        if before and not part:
            check.notice(Notice("withdrew", name))
        elif part and part.actor and (not before or replace(before, skill=part.skill) != part):
            support = f"{part.role.removesuffix('s')} {table.seat(part.actor).name}"
            check.notice(Notice("offered", name, support))


@dataclass(frozen=True)
class DealCards(Command):
    """Deal a check that has been open for offers."""

    game: str

    def apply(self, table: Table, viewer: Viewer) -> None:
        if (game := table.open_game(self.game)).begun:
            raise ConflictError("that check is already dealt")
        game.amend(taking_offers=False)
        with settling(table, game):
            game.advance()


def audience_of(
    privacy: Privacy, parts: Sequence[Part], also: Sequence[str] = ()
) -> tuple[str, ...] | None:
    """The seats that see a check, or None for everyone."""
    return {"public": None, "chosen": (*(part.seat for part in parts), *also), "gm": ()}[privacy]


def begin_from_record(
    table: Table, setup: Any, chance: Chance, seats: tuple[str, ...], about: str
) -> TableGame:
    """Begin a check whose players hold their seats' fortune, unless the record gives them some."""
    players = []
    for player, seat in zip(setup.players, map(table.seat, seats), strict=True):
        if player.fortune > seat.fortune:
            table.amend_seat(seat.id, fortune=player.fortune)
        players.append(evolve(player, fortune=player.fortune or seat.fortune))
    if any(player.fortune for player in players):
        setup = replace(setup, players=tuple(players))
    setup = setup if setup.seen else _from_carried_shoe(table, setup, chance.real_cards)
    fields = header_fields(table, setup, seats, about)
    return begin(table, CheckHeader(**fields, slot="check", chance=chance))


def drop_absent_players(table: Table) -> None:
    """Take seats that have gone out of the checks that are not yet dealt."""
    for check in table.open_games(TableCheck):
        if not check.begun and (parts := _still_seated(table, check)):
            _recast(table, check, parts)


def _tie(table: Table, challenge_id: str, game_id: str, setup: Setup) -> None:
    challenge = challenge_with(table, challenge_id)
    refuse_a_contest(setup)
    if not goes_on(table, challenge_id):
        raise ConflictError(f"the challenge {quote(challenge.title)} is over")
    add_mark(table, challenge, Mark(game_id))


def _from_carried_shoe(table: Table, setup: Setup, real: bool) -> Setup:
    shoe = last.shoe_after if (last := table.check) and last.finished else table.settings.shoe
    same_shoe = (shoe.decks, shoe.real) == (setup.rules.decks, real)
    return replace(setup, seen=shoe.seen) if same_shoe and shoe.seen else setup


def _still_seated(table: Table, check: TableCheck) -> list[Part]:
    return [
        part for part in check.parts() if {part.seat, part.actor or part.seat} <= {*table.seats}
    ]


def _recast(table: Table, check: TableCheck, parts: list[Part]) -> None:
    """Change who is in a check that is not yet dealt."""
    seats = tuple(part.seat for part in parts)
    players = _players(table, parts, check.header.audience, check.header.skill_name)
    is_alone = sum(part.role == "acts" for part in parts) < 2
    setup = replace(
        check.setup, players=players, together="each" if is_alone else check.setup.together
    )
    check.restart_as(Game(setup, check.chance))
    check.amend(seats=seats, veiled=table.veiled(seats))


def _players(
    table: Table, parts: Sequence[Part], audience: tuple[str, ...] | None, skill_name: str
) -> tuple[Player, ...]:
    def player(part: Part) -> Player:
        seat = table.seat(part.seat)
        if part.role != "acts" and part.actor is None:
            raise SetupError(f"say whom {seat.name} {part.role}")
        if part.role != "acts" and Part(part.seat) in (replace(p, skill=None) for p in parts):
            raise SetupError(f"{seat.name} cannot both act and support")
        actor = table.seat(part.actor).name if part.actor else None
        # Spending a token would give a check away to a player who is not meant to know of it.
        knows = audience is None or seat.id in audience or seat.kind == "npc"
        return Player(
            seat.name,
            seat.skills.get(name_key(skill_name), 0) if part.skill is None else part.skill,
            assists=actor if part.role == "assists" else None,
            hinders=actor if part.role == "hinders" else None,
            fortune=seat.fortune if knows else 0,
        )

    return tuple(map(player, parts))
