"""Odds, hints, reviews and the lab's pages, for one viewer at one table.

None of these holds the table while it solves. Where an answer is None it is still being worked
out, and the solve goes on for as long as the caller keeps asking.
"""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

from anyio import to_thread

from holecard.blackjack.challenge import Clocks
from holecard.blackjack.difficulty import DIFFICULTIES
from holecard.blackjack.setup import Player
from holecard.blackjack.setup import Setup as CheckSetup
from holecard.core.errors import SetupError
from holecard.core.settings import build, changes
from holecard.odds.check.question import GroupOdds, Odds, Question
from holecard.odds.decisions import Judgement, decisions
from holecard.odds.words import Line, hint_lines, hint_note
from holecard.records.house_rules import Rules, as_flags
from holecard.service import jobs
from holecard.service.solvers import Lane
from holecard.service.tables import TableService
from holecard.table.commands.checks import CallCheck
from holecard.table.commands.matches import CallMatch
from holecard.table.errors import ConflictError, LimitError
from holecard.table.model.past import PastGame
from holecard.table.model.people import Login, Viewer
from holecard.table.model.table import Settings, Table
from holecard.table.views import luck
from holecard.table.views.prompts import hint_view

T = TypeVar("T")
LATEST_GAMES = 200


class ActorsOdds(NamedTuple):
    name: str
    odds: Odds
    exact: bool
    pending: bool
    """The exact odds are still being solved."""
    computers: dict[str, str]
    """By name, the temperaments that the odds allow for."""
    before_bids: bool


class CheckOdds(NamedTuple):
    actors: Sequence[ActorsOdds] = ()
    group: GroupOdds | None = None


class MatchOdds(NamedTuple):
    names: tuple[str, ...]
    temperaments: tuple[str, ...]
    found: tuple[float, float] | None
    """The first player's chance, and that of a match with no end."""


@dataclass(frozen=True)
class Advice:
    service: TableService
    table_id: str
    who: Viewer | Login

    async def check_odds(self, call: CallCheck) -> CheckOdds:
        """Each actor's odds in a check that the GM is setting up."""
        table, seats = await self._as_gm(), [part.seat for part in call.parts]
        acts = any(part.role == "acts" for part in call.parts)
        return await self._odds(table, call.setup(table), seats) if acts else CheckOdds()

    async def offered_odds(self, game_id: str) -> CheckOdds:
        """The same, for a check that is open for offers."""
        table = await self._as_gm()
        check = table.open_check(game_id)
        return await self._odds(table, check.setup, check.header.seats)

    async def ladder(self, call: CallCheck) -> dict[str, float]:
        """The chance of success at each difficulty: a group's, or else the mean of the actors'.

        A form that is half filled in gets an answer too. With no actor, it is for no skill.
        """
        table, actors = await self._as_gm(), sum(part.role == "acts" for part in call.parts)
        if actors:
            together = call.together if actors > 1 else "each"
            setup = replace(call, difficulty="normal", together=together).setup(table)
            played_by = _computers(table, [part.seat for part in call.parts])
        else:
            setup, played_by = CheckSetup((Player("Anyone"),), table.settings.check_rules), {}
        return {
            each: await self._success(replace(setup, difficulty=each), played_by)
            for each in DIFFICULTIES
        }

    async def challenge_odds(self, clocks: Clocks, skill: int, difficulty: str) -> float:
        """The chance that a lone actor wins a challenge, with best play and no fortune."""
        await self._as_gm()
        return clocks.chance((await self.lone_odds(skill, difficulty)).by_outcome)

    async def lone_odds(self, skill: int, difficulty: str) -> Odds:
        """A lone actor's odds under the table's rules, from a full shoe. Anyone there may ask."""
        rules = await self._read(lambda table, _: table.settings.check_rules)
        setup = CheckSetup((Player("Anyone", skill),), rules, difficulty=difficulty)
        odds, _ = await self._ask(Lane.QUICK, jobs.check_odds, Question.about(setup, 0), (), True)
        return odds

    async def match_odds(self, call: CallMatch) -> MatchOdds:
        table = await self._as_gm()
        setup, how = (
            call.setup(table),
            tuple(table.seat(s).computer or "perfect" for s, _ in call.sides),
        )
        return MatchOdds(
            setup.names, how, await self._answer(setup.rules, jobs.match_odds, setup, how)
        )

    async def strengths(self) -> dict[str, tuple[float, float | None]] | None:
        """How each temperament does under the table's rules."""
        settings = (await self._as_gm()).settings
        return await self._answer(
            settings.match_rules, jobs.strengths, settings.check_rules, settings.match_rules
        )

    async def hint(self, turn: str, player: int) -> tuple[list[Line], str]:
        """What each move is worth to a player whom the viewer may move for, and a note on that."""
        view, theme = await self._read(
            lambda t, v: (hint_view(t, v, turn, player), t.settings.theme)
        )
        advice = await self._ask(Lane.PLAY, jobs.advice, view)
        return hint_lines(view, advice, theme), hint_note(view, advice)

    async def review(self, game_id: str) -> tuple[PastGame, list[Judgement]]:
        past = await self._read(
            lambda table, viewer: self.service.past_game(table, viewer, game_id)
        )
        past.must_be_open()
        game = await to_thread.run_sync(past.replayed)
        if not game.reviewable:
            raise ConflictError("only a game that was played to its end can be reviewed")
        return past, await self._ask(
            jobs.lane_for(game.setup.rules), jobs.review, decisions(game), past.theme
        )

    async def luck(self) -> list[tuple[luck.Run, list[luck.Tally], list[luck.LeftOut]]] | None:
        """How each seat's luck has run, over the latest games that the viewer may see."""
        games = await self._read(self.service.history)
        runs = await to_thread.run_sync(luck.runs_in, islice(games, LATEST_GAMES))
        gambles = sorted({gamble for run in runs for gamble in run.gambles}, key=repr)
        found = await self._poll(Lane.QUICK, jobs.chances, gambles, patience=2)
        if found is None:
            return None
        chances = dict(zip(gambles, found, strict=True))
        rows = [(run, run.tallies(chances), run.left_out(chances)) for run in runs]
        return [row for row in rows if row[1] or row[2]]

    async def compare_rules(self, game: str, given: object) -> tuple[list[Any], dict[str, Any]]:
        """The figures under the table's rules and under these, and the rules that differ."""
        now = (await self._as_gm()).settings.rules[game]
        wanted: Rules = now if given is None else build(type(now), given, "house rule")
        solving = (
            self._poll(jobs.lane_for(r), jobs.compared, r) for r in dict.fromkeys((now, wanted))
        )
        columns = await asyncio.gather(*solving)
        return [] if None in columns else columns, changes(wanted, now)

    async def audit_page(self, game: str, changed: Mapping[str, str]) -> str:
        rules = _changed((await self._as_gm()).settings, game, changed)
        if not jobs.is_quick(rules):
            command = f"holecard audit {game}{as_flags(rules)}"
            raise SetupError(f"at this stake an audit takes minutes, so run {command}")
        return await self._ask(Lane.SLOW, jobs.audit_page, rules)

    async def sheets_page(self, game: str, changed: Mapping[str, str]) -> str:
        settings = await self._read(lambda table, _: table.settings)
        rules = _changed(settings, game, changed)
        return await self._ask(jobs.lane_for(rules), jobs.sheets_page, rules, settings.theme)

    async def _success(self, setup: CheckSetup, played_by: Mapping[int, str]) -> float:
        if setup.together != "contest":
            group = await self._group_odds(setup, played_by)
            if group and group.verdict:
                return group.verdict.success
        found = [
            await self._ask(Lane.QUICK, jobs.check_odds, question, setup.seen, True, how)
            for question, how in _actors(setup, played_by)
        ]
        return fmean(odds.success for odds, _ in found)

    async def _group_odds(
        self, setup: CheckSetup, played_by: Mapping[int, str]
    ) -> GroupOdds | None:
        if setup.together == "each":
            return None
        actors = _actors(setup, played_by)
        return await self._ask(Lane.QUICK, jobs.group_odds, actors, setup.together, setup.seen)

    async def _odds(self, table: Table, setup: CheckSetup, seats: Sequence[str]) -> CheckOdds:
        played_by, rows = _computers(table, seats), []
        for actor, (question, how) in zip(setup.actors, _actors(setup, played_by), strict=True):
            supporter = setup.supporter_of.get(actor, -1)
            odds, exact = await self._ask(
                Lane.QUICK, jobs.check_odds, question, setup.seen, True, how
            )
            pending = False
            if played_by.get(actor) == "perfect" != how[1]:
                # The odds let the actor allow for the supporter's habit, and the computer does not.
                exact = False
            # A shoe that is part dealt never comes again, so it is not worth the long solve.
            elif not exact and question.supporter is not None and not setup.seen:
                solved = None
                with suppress(LimitError):
                    solved = await self._poll(
                        Lane.SLOW, jobs.check_odds, question, (), False, how, patience=0
                    )
                (odds, exact), pending = solved or (odds, exact), solved is None
            habits = {
                setup.names[n]: str(played_by[n]) for n in (actor, supporter) if n in played_by
            }
            rows.append(
                ActorsOdds(setup.names[actor], odds, exact, pending, habits, setup.initiative)
            )
        return CheckOdds(rows, await self._group_odds(setup, played_by))

    async def _read(self, take: Callable[[Table, Viewer], T]) -> T:
        return await self.service.read(self.table_id, self.who, take)

    async def _as_gm(self) -> Table:
        """A copy of the table, which only the GM may have."""
        table, viewer = await self._read(lambda table, viewer: (table.copy(), viewer))
        viewer.must_be_gm()
        return table

    async def _ask(self, lane: Lane, job: Callable[..., T], *given: object) -> T:
        return await self.service.solvers.ask(lane, self.table_id, job, *given)

    async def _poll(
        self, lane: Lane, job: Callable[..., T], *given: object, patience: float = 1
    ) -> T | None:
        return await self.service.solvers.poll(lane, self.table_id, job, *given, patience=patience)

    async def _answer(self, rules: Rules, job: Callable[..., T], *given: object) -> T | None:
        """Wait for a quick job, and poll a slow one."""
        lane = jobs.lane_for(rules)
        return await (self._poll if lane is Lane.SLOW else self._ask)(lane, job, *given)


def _computers(table: Table, seats: Sequence[str]) -> dict[int, str]:
    """The temperament of each player in a game whom the computer plays."""
    return {n: s.computer for n, s in enumerate(map(table.seats.get, seats)) if s and s.computer}


def _actors(
    setup: CheckSetup, played_by: Mapping[int, str]
) -> tuple[tuple[Question, tuple[str, str]], ...]:
    """Each actor's question, with their own temperament and any supporter's."""

    def how(seat: int) -> str:
        return played_by.get(seat, "perfect")

    return tuple(
        (Question.about(setup, n), (how(n), how(setup.supporter_of.get(n, -1))))
        for n in setup.actors
    )


def _changed(settings: Settings, game: str, changed: Mapping[str, str]) -> Rules:
    rules = settings.rules[game]
    return build(type(rules), {**vars(rules), **changed}, "house rule")
