"""Putting units on the board: before the first turn, as reinforcements, and whenever one needs a new square."""

from collections.abc import Iterable
from functools import lru_cache

from pike_tui.common.errors import Refused
from pike_tui.engine.ending import side_options
from pike_tui.engine.events import Note
from pike_tui.engine.match_caches import until_match_closes
from pike_tui.engine.steps import Choice, Forbid, Impossible, Option, Steps, alter, change
from pike_tui.games.pike.board.floor import Floor
from pike_tui.games.pike.board.layout import CELL
from pike_tui.games.pike.board.squares import Spot, cm_apart, facing_towards, nearest, nearest_first, point
from pike_tui.games.pike.positions import Positions, positions_in, spot_of
from pike_tui.games.pike.rules.on_board.moving import ask_facing, ask_square, the_board
from pike_tui.games.pike.rules.picking import pick_actor
from pike_tui.games.pike.rules.restrictions import why_no_pilot
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import VEHICLE, State, Unit

EVERYONE = "all"


def unplaced(state: State, side: str = "") -> list[Unit]:
    if not state.on_board or not [unit for unit in state.units.values() if not unit.at and unit.piloted]:
        return []
    return [unit for unit in state.fenrir(side) if not unit.at]


def whose_placing(state: State) -> str:
    """The sides take turns to place one unit. Empty once all are placed."""
    if not (waiting := {unit.side for unit in unplaced(state)}):
        return ""
    sides = [side for side in state.sides if side in waiting]
    return min(sides, key=lambda side: sum(1 for unit in state.fenrir(side) if unit.at))


def why_not_start(positions: Positions, unit: Unit, spot: Spot) -> str:
    """The scenario's objection to a unit starting there."""
    state = positions.state
    scenario, areas = positions.rules.scenarios[state.scenario], positions.layout.starts.get(unit.side)
    if spot.upstairs and not scenario.roof_start:
        return f"In {scenario.title} no one starts on a roof"
    if areas and not any(area.holds(spot.cell) for area in areas):
        return f"{point(spot.cell)} is outside the starting area of {state.sides[unit.side]}"
    vehicle = state.units.get(VEHICLE)
    if vehicle and vehicle.opposes(unit) and cm_apart(spot, spot_of(vehicle)) < scenario.keep_away:
        return f"The attackers start at least {scenario.keep_away} cm from {vehicle}"
    return ""


def starting_squares(positions: Positions, unit: Unit) -> list[Spot]:
    spots = [*positions.floor.ground, *positions.floor.upstairs]
    # Most of the board is ruled out at once, which spares wording a reason for each square.
    if areas := positions.layout.starts.get(unit.side):
        cells = {cell for area in areas for cell in area.cells()}
        spots = [spot for spot in spots if spot.cell in cells]
    return [spot for spot in spots if spot not in positions.holders and not why_not_start(positions, unit, spot)]


def starting_facing(positions: Positions, spot: Spot) -> str:
    return facing_towards(spot, Spot(positions.layout.wide // 2, positions.layout.deep // 2))


def _before_play(state: State) -> Steps[None]:
    yield from Forbid("Units are placed before the first turn" if state.turn else "")


def place(rules: Rules, state: State) -> Steps[None]:
    positions = the_board(rules, state)
    yield from _before_play(state)
    unit = yield from pick_actor(state, why_no_pilot)
    spot = yield from ask_square(positions, unit, f"Where does {unit} start?")
    facing = yield from ask_facing(starting_facing(positions, spot))
    yield Note(f"{unit} starts {'upstairs ' if spot.upstairs else ''}at {point(spot.cell)}", "title")
    yield from Forbid(why_not_start(positions, unit, spot))
    yield from alter(unit, at=spot.cell, roof=spot.upstairs, facing=facing)


def deploy(rules: Rules, state: State) -> Steps[None]:
    """Place the rest of one side's units, or of everyone's."""
    the_board(rules, state)
    options = (Option(EVERYONE, "Everyone"), *side_options(state))
    side = yield from Choice("side", "Place whose units?", options, EVERYONE, quiet=True)
    if not (units := unplaced(state, "" if side == EVERYONE else side)):
        yield from Forbid(Impossible("There is no one left to place"))
    yield Note("The rest take their places" if side == EVERYONE else f"{state.sides[side]} take their places", "title")
    yield from _bring_on(rules, state, units, upstairs=all_start_upstairs(rules, state, units))


def all_start_upstairs(rules: Rules, state: State, units: list[Unit]) -> bool:
    """Where the roofs win, unless some were chosen to. On the ground a side could lose before it reached a ramp."""
    scenario = rules.scenarios[state.scenario]
    roofs_win = any(role.aims_to("hold-roofs") for role in scenario.roles.values())
    return scenario.roof_start and roofs_win and not any(unit.roof for unit in units)


def _bring_on(rules: Rules, state: State, units: Iterable[Unit], *, upstairs: bool = False) -> Steps[State]:
    """Each goes on the free square nearest to its side's home, and on a roof if it was to start on one."""
    before = the_board(rules, state)
    for unit in units:
        positions = the_board(rules, state)
        home = home_of(before, unit)
        spots = _outwards(positions.floor, home, upstairs or unit.roof)
        free = (spot for spot in spots if spot not in positions.holders)
        spot = next((spot for spot in free if not why_not_start(positions, unit, spot)), None)
        spot = spot or _room_near(positions, home, unit)
        facing = starting_facing(positions, spot)
        state = yield from change(state, unit.id, at=spot.cell, roof=spot.upstairs, facing=facing)
    return state


@until_match_closes
@lru_cache(maxsize=64)
def _outwards(floor: Floor, home: Spot, upstairs: bool) -> list[Spot]:
    return nearest_first(home, floor.upstairs if upstairs else floor.ground)


def home_of(positions: Positions, unit: Unit) -> Spot:
    """The middle of a starting area, taking each in turn.

    A side with none gathers round a unit that it has placed at setup, or else at its first station or its own edge.
    """
    state, layout = positions.state, positions.layout
    side = list(state.sides).index(unit.side)
    if areas := layout.starts.get(unit.side):
        area = areas[(int(unit.id[1:]) - 1) % len(areas)]
        return Spot(area.x + area.wide // 2, area.y + area.deep // 2)
    at_setup = not (state.turn or state.phase)
    if at_setup and (friend := next((other for other in state.fenrir(unit.side) if other.at), None)):
        return spot_of(friend)
    across, down = layout.wide - 1, layout.deep - 1
    edges = ((across // 2, 0), (across // 2, down), (across, down // 2), (0, down // 2))
    return Spot(*(layout.stations[side] if side < len(layout.stations) else edges[side % len(edges)]))


def _room_near(positions: Positions, spot: Spot, unit: Unit) -> Spot:
    if not (found := positions.nearest_free_ground(spot)):
        raise Refused(f"The board has no free square for {unit}")
    return found


def find_squares(rules: Rules, state: State) -> Steps[State]:
    """After any action: the vehicle is on its route, and each unit has a square of its own to stand on."""
    if not (positions := positions_in(rules, state)):
        return state
    if vehicle := state.units.get(VEHICLE):
        route = positions.layout.route
        if (cell := route[min(vehicle.driven // CELL, len(route) - 1)]) != vehicle.at:
            state = yield from change(state, VEHICLE, at=cell, facing=facing_towards(spot_of(vehicle), Spot(*cell)))
            positions = the_board(rules, state)
    if len(positions.floor.spots.intersection(positions.holders)) < len(positions.standing):
        state = yield from _make_room(positions.floor, state, positions.standing)
    if (state.turn or state.phase) and (arriving := unplaced(state)):
        state = yield from _bring_on(rules, state, arriving)
    return state


def _make_room(floor: Floor, state: State, standing: list[Unit]) -> Steps[State]:
    taken, homeless = set[Spot](), []
    # Whatever cannot step aside keeps its square.
    for unit in sorted(standing, key=lambda unit: unit.piloted):
        spot = spot_of(unit)
        if unit.piloted and (unit.displaced or spot in taken or spot not in floor.spots):
            homeless.append(unit)
        else:
            taken.add(spot)
    for unit in homeless:
        if not (free := nearest(spot_of(unit), (spot for spot in floor.ground if spot not in taken))):
            raise Refused(f"The board has no free square for {unit}")
        taken.add(free)
        if free.cell != unit.at:
            yield Note(f"{unit} ends up at {point(free.cell)}")
        state = yield from change(state, unit.id, at=free.cell, roof=False, displaced=False)
    return state
