"""A viewer's view of a table, as JSON."""

from typing import Any

from holecard.blackjack.scoring import count
from holecard.blackjack.view import CheckView
from holecard.core.due import DieDue
from holecard.folly.view import MatchView
from holecard.table.views.table import BoutView, TableView


def as_json(view: TableView) -> dict[str, Any]:
    return {
        "id": view.id,
        "name": view.name,
        "role": view.viewer.role,
        "seat": view.viewer.seat,
        "legal": view.legal,
        "turn": view.turn,
        "seats": [vars(seat) for seat in view.seats],
        "knocks": [vars(knock) for knock in view.knocks],
        "revelations": [{"about": each.teller, "text": each.text} for each in view.revelations],
        "earned": [{"secret": each.secret.id, "by": each.by_seat} for each in view.earned],
        "next_commitment": view.next_commitment,
        "announcement": view.announcement and view.announcement.text,
        "games": [_bout(bout) for bout in view.bouts],
    }


def _bout(bout: BoutView) -> dict[str, Any]:
    view = bout.view
    return {
        "id": bout.id,
        "about": bout.about,
        "private": bout.private,
        "finished": bout.finished,
        "turn": bout.turn,
        "commitment": bout.commitment,
        "seed": bout.seed,
        "undo_turn": bout.undo_turn,
        "overrule_turn": bout.overrule_turn,
        "waiting_for": _waiting_for(bout),
        "optional": [str(step) for prompt in bout.prompts for step in prompt.options],
        "account": [*map(bout.voice.write, bout.told)],
    } | (_check(view) if isinstance(view, CheckView) else _match(view))


def _waiting_for(bout: BoutView) -> str:
    due = bout.view.due
    if isinstance(due, DieDue) and due.seat in bout.veiled:
        return f"{bout.view.setup.names[due.seat]}'s roll"
    return "The deal" if bout.taking_offers else bout.narrator.ask(due)


def _check(view: CheckView) -> dict[str, Any]:
    players: list[dict[str, Any]] = []
    for seat, name in enumerate(view.setup.names):
        players.append({"name": name, "cards": [str(card) for card in view.hands[seat]]})
        if view.verdicts:
            players[-1] |= view.verdicts[seat]._asdict()
    return {
        "game": "blackjack",
        "order": [view.setup.names[seat] for seat in view.order],
        "gm": {"cards": [str(card) for card in view.gm], "total": count(view.gm).total()},
        "players": players,
        "secret": [str(card) for card in view.secret],
        "void": view.void,
    }


def _match(view: MatchView) -> dict[str, Any]:
    return {
        "game": "folly",
        "players": [{"name": name} for name in view.setup.names],
        "coins": view.coins,
        "successes": view.successes,
        "bets": [bet._asdict() for bet in view.bets],
        "winner": None if view.winner is None else view.setup.names[view.winner],
        "called_off": view.called_off,
    }
