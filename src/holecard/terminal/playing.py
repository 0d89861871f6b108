"""One game at the terminal: tell what happened, ask for what is due, and go round again."""

from dataclasses import replace
from functools import partial

from holecard.blackjack.auto_stand import forced_stand
from holecard.blackjack.events import Judged
from holecard.blackjack.round import Round
from holecard.blackjack.scoring import Outcome
from holecard.blackjack.view import CheckView
from holecard.core.due import MoveDue
from holecard.core.errors import HolecardError, IllegalStepError, UnreadableError
from holecard.core.steps import Move, Ruling, Step
from holecard.folly.events import HandBegun, HandEnded, MatchWon
from holecard.narration.narrator import Narrator
from holecard.odds.check.question import RIVALS_BID
from holecard.odds.decisions import decisions
from holecard.odds.words import move_label
from holecard.play.game import Game
from holecard.play.kinds import Event, View, awaited, view_of
from holecard.terminal import figures, questions
from holecard.terminal.autosave import Keeper
from holecard.terminal.background import SOLVING, Later
from holecard.terminal.computer import Computer
from holecard.terminal.drawing import draw
from holecard.terminal.options import Aids
from holecard.terminal.output import write_card
from holecard.terminal.questions import Question
from holecard.terminal.screen import Screen

_OUTCOME_STYLES = {
    Outcome.FULL: "bold green",
    Outcome.PARTIAL: "bold cyan",
    Outcome.NEUTRAL: "bold yellow",
    Outcome.FAILURE: "bold red",
}
_AT_THE_COVER = ("help", "?", "u", "undo", "q", "quit", "void", "hint", "overrule")


class Playing:
    def __init__(self, game: Game, screen: Screen, keeper: Keeper, aids: Aids) -> None:
        self._game, self._screen, self._keeper, self.aids = game, screen, keeper, aids
        self._computer = Computer(game, aids)
        self._odds: Later | None = None
        self._hint: Later | None = None
        self._narrator = Narrator(game.setup, aids.theme, write_card)
        self._told = 0
        self._drawn: View | None = None
        self._moved_on: set[int] = set()
        """Actors who have passed up what may follow their outcome."""
        self._warned = False

    @property
    def more_to_come(self) -> bool:
        """Whether an outcome is still open, or a shoe would be lost by stopping here."""
        state = self._game.state
        if not isinstance(state, Round) or not self._game.finished:
            return False
        return self._next_with_options() is not None or bool(state.seen_after)

    def introduce(self) -> None:
        self._screen.say(self._narrator.introduce(), "bold")
        setup, computers = self._game.setup, self.aids.computers
        for seat, temperament in computers.items():
            self._screen.say(f"The computer plays {setup.names[seat]} ({temperament}).")
        extras = "hint, " * (self.aids.hints == "request") + "overrule, " * bool(computers)
        self._screen.say(f"At any prompt: (u)ndo, {extras}help or quit.", "dim")
        self._odds = self._screen.say_later(partial(figures.odds, setup, computers))

    def leave(self) -> None:
        """Odds that are still being solved must not turn up in the next game."""
        if self._odds:
            self._odds.wanted = False

    def run(self) -> None:
        """Play to the end. Raises EOFError if the players leave first."""
        while True:
            self._advance()
            self._tell()
            if view := self._computer.to_move():
                self._computers_turn(view)
                continue
            question = self._question()
            if question is None:
                return
            self._put(question)

    def undo(self) -> None:
        game = self._game
        step = game.undo()
        # A resumed record does not say which stands the program played.
        while self._forced():
            step = game.undo()
        self._computer.reinstate()
        self._went_back("Undone", step)

    def overrule(self) -> None:
        self._went_back("Overruled", self._computer.take_back())

    def review(self) -> None:
        state = self._game.state
        # Its bids may never have been shown.
        if isinstance(state, Round) and state.void:
            raise IllegalStepError("a void round has no review")
        with SOLVING:
            lines = figures.review(decisions(self._game), self._narrator.theme)
        self._screen.say("\n".join(lines))

    def _went_back(self, how: str, step: Step) -> None:
        self._told, self._drawn = len(self._game.entries), None
        self._moved_on.clear()
        self._screen.say(f"{how}: {self._describe(step)}.", "yellow")

    def _computers_turn(self, view: View) -> None:
        bidding = isinstance(view, CheckView) and bool(view.secret)
        if not bidding:
            self._draw()
        move = self._computer.choose(view)
        if not self._computer.waits:
            self._screen.pause()
            return self._computer.play(move)

        def read(answer: str) -> list[Step]:
            if not answer:
                self._computer.play(move)
            elif "overrule".startswith(answer.lower()):
                self._computer.stand_aside()
            else:
                raise UnreadableError("press Enter, or answer o to overrule")
            return []

        plan = "bid in secret" if bidding else move_label(view, move, self._narrator.theme)
        prompt = f"{view.setup.names[move.seat]} would {plan}. Enter goes on, or (o)verrule:"
        return self._put(Question(prompt, read, "Overrule to choose this move yourself."))

    def _describe(self, step: Step) -> str:
        if isinstance(step, Move):
            return f"{self._game.setup.names[step.seat]}'s {'bid' if step.card else step.action}"
        return "the GM's ruling" if isinstance(step, Ruling) else "the last thing typed in"

    def _forced(self) -> Move | None:
        seats = awaited(self._game.state)
        view = view_of(self._game.state, seats[0]) if seats else None
        return forced_stand(view) if isinstance(view, CheckView) else None

    def _advance(self) -> None:
        self._game.draw()
        while stand := self._forced():
            self._game.play([stand], chosen=False)
        try:
            self._keeper.keep(self._game)
        except HolecardError as error:
            if not self._warned:
                self._screen.say(f"{error}. Play goes on.", "yellow")
            self._warned = True

    def _tell(self) -> None:
        entries = self._game.entries[self._told :]
        self._told = len(self._game.entries)
        for event in (event for entry in entries for event in entry.events):
            if isinstance(event, Judged):
                self._draw()
            elif isinstance(event, HandBegun):
                self._screen.say()
            self._screen.say(self._narrator.tell(event), _style(event))

    def _draw(self) -> None:
        view = view_of(self._game.state, None)
        if view != self._drawn:
            self._screen.say()
            self._screen.say(draw(view, self._narrator.theme))
            self._screen.say()
        self._drawn = view

    def _question(self) -> Question | None:
        state = self._game.state
        due = state.due
        if due is None:
            seat = self._next_with_options()
            if seat is None or not isinstance(state, Round):
                return None
            return questions.for_outcome(state.setup.names[seat], state.afterwards(seat))
        if not isinstance(due, MoveDue):
            return questions.for_chance(due, self._narrator)
        view = view_of(state, due.seats[0])
        if isinstance(view, CheckView) and view.secret:
            return replace(questions.for_bid(view), view=view)
        self._draw()
        if isinstance(view, CheckView):
            return replace(questions.for_turn(view), view=view)
        return replace(questions.for_wager(view, self._narrator.theme), view=view)

    def _next_with_options(self) -> int | None:
        state = self._game.state
        if not isinstance(state, Round):
            return None
        waiting = (s for s in state.order if s not in self._moved_on and state.afterwards(s))
        return next(waiting, None)

    def _put(self, question: Question) -> None:
        for line in question.menu:
            self._screen.say(line)
        if self.aids.hints == "always" and question.view:
            question = self._with_hint(question)
        try:
            self._converse(question)
        finally:
            self._drop_hint()

    def _drop_hint(self) -> None:
        if self._hint:
            self._hint.wanted = False

    def _with_hint(self, question: Question) -> Question:
        view = question.view
        if self.aids.hints == "off":
            raise IllegalStepError("hints are off; --hints request allows them")
        if view is None:
            raise IllegalStepError("a hint is for a player's move, and none is being asked for")
        if question.secret:
            self._screen.say(f"Going first assumes that {RIVALS_BID}.", "cyan")
            return replace(question, hinted=True)
        self._drop_hint()
        self._hint = self._screen.say_later(partial(figures.hint, view, self._narrator.theme))
        return question

    def _converse(self, question: Question) -> None:
        while True:
            answer = self._hear(question)
            self._computer.heard()
            try:
                if answer.lower() in ("help", "?"):
                    self._help(question)
                elif answer.lower() == "hint":
                    question = self._with_hint(question)
                elif not self._command(answer):
                    seat = self._next_with_options()
                    steps = question.read(answer)
                    if not steps and seat is not None:
                        self._moved_on.add(seat)
                    return self._game.play(steps)
                else:
                    return None
            except HolecardError as error:
                self._screen.object(error)

    def _hear(self, question: Question) -> str:
        if not question.secret:
            return self._screen.read(question.prompt)
        name = self._game.setup.names[awaited(self._game.state)[0]]
        cover = self._screen.read(f"{name} bids in secret. When nobody else can see, press Enter.")
        if cover.lower() in _AT_THE_COVER:
            return cover
        if question.hinted and isinstance(question.view, CheckView):
            with SOLVING:
                prompt = figures.bid_hint(question.view)
            return self._screen.read_in_secret(prompt)
        return self._screen.read_in_secret(question.prompt)

    def _command(self, answer: str) -> bool:
        # A queen is Q too, so with real cards `quit` must be spelt out.
        words = " ".join(answer.lower().split())
        if words == "quit" or (words == "q" and not self._game.chance.real_cards):
            raise EOFError
        if words in ("u", "undo"):
            self.undo()
        elif words == "overrule" and not self._computer.to_move():
            self.overrule()
        elif words in ("void", "call off"):
            is_check = isinstance(self._game.state, Round)
            self._game.play([Ruling("void" if is_check else "call off")])
        else:
            return False
        return True

    def _help(self, question: Question) -> None:
        is_check = isinstance(self._game.state, Round)
        self._screen.say(question.help)
        self._screen.say(
            "  undo      take back the last answer; the same cards and dice come again"
        )
        self._screen.say(
            "  void      the GM voids this round"
            if is_check
            else "  call off  the GM ends the match"
        )
        if self.aids.hints != "off":
            self._screen.say("  hint      what each move is worth")
        if self.aids.computers:
            self._screen.say("  overrule  take back the computer's last move, and make it yourself")
        self._screen.say("  quit      save and leave, as Ctrl-C does")


def _style(event: Event) -> str:
    if isinstance(event, Judged):
        return _OUTCOME_STYLES[event.verdict.outcome]
    return "bold" if isinstance(event, HandBegun | HandEnded | MatchWon) else ""
