"""Starting and ending a turn."""

from msgspec.structs import replace

from pike_tui.common.text import listed
from pike_tui.engine.dice import dice
from pike_tui.engine.ending import finish
from pike_tui.engine.events import MATCH, Note
from pike_tui.engine.steps import NONE, Roll, SpareDice, Steps, change, high
from pike_tui.games.pike.rules.convoy import route_warning
from pike_tui.games.pike.rules.holograms import load_holograms
from pike_tui.games.pike.rules.picking import pick_known, pick_many
from pike_tui.games.pike.rules.restrictions import why_no_pilot
from pike_tui.games.pike.rules.sequence import enter_phase, open_phase, yet_to_attack
from pike_tui.games.pike.rules.victory import ask_declarations, judge, roofs_decide
from pike_tui.games.pike.ruleset.shape import Rules, spoken
from pike_tui.games.pike.state import Side, State, Unit

_FORGOTTEN = {"showing": (), "option": "", "drove": 0, "shot_at": ""} | dict.fromkeys(
    ("moved", "walked", "closed_in", "in_station", "struck"), False
)


def start_turn(rules: Rules, state: State) -> Steps[None]:
    if state.phase:
        state = yield from end_turn(rules, state)
        if state.result:
            return
    state = yield from change(state, MATCH, turn=state.turn + 1, phase="activation", go="")
    yield Note(f"Turn {state.turn}", "heading")
    if state.turn == 1 and (warning := route_warning(rules, state.route, state.turns)):
        yield Note(warning, "warning")
    if state.turn == 1 and rules.holograms.rolled_before:
        state = yield from load_holograms(rules, state)
    for side in state.sides.values():
        state = yield from change(state, side.id, station=marker_moved(state, side))
    yield Note(f"Station markers move: {listed(f'{side} to {side.station}' for side in state.sides.values())}")
    for unit in state.units.values():
        state = yield from _refresh(state, unit)
    yield from _initiative(rules, state)


def marker_moved(state: State, side: Side) -> int:
    """The station that the side's marker goes to when a turn starts."""
    return side.station % len(state.sides) + 1


def _refresh(state: State, unit: Unit) -> Steps[State]:
    fresh: dict[str, object] = {**_FORGOTTEN, "guns": tuple(replace(gun, fired=False) for gun in unit.guns)}
    if unit.in_station and not unit.out:
        yield Note(f"{unit} is put out of the station")
        fresh["displaced"] = state.on_board
    if 0 < unit.arrives <= state.turn and not unit.out:
        yield Note(f"{unit} arrives", "grave")
        fresh["arrives"] = 0
    if unit.prone and not unit.out and unit.stands_on <= state.turn:
        yield Note(f"{unit} is standing again")
        fresh["stands_on"] = 0
    changes = {name: value for name, value in fresh.items() if getattr(unit, name) != value}
    return (yield from change(state, unit.id, **changes)) if changes else state


def _initiative(rules: Rules, state: State) -> Steps[None]:
    sides = [side.id for side in state.sides.values() if not side.conceded]
    beaten = tuple(side for side in sides if not state.left(side))
    if beaten and not (yield from SpareDice("initiative", beaten, left_out="survivors")):
        sides = [side for side in sides if side not in beaten]
    if not sides:
        return
    rolls: dict[str, list[int]] = {side: [] for side in sides}
    rolling = list(rolls)
    title = "Initiative"
    while rolling:
        yield Note(f"{title}: ")
        for side in rolling:
            prompt = f"{title} for {state.sides[side]}"
            rolled = yield from Roll(
                "initiative", dice(rules.turn.initiative), side, prompt, "highest acts first", worth=high
            )
            rolls[side].append(rolled.total)
            yield Note(f"{'' if side == rolling[0] else ', '}{state.sides[side]} {rolled.total}", "more")
        rolling = [side for side in rolls if list(rolls.values()).count(rolls[side]) > 1]
        title = "Tie-break"
    order = sorted(state.sides, key=lambda side: rolls.get(side, []), reverse=True)
    yield Note(f". {state.sides[order[0]]} act first", "more")
    for side, totals in rolls.items():
        state = yield from change(state, side, initiative=totals[0])
    yield from change(state, MATCH, order=tuple(order))


def end_turn(rules: Rules, state: State) -> Steps[State]:
    open_phase(state)
    yield Note(f"End of turn {state.turn}", "title")
    if idle := yet_to_attack(rules, state):
        yield Note(f"Did not attack: {listed(map(str, idle))}")
    if roofs_decide(rules, state):
        state = yield from _confirm_roofs(state)
    for unit in state.fenrir():
        if ended := [f"no longer {spoken(name)}" for name, until in unit.effects if until <= state.turn]:
            yield Note(f"{unit} recovers: {listed(ended)}")
            state = yield from change(state, unit.id, effects=tuple(e for e in unit.effects if e[1] > state.turn))
    state = yield from enter_phase(state, None)
    result = judge(rules, state, (yield from ask_declarations(rules, state)))
    return (yield from finish(state, result)) if result else state


def _confirm_roofs(state: State) -> Steps[State]:
    prompt, believed = "Who is on the roofs and gangways?", [unit for unit in state.fenrir() if unit.roof]
    if state.on_board:
        up = yield from pick_known(state, "roofs", prompt, why_no_pilot, believed)
    else:
        up = yield from pick_many(state, "roofs", prompt, why_no_pilot, ",".join(u.id for u in believed) or NONE)
    yield Note(f"On the roofs: {listed(map(str, up)) or 'no one'}")
    for unit in state.fenrir():
        if unit.roof != (unit in up):
            state = yield from change(state, unit.id, roof=not unit.roof)
    return state
