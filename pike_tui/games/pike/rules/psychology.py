"""Bravery checks, Focus tests and their charts."""

from pike_tui.engine.dice import dice
from pike_tui.engine.events import Note
from pike_tui.engine.steps import Choice, Option, Roll, Steps, alter
from pike_tui.games.pike.reference.wording import effect_text
from pike_tui.games.pike.rules.attribute_rolls import passes
from pike_tui.games.pike.rules.picking import pick_actor
from pike_tui.games.pike.rules.restrictions import why_no_pilot
from pike_tui.games.pike.ruleset.shape import TITLES, Nerve, Rules, spoken, titled
from pike_tui.games.pike.state import Clock, State, Unit


def keep_nerve(
    rules: Rules, unit: Unit, nerve: Nerve, clock: Clock, why: str = "", modifier: int = 0, told: set[str] | None = None
) -> Steps[Unit]:
    """Take the test, and on a failure roll on its chart. Tests that share `told` explain each effect once."""
    if (yield from passes(rules, unit, nerve, why, modifier)):
        return unit
    chart = rules.charts.bravery if nerve == "bravery" else rules.charts.focus
    name = f"{nerve} chart {why}".strip()
    rolled = yield from Roll(name, dice(chart.die), unit.id, f"{unit} on the {nerve} chart", reads=chart.look_up)
    effect = chart.look_up(rolled.total)
    yield Note(f". {rolled}: {spoken(effect).upper()}", "more")
    effects = with_effect(unit, effect, clock)
    told = set() if told is None else told
    meaning = f"{titled(effect)} to the end of turn {dict(effects)[effect]}: {effect_text(chart.rows[effect])}"
    if meaning not in told:
        told.add(meaning)
        yield Note(meaning)
    return (yield from alter(unit, effects=effects))


def with_effect(unit: Unit, effect: str, clock: Clock) -> tuple[tuple[str, int], ...]:
    effects = dict(unit.effects)
    effects[effect] = max(effects.get(effect, 0), clock.turn if clock.in_activation else clock.turn + 1)
    return tuple(sorted(effects.items()))


def check(rules: Rules, state: State) -> Steps[None]:
    """A test that the players call for."""
    unit = yield from pick_actor(state, why_no_pilot)
    options = tuple(Option(test, title[0].upper() + title[1:], test[0]) for test, title in TITLES.items())
    answer = yield from Choice("test", "Which test?", options)
    test = next(test for test in TITLES if test == answer)
    yield Note(f"{unit} takes a {TITLES[test]}", "title")
    if test == "piloting":
        yield from passes(rules, unit, test)
    else:
        yield from keep_nerve(rules, unit, test, state.clock)
