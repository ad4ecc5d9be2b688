"""Tests against an attribute, plain and contested."""

from pike_tui.engine.dice import dice
from pike_tui.engine.events import Note
from pike_tui.engine.steps import Roll, Steps, low
from pike_tui.games.pike.ruleset.shape import TESTED_ATTRIBUTE, TITLES, Rules, Test
from pike_tui.games.pike.state import Unit


def take_test(
    rules: Rules, unit: Unit, test: Test, why: str = "", modifier: int = 0, *, contested: bool = False
) -> Steps[int | None]:
    """The roll if it passes, or None. `why` goes in the roll's key, to tell a unit's tests in one action apart."""
    attribute = TESTED_ATTRIBUTE[test]
    value: int = getattr(unit, attribute)
    limit = value + modifier

    def contest_score(total: int) -> int:
        return total if total <= limit else 0

    title = f"{unit}'s {TITLES[test]}{f' {why}' if why else ''}"
    against = f"{attribute.title()} {value}{f'{modifier:+}' if modifier else ''}"
    rolled = yield from Roll(
        f"{test} {why}".strip(),
        dice(rules.tests.die),
        unit.id,
        title,
        need=f"needs {limit} or less",
        reads=None if contested else lambda total: total <= limit,
        worth=contest_score if contested else low,
        against=((attribute.title(), value), ("hologram", modifier)),
    )
    passed = rolled.total <= limit
    yield Note(f"{title}: {rolled} against {against}, {'passed' if passed else 'failed'}")
    return rolled.total if passed else None


def passes(rules: Rules, unit: Unit, test: Test, why: str = "", modifier: int = 0) -> Steps[bool]:
    return (yield from take_test(rules, unit, test, why, modifier)) is not None


def wins_contest(rules: Rules, unit: Unit, rival: Unit, why: str) -> Steps[bool]:
    """A contested piloting test: the highest passing roll wins, and a tie changes nothing."""
    own = yield from take_test(rules, unit, "piloting", why, contested=True)
    theirs = yield from take_test(rules, rival, "piloting", "to hold on", contested=True)
    return own is not None and (theirs is None or own > theirs)
