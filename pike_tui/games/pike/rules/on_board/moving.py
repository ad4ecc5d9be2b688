"""A unit's move across the board."""

from collections.abc import Iterable
from functools import lru_cache

from pike_tui.common.errors import Refused
from pike_tui.engine.events import Note
from pike_tui.engine.steps import Choice, Fact, Forbid, Impossible, Option, Steps, alter
from pike_tui.games.pike.board.floor import Reach
from pike_tui.games.pike.board.squares import (
    FACINGS,
    Spot,
    cm_to_nearest,
    facing_towards,
    facings_nearest,
    point,
    read_point,
)
from pike_tui.games.pike.positions import Positions, positions_in, spot_of
from pike_tui.games.pike.rules.movement import speed
from pike_tui.games.pike.rules.restrictions import effects_on, option_of, why_cannot_leave
from pike_tui.games.pike.rules.sequence import act
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import State, Unit

_ANY_DISTANCE = 10_000
_FACINGS = tuple(Option(facing, facing.upper()) for facing in FACINGS)


def the_board(rules: Rules, state: State) -> Positions:
    if not (positions := positions_in(rules, state)):
        raise Refused("This match has no board. A script gets one from a line such as: board 150x90")
    return positions


@lru_cache(maxsize=256)
def allowance(rules: Rules, unit: Unit) -> int:
    return speed(rules, unit) * option_of(rules, unit).moves


def reach_of(positions: Positions, unit: Unit) -> Reach:
    """A move may cost a little over the allowance, which rounds it to the nearest square."""
    cm = allowance(positions.rules, unit)
    return positions.reach(unit, cm + positions.rules.board.slack if cm else 0)


def why_cannot_walk(rules: Rules, state: State, unit: Unit) -> str:
    return why_cannot_leave(rules, state, unit) or (f"{unit} has moved this turn" if unit.walked else "")


def destinations(positions: Positions, unit: Unit) -> list[Spot]:
    """Every square on which it may end its move. Its own is among them, unless it has to fall back."""
    taken = positions.holders.keys() - {spot_of(unit)}
    free = [spot for spot in reach_of(positions, unit).arrivals if spot not in taken]
    return _further_off(positions, unit, free) or free


def _further_off(positions: Positions, unit: Unit, spots: Iterable[Spot]) -> list[Spot]:
    """Those that are further from the nearest enemy, if the unit is falling back."""
    if not any(effect.retreats for _, effect in effects_on(positions.rules, unit)):
        return []
    spots, enemies = list(spots), [spot_of(enemy) for enemy in positions.enemies_of(unit)]
    now, *gaps = cm_to_nearest([spot_of(unit), *spots], enemies)
    return [spot for spot, gap in zip(spots, gaps, strict=True) if gap > now]


def usual_facing(positions: Positions, unit: Unit, end: Spot) -> str:
    """Towards the nearest enemy, or as near to that as the unit can afford to turn."""
    reach, enemy = reach_of(positions, unit), positions.nearest_enemy(unit, end)
    if not enemy:
        way = reach.way_to(end)
        return way[1].facing if way else unit.facing
    wanted = facing_towards(end, spot_of(enemy))
    for facing in facings_nearest(wanted):
        if reach.way_to(end, facing):
            return facing
    return wanted


def ask_square(positions: Positions, unit: Unit, prompt: str) -> Steps[Spot]:
    """One that the unit could stand on. A roof's square means the roof, and a gangway's the ground under it."""
    cell = read_point((yield from Fact("to", prompt, read_point)))
    usual = "roof" if positions.layout.ground.get(cell) == "roof" else "ground"
    storeys = (Option("ground", "On the ground"), Option("roof", "Upstairs"))
    spot = Spot(*cell, (yield from Choice("storey", "Storey", storeys, usual, quiet=True)) == "roof")
    if reason := positions.why_no_room(unit, spot):
        raise Refused(reason)
    return spot


def ask_facing(usual: str) -> Choice:
    return Choice("face", "Facing", _FACINGS, usual, quiet=True, noun="facing")


def move(rules: Rules, state: State) -> Steps[None]:
    positions = the_board(rules, state)

    def why_not(unit: Unit) -> str:
        reason = why_cannot_walk(rules, state, unit)
        return Impossible(reason) if unit.in_station else reason

    _, unit = yield from act(rules, state, "movement", why_not)
    end = yield from ask_square(positions, unit, f"Where does {unit} move to?")
    reach = reach_of(positions, unit)
    straight = reach.way_to(end)
    facing = yield from ask_facing(straight[1].facing if straight else facing_towards(spot_of(unit), end))
    if end == spot_of(unit):
        does = "stays, facing" if facing == unit.facing else "turns to face"
        yield Note(f"{unit} {does} {facing.upper()}", "title")
    else:
        storey = {(False, True): " up", (True, False): " down"}.get((unit.roof, end.upstairs), "")
        yield Note(f"{unit} moves{storey} to {point(end.cell)}, facing {facing.upper()}", "title")
    if way := reach.way_to(end, facing):
        yield Note(f": {way[0]} cm", "more")
        if _further_off(positions, unit, (spot for spot in reach.arrivals if spot not in positions.holders)):
            further = _further_off(positions, unit, [end])
            yield from Forbid("" if further else f"{unit} must fall back, further from the nearest enemy")
    elif long_way := positions.reach(unit, _ANY_DISTANCE).way_to(end, facing):
        yield from Forbid(f"That move costs {long_way[0]} cm with its turns, and {unit} may spend {reach.limit}")
    else:
        yield from Forbid(f"{unit} has no way through to {point(end.cell)}")
    yield from alter(unit, at=end.cell, roof=end.upstairs, facing=facing, moved=True, walked=True)
