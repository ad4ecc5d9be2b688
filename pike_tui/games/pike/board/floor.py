"""Where a unit can stand, the steps between those squares, and the cheapest paths along them."""

from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

from msgspec import Struct

from pike_tui.engine.match_caches import until_match_closes
from pike_tui.games.pike.board.layout import CELL, Area, Layout, beside
from pike_tui.games.pike.board.squares import FACINGS, STEPS, Spot, degrees_between
from pike_tui.games.pike.ruleset.shape import Rules

_NO_TURNS = dict.fromkeys(FACINGS, 0)


class Arrival(Struct, frozen=True, gc=False):
    """The end of a path, facing the way of its last step."""

    cost: int
    spot: Spot
    facing: str
    before: "Arrival | None"

    @property
    def path(self) -> list[Spot]:
        """From where it began."""
        return [*self.before.path, self.spot] if self.before else [self.spot]


class Reach:
    """Everywhere that one unit can get to for `limit` cm. It may pass squares on which it cannot end."""

    def __init__(self, arrivals: dict[Spot, list[Arrival]], turning: dict[str, dict[str, int]], limit: int) -> None:
        self.arrivals, self.limit = arrivals, limit
        """For each square, cheapest first. A dearer way is kept if it arrives with a facing that saves a turn."""
        self._turning = turning

    def way_to(self, spot: Spot, facing: str = "") -> tuple[int, Arrival] | None:
        """The cheapest way and its cost, with the last turn if a facing is given. None if that is over the limit."""
        best = None
        for way in self.arrivals.get(spot, ()):
            cost = way.cost + self._turning[way.facing][facing] if facing else way.cost
            if cost <= self.limit and (best is None or cost < best[0]):
                best = cost, way
        return best


class Floor:
    def __init__(self, rules: Rules, layout: Layout, fallen: frozenset[int]) -> None:
        """`fallen` has the numbers of the gangways that are down, from 1."""
        self._rules, self.layout = rules, layout
        standing = [area for number, area in enumerate(layout.of("gangway"), 1) if number not in fallen]
        self.ground = [Spot(*cell) for cell in Area(0, 0, layout.wide, layout.deep).cells() if layout.walkable(cell)]
        self.upstairs = [Spot(*cell, True) for area in (*layout.of("roof"), *standing) for cell in area.cells()]
        self.spots = frozenset(self.ground + self.upstairs)
        # One object for each square takes less memory, and a dict finds it without comparing.
        self._shared: dict[tuple[int, int, bool], Spot] = {spot: spot for spot in self.spots}
        self._steps: dict[Spot, list[tuple[Spot, str, int]]] = {}

    def steps(self, start: Spot) -> list[tuple[Spot, str, int]]:
        """Each square that is one step away, with the way that the step goes and its cost in cm."""
        if start not in self._steps:
            self._steps[start] = self._level_steps(start) + self._ramp_steps(start)
        return self._steps[start]

    def _level_steps(self, start: Spot) -> list[tuple[Spot, str, int]]:
        x, y, up = start
        steps, spots = [], self._shared
        for facing, (across, down) in STEPS.items():
            end = spots.get((x + across, y + down, up))
            if end and (end.x, y, up) in spots and (x, end.y, up) in spots:
                cost = self._rules.board.diagonal if across and down else CELL
                if not up and self.layout.ground.get(end[:2]) == "rubble":
                    cost *= self._rules.movement.rubble
                steps.append((end, facing, cost))
        return steps

    def _ramp_steps(self, start: Spot) -> list[tuple[Spot, str, int]]:
        ground = self.layout.ground
        here, there = ("roof", "ramp") if start.upstairs else ("ramp", "roof")
        if ground.get(start.cell) != here:
            return []
        ends = {facing: (start.x + x, start.y + y) for facing, (x, y) in STEPS.items() if not (x and y)}
        cost = CELL + self._rules.movement.ramp
        up = not start.upstairs
        return [(self._shared[x, y, up], way, cost) for way, (x, y) in ends.items() if ground.get((x, y)) == there]

    def touching(self, spot: Spot) -> list[Spot]:
        """The squares in base contact with this one."""
        return [end for end, _, _ in self.steps(spot) if end.upstairs == spot.upstairs]

    def cm_to_edge(self, spot: Spot) -> int:
        """From a square upstairs to the nearest drop, along a row or a column."""
        for between in count():
            ahead = (Spot(spot.x + x * (between + 1), spot.y + y * (between + 1), True) for x, y in beside((0, 0)))
            if not self.spots.issuperset(ahead):
                break
        return between * CELL

    # One cache for all floors, as each answer takes several kB.
    @until_match_closes
    @lru_cache(maxsize=1024)  # noqa: B019
    def reach(self, size: str, start: Spot, facing: str, limit: int, blocked: frozenset[Spot]) -> Reach:
        turning = _turning(self._rules, size)
        arrivals: dict[Spot, list[Arrival]] = {}
        queue: list[tuple[int, int, Spot, str, Arrival | None]] = [(0, 0, start, facing, None)]
        # For each square, the least cost yet queued, and what each turn would cost after it.
        # A blocked square counts as reached already, for nothing.
        cheapest = dict.fromkeys(blocked, (0, _NO_TURNS)) | {start: (0, turning[facing])}
        order = count(1)
        while queue:
            cost, _, spot, facing, before = heappop(queue)
            here = Arrival(cost, spot, facing, before)
            if (known := arrivals.get(spot)) is None:
                arrivals[spot] = [here]
            elif min([way.cost + turning[way.facing][facing] for way in known]) > cost:
                known.append(here)
            else:
                continue  # An earlier arrival could turn this way for no more, which leaves nothing to gain.
            turns, spare = turning[facing], limit - cost
            if spare < CELL:  # No step costs less.
                continue
            for end, way, step in self.steps(spot):
                if turns[way] + step > spare:
                    continue
                total, rival = cost + turns[way] + step, cheapest.get(end)
                if rival is None:
                    cheapest[end] = total, turning[way]
                elif rival[0] + rival[1][way] <= total:
                    continue
                elif total < rival[0]:
                    cheapest[end] = total, turning[way]
                heappush(queue, (total, next(order), end, way, here))
        return Reach(arrivals, turning, limit)


@lru_cache(maxsize=32)
def _turning(rules: Rules, size: str) -> dict[str, dict[str, int]]:
    cost = rules.sizes[size].turning_cost
    return {start: {end: cost(degrees_between(start, end)) for end in FACINGS} for start in FACINGS}


@until_match_closes
@lru_cache(maxsize=16)
def floor_of(rules: Rules, layout: Layout, fallen: frozenset[int] = frozenset()) -> Floor:
    return Floor(rules, layout, fallen)
