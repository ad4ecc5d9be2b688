"""Getting into close combat, and out of it."""

from msgspec.structs import replace

from pike_tui.engine.events import MATCH, Note
from pike_tui.engine.steps import Impossible, Steps, alter, change, yes_no
from pike_tui.games.pike.board.squares import facing_towards
from pike_tui.games.pike.positions import positions_in, spot_of
from pike_tui.games.pike.rules.attribute_rolls import wins_contest
from pike_tui.games.pike.rules.picking import pick
from pike_tui.games.pike.rules.psychology import keep_nerve
from pike_tui.games.pike.rules.restrictions import (
    effects_on,
    why_cannot_move,
    why_engaged,
    why_held,
    why_not_an_opponent,
)
from pike_tui.games.pike.rules.sequence import act
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import State, Unit


def why_cannot_meet(unit: Unit, target: Unit) -> str:
    """Why these two could not be in base contact, whatever was overruled."""
    return Impossible(f"{target} is on another storey") if unit.roof != target.roof else ""


def why_cannot_engage(rules: Rules, unit: Unit) -> str:
    reason = why_cannot_move(rules, unit) or why_held(rules, unit, "no_attack")
    return reason or (f"{unit} has tried to engage this turn" if unit.closed_in else "")


def engage(rules: Rules, state: State) -> Steps[None]:
    state, unit = yield from act(rules, state, "movement", lambda unit: why_cannot_engage(rules, unit))

    positions = positions_in(rules, state)

    def why_not(target: Unit) -> str:
        if target in state.adversaries(unit):
            return Impossible(f"{target} is already engaged with {unit}")
        reason = why_not_an_opponent(unit, target)
        if isinstance(reason, Impossible):
            return reason
        apart = positions is not None and not positions.in_contact(unit, target)
        return why_cannot_meet(unit, target) or reason or (f"{target} is not next to {unit}" if apart else "")

    target = yield from pick(state, "target", "Engage whom?", why_not, friends_of=unit, if_none="No enemy is in reach")
    yield Note(f"{unit} engages {target}", "title")
    unit = yield from alter(unit, moved=True)
    if positions:
        unit = yield from alter(unit, closed_in=True)
    if target.piloted and rules.rank(target.size) >= rules.rank(unit.size):
        before = unit
        unit = yield from keep_nerve(rules, unit, "bravery", state.clock)
        # An effect that it already had, and was overruled, does not stop it now.
        gained = replace(unit, effects=tuple(effect for effect in unit.effects if effect not in before.effects))
        if any(effect.no_attack for _, effect in effects_on(rules, gained)):
            yield Note("There is no engagement")
            return
    if (yield from _evades(rules, state, target, unit)):
        yield Note(f"{target} evades")
    else:
        yield Note(f"{unit} and {target} are engaged")
        yield from change(state, MATCH, engagements=(*state.engagements, (unit.id, target.id)))
        yield from face_each_other(unit, target)


def face_each_other(first: Unit, second: Unit) -> Steps[None]:
    for unit, other in ((first, second), (second, first)):
        if unit.at and other.at and unit.piloted:
            yield from alter(unit, facing=facing_towards(spot_of(unit), spot_of(other)))


def _evades(rules: Rules, state: State, target: Unit, unit: Unit) -> Steps[bool]:
    why_not = why_held(rules, target, "no_move") or why_engaged(state, target)
    why_not = why_not or (f"{target} has already moved" if target.moved else "")
    prompt = "Evade" if why_not else f"Does {target} try to evade?"
    choice = yes_no("evade", prompt, quiet=bool(why_not), key="" if why_not else "v", why_not=why_not, owner=target.id)
    if not why_not:
        no, yes = choice.options
        contest = f"stays free if it wins a piloting test against {unit}"
        # At a table, only the players know whether it moved in its side's go.
        had_its_go = target.piloted and state.order.index(target.side) < state.order.index(unit.side)
        if had_its_go and not state.on_board:
            contest = "only if it has not moved this turn"
        choice = replace(choice, options=(replace(no, detail="stands and fights"), replace(yes, detail=contest)))
    if (yield from choice) == "no":
        return False
    return (yield from wins_contest(rules, target, unit, "to evade"))


def disengage(rules: Rules, state: State) -> Steps[None]:
    def why_not(unit: Unit) -> str:
        return why_held(rules, unit, "no_move") if state.adversaries(unit) else Impossible(f"{unit} is not engaged")

    state, unit = yield from act(rules, state, "movement", why_not)
    yield Note(f"{unit} tries to break away", "title")
    for rival in state.adversaries(unit):
        if not rival.piloted or (yield from wins_contest(rules, unit, rival, "to break away")):
            yield Note(f"{unit} breaks away from {rival}")
            state = yield from change(state, MATCH, engagements=state.without_engagement(unit, rival))
        else:
            yield Note(f"{rival} holds on")
    yield from alter(unit, moved=True)


def settle(rules: Rules, state: State) -> Steps[None]:
    """An engagement ends when one of the two is out, in a station or on another storey."""
    if not state.engagements:
        return
    lasting = tuple(
        (a, b)
        for a, b in state.engagements
        for pair in [(state.units[a], state.units[b])]
        if not why_cannot_meet(*pair) and not any(unit.out or unit.in_station or unit.arrives for unit in pair)
    )
    if lasting != state.engagements:
        yield from change(state, MATCH, engagements=lasting)
