"""Exact odds, by playing a rule with every answer that it could get."""

from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import comb
from typing import Any, TypeVar

from pike_tui.common.errors import Refused
from pike_tui.engine.actions import find_options
from pike_tui.engine.dice import Rolled, outcomes
from pike_tui.engine.events import Deed
from pike_tui.engine.steps import (
    NONE,
    Aside,
    Call,
    Choice,
    Fact,
    Forbid,
    Foreseen,
    Peek,
    Roll,
    Step,
    Steps,
    answer_key,
    with_answer,
)

T = TypeVar("T")
Work = Generator[int, None, T]
"""A calculation that can be put down and taken up again. It yields how many steps it took since it last did."""
MarksOf = Callable[[Deed], Iterable[Hashable]]
"""The marks of a deed. A mark is any value that names something to count, such as a hit on B1."""
# Maps (what, denominator) to a numerator. Fractions would spend most of the time cancelling.
_Chances = defaultdict[tuple[Any, int], int]
Memo = dict[Hashable, tuple[_Chances, _Chances]]
"""The results and marks of each `Call` worked out so far. Share one only if the called rules get the same answers."""
_Branch = tuple[object, int, int]
ASSUMED = "assumed"
"""Marks `(None, ASSUMED, text)` name the answers that were taken for granted."""
MOST_BRANCHES = 50_000
MOST_OUTCOMES_IN_PLAY = 1_000
_MARKS_A_STEP = 8
"""About how many marks are added up in the time that one step of a rule takes."""
_SUMS_AT_A_TIME = 100
_GAVE_UP = "gave up"


class OddsCalculator:
    """`words` answers the rule's questions, and `mark` says what a deed counts as.

    With `scripted`, a question left open takes its default, as it does in a script. Without it players are
    waiting, so a roll is refused if merely listing its outcomes would hold them up.
    """

    def __init__(
        self, words: Mapping[str, str], mark: MarksOf, memo: Memo | None = None, *, scripted: bool = False
    ) -> None:
        self.words = words
        self.mark = mark
        self.scripted = scripted
        self.used: set[str] = set()
        self.objections: list[str] = []
        """Why the rules would refuse these words, on any branch."""
        self._branches = 0
        self._weighed: Memo = {} if memo is None else memo

    def weigh(self, start: Callable[[], Steps[Any]], rolled: Sequence[Rolled] = ()) -> Work[defaultdict[Any, Fraction]]:
        """How often each mark is expected, given the first rolls. For one that can come up only once, its chance."""
        if _GAVE_UP in self._weighed:
            raise TooManyWays
        _, marks = yield from self._walk(lambda: _after(start(), list(rolled)) if rolled else start())
        return (yield from _added_up(marks))

    def _walk(self, start: Callable[[], Steps[Any]]) -> Work[tuple[_Chances, _Chances]]:
        """The chance of each result, and the marks expected on the way."""
        results: _Chances = defaultdict(int)
        marks: _Chances = defaultdict(int)
        # A generator cannot be copied, so each branch replays the replies that led to it.
        branches: list[tuple[list[object], int, int]] = [([None], 1, 1)]
        while branches:
            self._count_branch()
            replies, ways, out_of = branches.pop()
            send = start().send
            try:
                for reply in replies:
                    step = send(reply)
                while True:
                    reply = None
                    if isinstance(step, Deed):
                        for mark in self.mark(step):
                            marks[mark, out_of] += ways
                    elif isinstance(step, Step):
                        if isinstance(step, Call):
                            found = yield from self._results(step, ways, out_of, marks)
                        else:
                            found = self._replies(step, ways, out_of, marks)
                        (reply, own, of), *others = found
                        branches += [([*replies, other], ways * some, out_of * all_) for other, some, all_ in others]
                        ways, out_of = ways * own, out_of * of
                    replies.append(reply)
                    step = send(reply)
            except StopIteration as end:
                results[end.value, out_of] += ways
            yield len(replies)
        return results, marks

    def _count_branch(self) -> None:
        self._branches += 1
        if self._branches > MOST_BRANCHES:
            # Whoever shares the memo gives up too, so that a list of targets costs one wait and not one each.
            self._weighed[_GAVE_UP] = defaultdict(int), defaultdict(int)
            raise TooManyWays

    def _results(self, call: Call[Any], ways: int, out_of: int, marks: _Chances) -> Work[list[_Branch]]:
        by_arguments = call.returns or call.odds_key is None
        key = (call.rule, call.args, call.kwargs) if by_arguments else (call.rule, call.odds_key)
        if (weighed := self._weighed.get(key)) is None:
            weighed = self._weighed[key] = yield from self._walk(call.start)
        for (mark, of), own in weighed[1].items():
            marks[mark, out_of * of] += ways * own
        yield len(weighed[1]) // _MARKS_A_STEP
        if not call.returns:
            return [(None, 1, 1)]
        results = yield from _added_up(weighed[0])
        return [(result, *chance.as_integer_ratio()) for result, chance in results.items()]

    def _replies(self, step: Step[Any], ways: int, out_of: int, marks: _Chances) -> list[_Branch]:
        reply: object = None
        if isinstance(step, Roll):
            if not self.scripted and _outcome_count(step) > MOST_OUTCOMES_IN_PLAY:
                raise TooManyWays
            return _readings(step)
        if isinstance(step, Aside):
            reply = step.before
        elif isinstance(step, Peek):
            reply = self.words.get(step.name)
        elif isinstance(step, Choice | Fact):
            reply, assumed = self._word(step)
            if assumed:
                marks[(None, ASSUMED, assumed), out_of] += ways
        elif isinstance(step, Forbid) and step.reason:
            self.objections.append(step.reason)
        return [(reply, 1, 1)]

    def _word(self, question: Choice | Fact) -> tuple[str, str]:
        """The answer, and words for what was assumed. Those are empty unless the players have yet to be asked."""
        keys = (answer_key(question.name, question.by), question.name)
        answer = None
        if key := next((key for key in keys if key in self.words), None):
            self.used.add(key)
            answer = self.words[key]
        assumes = answer is None and not question.quiet
        if isinstance(question, Fact):
            if (answer := answer or question.default) is None:
                raise Unknowable(question.name)
            question.accept(answer)
            return answer, (question.assumed or with_answer(question.prompt, answer)) if assumes else ""
        if answer is None and (question.default is None or (question.guess and not self.scripted)):
            options = question.open or question.options
            first = options[0]
            shown = first.value if first.label.lower() == first.value else first.label
            return first.value, (question.assumed or shown) if len(options) > 1 else ""
        chosen = find_options(question, answer or question.default or "")
        self.objections += [why for option in chosen if (why := option.why_not) and not isinstance(why, Foreseen)]
        assumed = ""
        if assumes and not question.guess and len(question.open) > 1:
            label = chosen[0].label if chosen else NONE
            assumed = question.assumed or with_answer(question.prompt, label)
        return ",".join(option.value for option in chosen) or NONE, assumed


class Unknowable(Exception):
    """The odds rest on something that has yet to be typed."""


class TooManyWays(Refused):
    def __init__(self) -> None:
        super().__init__(f"These dice can fall in over {MOST_BRANCHES:,} ways that matter, too many to work out")


def all_at_once(work: Work[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result


def _outcome_count(roll: Roll) -> int:
    count, sides = roll.dice.count, roll.dice.sides
    return comb(count + sides - 1, count) if roll.faces_matter else count * (sides - 1) + 1


def _added_up(unreduced: _Chances) -> Work[defaultdict[Any, Fraction]]:
    chances: defaultdict[Any, Fraction] = defaultdict(Fraction)
    for done, ((what, out_of), ways) in enumerate(unreduced.items(), 1):
        if done % _SUMS_AT_A_TIME == 0:
            yield _SUMS_AT_A_TIME
        chances[what] = chances[what] + Fraction(ways, out_of) if what in chances else Fraction(ways, out_of)
    return chances


def _after(steps: Steps[Any], rolled: list[Rolled]) -> Steps[Any]:
    """The same rule, with its first rolls already made."""
    reply = None
    while True:
        try:
            step = steps.send(reply)
        except StopIteration as end:
            return end.value
        if rolled and isinstance(step, Roll):
            reply = rolled.pop(0)
        elif rolled and isinstance(step, Call | Aside):
            reply = yield from _after(step.start() if isinstance(step, Call) else step.steps, rolled)
        else:
            reply = yield step


def _readings(roll: Roll) -> list[_Branch]:
    """One outcome for each way that the rules can read the roll, with that reading's chance."""
    found = outcomes(roll.dice, faces_matter=roll.faces_matter)
    out_of = roll.dice.sides**roll.dice.count
    if not roll.reads:
        return [(rolled, ways, out_of) for rolled, ways in found]
    example: dict[Hashable, Rolled] = {}
    merged: dict[Hashable, int] = defaultdict(int)
    for rolled, ways in found:
        example.setdefault(reading := roll.reads(rolled.total), rolled)
        merged[reading] += ways
    return [(example[reading], ways, out_of) for reading, ways in merged.items()]


def percent(chance: Fraction) -> str:
    """A rounded percentage that calls nothing certain or impossible unless it is."""
    whole = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and whole in (0, 100):
        return "<1%" if whole == 0 else ">99%"
    return f"{whole}%"
