"""How far it is on foot, which is what a bot steers by when its goal is more than a move away."""

from functools import lru_cache
from heapq import heappop, heappush

from pike_tui.games.pike.board.floor import Floor
from pike_tui.games.pike.board.squares import Spot

NO_WAY = 10_000


@lru_cache(maxsize=1024)
def walk_to(floor: Floor, goal: Spot) -> dict[Spot, int]:
    """About how many cm each square is from the goal. It leaves out turning, and other units."""
    return _walk(floor, [goal])


@lru_cache(maxsize=32)
def walk_to_roofs(floor: Floor) -> dict[Spot, int]:
    return _walk(floor, floor.upstairs)


@lru_cache(maxsize=2048)
def within(floor: Floor, start: Spot, cm: int) -> list[Spot]:
    """About where a unit could get to, for much less work than its real paths."""
    return [spot for spot, cost in walk_to(floor, start).items() if cost <= cm]


@lru_cache(maxsize=2048)
def beside(floor: Floor, spot: Spot) -> list[Spot]:
    return floor.touching(spot)


def _walk(floor: Floor, goals: list[Spot]) -> dict[Spot, int]:
    costs = dict.fromkeys(goals, 0)
    queue = [(0, goal) for goal in sorted(goals)]
    while queue:
        cost, spot = heappop(queue)
        if cost == costs[spot]:
            for end, _, step in floor.steps(spot):
                if cost + step < costs.get(end, NO_WAY):
                    costs[end] = cost + step
                    heappush(queue, (cost + step, end))
    return costs
