"""Seeded play with every ruling mixed in, drawn for every viewer and reread at each step."""

import random
from collections import namedtuple
from contextlib import closing
from functools import partial

import pytest

from holecard.core.cards import DECK
from holecard.core.due import ShowDue
from holecard.core.errors import IllegalStepError, SetupError
from holecard.records.reading import check_rules_from, replay
from holecard.records.verifying import verify
from holecard.service.tables import House
from holecard.storage.sql.opening import open_database
from holecard.table.commands import checks as calling
from holecard.table.commands import corrections, moves
from holecard.table.commands import joining as seating
from holecard.table.commands import undo as rulings
from holecard.table.errors import ConflictError
from holecard.table.model import seeds
from holecard.table.model.people import GM, Viewer
from holecard.table.views.table import table_view
from holecard.web.hosting.sharing import Sharing
from holecard.web.json_view import as_json
from holecard.web.live.regions import Easel, Picture
from holecard.web.render import render

Deed = namedtuple("Deed", "name do must_be_taken", defaults=[False])
PLAY = {"call", "deal", "roll", "move", "type a card", "seat"}
RULINGS = {"undo", "redraw", "correct skills", "correct a card", "note", "reveal", "end"}


def call(table, rng):
    seats = rng.sample([*table.seats], 3)
    if rng.random() < 0.2:
        real = frozenset(n for n in (0, 1) if rng.random() < 0.3)
        return calling.call_match(table, [(seat, {}) for seat in seats[:2]], real_dice=real)
    parts = [calling.Part(seat, rng.randrange(3)) for seat in seats[: rng.choice([1, 2])]]
    parts += [calling.Part(seats[2], 1, "hinders", seats[0])] * rng.randrange(2)
    initiative, real, offers, private = (rng.random() < p for p in (0.5, 0.3, 0.2, 0.2))
    audience = (seats[0],) if private else None
    calling.call_check(table, calling.CheckCall(parts, "", initiative, real, offers, audience))


def undo(table, bout, *, redraw):
    def decisions():
        return sum(entry.chosen for entry in table.bouts[bout.id].game.entries)

    before = decisions()
    rulings.undo(table, bout.id, bout.undo_turn, redraw=redraw)
    assert decisions() < before


def meddle(table, rng, bout):
    seat, ending = rng.choice([*table.seats]), "call off" if bout.slot == "match" else "void"
    skill = {"bluff" if bout.slot == "match" else "skill": rng.randrange(3)}
    card = rng.randrange(4), rng.choice(DECK)
    can_undo = any(entry.chosen for entry in table.bouts[bout.id].game.entries)
    deeds = [
        Deed("undo", partial(undo, table, bout, redraw=False), can_undo),
        Deed("redraw", partial(undo, table, bout, redraw=True), can_undo),
        Deed("correct skills", partial(corrections.correct_skills, table, bout.id, {0: skill})),
        Deed("correct a card", partial(corrections.correct_card, table, bout.id, *card)),
        Deed("note", partial(rulings.note, table, bout.id, 0, "A note"), bout.finished),
        Deed("reveal", partial(rulings.reveal, table, table.bouts[bout.id]), True),
        Deed("end", partial(moves.take_step, table, GM, f"gm {ending}", bout.turn)),
        Deed("seat", partial(table.amend_seat, seat, away=rng.random() < 0.5, fortune=1), True),
        Deed("call", partial(call, table, rng)),
    ]
    return rng.choice(deeds)


def next_deed(table, rng):
    bout = next(iter(table_view(table, GM).bouts), None)
    if bout and rng.random() < 0.25:
        return meddle(table, rng, bout)
    if bout and bout.taking_offers:
        return Deed("deal", partial(calling.deal, table, bout.id), True)
    if not bout or not bout.prompts or (bout.finished and rng.random() < 0.5):
        return Deed("call", partial(call, table, rng), not bout)
    prompt, viewer = rng.choice(bout.prompts), GM
    if prompt.kind == "pass":
        viewer = Viewer("seat", bout.seats[prompt.player])
        prompt = next(b for b in table_view(table, viewer).bouts if b.id == bout.id).prompts[0]
    if prompt.kind in ("tap", "die"):
        faces = (rng.randint(1, 20),) * (prompt.kind == "die")
        return Deed("roll", partial(moves.roll, table, viewer, prompt.turn, faces), True)
    verb = "show" if isinstance(bout.view.due, ShowDue) else "deal"
    typed = {"card": [f"{verb} {rng.choice(DECK)}"], "peek": ["peek none"]}
    step = str(rng.choice(typed.get(prompt.kind) or prompt.options or prompt.view.legal))
    take = partial(moves.take_step, table, viewer, step, prompt.turn)
    return Deed("type a card", take) if prompt.kind == "card" else Deed("move", take, True)


def act(house, table_id, rng):
    """Try one deed, and give its name if the table took it."""
    deed = None
    try:
        with house.change(table_id) as table:
            deed = next_deed(table, rng)
            deed.do()
    except (ConflictError, IllegalStepError, SetupError):
        if deed is None or deed.must_be_taken:
            raise
        return None
    return deed.name


@pytest.mark.parametrize("seed", range(3))
def test_an_evening(tmp_path, monkeypatch, address, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(seeds, "fresh_seed", lambda: str(rng.random()))
    with closing(open_database(tmp_path, address)) as database:
        house = House(database)
        table_id = house.open_table("Friday")[0].id
        with house.change(table_id) as table:
            table.next_seed = str(seed)
            table.amend(check_rules=check_rules_from({"decks": 1 + seed % 2}))
            for name, kind in zip("ABCD", ("phone", "phone", "screen", "npc"), strict=True):
                seating.add_seat(table, name, kind)
        viewers = [GM, Viewer("tv"), *(Viewer("seat", seat) for seat in table.seats)]
        pictures = {viewer: (Picture(), Picture()) for viewer in viewers}
        untaken = PLAY | RULINGS
        for step in range(1500):
            if step >= 150 and not untaken:
                break
            untaken.discard(act(house, table_id, rng))
            with house.visit(table_id) as table, House(database).visit(table_id) as stored:
                assert as_json(table_view(table, GM)) == as_json(table_view(stored, GM))
                easel = Easel()
                for viewer, (sharing_work, alone) in pictures.items():
                    shown = table, table_view(table, viewer), Sharing(8021)
                    assert sharing_work.update(*shown, easel) == alone.update(*shown)
        assert not untaken
        games = [*house.history(table, GM)]
        assert sum(past.terms.closed for past in games) > 3
        assert any("seed" in past.record(GM) for past in games)
        for past in games:
            for viewer in viewers[:2]:
                assert replay(past.record(viewer)).finished or not past.terms.closed
            record = past.record(GM)
            assert verify(record).fault.startswith("it has no seed") == ("seed" not in record)
            assert "seed" not in record or not verify(record).fault
            frames = past.frames()
            assert frames and all(frame.view for frame in frames)
            for at in range(len(frames)):
                render("sheets/replay", past=past, frames=frames, at=at, viewer=GM)
