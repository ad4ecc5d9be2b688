"""How far it is on foot, which is what a bot steers by when its goal is more than a move away."""

from functools import lru_cache
from heapq import heappop, heappush

from pike_tui.games.pike.board.floor import Floor
from pike_tui.games.pike.board.squares import Spot

NO_WAY = 10_000


@lru_cache(maxsize=8192)
def walk_to(floor: Floor, goals: frozenset[Spot]) -> dict[Spot, int]:
    """About how many cm each square is from the nearest goal. It leaves out turning, and other units."""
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
