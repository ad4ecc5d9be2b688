"""How far it is on foot, which is what a bot steers by when its goal is more than a move away."""

from collections import defaultdict
from functools import lru_cache

from pike_tui.engine.match_caches import until_match_closes
from pike_tui.games.pike.board.floor import Floor
from pike_tui.games.pike.board.squares import Spot

NO_WAY = 10_000


@until_match_closes
@lru_cache(maxsize=1024)
def walk_to(floor: Floor, goal: Spot) -> dict[Spot, int]:
    """About how many cm each square is from the goal. It leaves out turning, and other units."""
    return _walk(floor, [goal])


@until_match_closes
@lru_cache(maxsize=32)
def walk_to_roofs(floor: Floor) -> dict[Spot, int]:
    return _walk(floor, floor.upstairs)


@until_match_closes
@lru_cache(maxsize=2048)
def within(floor: Floor, start: Spot, cm: int) -> list[Spot]:
    """About where a unit could get to, for much less work than its real paths."""
    return [spot for spot, cost in walk_to(floor, start).items() if cost <= cm]


@until_match_closes
@lru_cache(maxsize=2048)
def spots_touching(floor: Floor, spot: Spot) -> list[Spot]:
    """`Floor.touching`, remembered."""
    return floor.touching(spot)


def roofs_joined_to(floor: Floor, start: Spot) -> set[Spot]:
    """The squares that can be reached from one upstairs without going down."""
    found, edge = {start}, [start]
    while edge:
        new = set(spots_touching(floor, edge.pop())) - found
        found |= new
        edge += new
    return found


@until_match_closes
@lru_cache(maxsize=16)
def _numbered(floor: Floor) -> tuple[list[Spot], dict[Spot, int], list[list[tuple[int, int]]]]:
    """The squares in order, each one's number, and its steps by number. A walk is far quicker on numbers."""
    spots = sorted(floor.spots)
    numbers = {spot: number for number, spot in enumerate(spots)}
    return spots, numbers, [[(numbers[end], cost) for end, _, cost in floor.steps(spot)] for spot in spots]


def _walk(floor: Floor, goals: list[Spot]) -> dict[Spot, int]:
    spots, numbers, steps = _numbered(floor)
    costs, found = [NO_WAY] * len(spots), [numbers[goal] for goal in goals if goal in numbers]
    for number in found:
        costs[number] = 0
    by_cost = defaultdict(list, {0: found.copy()})
    while by_cost:
        cost = min(by_cost)
        for number in sorted(by_cost.pop(cost)):
            if cost == costs[number]:
                for end, step in steps[number]:
                    if cost + step < costs[end]:
                        if costs[end] == NO_WAY:
                            found.append(end)
                        costs[end] = cost + step
                        by_cost[cost + step].append(end)
    return {spots[number]: costs[number] for number in found}
