"""Seeded play with every ruling mixed in, sent to every viewer and reread at each step."""

import json
import random
from collections import namedtuple
from contextlib import closing

import pytest
from desk import Desk
from msgspec.json import encode
from screens import patched

from holecard.core.cards import DECK
from holecard.core.due import ShowDue
from holecard.core.errors import IllegalStepError, SetupError
from holecard.page.frames import Frames
from holecard.page.json_view import as_json
from holecard.page.reach import Reach
from holecard.page.render import render
from holecard.records.reading import replay
from holecard.records.verifying import verify
from holecard.storage.history import past_games
from holecard.storage.sql.opening import open_database
from holecard.storage.sql.store import SqlStore
from holecard.table.commands.campaign.secrets import RevealCheck
from holecard.table.commands.people.seats import AddSeat, ChangeSeat, ChangeSettings
from holecard.table.commands.play.checks import CallCheck, DealCards, Support
from holecard.table.commands.play.corrections import CorrectCard, CorrectSkills, Note
from holecard.table.commands.play.matches import CallMatch, Side
from holecard.table.commands.play.moves import Roll, TakeStep
from holecard.table.commands.play.undo import AskToUndo, RefuseUndo, Undo
from holecard.table.errors import ConflictError
from holecard.table.model.people import GM, TV, Viewer, new_id
from holecard.table.model.table import Settings, Table
from holecard.table.views.history import frame
from holecard.table.views.shared import Shared
from holecard.table.views.table import table_view

Deed = namedtuple("Deed", "name command must_be_taken viewer", defaults=[False, GM])
PLAY = {"call", "deal", "roll", "move", "type a card", "seat"}
RULINGS = {"undo", "redraw", "correct skills", "correct a card", "note", "reveal", "end"}
SLIPS = {"ask", "refuse"}


def call(table, rng):
    seats = rng.sample([*table.seats], 3)
    if rng.random() < 0.2:
        return CallMatch(*(Side(seat, real=rng.random() < 0.3) for seat in seats[:2]))
    skills = {seat: rng.randrange(3) for seat in seats[: rng.choice([1, 2])]}
    initiative, real, offers, private = (rng.random() < p for p in (0.5, 0.3, 0.2, 0.2))
    return CallCheck(
        [*skills],
        skills=skills,
        support=rng.choice([Support(), Support(seats[2], "hinders", seats[0], 1)]),
        privacy="chosen" if private else "public",
        initiative=initiative,
        real=real,
        take_offers=offers,
    )


def decisions(game):
    return sum(entry.chosen for entry in game.entries)


def meddle(table, rng, game):
    seat, ending = rng.choice([*table.seats]), "call off" if game.slot == "match" else "void"
    skill = {"bluff" if game.slot == "match" else "skill": rng.randrange(3)}
    can_undo = decisions(table.games[game.id]) > 0
    deeds = [
        Deed("undo", Undo(game.id, game.undo_turn), can_undo),
        Deed("redraw", Undo(game.id, game.undo_turn, redraw=True), can_undo),
        Deed("correct skills", CorrectSkills(game.id, {0: skill})),
        Deed("correct a card", CorrectCard(game.id, rng.randrange(4), str(rng.choice(DECK)))),
        Deed("note", Note(game.id, 0, "A note"), game.finished),
        Deed("reveal", RevealCheck(game.id), True),
        Deed("end", TakeStep(f"gm {ending}", game.turn)),
        Deed("seat", ChangeSeat(seat, away=rng.random() < 0.5, fortune=1), True),
        Deed("call", call(table, rng)),
        Deed("ask", AskToUndo(game.id), viewer=Viewer("seat", game.seats[game.last_mover or 0])),
        Deed("refuse", RefuseUndo(game.id), True),
    ]
    return rng.choice(deeds)


def next_deed(table, rng):
    game = next(iter(table_view(table, GM).games), None)
    if game and rng.random() < 0.25:
        return meddle(table, rng, game)
    if game and game.taking_offers:
        return Deed("deal", DealCards(game.id), True)
    if not game or not game.prompts or (game.finished and rng.random() < 0.5):
        return Deed("call", call(table, rng), not game)
    prompt, viewer = rng.choice(game.prompts), GM
    if prompt.kind == "pass":
        viewer = Viewer("seat", game.seats[prompt.player])
        prompt = next(g for g in table_view(table, viewer).games if g.id == game.id).prompts[0]
    if prompt.kind in ("tap", "die"):
        faces = (rng.randint(1, 20),) * (prompt.kind == "die")
        return Deed("roll", Roll(prompt.turn, faces), True, viewer)
    verb = "show" if isinstance(table.games[game.id].state.due, ShowDue) else "deal"
    typed = {"card": [f"{verb} {rng.choice(DECK)}"], "peek": ["peek none"]}
    step = rng.choice(typed.get(prompt.kind) or [choice.step for choice in prompt.choices])
    is_card = prompt.kind == "card"
    return Deed(
        "type a card" if is_card else "move", TakeStep(step, prompt.turn), not is_card, viewer
    )


def act(service, table_id, rng):
    """Try one deed, and give its name if the table took it."""
    deed = next_deed(table := service.table(table_id), rng)
    before = {key: decisions(game) for key, game in table.games.items()}
    try:
        table, _ = service.execute(table_id, deed.viewer, deed.command)
    except (ConflictError, IllegalStepError, SetupError):
        if deed.must_be_taken:
            raise
        return None
    if isinstance(deed.command, Undo):
        assert decisions(table.games[deed.command.game]) < before[deed.command.game]
    return deed.name


class Page:
    def __init__(self, viewer):
        self.viewer, self.frames, self.view, self.events = viewer, Frames(), None, []

    def update(self, table):
        if sent := self.frames.next(table, self.viewer, frozenset(), Reach(), Shared()):
            sent = json.loads(encode(sent))
            self.view = sent.get("view") or patched(self.view, sent["patch"])
            self.events += sent["events"]
        # As text, since to Python a 0 equals a false.
        return json.dumps(self.view, sort_keys=True)


@pytest.mark.parametrize("seed", range(3))
def test_an_evening(tmp_path, monkeypatch, address, seed):
    rng = random.Random(seed)
    monkeypatch.setattr("holecard.table.model.table.fresh_seed", lambda: str(rng.random()))
    with closing(open_database(tmp_path, address)) as database:
        service = Desk(store := SqlStore(database))
        table = Table(new_id(), "BCDFGH", Settings("Friday"), next_seed=str(seed))
        service.import_table(table, [], None)
        service.execute(table.id, GM, ChangeSettings(blackjack={"decks": 1 + seed % 2}))
        for name, kind in zip("ABCD", ("phone", "phone", "screen", "npc"), strict=True):
            service.execute(table.id, GM, AddSeat(name, kind))
        viewers = [GM, TV, *(Viewer("seat", seat) for seat in store.load(table.id).seats)]
        pages = [*map(Page, viewers)]
        untaken = PLAY | RULINGS | SLIPS
        for step in range(1500):
            if step >= 150 and not untaken:
                break
            untaken.discard(act(service, table.id, rng))
            table, stored = service.table(table.id), store.load(table.id)
            assert as_json(table, GM) == as_json(stored, GM)
            shown, late = [page.update(table) for page in pages], step % len(viewers)
            assert shown[late] == Page(viewers[late]).update(stored)
        assert not untaken
        for page in pages:
            assert [each["number"] for each in page.events] == [*range(1, len(page.events) + 1)]
            assert len({each["key"] for each in page.events}) == len(page.events) > 50
        games = [*past_games(store, table, GM)]
        assert sum(past.header.closed for past in games) > 3
        assert any("seed" in past.record(GM) for past in games)
        for past in games:
            for viewer in viewers[:2]:
                assert replay(past.record(viewer)).finished or not past.header.closed
            record = past.record(GM)
            assert verify(record).fault.startswith("it has no seed") == ("seed" not in record)
            assert "seed" not in record or not verify(record).fault
            for at in range(frame(past, 0).last + 1):
                moment = frame(past, at)
                assert moment.felt
                render("dialogs/replay", past=past, frame=moment, viewer=GM, table=table)
