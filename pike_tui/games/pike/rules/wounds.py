"""Losing Hits, going prone and going out."""

from msgspec import Struct

from pike_tui.engine.events import Deed, Note
from pike_tui.engine.steps import Steps, alter
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import Clock, Unit


class Harm(Struct, frozen=True):
    """Where damage comes from: who gets the credit, with what, and when."""

    by: str
    cause: str
    clock: Clock
    impact: bool = False
    more_follows: bool = False
    """The unit takes damage again in this action, so the odds must follow its Hits exactly."""


def lose_hits(unit: Unit, amount: int, harm: Harm) -> Steps[Unit]:
    lost = min(amount, unit.hits)
    yield Note(f"{unit} takes {amount}: {unit.hits} → {unit.hits - lost} Hits")
    if lost:
        yield Deed("wound", harm.by, unit.id, lost, harm.cause)
        unit = yield from alter(unit, hits=unit.hits - lost)
    if not unit.hits:
        how = {"fenrir": "is knocked out", "gangway": "collapses"}.get(unit.kind, "is destroyed")
        yield from go_out(unit, harm, how)
    return unit


def go_out(unit: Unit, harm: Harm, how: str) -> Steps[None]:
    yield Deed("out", harm.by, unit.id, detail=how)
    yield Note(f"{unit} {how}", "grave")


def standing_turn(rules: Rules, clock: Clock) -> int:
    return clock.turn + rules.melee.prone_turns + 1


def knock_down(rules: Rules, unit: Unit, clock: Clock) -> Steps[Unit]:
    stands_on = standing_turn(rules, clock)
    if unit.stands_on == stands_on:
        return unit
    yield Note(f"{unit} is prone until turn {stands_on}")
    return (yield from alter(unit, stands_on=stands_on))
