"""Running a rule against the answers given so far."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from pike_tui.common.errors import Refused
from pike_tui.common.text import unknown
from pike_tui.engine.dice import Rolled, percentile
from pike_tui.engine.events import Changed, Deed, Event, Luck, Note, literal
from pike_tui.engine.state import AnyState
from pike_tui.engine.steps import (
    NONE,
    TABLE,
    Aside,
    Call,
    Choice,
    Confirm,
    Fact,
    Forbid,
    Foreseen,
    Impossible,
    NewLimit,
    Option,
    Peek,
    Question,
    Roll,
    SpareDice,
    Steps,
    answer_key,
    picked,
)

CONFIRMED = "confirmed"


class Action(Struct, frozen=True, omit_defaults=True):
    """A verb and its answers, each keyed by which question it is and whose, never by position."""

    verb: str
    words: dict[str, str] = {}
    rolls: dict[str, Rolled] = {}
    force: bool = False


class Asked(Struct, frozen=True):
    key: str
    question: Question
    answer: str = ""
    given: bool = False
    """Whether someone gave the answer, rather than the app knowing it."""


class Progress(Struct):
    """How far an action got. `action` holds only the answers that were used."""

    action: Action
    events: list[Event] = []
    trail: list[Asked] = []
    waiting: Asked | None = None


Roller = Callable[[Roll], Rolled | None]


class Answers(Struct, frozen=True):
    """Where answers come from, beyond those that the action holds."""

    assume: bool = False
    """Take every default and confirmation as given, as a script does."""
    roller: Roller | None = None
    ask_again: str = ""
    """The key of a question to put even if the app knows the answer."""
    pauses: bool = False
    """Do not use `roller` for a roll straight after a choice that a key can still change: wait for the players."""
    unwatched: bool = False
    """Nothing is shown, as when bots play. `Peek` is then answered, and no `Luck` is recorded."""
    spare_dice: bool = False
    """`roller` also holds dice that today's rules skip, as an older script's line does. See `SpareDice`."""


def perform(steps: Steps[Any], action: Action, answers: Answers) -> Progress:
    """Play `steps` until they end or ask something unanswered. Raises `Refused`."""
    run = _Run(action, answers)
    try:
        run.play(steps)
    except _Unanswered as stop:
        run.progress.waiting = stop.asked
    return run.progress


def owner_of(asked: Asked, action: Action, state: AnyState) -> str:
    """The side that answers: that of whom the question names, or else the side that is acting, or else `TABLE`."""
    question, named = asked.question, ""
    if isinstance(question, Roll):
        named = question.by
    elif isinstance(question, Choice):
        named = question.owner
    subject = (named or action.words.get("unit") or action.words.get("side", "")).upper()
    side = state.units[subject].side if subject in state.units else subject
    return side if side in state.sides else TABLE


def is_secret(asked: Asked) -> bool:
    return isinstance(asked.question, Choice) and asked.question.secret


def find_options(choice: Choice, answer: str) -> list[Option]:
    """The options that an answer names, in any letter case."""
    if choice.many:
        return [_find_option(choice, word) for word in dict.fromkeys(picked(answer.casefold()))]
    return [_find_option(choice, answer)]


def _find_option(choice: Choice, word: str) -> Option:
    for option in choice.options:
        if option.value == word:
            return option
    parts = sorted(picked(word.casefold()))
    for option in choice.options:
        if sorted(picked(option.value.casefold())) == parts:
            return option
    known = [option.value for option in choice.open or choice.options]
    raise Refused(literal(unknown(f"{choice.noun or choice.name} called", word, known)))


class _Unanswered(Exception):
    def __init__(self, key: str, question: Question) -> None:
        self.asked = Asked(key, question)


class _Run:
    def __init__(self, action: Action, answers: Answers) -> None:
        self.given = action
        self.answers = answers
        self.progress = Progress(Action(action.verb, {}, {}, action.force))
        self.seen: dict[str, int] = {}
        self.open_to_change = False
        """A choice that a key can still change has been taken since the last roll. See `Answers.pauses`."""

    def play(self, steps: Steps[Any]) -> Any:
        reply, events = None, self.progress.events
        while True:
            try:
                step = steps.send(reply)
            except StopIteration as end:
                return end.value
            if isinstance(step, (Changed, Note, Deed)):
                reply = None
                events.append(step)
            else:
                reply = self.reply(step)

    def reply(self, step: object) -> object:
        match step:
            case Choice() | Fact():
                return self.word(step)
            case Peek():
                return self.given.words.get(step.name) if self.answers.unwatched else None
            case Call():
                return self.play(step.start())
            case Aside():
                return self.play(step.steps)
            case Roll():
                return self.roll(step)
            case SpareDice():
                return self.has_spare(step)
            case Forbid():
                self.forbid(step.reason)
            case Confirm():
                if not self.answers.assume and CONFIRMED not in self.given.words:
                    raise _Unanswered(CONFIRMED, step)
            case _:
                raise TypeError(f"a rule yielded {step!r}")
        return None

    def key(self, question: Roll | Choice | Fact) -> str:
        key = answer_key(question.name, question.by)
        times = self.seen[key] = self.seen.get(key, 0) + 1
        return key if times == 1 else f"{key}.{times}"

    def has_spare(self, spare: SpareDice) -> bool:
        kept = all(answer_key(spare.name, by) in self.given.rolls for by in spare.by)
        if self.given.words.get(spare.left_out) != "yes" and (kept or self.answers.spare_dice):
            return True
        self.progress.action.words[spare.left_out] = "yes"
        return False

    def forbid(self, reason: str) -> None:
        if not reason or isinstance(reason, Foreseen):
            return
        if isinstance(reason, NewLimit) and self.answers.assume and not self.given.force:
            self.progress.events.append(Note(str(reason), "warning"))
            return
        firm = isinstance(reason, Impossible)
        if firm or not self.given.force:
            raise Refused(reason, firm=firm)
        self.progress.events.append(Note(f"Overruled: {reason}", "overruled"))

    def roll(self, roll: Roll) -> Rolled:
        key = self.key(roll)
        if key == self.answers.ask_again:
            raise _Unanswered(key, roll)
        rolled = self.given.rolls.get(key)
        if rolled is None or rolled.dice != roll.dice:
            paused = self.answers.pauses and self.open_to_change
            rolled = self.answers.roller(roll) if self.answers.roller and not paused else None
        self.open_to_change = False
        if rolled is None:
            raise _Unanswered(key, roll)
        self.progress.action.rolls[key] = rolled
        if roll.worth and not self.answers.unwatched:
            self.progress.events.append(Luck(roll.by, percentile(rolled, roll.worth)))
        self.progress.trail.append(Asked(key, roll, rolled.notation, given=True))
        return rolled

    def word(self, question: Choice | Fact) -> str:
        key = self.key(question)
        if key == self.answers.ask_again:
            raise _Unanswered(key, question)
        # An answer under the bare name, with no `.unit` after it, serves for whichever unit is asked.
        source = key if key in self.given.words else question.name
        given = source in self.given.words
        answer = self.given.words[source] if given else self.known(key, question)
        if isinstance(question, Fact):
            question.accept(answer)
        else:
            if question.key and len(question.open) > 1:
                self.open_to_change = True
            values = []
            for option in find_options(question, answer):
                self.forbid(option.why_not)
                values.append(option.value)
            answer = ",".join(values) or NONE
        # Defaults are left out, so that after an amendment they follow the new state.
        if given or question.default is None:
            self.progress.action.words[source if given else key] = answer
        self.progress.trail.append(Asked(key, question, answer, given))
        return answer

    def known(self, key: str, question: Choice | Fact) -> str:
        """The default, or the only option that is open. Raises `_Unanswered` if the players must be asked."""
        if question.default is not None and (question.quiet or self.answers.assume):
            return question.default
        if isinstance(question, Choice):
            possible = [option for option in question.options if not isinstance(option.why_not, Impossible)]
            if any(isinstance(option.why_not, Foreseen) for option in possible):
                raise _Unanswered(key, question)
            if question.many:
                if not question.open:
                    return NONE
            elif len(only := question.open or possible) == 1:
                return only[0].value
            elif not question.open and not (self.given.force and possible):
                raise Refused(
                    question.if_none or f"There is no {question.noun or question.name} to choose", firm=not possible
                )
        raise _Unanswered(key, question)
