"""The order of play inside a turn: phases, and whose go it is."""

from pike_tui.common.errors import Refused
from pike_tui.common.text import listed
from pike_tui.engine.actions import Action
from pike_tui.engine.ending import side_options
from pike_tui.engine.events import MATCH, Note
from pike_tui.engine.steps import Choice, Impossible, Option, Steps, change
from pike_tui.games.pike.rules.picking import WhyNot, pick_actor
from pike_tui.games.pike.rules.restrictions import can_attack, is_out_of_ammunition, why_spent
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import PHASES, VEHICLE, Phase, State, Unit

VERBS_OF: dict[Phase, tuple[str, ...]] = {
    "activation": ("hologram", "option"),
    "movement": ("move", "climb", "descend", "station", "drive", "engage", "disengage"),
    "combat": ("fire", "melee", "jump"),
}


def open_phase(state: State) -> Phase:
    if state.phase is None:
        raise Refused(f"Turn {state.turn + 1} has not started: roll initiative first, with a turn line")
    return state.phase


def _seated(state: State) -> list[str]:
    return [side for side in state.order if not state.sides[side].conceded]


def playing(state: State) -> list[str]:
    """The sides that get a go in this phase, in order. One with only the vehicle left gets it just to drive."""
    vehicle = state.units.get(VEHICLE)
    driving = vehicle.side if vehicle and not vehicle.out and state.phase == "movement" else ""
    return [side for side in _seated(state) if state.has_left(side) or side == driving]


def whose_go(rules: Rules, state: State) -> str:
    """The side to act. In Combat the go passes by itself from a side with no attack left."""
    return _next_of(rules, state, playing(state))


def _next_of(rules: Rules, state: State, sides: list[str]) -> str:
    to_come = state.order[state.order.index(state.go) if state.go else 0 :]
    sides = [side for side in sides if side in to_come] or sides[-1:]
    if not (sides and state.phase):
        return ""
    if state.phase == "combat":
        return next((side for side in sides[:-1] if _has_an_attack(rules, state, side)), sides[-1])
    return sides[0]


def _has_an_attack(rules: Rules, state: State, side: str) -> bool:
    return any(can_attack(rules, state, unit) for unit in state.fenrir(side))


def _attackers(state: State, side: str) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.side == side and why_spent(unit)]


def yet_to_attack(rules: Rules, state: State) -> list[Unit]:
    """Those who could attack this turn, and have not."""
    return [unit for unit in state.fenrir() if not why_spent(unit) and can_attack(rules, state, unit)]


def enter_phase(state: State, phase: Phase | None) -> Steps[State]:
    if state.passed:
        state = yield from change(state, MATCH, passed=())
    return (yield from change(state, MATCH, phase=phase, go=""))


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
        state = yield from enter_phase(state, phase)
    if state.go == unit.side:
        return state
    if state.go and state.order.index(unit.side) < state.order.index(state.go):
        return (yield from _act_after_a_later_side(rules, state, unit))
    # Moves are not tracked, so only in Combat does an idle side show that it was skipped.
    if phase == "combat" and (skipped := _skipped(rules, state, unit)):
        if not why_spent(unit):
            yield Note(f"Out of order: {state.sides[skipped]} have the initiative, and have not acted", "warning")
        # One unit is a slip. A second shows that its side is taking its go.
        if all(other.id == unit.id for other in _attackers(state, unit.side)):
            return state
    return (yield from change(state, MATCH, go=unit.side))


def _skipped(rules: Rules, state: State, unit: Unit) -> str:
    """A side that should attack before this unit, and has not begun to."""
    before = state.order[state.order.index(state.go) if state.go else 0 : state.order.index(unit.side)]
    return next((side for side in before if not _attackers(state, side) and _has_an_attack(rules, state, side)), "")


def _act_after_a_later_side(rules: Rules, state: State, unit: Unit) -> Steps[State]:
    """A side that never gave up its go takes it back."""
    side, later = state.sides[unit.side], state.sides[state.go]
    fighting = state.phase == "combat"
    if side.id in state.passed or (fighting and not _has_an_attack(rules, state, side.id)):
        yield Note(f"Out of order: {side} had their go, and it is now with {later}", "warning")
        return state
    # Whoever attacked before this side had begun was warned at the time.
    if not fighting or _attackers(state, side.id):
        yield Note(f"{later} went early: {side} had not finished their go", "warning")
    return (yield from change(state, MATCH, go=side.id))


def is_late(state: State, action: Action) -> bool:
    """Whether play has gone past the action's phase, or in that phase past its side's go."""
    phase = next((phase for phase in PHASES if action.verb in VERBS_OF[phase]), None)
    unit = state.units.get(VEHICLE if action.verb == "drive" else action.words.get("unit", "").upper())
    if not (phase and unit and unit.side):
        return False
    if state.phase != phase:
        return not state.phase or PHASES.index(phase) < PHASES.index(state.phase)
    return bool(state.go) and state.order.index(unit.side) < state.order.index(state.go)


def finish_go(rules: Rules, state: State) -> Action:
    """What the side whose go it is does once it has finished: pass the go, or else move on from the phase."""
    sides, phase = playing(state), open_phase(state)
    if (go := _next_of(rules, state, sides)) in sides[:-1]:
        return Action("pass", {"side": go})
    return Action("end") if phase == "combat" else Action("phase", {"phase": PHASES[PHASES.index(phase) + 1]})


def next_phase(rules: Rules, state: State) -> Steps[None]:
    now = open_phase(state)
    coming = PHASES[PHASES.index(now) + 1 :]
    too_late = Impossible(f"Play is already in {now.title()}")
    options = tuple(Option(phase, phase.title(), phase[0], "" if phase in coming else too_late) for phase in PHASES)
    name = yield from Choice("phase", "On to which phase?", options, if_none="Combat is the last phase")
    yield Note(f"{name.title()} phase", "title")
    state = yield from enter_phase(state, PHASES[PHASES.index(name)])
    if state.on_board and state.phase == "combat":
        yield from _tell_of_empty_guns(rules, state)


def _tell_of_empty_guns(rules: Rules, state: State) -> Steps[None]:
    """The go passes by itself from a side with no attack, and the board does not show that its guns are why."""
    for side in playing(state):
        empty = [str(unit) for unit in state.fenrir(side) if is_out_of_ammunition(unit)]
        if empty and not _has_an_attack(rules, state, side):
            who = "every gun is empty" if len(empty) == len(state.fenrir(side)) else f"{listed(empty)} must reload"
            yield Note(f"{state.sides[side]} have no attack: {who}", "grave")


def pass_go(rules: Rules, state: State) -> Steps[None]:
    phase = open_phase(state)
    # A script may pass to or for a side with nobody left.
    sides = _seated(state)
    side = yield from Choice("side", "Who passes?", side_options(state), default=_next_of(rules, state, sides))
    after = sides.index(side) + 1
    later = sides[after:]
    if not later:
        raise Refused(f"{state.sides[side]} are the last to act in {phase.title()}")
    if state.go and state.order.index(later[0]) <= state.order.index(state.go):
        raise Refused(f"The go is already with {state.sides[state.go]}")
    taker = next((other for other in playing(state) if other in later), later[0])
    yield Note(f"{state.sides[side]} pass the go to {state.sides[taker]}", "title")
    yield from change(state, MATCH, go=later[0], passed=tuple(sides[:after]))
