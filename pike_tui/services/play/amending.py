"""Amending an earlier action at the table: pick an answer, change it, see what follows, keep it."""

from msgspec.structs import replace

from pike_tui.common.text import counted
from pike_tui.engine.actions import Action, Answers, Asked, Progress
from pike_tui.engine.amend import Replay, differences, replay
from pike_tui.engine.dice import Rolled
from pike_tui.engine.draft import Amendment
from pike_tui.engine.events import Event, Note
from pike_tui.engine.match import Match
from pike_tui.engine.steps import TABLE, Choice, Option, with_answer
from pike_tui.services.play.answers import answered, opposite, shown_answer
from pike_tui.storage.matches import MatchInfo

_KEEP, _REMOVE = "(keep)", "(remove)"
_SPARE_KEYS = "123456789bdefghijklmnopqrstz"


class Amending:
    """An amendment under way. It takes the same replies as `Acting`, and `progress` is None once it is over."""

    def __init__(self, match: Match, info: MatchInfo, amendment: Amendment) -> None:
        self.match, self.info = match, info
        self.progress: Progress | None = None
        self._advance(amendment)

    def answer(self, answer: str | Rolled, *, force: bool = False) -> None:
        amendment, at = self._amendment, self._replay.at
        if (stuck := self._replay.stuck) and stuck.waiting and not amendment.gives_up:
            action = answered(self._action(at), stuck.waiting.key, answer)
            self._change(at, replace(action, force=action.force or force))
        elif answer == _KEEP:
            label = f"Amendment: {self.match.entries[amendment.start].title}"
            self.match.revise(self._replay.revision(label))
            self.cancel()
        elif answer == _REMOVE:
            self._change(amendment.start, None)
        else:
            self.ask_again(next(asked for asked in self._trail if asked.key == answer))

    def roll_for_me(self, rolled: Rolled) -> None:
        self.answer(rolled)

    def ask_again(self, asked: Asked) -> None:
        start = self._amendment.start
        if other := opposite(asked):
            self._change(start, answered(self._action(start), asked.key, other))
        else:
            self._advance(replace(self._amendment, asking_again=asked.key, gives_up=False))

    def back(self) -> None:
        amendment = self._amendment
        if amendment.asking_again:
            self._advance(replace(amendment, asking_again=""))
        elif self._replay.stuck and self._replay.at > amendment.start and not amendment.gives_up:
            self._advance(replace(amendment, gives_up=True))
        elif amendment.actions:
            self._advance(Amendment(amendment.start))
        else:
            self.cancel()

    def cancel(self) -> None:
        self.info.amendment = self.progress = None

    def _action(self, at: int) -> Action:
        return self._amendment.actions.get(at) or self.match.entries[at].action

    def _change(self, at: int, action: Action | None) -> None:
        actions = self._amendment.actions | {at: action}
        self._advance(replace(self._amendment, actions=actions, asking_again="", gives_up=False))

    def _advance(self, amendment: Amendment) -> None:
        """Nothing changes if the rules refuse."""
        self._replay = replay(self.match, amendment.start, amendment.actions, amendment.asking_again)
        self._amendment = self.info.amendment = amendment
        stuck = None if amendment.gives_up else self._replay.stuck
        if stuck and self._replay.at > amendment.start:
            note = Note("This later action now needs an answer. Backspace drops it and the rest instead", "warning")
            stuck.events.append(note)
        self.progress = _without_trail(stuck) if stuck else self._review(self._replay)

    def _review(self, result: Replay) -> Progress:
        match, start, changed = self.match, self._amendment.start, self._amendment.actions
        removed = changed.get(start, True) is None
        now = match.attempt(self._action(start), Answers(assume=True), match.states[start])
        self._trail = [] if removed else [asked for asked in now.trail if _can_change(asked)]
        events: list[Event] = [Note(f"Remove: {match.entries[start].title}", "title")] if removed else now.events
        keys = iter(_SPARE_KEYS)
        options = [
            Option(asked.key, _label(asked), getattr(asked.question, "key", "") or next(keys, ""))
            for asked in self._trail
        ]
        if not removed:
            options.append(Option(_REMOVE, "Remove this action", "x"))
        if changed:
            events += self._preview(result)
            options.append(Option(_KEEP, "Keep this amendment", "y"))
        prompt = "Keep it, or change more" if changed else "Change what?"
        choice = Choice("change", prompt, tuple(options), _KEEP if changed else None, owner=TABLE)
        return Progress(now.action, events, waiting=Asked("change", choice))

    def _preview(self, result: Replay) -> list[Event]:
        match = self.match
        changes = differences(match, result.state) or ["nothing changes on any sheet"]
        notes: list[Event] = [Note(f"Now: {line}", "warning") for line in changes]
        if dropped := match.entries[result.at :]:
            why = result.misfit or "it needs a new answer"
            lost = counted(len(dropped), "action")
            notes.append(Note(f"Stops at “{dropped[0].title}”: {why}. {lost} will go; undo restores all", "grave"))
        return notes


def _without_trail(progress: Progress) -> Progress:
    """Earlier answers are changed from the review, so a question shows none of them."""
    return Progress(progress.action, progress.events, waiting=progress.waiting)


def _can_change(asked: Asked) -> bool:
    question = asked.question
    if isinstance(question, Choice):
        return len(question.open) > 1 or (question.many and bool(question.open))
    return asked.given or not getattr(question, "quiet", False)


def _label(asked: Asked) -> str:
    return with_answer(asked.question.prompt, shown_answer(asked))
