"""Amending an earlier action at the table: change an answer or put in a forgotten action, see what follows, keep it."""

from msgspec.structs import replace

from pike_tui.common.errors import PikeError, Refused
from pike_tui.common.text import counted
from pike_tui.engine.actions import Action, Answers, Asked, Progress, find_options
from pike_tui.engine.amend import Rerun, differences, rerun
from pike_tui.engine.dice import Rolled
from pike_tui.engine.draft import Amendment, Draft
from pike_tui.engine.events import Event, Note
from pike_tui.engine.match import Match
from pike_tui.engine.steps import TABLE, Choice, Option, with_answer
from pike_tui.services.play.answers import answered, answers_to_take_back, forced, opposite, shown_answer, without
from pike_tui.services.play.forgotten import ask_what, move_back, offers_at
from pike_tui.storage.matches import MatchInfo

_KEEP, _REMOVE, _ADD, _MOVE, _DROP = "(keep)", "(remove)", "(add)", "(move)", "(drop)"
_SPARE_KEYS = "123456789bdefghijklmnopqrstz"


class Amending:
    """An amendment under way. It takes the same replies as `Acting`, and `progress` is None once it is over."""

    def __init__(self, match: Match, info: MatchInfo, amendment: Amendment) -> None:
        self.match, self.info = match, info
        self.progress: Progress | None = None
        self._advance(amendment)

    def answer(self, answer: str | Rolled, *, force: bool = False) -> None:
        assert self.progress and self.progress.waiting
        amendment, waiting = self._amendment, self.progress.waiting
        if self._stuck_later:
            at = self._rerun.at
            self._change_entry(at, forced(answered(self._action(at), waiting.key, answer), force))
        elif self._stuck:
            self._change_answer(waiting.key, answer, force)
        else:
            assert isinstance(waiting.question, Choice) and isinstance(answer, str)
            picked = find_options(waiting.question, answer)[0].value
            if amendment.forgotten_by is None:
                self._take(picked)
            elif amendment.forgotten_by:
                offer = offers_at(self.match, amendment.start, amendment.forgotten_by)[picked]
                self._advance(Amendment(amendment.start, forgotten=Draft(Action(offer.verb, offer.words, force=force))))
            else:
                self._advance(replace(amendment, forgotten_by=picked))

    def answer_together(self, words: dict[str, str], *, force: bool = False) -> None:
        if not self._stuck or self._stuck_later:
            raise PikeError("Choose what to change first")
        self._change(forced(replace(self._subject, words=words), force))

    def _take(self, picked: str) -> None:
        """One of the review's options."""
        start, result = self._amendment.start, self._rerun
        if picked == _KEEP:
            label = f"Amendment: {self.match.entries[start].title}"
            if result.forgotten:
                label = f"Put in: {result.entries[0].title}"
            self.match.revise(result.revision(label))
            self.cancel()
        elif picked == _REMOVE:
            self._change_entry(start, None)
        elif picked == _DROP:
            self._change_entry(result.at, None)
        elif picked == _ADD:
            self._advance(Amendment(start, forgotten_by=""))
        elif picked == _MOVE and (moved := move_back(self.match, start)):
            self._advance(moved)
        else:
            self.ask_again(next(asked for asked in self._trail if asked.key == picked))

    def roll_for_me(self, rolled: Rolled) -> None:
        self.answer(rolled)

    def ask_again(self, asked: Asked) -> None:
        if other := opposite(asked):
            self._change_answer(asked.key, other)
        else:
            self._advance(replace(self._amendment, asking_again=asked.key, gives_up=False))

    def back(self) -> None:
        amendment = self._amendment
        if amendment.asking_again:
            self._advance(replace(amendment, asking_again=""))
        elif self._stuck_later:
            self._advance(replace(amendment, gives_up=True))
        elif amendment.forgotten_by is not None:
            self._advance(Amendment(amendment.start, forgotten_by="" if amendment.forgotten_by else None))
        elif forgotten := self._rerun.forgotten:
            if given := answers_to_take_back(forgotten):
                self._change(without(self._subject, given[-1].key))
            else:
                self.cancel()
        elif amendment.actions:
            self._advance(Amendment(amendment.start))
        else:
            self.cancel()

    def cancel(self) -> None:
        self.info.amendment = self.progress = None

    @property
    def _subject(self) -> Action:
        """The action that is being put in, or else the one being amended."""
        forgotten = self._amendment.forgotten
        return forgotten.action if forgotten else self._action(self._amendment.start)

    @property
    def _stuck(self) -> Progress | None:
        """The action that waits for an answer, if one does."""
        forgotten = self._rerun.forgotten
        if forgotten and forgotten.waiting:
            return forgotten
        return None if self._amendment.gives_up else self._rerun.stuck

    @property
    def _stuck_later(self) -> bool:
        result = self._rerun
        return bool(result.stuck and self._stuck and (result.forgotten or result.at > result.start))

    def _action(self, at: int) -> Action:
        return self._amendment.actions.get(at) or self.match.entries[at].action

    def _change_answer(self, key: str, answer: str | Rolled, force: bool = False) -> None:
        """If the new answer rules out the old target, as another spell may, the target is asked for again."""
        subject = forced(answered(self._subject, key, answer), force)
        places = self.match.game.verbs[subject.verb].places
        try:
            self._change(subject)
        except Refused:
            if "target" not in places or key not in places[: places.index("target")]:
                raise
            self._change(without(subject, "target"))

    def _change(self, subject: Action) -> None:
        amendment = self._amendment
        if amendment.forgotten:
            forgotten = replace(amendment.forgotten, action=subject)
            self._advance(replace(amendment, forgotten=forgotten, asking_again="", gives_up=False))
        else:
            self._change_entry(amendment.start, subject)

    def _change_entry(self, at: int, action: Action | None) -> None:
        actions = self._amendment.actions | {at: action}
        self._advance(replace(self._amendment, actions=actions, asking_again="", gives_up=False))

    def _advance(self, amendment: Amendment) -> None:
        """Nothing changes if the rules refuse."""
        start, unit = amendment.start, amendment.forgotten_by
        if unit and unit not in self.match.state.units:
            raise PikeError("There is no such unit")
        self._rerun = rerun(self.match, amendment) if unit is None else Rerun(start, start, self.match.states[start])
        self._amendment = self.info.amendment = amendment
        if unit is not None:
            self.progress = ask_what(self.match, start, unit)
        elif stuck := self._stuck:
            if self._stuck_later:
                note = "This later action now needs an answer. Backspace drops it and the rest instead"
                stuck.events.append(Note(note, "warning"))
            self.progress = stuck if stuck is self._rerun.forgotten else _without_trail(stuck)
        else:
            self.progress = self._review(self._rerun)

    def _review(self, result: Rerun) -> Progress:
        match, start = self.match, self._amendment.start
        changed = bool(self._amendment.actions or result.forgotten)
        removed = not result.forgotten and self._amendment.actions.get(start, True) is None
        now = result.forgotten or match.attempt(self._subject, Answers(assume=True), match.states[start])
        self._trail = [] if removed else [asked for asked in now.trail if _can_change(asked)]
        events: list[Event] = [Note(f"Remove: {match.entries[start].title}", "title")] if removed else [*now.events]
        keys = iter(_SPARE_KEYS)
        options = [
            Option(asked.key, _label(asked), getattr(asked.question, "key", "") or next(keys, ""))
            for asked in self._trail
        ]
        if result.forgotten:
            events.append(Note(f"It goes in before “{match.entries[start].title}”"))
        elif not removed:
            options.append(Option(_REMOVE, "Remove this action", "x"))
        if changed:
            events += self._preview(result)
            if result.at < len(match.entries):
                options.append(Option(_DROP, "Drop only that later action", "-"))
            options.append(Option(_KEEP, "Keep this amendment", "y"))
        else:
            options.append(Option(_ADD, "Add a forgotten action before it", "a"))
            if move_back(match, start):
                options.append(Option(_MOVE, "Move it to where it belonged", "<"))
        prompt = "Keep it, or change more" if changed else "Change what?"
        choice = Choice("change", prompt, tuple(options), _KEEP if changed else None, owner=TABLE)
        return Progress(now.action, events, waiting=Asked("change", choice))

    def _preview(self, result: Rerun) -> list[Event]:
        match, actions = self.match, self._amendment.actions
        changes = differences(match, result.state) or ["nothing changes on any sheet"]
        notes: list[Event] = [Note(f"Now: {line}", "warning") for line in changes]
        if dropped := [match.entries[at] for at in range(result.at, len(match.entries)) if actions.get(at, True)]:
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
