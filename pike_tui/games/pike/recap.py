"""What a summary needs to know of a PIKE match: what decided it, and where everyone ended up."""

from collections.abc import Callable, Iterator, Sequence

from pike_tui.common.text import counted, listed
from pike_tui.engine.events import mention
from pike_tui.games.pike.board.squares import STEPS
from pike_tui.games.pike.positions import positions_in
from pike_tui.games.pike.rules.victory import roofs_decide, to_destroy
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import VEHICLE, State, Unit
from pike_tui.games.recap import FinalBoard, Recap, TurningPoint, UnitCounter


def _last_became(states: Sequence[State], unit: str, so: Callable[[Unit], object]) -> int:
    """The action that last made this true of the unit, or -1."""
    found = [bool(so(state.units[unit])) for state in states]
    return max((at for at in range(len(states) - 1) if found[at + 1] and not found[at]), default=-1)


def _aloft(unit: Unit) -> bool:
    return unit.roof and unit.piloted and not (unit.out or unit.arrives)


def _on_roofs(state: State) -> dict[str, int]:
    return {side: sum(map(_aloft, state.fenrir(side))) for side in state.sides}


def _roof_points(states: Sequence[State], winner: str) -> Iterator[TurningPoint]:
    end = states[-1]
    rivals = max((count for side, count in _on_roofs(end).items() if side != winner), default=0)
    climbs = sorted((_last_became(states, unit.id, _aloft), unit.id) for unit in end.fenrir(winner) if unit.roof)
    at, climber = climbs[rivals]
    how = "climbs onto" if at >= 0 and states[at + 1].turn else "starts on"
    yield TurningPoint(max(at, 0), climber, f"{mention(climber)} {how} the roofs, and stays there to win it.")
    enemies = (unit.id for unit in end.units.values() if unit.side != winner and not _aloft(unit))
    left, last = max(((_last_became(states, id_, lambda u: not _aloft(u)), id_) for id_ in enemies), default=(-1, ""))
    if left > at:
        what = "never gets back onto" if rivals else "is the last opponent to leave"
        yield TurningPoint(left, last, f"{mention(last)} {what} the roofs.")


def _vehicle_point(states: Sequence[State]) -> Iterator[TurningPoint]:
    vehicle, route = states[-1].units[VEHICLE], states[-1].route
    reached = min(vehicle.driven, route)
    if vehicle.out:
        stop = f"It had driven {reached} of its {route} cm."
        yield TurningPoint(_last_became(states, VEHICLE, lambda unit: unit.out), VEHICLE, stop)
        return
    at = _last_became(states, VEHICLE, lambda unit: unit.driven >= reached)
    if reached == route:
        yield TurningPoint(at, VEHICLE, f"{vehicle} completes its {route} cm, with {vehicle.hits} of its Hits left.")
    else:
        yield TurningPoint(len(states) - 2, VEHICLE, f"{vehicle} is still {route - reached} cm short at the end.")


def _board(rules: Rules, state: State) -> FinalBoard | None:
    if not (positions := positions_in(rules, state)):
        return None
    layout, units = positions.layout, state.units.values()
    gone = {unit.id for unit in units if unit.out}
    pieces = tuple(
        (kind, area.x, area.y, area.wide, area.deep, label)
        for kind, area, label in layout.labelled()
        if kind != "start" and label not in gone
    )
    counters = tuple(
        UnitCounter(unit.id, unit.side, *unit.at, STEPS[unit.facing][:2], unit.roof, unit.out)
        for unit in units
        if unit.at and unit.kind in ("fenrir", "vehicle") and not (unit.withdrawn or unit.arrives)
    )
    return FinalBoard(layout.wide, layout.deep, pieces, counters) if counters else None


def recap(rules: Rules, states: Sequence[State]) -> Recap:
    end, board = states[-1], _board(rules, states[-1])
    if not end.result:
        return Recap(board=board)
    winner, last = end.result.winner or "", len(states) - 2
    if sum(not side.conceded for side in end.sides.values()) < 2:
        return Recap(board=board)
    goals = rules.scenarios[end.scenario].roles[winner].goals if winner else ()
    points = list(_vehicle_point(states)) if VEHICLE in end.units else []
    roofs = _on_roofs(end)
    if roofs_decide(rules, end) and "on the roofs" in end.result.how:
        if winner and all(roofs[winner] > count for side, count in roofs.items() if side != winner):
            points += _roof_points(states, winner)
        elif climbs := [(_last_became(states, unit.id, _aloft), unit.id) for unit in end.fenrir() if unit.roof]:
            at, climber = max(climbs)
            if at >= 0 and states[at + 1].turn:
                points.append(TurningPoint(at, climber, f"{mention(climber)} makes the last climb that counts."))
        return Recap("take the roofs", "on the roofs", roofs, tuple(points), board)
    feat = ""
    for goal in goals:
        if goal.kind == "escort" and not end.units[VEHICLE].out and end.units[VEHICLE].driven >= end.route:
            feat = "get the convoy through"
        elif goal.kind == "destroy" and all(thing.out for thing in to_destroy(end, goal)):
            feat = "wreck the convoy" if goal.of == "vehicle" else "wreck their target"
            ends = [
                (_last_became(states, thing.id, lambda unit: unit.out), thing.id) for thing in to_destroy(end, goal)
            ]
            points += [TurningPoint(*max(ends))] if ends else []
        elif goal.kind == "survive" and "still in the fight" in end.result.how:
            feat, left = "hold out", end.left(winner)
            hits = counted(sum(unit.hits for unit in left), "Hit")
            points.append(TurningPoint(last, "", f"Still standing at the end, on {hits}: {listed(map(str, left))}."))
        elif goal.kind == "declared" and "task is done" in end.result.how:
            points.append(TurningPoint(last, "", f"{mention(winner)} complete their task."))
    if not points:
        losers = (unit.id for unit in end.units.values() if unit.piloted and unit.side != winner and unit.out)
        if ends := [(_last_became(states, id_, lambda unit: unit.out), id_) for id_ in losers]:
            points.append(TurningPoint(*max(ends)))
    return Recap(feat, turning_points=tuple(points), board=board)
