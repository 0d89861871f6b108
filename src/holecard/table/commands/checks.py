"""Putting a game on the table, and taking one off."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from typing import Any, Literal

from holecard.blackjack import setup as check_setup
from holecard.blackjack.round import Round
from holecard.core.errors import SetupError, at
from holecard.core.settings import known_keys
from holecard.core.text import LONGEST_NAME, name_key, one_line, quote
from holecard.folly import setup as match_setup
from holecard.play.chance import Chance
from holecard.play.game import Game
from holecard.play.kinds import Setup
from holecard.records.reading import (
    LONGEST_ABOUT,
    read_chance,
    read_game_name,
    read_setup,
    record_keys,
)
from holecard.records.writing import public_record, setup_keys
from holecard.table.errors import ConflictError, NotAllowedError
from holecard.table.model import secrets
from holecard.table.model.game import Bout, Slot, Terms
from holecard.table.model.notices import Notice
from holecard.table.model.people import Viewer, new_id
from holecard.table.model.seeds import take_seed
from holecard.table.model.table import CarriedShoe, Table

Gamblers = Sequence[tuple[str, dict[str, Any]]]
"""Each is a seat id, and any skills that differ from the character's sheet."""


@dataclass(frozen=True)
class Part:
    """One seat's part in a check."""

    seat: str
    skill: int | None = None
    """None takes the rating from the character's sheet."""
    role: Literal["acts", "assists", "hinders"] = "acts"
    actor: str | None = None
    """The seat that is supported."""


@dataclass(frozen=True)
class CheckCall:
    parts: Sequence[Part]
    about: str = ""
    initiative: bool = False
    real: bool = False
    take_offers: bool = False
    audience: tuple[str, ...] | None = None
    skill_name: str = ""


def check_setup_for(table: Table, call: CheckCall) -> check_setup.Setup:
    if not call.parts:
        raise SetupError("pick who acts")
    players = tuple(_player(table, part, call.audience, call.skill_name) for part in call.parts)
    setup = check_setup.Setup(players, table.settings.check_rules, call.initiative)
    # A private check has a shoe of its own, or the missing cards would be a trace of it.
    return _dealt_on(table, setup, call.real) if call.audience is None else setup


def _dealt_on(table: Table, setup: check_setup.Setup, real: bool) -> check_setup.Setup:
    last = table.in_slot("check")
    shoe = _shoe_after(last) if last and last.finished else table.settings.shoe
    return (
        replace(setup, seen=shoe.seen)
        if (shoe.decks, shoe.real) == (setup.rules.decks, real)
        else setup
    )


def _shoe_after(bout: Bout) -> CarriedShoe:
    state = bout.game.state
    assert isinstance(state, Round)
    return CarriedShoe(state.setup.rules.decks, bout.game.chance.real_cards, state.seen_after)


def call_check(table: Table, call: CheckCall) -> Bout:
    setup = check_setup_for(table, call)
    chance = Chance(take_seed(table, public=call.audience is None and not call.real), call.real)
    seats = tuple(part.seat for part in call.parts)
    skill_name = one_line(call.skill_name, "a skill's name", LONGEST_NAME)
    about = call.about or skill_name.capitalize()
    terms = {"taking_offers": call.take_offers, "skill_name": skill_name}
    return _begin(table, setup, chance, seats, about, call.audience, **terms)


def repeat_check(table: Table, bout_id: str) -> Bout:
    last = table.open_bout(bout_id)
    if not isinstance(last.game.state, Round):
        raise SetupError("only a check can be repeated")
    setup = last.game.state.setup
    call = CheckCall(
        _still_seated(table, parts_of(last)),
        last.game.about,
        setup.initiative,
        last.game.chance.real_cards,
        audience=last.terms.audience,
        skill_name=last.terms.skill_name,
    )
    return call_check(table, call)


def match_setup_for(table: Table, gamblers: Gamblers) -> match_setup.Setup:
    if len({seat_id for seat_id, _ in gamblers}) < len(gamblers):
        raise SetupError("pick two different seats")
    sheets = [(table.seat(id_).character, given) for id_, given in gamblers]
    players = tuple(match_setup.Gambler(c.name, **c.folly_skills | given) for c, given in sheets)
    return match_setup.Setup(players, table.settings.match_rules)


def call_match(
    table: Table,
    gamblers: Gamblers,
    about: str = "",
    real_dice: frozenset[int] = frozenset(),
    worth: int = 0,
) -> Bout:
    setup, seats = match_setup_for(table, gamblers), tuple(seat_id for seat_id, _ in gamblers)
    for player, seat_id in enumerate(seats):
        table.amend_seat(seat_id, real_dice=player in real_dice)
    chance = Chance(take_seed(table, public=len(real_dice) < 2), False, real_dice)
    return _begin(table, setup, chance, seats, about, paced=True, worth=worth)


def call_from_record(table: Table, record: object) -> Bout:
    """Start at once, with the table's house rules wherever the record gives none."""
    keys = record_keys(record)
    if keys.get("steps"):
        raise SetupError("a game starts from a record with no steps")
    is_check = read_game_name(keys.get("game")) == "blackjack"
    usual = asdict(table.settings.check_rules if is_check else table.settings.match_rules)
    with at("rules"):
        rules = usual | known_keys(keys.get("rules", {}), usual, "house rule")
    setup = read_setup(keys | {"rules": rules})
    seats = []
    for name in setup.names:
        if not (seat := table.seat_named(name)):
            raise SetupError(f"no seat at this table is named {quote(name)}")
        if seat in seats:
            raise SetupError(f"{seat.name} is named twice")
        seats.append(seat)
    if isinstance(setup, check_setup.Setup):
        pairs = zip(setup.players, seats, strict=True)
        players = tuple(replace(p, fortune=p.fortune or seat.fortune) for p, seat in pairs)
        setup = replace(setup, players=players)
        for player, seat in zip(players, seats, strict=True):
            if player.fortune > seat.fortune:
                table.amend_seat(seat.id, fortune=player.fortune)
    chance = read_chance(setup, keys.get("seed"), keys.get("real", False))
    chosen = keys.get("seed") is not None
    if not chosen:
        chance = replace(chance, seed=take_seed(table, public=chance.uses_seed))
    if isinstance(setup, check_setup.Setup) and not setup.seen:
        setup = _dealt_on(table, setup, chance.real_cards)
    bout = _begin(table, setup, chance, tuple(seat.id for seat in seats), keys.get("about", ""))
    if chosen:
        bout.notice(Notice("seeded"))
    return bout


def parts_of(bout: Bout) -> list[Part]:
    assert isinstance(bout.game.setup, check_setup.Setup)
    setup, seats = bout.game.setup, bout.terms.seats
    supported = {supporter: seats[actor] for actor, supporter in setup.supporter_of.items()}
    return [
        Part(
            seats[n],
            player.skill,
            "assists" if player.assists else "hinders" if player.hinders else "acts",
            supported.get(n),
        )
        for n, player in enumerate(setup.players)
    ]


def offer(table: Table, viewer: Viewer, bout_id: str, seat_id: str, part: Part | None) -> None:
    """Set or withdraw a seat's support, before the deal. The GM may also set an actor's skill."""
    bout = table.open_bout(bout_id)
    if not bout.terms.seen_by(viewer) or not bout.terms.taking_offers:
        raise ConflictError("that check is not open for offers")
    parts = {each.seat: each for each in _still_seated(table, parts_of(bout))}
    before = parts.get(seat_id)
    acts = any(each and each.role == "acts" for each in (before, part))
    if not viewer.is_gm and (viewer.seat != seat_id or acts):
        raise NotAllowedError("you can only offer your own support")
    if part and not viewer.is_gm:
        part = replace(part, skill=before.skill if before else None)
    if part:
        parts[seat_id] = part
    else:
        parts.pop(seat_id, None)
    _recast(table, bout, [*parts.values()])
    name = table.seat(seat_id).name
    if before and not part:
        bout.notice(Notice("withdrew", name))
    elif part and part.actor and (not before or replace(before, skill=part.skill) != part):
        support = f"{part.role.removesuffix('s')} {table.seat(part.actor).name}"
        bout.notice(Notice("offered", name, support))


def drop_absent_players(table: Table) -> None:
    """Take seats that have gone out of the checks that are not yet dealt."""
    for bout in table.bouts.values():
        if bout.terms.taking_offers and (parts := _still_seated(table, parts_of(bout))):
            _recast(table, bout, parts)


def _still_seated(table: Table, parts: list[Part]) -> list[Part]:
    return [p for p in parts if p.seat in table.seats and (p.actor or p.seat) in table.seats]


def _recast(table: Table, bout: Bout, parts: list[Part]) -> None:
    """Change who is in a check that is not yet dealt."""
    assert isinstance(bout.game.setup, check_setup.Setup)
    terms, seats = bout.terms, tuple(part.seat for part in parts)
    players = tuple(_player(table, part, terms.audience, terms.skill_name) for part in parts)
    bout.restart_as(Game(replace(bout.game.setup, players=players), terms.chance, bout.game.about))
    bout.amend(seats=seats, veiled=table.veiled(seats))


def deal(table: Table, bout_id: str) -> None:
    bout = table.open_bout(bout_id)
    if not bout.terms.taking_offers:
        raise ConflictError("that check is already dealt")
    bout.amend(taking_offers=False)
    bout.advance()


def clear(table: Table, bout: Bout) -> None:
    """Take a finished game off the table. Its outcome can no longer be changed."""
    state = bout.game.state
    if not bout.finished:
        raise ConflictError(
            "a check is still being played; finish it or void it first"
            if isinstance(state, Round)
            else "a match is still being played; finish it or call it off first"
        )
    secrets.keep_offers(table, bout)
    bout.amend(closed=True, record=public_record(bout.game))
    if bout.terms.slot == "check":
        table.amend(shoe=_shoe_after(bout))


def _player(
    table: Table, part: Part, audience: tuple[str, ...] | None, skill_name: str
) -> check_setup.Player:
    seat = table.seat(part.seat)
    if part.role != "acts" and part.actor is None:
        raise SetupError(f"say whom {seat.name} {part.role}")
    actor = table.seat(part.actor).name if part.actor else None
    # Spending a token would give a check away to a player who is not meant to know of it.
    knows = audience is None or seat.id in audience or seat.kind == "npc"
    return check_setup.Player(
        seat.name,
        seat.skills.get(name_key(skill_name), 0) if part.skill is None else part.skill,
        assists=actor if part.role == "assists" else None,
        hinders=actor if part.role == "hinders" else None,
        fortune=seat.fortune if knows else 0,
    )


def _begin(
    table: Table,
    setup: Setup,
    chance: Chance,
    seats: tuple[str, ...],
    about: str,
    audience: tuple[str, ...] | None = None,
    **terms: Any,
) -> Bout:
    is_check = isinstance(setup, check_setup.Setup)
    slot: Slot = "match" if not is_check else "check" if audience is None else "aside"
    _make_room(table, slot, audience)
    keys = setup_keys(setup, one_line(about, "what is at stake", LONGEST_ABOUT))
    begun = datetime.now(UTC).isoformat(timespec="seconds")
    if not is_check:
        terms["tells"] = tuple(table.seat(seat_id).tells for seat_id in seats)
    terms["veiled"] = table.veiled(seats)
    if audience is None and table.settings.announcement:
        table.amend(announcement=None)
    bout = Bout(Terms(new_id(), slot, begun, keys, chance, seats, audience, **terms))
    table.bouts[bout.id] = bout
    bout.advance()
    return bout


def _make_room(table: Table, slot: Slot, audience: tuple[str, ...] | None) -> None:
    for bout in list(table.bouts.values()):
        there, seen_by = bout.terms.slot, bout.terms.audience
        if audience is None:
            goes = there == slot or (slot, there) == ("match", "check") or bout.finished
        else:
            # Whoever saw a game vanish, and no new one come, would know of a private check.
            goes = seen_by is not None and (set(seen_by) <= set(audience) or not bout.finished)
        if goes and not bout.terms.closed:
            clear(table, bout)
