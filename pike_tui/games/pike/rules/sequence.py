"""The order of play inside a turn: phases, and whose go it is."""

from pike_tui.common.errors import Refused
from pike_tui.engine.ending import side_options
from pike_tui.engine.events import MATCH, Note
from pike_tui.engine.steps import Choice, Impossible, Option, Steps, change
from pike_tui.games.pike.rules.picking import WhyNot, pick_actor
from pike_tui.games.pike.rules.restrictions import can_attack
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import PHASES, Phase, State, Unit


def open_phase(state: State) -> Phase:
    if state.phase is None:
        raise Refused(f"Turn {state.turn + 1} has not started: roll initiative first, with a turn line")
    return state.phase


def playing(state: State) -> list[str]:
    return [side for side in state.order if not state.sides[side].conceded]


def whose_go(rules: Rules, state: State) -> str:
    """The side to act. In Combat the go passes by itself from a side with no attack left."""
    sides = list(state.order[state.order.index(state.go) if state.go else 0 :])
    sides = [side for side in sides if side in playing(state)] or playing(state)[-1:]
    if state.phase == "combat":
        sides = [s for s in sides if any(can_attack(rules, state, u) for u in state.fenrir(s))] or sides[-1:]
    return sides[0] if sides and state.phase else ""


def act(rules: Rules, state: State, phase: Phase, why_not: WhyNot) -> Steps[tuple[State, Unit]]:
    """Ask who acts, and move play on to them."""
    open_phase(state)
    unit = yield from pick_actor(state, why_not)
    return (yield from begin(rules, state, phase, unit)), unit


def begin(rules: Rules, state: State, phase: Phase, unit: Unit) -> Steps[State]:
    """Move play on to this unit's action. Play never moves back: acting out of order only warns."""
    now = open_phase(state)
    if PHASES.index(phase) < PHASES.index(now):
        yield Note(f"Out of order: this belongs to {phase.title()}, and play is in {now.title()}", "warning")
        return state
    if phase != now:
        state = yield from change(state, MATCH, phase=phase, go="")
    if state.go == unit.side:
        return state
    side, place = state.sides[unit.side], state.order.index
    if state.go and place(unit.side) < place(state.go):
        yield Note(f"Out of order: {side} had their go, and it is now with {state.sides[state.go]}", "warning")
        return state
    # Moves are not tracked, so only in Combat does an idle side show that it was skipped.
    go = whose_go(rules, state) if phase == "combat" else unit.side
    acted = any(u.shot_at or u.struck for u in state.units.values() if u.side == go)
    if place(unit.side) > place(go) and not acted:
        yield Note(f"Out of order: {state.sides[go]} have the initiative, and have not acted", "warning")
    return (yield from change(state, MATCH, go=unit.side))


def next_phase(rules: Rules, state: State) -> Steps[None]:
    now = open_phase(state)
    coming = PHASES[PHASES.index(now) + 1 :]
    too_late = Impossible(f"Play is already in {now.title()}")
    options = tuple(Option(phase, phase.title(), phase[0], "" if phase in coming else too_late) for phase in PHASES)
    phase = yield from Choice("phase", "On to which phase?", options, if_none="Combat is the last phase")
    yield Note(f"{phase.title()} phase", "title")
    yield from change(state, MATCH, phase=phase, go="")


def pass_go(rules: Rules, state: State) -> Steps[None]:
    phase = open_phase(state)
    side = yield from Choice("side", "Who passes?", side_options(state), default=whose_go(rules, state))
    later = playing(state)[playing(state).index(side) + 1 :]
    if not later:
        raise Refused(f"{state.sides[side]} are the last to act in {phase.title()}")
    if state.go and state.order.index(later[0]) <= state.order.index(state.go):
        raise Refused(f"The go is already with {state.sides[state.go]}")
    yield Note(f"{state.sides[side]} pass the go to {state.sides[later[0]]}", "title")
    yield from change(state, MATCH, go=later[0])
