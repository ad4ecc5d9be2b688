"""The bots of a match, as one more client of its session. It also rolls their dice and ends empty goes."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import NamedTuple

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import Action, Answers, Asked
from pike_tui.engine.match import Match
from pike_tui.engine.steps import TABLE
from pike_tui.games.bots import Bot, as_told, plain_answer
from pike_tui.games.catalogue import game_called
from pike_tui.services.play import commands
from pike_tui.services.play.answers import answered
from pike_tui.services.play.session import MatchSession, OutOfDate

DEADLINE = 2.0
"""The seconds that a bot has for one decision."""


class Decision(NamedTuple):
    command: commands.Command
    revision: int
    side: str


class BotClient:
    """`step` and `play_on` need no screen. A screen runs what `thinking` returns on a thread, then calls `send`."""

    def __init__(self, session: MatchSession) -> None:
        assert session.seats
        self.session, self.seats = session, session.seats
        self.deadline = DEADLINE
        makers = game_called(session.match.rules.game).bots()
        weakest = next(iter(makers.values()))
        self.bots: dict[str, list[Bot]] = {
            side: [makers.get(level, weakest)(side), weakest(side)] for side, level in self.seats.bots.items()
        }
        """Each side's bot, and then the one that stands in for a decision that it fails to make."""

    def play_on(self) -> None:
        """Until a person has to act, or the match is over."""
        while self.step():
            pass

    def step(self) -> bool:
        """Send one command, if play waits for one. Returns whether it did."""
        if think := self.thinking():
            self.send(think())
        return bool(think)

    def thinking(self) -> Callable[[], Decision] | None:
        """What works out the next command, from a copy of the match. None if play waits for a person."""
        session, view = self.session, self.session.view()
        if not (side := view.to_play):
            return None
        progress, draft = session.progress, session.info.draft
        if side == TABLE:
            chore = commands.RollForMe() if progress else commands.Start(self.seats.finish)
            return lambda: Decision(chore, view.revision, side)
        match = session.match.scratch_copy()
        ask: Callable[[Bot], commands.Command]
        fallback: commands.Command
        if progress and progress.waiting and draft:
            ask = partial(_answer, match, draft.action, as_told(draft.action, progress), progress.waiting)
            fallback = commands.Answer(plain_answer(progress.waiting.question))
        else:
            ask, fallback = partial(_start, match), commands.Start(self.seats.finish)
        return lambda: Decision(self._first_in_time(ask, side) or fallback, view.revision, side)

    def _first_in_time(self, ask: Callable[[Bot], commands.Command], side: str) -> commands.Command | None:
        for bot in self.bots[side]:
            # Whatever is wrong with a bot, the match goes on.
            with suppress(Exception):
                return _on_a_thread(partial(ask, bot)).result(self.deadline)
        return None

    def send(self, decision: Decision) -> None:
        """One that is out of date is dropped. If the rules refuse it, the action is dropped and its go ends."""
        session, side = self.session, decision.side
        try:
            session.submit(*decision)
        except OutOfDate:
            return
        except PikeError:
            go = self.seats.bot_with_the_go
            if session.progress:
                session.submit(commands.Cancel(), session.view().revision, side)
            if go:
                session.submit(commands.Start(self.seats.finish), session.view().revision, go)
            elif side == TABLE:
                raise


def _on_a_thread(work: Callable[[], commands.Command]) -> Future[commands.Command]:
    """An executor's thread would keep the app from closing while a bot is stuck."""
    future: Future[commands.Command] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


def _start(match: Match, bot: Bot) -> commands.Command:
    action, why = bot.next_action(match)
    # The dice are not a bot's to bring, nor the rules its to overrule.
    action = replace(action, rolls={}, force=False)
    match.attempt(action, Answers())
    return commands.Start(action, why)


def _answer(match: Match, action: Action, told: Action, asked: Asked, bot: Bot) -> commands.Command:
    answer = bot.answer(match, told, asked)
    match.attempt(answered(action, asked.key, answer), Answers())
    return commands.Answer(answer)
