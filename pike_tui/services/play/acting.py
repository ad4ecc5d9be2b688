"""An action under way, from its first question to the journal."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.engine.actions import Action, Answers, Asked, Progress
from pike_tui.engine.dice import Rolled
from pike_tui.engine.draft import Draft
from pike_tui.engine.events import give_reason
from pike_tui.engine.match import Match
from pike_tui.engine.notation.lines import read_line
from pike_tui.engine.notation.script import attempt_line
from pike_tui.engine.steps import Choice
from pike_tui.services.play.answers import answered, answers_to_take_back, forced, opposite, without
from pike_tui.services.play.seats import Seats
from pike_tui.storage.matches import MatchInfo


class Acting:
    """Keeps the answers so far in `info.draft`. A method that the rules refuse changes nothing."""

    def __init__(self, match: Match, info: MatchInfo, random: Random, seats: Seats | None) -> None:
        self.match, self.info, self.random, self.seats = match, info, random, seats
        self.progress: Progress | None = None
        """The action, stopped at its next question."""
        self._resume()

    def start(self, draft: Draft) -> None:
        self._settle(draft, self._attempt(draft))

    def start_if_it_asks(self, action: Action) -> None:
        if self._attempt(Draft(action)).waiting:
            self.start(Draft(action))

    def play_line(self, text: str) -> None:
        if line := read_line(text):
            progress = attempt_line(self.match, line, may_wait=True)
            draft = Draft(progress.action)
            if self.seats and (not line.dice or self._asked_of_bots(draft, progress)):
                # Taking the defaults would answer for a bot.
                self._advance(draft)
            else:
                self._settle(replace(draft, assumes=True), progress)

    def edit(self, subject: str, key: str, value: str) -> None:
        """An action under way goes on from the new state, if it still can."""
        self.match.commit(self.match.attempt(Action("set", {"unit": subject, key: value}), Answers(assume=True)))
        self._resume()

    def answer(self, answer: str | Rolled, *, force: bool = False) -> None:
        draft, waiting = self._under_way()
        action = answered(draft.action, waiting.key, answer)
        self._advance(replace(draft, action=forced(action, force), asking_again=""))

    def answer_together(self, words: dict[str, str], *, force: bool = False) -> None:
        draft, _ = self._under_way()
        action = forced(replace(draft.action, words=words), force)
        self._advance(replace(draft, action=action, asking_again=""))

    def roll_for_me(self, rolled: Rolled) -> None:
        """With the app's dice, it goes on to roll the rest of the action."""
        draft, waiting = self._under_way()
        action = answered(draft.action, waiting.key, rolled)
        self._advance(replace(draft, action=action, asking_again="", app_rolls=self.info.app_dice))

    def ask_again(self, asked: Asked) -> None:
        draft, _ = self._under_way()
        if self.seats and self.seats.bot_asked(asked, draft):
            raise PikeError("That was the bot's choice")
        if other := opposite(asked):
            self._advance(replace(draft, action=answered(draft.action, asked.key, other)))
        else:
            self._advance(replace(draft, asking_again=asked.key))

    def back(self) -> None:
        draft, _ = self._under_way()
        given = answers_to_take_back(self.progress) if self.progress else []
        if draft.asking_again:
            self._advance(replace(draft, asking_again=""))
            return
        action = draft.action
        for asked in reversed(given):
            action = without(action, asked.key)
            # A bot would only give its answer again, so that goes with the person's answer before it.
            if not self.seats or self.seats.is_a_persons(asked, draft):
                self._advance(replace(draft, action=action, app_rolls=False))
                return
        if draft.bot:
            raise PikeError("Nothing in this action is yours to take back")
        self.cancel()

    def cancel(self) -> None:
        self.info.draft = self.progress = None

    def _under_way(self) -> tuple[Draft, Asked]:
        assert self.info.draft and self.progress and self.progress.waiting
        return self.info.draft, self.progress.waiting

    def _attempt(self, draft: Draft) -> Progress:
        roller = (lambda roll: roll.dice.roll(self.random)) if draft.app_rolls else None
        return self.match.attempt(draft.action, Answers(draft.assumes, roller, draft.asking_again, pauses=True))

    def _advance(self, draft: Draft) -> None:
        """A typed line may hold an answer to a question that a bot has yet to be asked. That answer is dropped."""
        progress, before = self._attempt(draft), self.progress
        put = {asked.key for asked in (*before.trail, before.waiting) if asked} if before else set()
        for asked in self._asked_of_bots(draft, progress):
            if asked.given and asked.key not in put:
                # A word with no unit after its name serves for any unit.
                word = asked.key if asked.key in draft.action.words else asked.key.partition(".")[0]
                self._advance(replace(draft, action=without(draft.action, word)))
                return
        self._settle(draft, progress)

    def _asked_of_bots(self, draft: Draft, progress: Progress) -> list[Asked]:
        """The bots' choices in a person's action."""
        if not self.seats or draft.bot:
            return []
        choices = [asked for asked in progress.trail if isinstance(asked.question, Choice) and asked.question.owner]
        return [asked for asked in choices if self.seats.bot_asked(asked, draft)]

    def _settle(self, draft: Draft, progress: Progress) -> None:
        if self.seats and not draft.bot and self.seats.in_turn(draft.action) != draft.action:
            raise PikeError(f"That would skip a bot's go. Yours ends with {self.seats.finish.verb}")
        if progress.waiting:
            rolls = draft.action.rolls | progress.action.rolls
            self.info.draft, self.progress = replace(draft, action=replace(draft.action, rolls=rolls)), progress
        else:
            # "Combat phase (nothing more to do)" would read as if Combat were empty.
            if draft.why and not self.match.game.verbs[draft.action.verb].moves_play_on:
                give_reason(progress.events, draft.why)
            self.match.commit(progress)
            self.cancel()

    def _resume(self) -> None:
        self.progress = None
        if draft := self.info.draft:
            # A draft that no longer fits, after an edit, has nothing left to ask.
            with suppress(PikeError, KeyError):
                progress = self._attempt(replace(draft, app_rolls=False))
                self.progress = progress if progress.waiting else None
        if not self.progress:
            self.info.draft = None
