"""A match in play. Every answer is saved as it is given."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from pike_tui.common.errors import PikeError, Refused
from pike_tui.engine.actions import CONFIRMED, Action, Answers, Asked, Progress, find_options
from pike_tui.engine.dice import Rolled
from pike_tui.engine.draft import Draft
from pike_tui.engine.events import literal
from pike_tui.engine.match import Match
from pike_tui.engine.notation.lines import read_line
from pike_tui.engine.notation.script import attempt_line
from pike_tui.engine.odds.calculator import Memo
from pike_tui.engine.odds.forecast import Odds, odds_of
from pike_tui.engine.steps import Choice, Roll
from pike_tui.engine.views import Offer
from pike_tui.storage.files import Unreadable, new_id
from pike_tui.storage.matches import ChangedElsewhere, MatchFile, MatchInfo


class MatchSession:
    def __init__(self, match: Match, info: MatchInfo, file: MatchFile, random: Random | None = None) -> None:
        self.match = match
        self.info = info
        self.file = file
        self.random = random or Random()
        self.unsaved = ""
        """Why the last save failed. Play goes on, and each later save tries again."""
        self.progress: Progress | None = None
        """The action under way, stopped at its next question."""
        self.report: Callable[[MatchSession], bool] | None = None
        """Gives the finished match to its league, and says whether it was taken. It is safe to repeat."""
        self._recorded = list(match.entries) if info.league and info.league.recorded else None
        self._memo: Memo = {}
        self._resume()

    def save(self) -> None:
        # Whatever is worth saving may have changed the odds.
        self._memo = {}
        link = self.info.league
        if link:
            # After an undo and a redo the league has this match already, and may have corrected it since.
            link.recorded = self.match.entries == self._recorded
        try:
            self._write()
            if link and self.report and self.match.state.result and not link.recorded and self.report(self):
                link.recorded, self._recorded = True, list(self.match.entries)
                self._write()
        except PikeError as error:
            self.unsaved = str(error)
        else:
            self.unsaved = ""

    def _write(self) -> None:
        try:
            self.file.save(self.match, self.info)
        except ChangedElsewhere:
            # Both are somebody's play, so this one goes on as a match of its own.
            self.file.release()
            self.info.id = new_id()
            self.file = MatchFile(self.file.path.with_stem(self.info.id))
            self.file.save(self.match, self.info)
        except Unreadable:
            self.file.back_up(self.match, self.info)
            raise

    def close(self) -> None:
        if self.unsaved:
            self.save()
        self.file.back_up(self.match, self.info)
        self.file.release()

    def set_app_dice(self, on: bool) -> None:
        self.info.app_dice = on
        self.save()

    def why_not(self, offer: Offer) -> Refused | None:
        """The rules' own objection to starting this action."""
        try:
            self.match.attempt(Action(offer.verb, offer.words), Answers())
        except Refused as refusal:
            return refusal
        return None

    def start(self, action: Action) -> None:
        self._advance(Draft(action))

    def play_line(self, text: str) -> None:
        """A line of notation. With no dice, it goes on to ask for them."""
        if line := read_line(text):
            progress = attempt_line(self.match, line, may_wait=True)
            self._settle(Draft(progress.action, assumes=True), progress)

    def edit(self, subject: str, key: str, value: str) -> None:
        """The referee's edit. An action under way goes on from the new state, if it still can."""
        self.match.commit(self.match.attempt(Action("set", {"unit": subject, key: value}), Answers(assume=True)))
        self._resume()
        self.save()

    def answer(self, answer: str | Rolled, *, force: bool = False) -> None:
        draft, waiting = self._under_way()
        action = answered(draft.action, waiting.key, answer)
        self._advance(replace(draft, action=replace(action, force=action.force or force), asking_again=""))

    def roll(self) -> None:
        """Leave this roll to the app, and with the app's dice the rest of the action too."""
        draft, waiting = self._under_way()
        assert isinstance(waiting.question, Roll)
        action = answered(draft.action, waiting.key, waiting.question.dice.roll(self.random))
        self._advance(replace(draft, action=action, asking_again="", app_rolls=self.info.app_dice))

    def ask_again(self, asked: Asked) -> None:
        """Go back to an earlier question, keeping the other answers. One with two answers just flips."""
        draft, _ = self._under_way()
        if other := opposite(asked):
            self._advance(replace(draft, action=answered(draft.action, asked.key, other)))
        else:
            self._advance(replace(draft, asking_again=asked.key))

    def back(self) -> None:
        """Take back the last answer, or with none left, the action."""
        draft, _ = self._under_way()
        given = self.answers_given()
        if draft.asking_again:
            self._advance(replace(draft, asking_again=""))
        elif given:
            self._advance(replace(draft, action=without(draft.action, given[-1].key), app_rolls=False))
        else:
            self.cancel()

    def answers_given(self) -> list[Asked]:
        """Those that the players gave to the action under way. Who acts was chosen before it began."""
        return [asked for asked in self.progress.trail if asked.given and asked.key != "unit"] if self.progress else []

    def cancel(self) -> None:
        self.info.draft = self.progress = None
        self.save()

    def undo(self) -> str:
        """Returns the label of what was undone."""
        revision = self.match.undo()
        self.cancel()
        return revision.label if revision else ""

    def redo(self) -> str:
        revision = self.match.redo()
        self.cancel()
        return revision.label if revision else ""

    @property
    def due(self) -> Action | None:
        return self.match.game.due(self.match.rules, self.match.state)

    def prompt_what_is_due(self) -> None:
        # One that asks nothing would play itself again after every undo.
        if not self.progress and (action := self.due) and self._attempt(Draft(action)).waiting:
            self.start(action)

    def forecast(self, words: dict[str, str] | None = None) -> Odds | None:
        """The odds of the action under way, if it had these answers too."""
        with suppress(Refused):
            if self.progress:
                action = self.progress.action
                return odds_of(self.match, replace(action, words=action.words | (words or {})), self._memo)
        return None

    def _under_way(self) -> tuple[Draft, Asked]:
        assert self.info.draft and self.progress and self.progress.waiting
        return self.info.draft, self.progress.waiting

    def _attempt(self, draft: Draft) -> Progress:
        roller = (lambda roll: roll.dice.roll(self.random)) if draft.app_rolls else None
        return self.match.attempt(draft.action, Answers(draft.assumes, roller, draft.asking_again, pauses=True))

    def _advance(self, draft: Draft) -> None:
        """Nothing changes if the rules refuse."""
        self._settle(draft, self._attempt(draft))

    def _settle(self, draft: Draft, progress: Progress) -> None:
        if progress.waiting:
            rolls = draft.action.rolls | progress.action.rolls
            self.info.draft, self.progress = replace(draft, action=replace(draft.action, rolls=rolls)), progress
            self.save()
            return
        turn = self.match.state.turn
        self.match.commit(progress)
        self.cancel()
        if self.match.state.turn != turn and not self.unsaved:
            self.file.back_up(self.match, self.info)

    def _resume(self) -> None:
        self.progress = None
        if draft := self.info.draft:
            # A draft that no longer fits, after an edit, has nothing left to ask.
            with suppress(PikeError, KeyError):
                progress = self._attempt(replace(draft, app_rolls=False))
                self.progress = progress if progress.waiting else None
        if not self.progress:
            self.info.draft = None


def answered(action: Action, key: str, answer: str | Rolled) -> Action:
    if isinstance(answer, Rolled):
        return replace(action, rolls=action.rolls | {key: answer})
    # Whatever was confirmed before may have changed with this answer.
    return replace(action, words=without(action, CONFIRMED).words | {key: answer})


def without(action: Action, key: str) -> Action:
    words = {name: word for name, word in action.words.items() if name != key}
    return replace(action, words=words, rolls={name: rolled for name, rolled in action.rolls.items() if name != key})


def opposite(asked: Asked) -> str | None:
    """The other answer, where a question has just two."""
    if not isinstance(asked.question, Choice) or asked.question.many or len(asked.question.options) != 2:
        return None
    return next((option.value for option in asked.question.open if option.value != asked.answer), None)


def shown_answer(asked: Asked) -> str:
    """An answer as its question showed it."""
    if isinstance(asked.question, Choice):
        return ", ".join(option.label for option in find_options(asked.question, asked.answer)) or "no one"
    return literal(asked.answer)
