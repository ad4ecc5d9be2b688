"""What a scenario asks of one side, as its bot reads it."""

from functools import lru_cache
from typing import NamedTuple

from pike_tui.games.pike.board.squares import Spot
from pike_tui.games.pike.rules.turns import marker_moved
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import State, Unit

_NO_LIMIT = 99


class Aims(NamedTuple):
    destroys: frozenset[str]
    """The vehicle, or objects by their names."""
    runs: bool
    """It need only survive."""
    hunts: bool
    """Its enemies need only survive."""
    roofs: bool
    """It wins by the roofs, or must keep an enemy from doing so."""
    escorts: bool
    counts_units: bool
    counts_roofs: bool

    def must_destroy(self, unit: Unit) -> bool:
        return not unit.piloted and (unit.style if unit.kind == "object" else unit.kind) in self.destroys


def aims_of(rules: Rules, state: State, side: str) -> Aims:
    return _aims(rules, state.scenario, tuple(state.sides), side)


@lru_cache(maxsize=64)
def _aims(rules: Rules, key: str, sides: tuple[str, ...], side: str) -> Aims:
    scenario = rules.scenarios[key]
    kinds = {each: {goal.kind for goal in scenario.roles[each].goals} for each in sides}
    theirs = [kinds[other] for other in sides if other != side]
    destroys = {goal.of for goal in scenario.roles[side].goals if goal.kind == "destroy"}
    if any("escort" in each for each in theirs):
        destroys.add("vehicle")
    return Aims(
        destroys=frozenset(destroys),
        runs=kinds[side] == {"survive"},
        hunts=bool(theirs) and all(each == {"survive"} for each in theirs),
        roofs=scenario.at_limit == "most-on-roofs"
        or "hold-roofs" in kinds[side]
        or any(each == {"hold-roofs"} for each in theirs),
        escorts=scenario.roles[side].vehicle,
        counts_units=scenario.at_limit == "most-units",
        counts_roofs=scenario.at_limit == "most-on-roofs",
    )


def turns_left(state: State) -> int:
    """This one included."""
    return max(1, state.turns - max(1, state.turn) + 1) if state.turns else _NO_LIMIT


def next_station(state: State, side: str) -> Spot | None:
    """Where the side's marker will be next turn."""
    stations = state.layout.stations if state.layout else ()
    place = marker_moved(state, state.sides[side]) - 1
    return Spot(*stations[place]) if place < len(stations) else None
