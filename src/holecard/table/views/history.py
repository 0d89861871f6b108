"""Past games, told from what was announced at the time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from typing import Any

from holecard.blackjack import events as check_events
from holecard.blackjack.scoring import Outcome
from holecard.core.errors import HolecardError
from holecard.folly import events as match_events
from holecard.narration.check import OUTCOME_NAMES
from holecard.narration.narrator import Narrator
from holecard.narration.theme import Theme
from holecard.play.chance import commitment_to
from holecard.play.game import Game
from holecard.play.kinds import View, view_of
from holecard.records.reading import read_setup
from holecard.records.writing import public_record
from holecard.table.errors import NotAllowedError
from holecard.table.model.game import Bout, Terms, new_game
from holecard.table.model.notices import INTERVENTIONS, Notice, tell_notice
from holecard.table.model.npcs import Revelation
from holecard.table.model.people import Viewer
from holecard.table.model.transcript import Told, Transcript
from holecard.table.views.hidden_numbers import veil_setup, veil_told, veil_view
from holecard.table.views.match import Scenes, final_coins, settlement
from holecard.table.views.story import tell

BETWEEN_EVENINGS = timedelta(hours=8)
# Only where Markdown would act on them, since the file is also read as plain text.
_MARKDOWN_SIGNS = re.compile(
    r"[\\`*\[\]<|~$]|(?<![^\W_])_|_(?![^\W_])|^[-+=#>]|#$|&(?=#?\w+;)|:(?=//)"
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


@dataclass(frozen=True)
class Frame:
    """A moment of a replay."""

    view: View | None
    """None if today's rules no longer accept the steps; the words still stand."""
    lines: list[str]


@dataclass(frozen=True)
class Past:
    place: int
    terms: Terms
    transcript: Transcript
    theme: Theme
    hidden: tuple[int, ...] = ()
    """The players whose numbers this reader may not see."""

    @property
    def narrator(self) -> Narrator:
        return Narrator(veil_setup(read_setup(self.terms.setup), self.hidden), self.theme)

    @property
    def title(self) -> str:
        usual = self.theme.game if self.terms.slot == "match" else "A check"
        return str(self.terms.setup.get("about") or usual)

    @property
    def begun(self) -> datetime:
        return datetime.fromisoformat(self.terms.begun)

    def lines(self) -> list[str]:
        said = [self.narrator.introduce(), *(line for _, line in self._said())]
        if self.terms.worth and self._ended:
            names, coins = self.narrator.setup.names, final_coins(self.transcript.told)
            said += filter(None, [settlement(names, coins, self.terms.worth)])
        return said

    @property
    def _ended(self) -> bool:
        endings = match_events.MatchWon | match_events.CalledOff
        return any(isinstance(each.what, endings) for each in self.transcript.told)

    def _said(self) -> Iterator[tuple[Told, str]]:
        narrator, told, scenes = self.narrator, self.transcript.told, {}
        if self.terms.slot == "match":
            scenes = Scenes().of(
                told, narrator.setup.names, self.theme, self.terms.id, self.terms.all_tells
            )
        for each in told:
            yield each, tell(veil_told(each, self.hidden).what, narrator)
            if scenes.get(each.number):
                yield each, scenes[each.number]

    def summary(self) -> str:
        names = self.narrator.setup.names
        outcomes: dict[int, Outcome] = {}
        for told in self.transcript.told:
            match told.what:
                case check_events.Voided():
                    return "Void"
                case match_events.CalledOff():
                    return f"{names[0]} against {names[1]}: called off"
                case match_events.MatchWon(winner):
                    return f"{names[winner]} beat {names[1 - winner]}"
                case check_events.Judged(seat, verdict):
                    outcomes[seat] = verdict.outcome
                case check_events.FortuneSpent(seat, outcome):
                    outcomes[seat] = outcome
        results = (f"{names[seat]}: {OUTCOME_NAMES[outcomes[seat]]}" for seat in sorted(outcomes))
        return "; ".join(results) or f"Still being played by {', '.join(names)}"

    def record(self, viewer: Viewer) -> dict[str, Any]:
        self.must_be_open()
        record = (self.terms.record or public_record(self.replayed())) | self._for_verifying()
        if viewer.is_gm:
            return record
        # Only the tokens spent here are told, since a count would show one spent in private.
        players = [
            {key: value for key, value in player.items() if key != "fortune"}
            | ({"fortune": 1} if f"p{n} fortune" in record["steps"] else {})
            for n, player in enumerate(record["players"], 1)
        ]
        return record | {"players": players}

    def _for_verifying(self) -> dict[str, Any]:
        keys: dict[str, Any] = {}
        if self.terms.chance.uses_seed:
            keys["commitment"] = commitment_to(self.terms.chance.seed)
        notices = [each.what for each in self.transcript.told if isinstance(each.what, Notice)]
        if lines := [tell_notice(each) for each in notices if each.kind in INTERVENTIONS]:
            keys["interventions"] = lines
        return keys

    def must_be_open(self) -> None:
        if self.hidden:
            raise NotAllowedError("the GM keeps this opponent's numbers hidden")

    def replayed(self) -> Game:
        return Bout(self.terms, self.transcript).game

    def frames(self) -> list[Frame]:
        """The table as the room saw it, after each step that had something to say."""
        game, narrator = new_game(self.terms), self.narrator
        views: list[View | None] = [veil_view(view_of(game.state, None), self.hidden)]
        try:
            for step, _, chosen in self.transcript.steps:
                game.add(step, chosen=chosen)
                views.append(veil_view(view_of(game.state, None), self.hidden))
        except HolecardError:
            views += [None] * len(self.transcript.steps)
        frames = {0: Frame(views[0], [narrator.introduce()])}
        for told, line in self._said():
            frame = frames.setdefault(told.after, Frame(views[told.after], []))
            frame.lines.append(line)
        return list(frames.values())


def last_evening(newest_first: Iterable[Past]) -> list[Past]:
    """The latest run of games with no long gap between them, oldest first."""
    evening: list[Past] = []
    for past in newest_first:
        if evening and evening[-1].begun - past.begun > BETWEEN_EVENINGS:
            break
        evening.append(past)
    return evening[::-1]


def as_markdown(
    table_name: str, games: list[Past], learned: Iterable[Revelation], zone: tzinfo | None = None
) -> str:
    def lines() -> Iterator[str]:
        day = f", {games[0].begun.astimezone(zone):%d %B %Y}" if games else ""
        yield f"# {_escaped(table_name)}{day}"
        for past in games:
            private = " (private)" if past.terms.audience is not None else ""
            yield f"\n## {_escaped(past.title)}{private}\n\n{_escaped(past.summary())}\n"
            yield from (f"- {_escaped(line)}" for line in past.lines())
        since = games[0].begun - BETWEEN_EVENINGS if games else None
        tonight = [r for r in learned if since is None or datetime.fromisoformat(r.when) >= since]
        if tonight:
            yield "\n## Secrets\n"
            yield from (f"- {_escaped(f'{each.teller}: {each.text}')}" for each in tonight)

    return "\n".join(lines()) + "\n"


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN_SIGNS.sub(r"\\\g<0>", text))
