"""Movement options, ramps, reload stations, and what a move costs."""

from msgspec.structs import replace

from pike_tui.common.errors import Refused
from pike_tui.engine.events import Deed, Note
from pike_tui.engine.modifiers import Modifiers
from pike_tui.engine.steps import Choice, Option, Steps, alter
from pike_tui.games.pike.board.squares import Spot, point
from pike_tui.games.pike.reference.wording import option_effects
from pike_tui.games.pike.rules.restrictions import effects_on, why_cannot_leave, why_held, why_no_pilot, why_spent
from pike_tui.games.pike.rules.sequence import act
from pike_tui.games.pike.ruleset.shape import Rules, spoken, titled
from pike_tui.games.pike.state import State, Unit


def speed(rules: Rules, unit: Unit) -> int:
    """Move, after criticals."""
    move = unit.move
    for name in unit.criticals:
        move //= rules.criticals.rows[name].move_divisor
    return move


def movement_cost(rules: Rules, size: str, clear: int, rubble: int, turns: list[int], ramps: int) -> Modifiers:
    """In cm. Each of `turns` is in degrees, and a step that is started costs the whole step."""
    turning = sum(map(rules.sizes[size].turning_cost, turns))
    rubble *= rules.movement.rubble
    ramps *= rules.movement.ramp
    return Modifiers((("open ground", clear), ("rubble", rubble), ("turning", turning), ("ramps", ramps)))


def take_option(rules: Rules, state: State) -> Steps[None]:
    state, unit = yield from act(rules, state, "activation", why_no_pilot)

    def why_not(name: str) -> str:
        option = rules.options[name]
        if option.no_shooting and unit.shot_at and rules.styles[unit.style].sprint_shots is None:
            return f"{unit} has shot this turn"
        if option.moves > 1:
            return why_held(rules, unit, "no_move")
        if not option.moves and unit.moved:
            return f"{unit} has moved this turn"
        if not option.moves and any(effect.retreats for _, effect in effects_on(rules, unit)):
            return f"{unit} must fall back"
        return ""

    keys = [name[0] for name in rules.options]
    options = []
    for number, (name, option) in enumerate(rules.options.items(), 1):
        key = name[0] if keys.count(name[0]) == 1 else str(number)
        detail = ", ".join(
            [f"{option.moves * speed(rules, unit)} cm", *option_effects(option, rules.styles[unit.style])]
        )
        options.append(Option(name, titled(name), key, why_not(name), detail))
    name = yield from Choice("option", f"{unit}'s movement option", tuple(options))
    yield Note(f"{unit} will {spoken(name)}", "title")
    yield from alter(unit, option=name)


def _use_ramp(rules: Rules, state: State, *, up: bool) -> Steps[None]:
    if state.on_board:
        raise Refused("On the board, a unit goes up or down a ramp as part of its move")

    def why_not(unit: Unit) -> str:
        there = f"{unit} is already on {'a roof' if up else 'the ground'}"
        return why_cannot_leave(rules, state, unit) or (there if unit.roof == up else "")

    _, unit = yield from act(rules, state, "movement", why_not)
    yield Note(f"{unit} {'climbs to a roof' if up else 'descends to the ground'}", "title")
    yield Note(f": the ramp costs {rules.movement.ramp} cm", "more")
    yield from alter(unit, roof=up, moved=True)


def climb(rules: Rules, state: State) -> Steps[None]:
    return _use_ramp(rules, state, up=True)


def descend(rules: Rules, state: State) -> Steps[None]:
    return _use_ramp(rules, state, up=False)


def station_of(state: State, side: str) -> Spot | None:
    """The square of the station that has the side's marker, if the board has that station."""
    stations = state.layout.stations if state.on_board and state.layout else ()
    number = state.sides[side].station
    return Spot(*stations[number - 1]) if 0 < number <= len(stations) else None


def why_cannot_enter(rules: Rules, state: State, unit: Unit) -> str:
    if (reason := why_cannot_leave(rules, state, unit) or why_spent(unit)) or not unit.at:
        return reason
    number, station = state.sides[unit.side].station, station_of(state, unit.side)
    if not station:
        return f"The board has no station {number}"
    beside = not unit.roof and max(abs(unit.at[0] - station.x), abs(unit.at[1] - station.y)) <= 1
    return "" if beside else f"{unit} is not beside station {number}, at {point(station.cell)}"


def enter_station(rules: Rules, state: State) -> Steps[None]:
    state, unit = yield from act(rules, state, "movement", lambda unit: why_cannot_enter(rules, state, unit))
    station = state.sides[unit.side].station
    mended = min(rules.stations.repair, unit.max_hits - unit.hits)
    guns = tuple(gun if gun.lost else replace(gun, ammo=rules.shooting.ammunition) for gun in unit.guns)
    options = (
        Option("reload", "Reload", "l", detail="nothing to fill" if guns == unit.guns else "fill every working gun"),
        Option("repair", "Repair", "r", detail=f"+{mended} Hits"),
    )
    likelier_first = options[::-1] if guns == unit.guns else options
    service = yield from Choice("service", f"{unit} enters station {station}", likelier_first)
    yield Note(f"{unit} {service}s at station {station}", "title")
    if unit.roof:
        yield Note(", down from the roof", "more")
    if service == "reload":
        unit = yield from alter(unit, guns=guns)
    else:
        yield Note(f": {unit.hits} → {unit.hits + mended} Hits", "more")
        yield Deed("repair", unit.id, unit.id, mended, f"station {station}")
        unit = yield from alter(unit, hits=unit.hits + mended)
    if square := station_of(state, unit.side):
        unit = yield from alter(unit, at=square.cell)
    yield from alter(unit, in_station=True, moved=True, roof=False)
