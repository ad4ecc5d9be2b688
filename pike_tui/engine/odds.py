"""Exact odds, by playing a rule with every answer that it could get."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from pike_tui.engine.actions import find_options
from pike_tui.engine.dice import Rolled, outcomes
from pike_tui.engine.events import Deed
from pike_tui.engine.steps import NONE, Aside, Call, Choice, Fact, Roll, Steps

Chances = dict[Any, Fraction]
Marker = Callable[[Deed], Iterable[Hashable]]
_CERTAIN = Fraction(1)


def weigh(start: Callable[[], Steps[Any]], words: Mapping[str, str], mark: Marker) -> Chances:
    """How often each mark is expected, where `mark` says what a deed counts as.

    For a mark that can come up only once in the action, that is its chance.
    """
    return defaultdict(Fraction, _Scales(words, mark).walk(start)[1])


class _Scales:
    def __init__(self, words: Mapping[str, str], mark: Marker) -> None:
        self.words = words
        self.mark = mark
        self.weighed: dict[Hashable, tuple[Chances, Chances]] = {}

    def walk(self, start: Callable[[], Steps[Any]]) -> tuple[Chances, Chances]:
        """The chance of each result, and the marks expected on the way."""
        results: Chances = defaultdict(Fraction)
        marks: Chances = defaultdict(Fraction)
        # A generator cannot be copied, so each branch replays the replies that led to it.
        branches: list[tuple[list[object], Fraction]] = [([None], _CERTAIN)]
        while branches:
            replies, chance = branches.pop()
            steps = start()
            try:
                for reply in replies:
                    step = steps.send(reply)
                while True:
                    (reply, share), *others = self.replies(step, chance, marks)
                    branches += [([*replies, other], chance * rest) for other, rest in others]
                    if others:
                        chance *= share
                    replies.append(reply)
                    step = steps.send(reply)
            except StopIteration as end:
                results[end.value] += chance
        return results, marks

    def replies(self, step: object, chance: Fraction, marks: Chances) -> Iterable[tuple[object, Fraction]]:
        reply: object = None
        if isinstance(step, Deed):
            for mark in self.mark(step):
                marks[mark] += chance
        elif isinstance(step, Roll):
            return _readings(step)
        elif isinstance(step, Call):
            key = (step.rule, step.args)
            if key not in self.weighed:
                self.weighed[key] = self.walk(partial(step.rule, *step.args))
            results, inner = self.weighed[key]
            for mark, expected in inner.items():
                marks[mark] += chance * expected
            if step.returns:
                return results.items()
        elif isinstance(step, Aside):
            reply = step.before
        elif isinstance(step, Choice | Fact):
            reply = self.word(step)
        return [(reply, _CERTAIN)]

    def word(self, question: Choice | Fact) -> str:
        keys = (f"{question.name}.{question.by}".lower(), question.name)
        answer = next((self.words[key] for key in keys if key in self.words), question.default)
        if isinstance(question, Fact):
            return answer or ""
        if answer is None:
            return (question.open or question.options)[0].value
        return ",".join(option.value for option in find_options(question, answer)) or NONE


def _readings(roll: Roll) -> list[tuple[Rolled, Fraction]]:
    """One outcome for each way that the rules can read the roll, with that reading's chance."""
    example: dict[Hashable, Rolled] = {}
    ways: dict[Hashable, int] = defaultdict(int)
    for rolled, count in outcomes(roll.dice, faces_matter=roll.faces_matter):
        reading = roll.reads(rolled.total) if roll.reads else rolled
        example.setdefault(reading, rolled)
        ways[reading] += count
    return [(example[reading], Fraction(count, roll.dice.sides**roll.dice.count)) for reading, count in ways.items()]


def percent(chance: Fraction) -> str:
    """A rounded percentage that calls nothing certain or impossible unless it is."""
    whole = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and whole in (0, 100):
        return "<1%" if whole == 0 else ">99%"
    return f"{whole}%"
