"""The convoy vehicle: driving it, and shielding it by the into-melee roll."""

from collections.abc import Sequence

from pike_tui.common.errors import Refused
from pike_tui.common.text import whole_number
from pike_tui.engine.dice import dice
from pike_tui.engine.events import Note
from pike_tui.engine.steps import NONE, Choice, Fact, Forbid, Impossible, Option, Roll, Steps, alter
from pike_tui.games.pike.board.layout import CELL, Cell
from pike_tui.games.pike.board.squares import Spot, nearest, point
from pike_tui.games.pike.positions import Positions, positions_in
from pike_tui.games.pike.rules.picking import unit_options
from pike_tui.games.pike.rules.restrictions import why_absent, why_no_pilot
from pike_tui.games.pike.rules.sequence import begin
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import VEHICLE, State, Unit


def drive(rules: Rules, state: State) -> Steps[None]:
    if VEHICLE not in state.units:
        raise Refused("This scenario has no vehicle to drive")
    vehicle, most = state.units[VEHICLE], rules.vehicle.sprint
    yield from Forbid(why_absent(vehicle))
    state = yield from begin(rules, state, "movement", vehicle)
    left = most - vehicle.drove
    if left <= 0:
        yield from Forbid(f"{vehicle} has driven its {most} cm this turn")
    prompt = f"How many cm does {vehicle} drive?"
    usual = max(0, min(left, state.route - vehicle.driven))
    answer = yield from Fact("distance", prompt, lambda text: whole_number(text, "The distance"), str(usual))
    distance = int(answer)
    if 0 < left < distance:
        yield from Forbid(f"{vehicle} can drive at most {most} cm a turn")
    start = vehicle.driven
    vehicle = yield from alter(vehicle, driven=vehicle.driven + distance, drove=vehicle.drove + distance, moved=True)
    yield Note(f"{vehicle} drives {distance} cm", "title")
    yield Note(f": {min(vehicle.driven, state.route)} of {state.route} cm done", "more")
    if positions := positions_in(rules, state):
        yield from _clear_the_way(positions, positions.layout.route[start // CELL + 1 : vehicle.driven // CELL + 1])


def _clear_the_way(positions: Positions, way: Sequence[Cell]) -> Steps[None]:
    """Each unit on the squares that the vehicle drives over is put on the nearest free square."""
    squares = [Spot(*cell) for cell in way]
    taken = {*squares, *(spot for spot, unit in positions.holders.items() if unit.id != VEHICLE)}
    for square in squares:
        unit = positions.holders.get(square)
        if unit and unit.piloted and (free := nearest(square, (s for s in positions.floor.ground if s not in taken))):
            taken.add(free)
            yield Note(f"{unit} is pushed aside, to {point(free.cell)}")
            yield from alter(unit, at=free.cell)


def route_warning(rules: Rules, route: int, turns: int) -> str:
    most = turns * rules.vehicle.sprint
    return f"The vehicle can drive only {most} cm in time, and its route is {route} cm" if route > most > 0 else ""


def ask_shield(rules: Rules, state: State, attacker: Unit, target: Unit) -> Steps[Unit | None]:
    """The escort that puts itself in the way of an attack on the vehicle, if any does."""
    if target.kind != "vehicle":
        return None
    positions = positions_in(rules, state)

    def why_not(unit: Unit) -> str:
        if unit.side != target.side:
            return Impossible(f"{unit} is not an escort")
        if unit.id == attacker.id:
            return Impossible(f"{unit} is the one attacking")
        if reason := why_no_pilot(unit) or (f"{unit} is in a station" if unit.in_station else ""):
            return reason
        too_far = positions is not None and positions.cm_between(unit, target) > rules.board.escort
        return f"{unit} is over {rules.board.escort} cm from {target}" if too_far else ""

    options = (Option(NONE, "No one", "n", group=target.side), *unit_options(state, why_not))
    prompt = f"Does an escort shield {target}?"
    answer = yield from Choice(
        "shield", prompt, options, NONE, owner=target.id, noun="unit", assumed="no escort shields it"
    )
    return state.units.get(answer)


def roll_into_melee(rules: Rules, attacker: Unit, target: Unit, other: str) -> Steps[bool]:
    """Whether the attack strays to `other`."""
    need = f"even hits {target}, odd hits {other}"
    die = dice(rules.shooting.into_melee)
    rolled = yield from Roll("into melee", die, attacker.id, "Who is hit", need, reads=lambda total: total % 2)
    strays = rolled.total % 2 == 1
    yield Note(f"Who is hit: {rolled}, {f'odd: {other}' if strays else f'even: {target}'}")
    return strays
