"""A layout as the bots walk it: distances, sight and cover, each worked out once and kept."""

from functools import cache
from heapq import heappop, heappush
from math import hypot

from pike_tui.games.pike.board.layout import CELL, Cell, Layout, PieceKind, beside
from pike_tui.games.pike.ruleset.shape import Rules

FAR = 10_000
"""The distance to a spot that cannot be reached, and the range to one that cannot be seen."""
CONTACT = 7
"""Bases touch across a square's side or corner."""


class Ground:
    """A spot is a square on one storey, known by its number. Distances are in cm."""

    def __init__(self, layout: Layout, rules: Rules) -> None:
        self.layout = layout
        cells = [(x, y) for y in range(layout.deep) for x in range(layout.wide)]
        self.cell = [cell for cell in cells if layout.walkable(cell)]
        self.up = [False] * len(self.cell) + [True] * len(layout.upstairs)
        self.cell += sorted(layout.upstairs)
        self._spots = {(cell, up): spot for spot, (cell, up) in enumerate(zip(self.cell, self.up, strict=True))}
        self.spots = range(len(self.cell))
        self.roofs = [spot for spot in self.spots if self.up[spot]]
        self._steps = [self._steps_from(spot, rules) for spot in self.spots]
        self._high = self._bits("building")
        self._low = self._high | self._bits("roof")
        self._walks: dict[int, list[int]] = {}
        self._ranges: dict[int, list[int]] = {}
        self._near: dict[tuple[int, int], list[int]] = {}
        self._covered: dict[int, frozenset[int]] = {}
        self._nearest_roof: list[int] = []

    def _bits(self, kind: PieceKind) -> int:
        return sum(1 << y * self.layout.wide + x for area in self.layout.of(kind) for x, y in area.cells())

    def spot(self, cell: Cell, up: bool = False) -> int:
        return self._spots[cell, up]

    def _steps_from(self, spot: int, rules: Rules) -> list[tuple[int, int]]:
        (x, y), up, ground = self.cell[spot], self.up[spot], self.layout.ground
        steps = []
        for dx in (-1, 0, 1):
            for dy in (-1, 0, 1):
                to = (x + dx, y + dy)
                # No cutting of corners.
                if (dx or dy) and all((cell, up) in self._spots for cell in (to, (x + dx, y), (x, y + dy))):
                    rubble = 0 if up else [ground.get((x, y)), ground.get(to)].count("rubble")
                    cost = (CONTACT if dx and dy else CELL) * (2 + rubble * (rules.movement.rubble - 1)) // 2
                    steps.append((self._spots[to, up], cost))
        for to in beside((x, y)):
            if (ground.get((x, y)), ground.get(to)) == (("roof", "ramp") if up else ("ramp", "roof")):
                steps.append((self._spots[to, not up], CELL + rules.movement.ramp))
        return steps

    def walk(self, start: int) -> list[int]:
        """The cost of walking between this spot and each other."""
        if start not in self._walks:
            self._walks[start] = self._spread([start])
        return self._walks[start]

    @property
    def to_roof(self) -> list[int]:
        self._nearest_roof = self._nearest_roof or self._spread(self.roofs)
        return self._nearest_roof

    def _spread(self, starts: list[int]) -> list[int]:
        costs = [FAR] * len(self.cell)
        queue = [(0, start) for start in starts]
        for start in starts:
            costs[start] = 0
        while queue:
            cost, spot = heappop(queue)
            if cost == costs[spot]:
                for to, step in self._steps[spot]:
                    if cost + step < costs[to]:
                        costs[to] = cost + step
                        heappush(queue, (cost + step, to))
        return costs

    def within(self, start: int, allowance: int) -> list[int]:
        if (start, allowance) not in self._near:
            self._near[start, allowance] = [spot for spot, cost in enumerate(self.walk(start)) if cost <= allowance]
        return self._near[start, allowance]

    def apart(self, first: int, second: int) -> float:
        (x, y), (to_x, to_y) = self.cell[first], self.cell[second]
        return hypot(to_x - x, to_y - y) * CELL

    def ranges(self, start: int) -> list[int]:
        """The range to each spot in sight. Buildings block it, but roofs only for two units on the ground."""
        if start not in self._ranges:
            (x, y), up, wide = self.cell[start], self.up[start], self.layout.wide
            found = []
            for (to_x, to_y), to_up in zip(self.cell, self.up, strict=True):
                line, cm = _line(to_x - x, to_y - y, wide)
                corner = min(y, to_y) * wide + min(x, to_x)
                blocks = self._high if up or to_up else self._low
                found.append(FAR if blocks >> corner & line else cm)
            self._ranges[start] = found
        return self._ranges[start]

    def sheltered_from(self, spot: int) -> frozenset[int]:
        """The spots from which a unit here is behind a wall: one on the next square towards them."""
        if spot not in self._covered:
            (x, y), ground = self.cell[spot], self.layout.ground
            walls = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if ground.get((x + dx, y + dy)) == "wall"]
            self._covered[spot] = frozenset(
                other
                for other in (self.spots if walls and not self.up[spot] else ())
                for dx, dy in [(self.cell[other][0] - x, self.cell[other][1] - y)]
                if not self.up[other]
                and (far := max(abs(dx), abs(dy))) > 1
                and (round(dx / far), round(dy / far)) in walls
            )
        return self._covered[spot]

    def to_edge(self, spot: int) -> int:
        """From a spot upstairs to the nearest drop."""
        (x, y), upstairs = self.cell[spot], self.layout.upstairs
        rings = (n for n in range(1, FAR) if any((x + dx * n, y + dy * n) not in upstairs for dx, dy in beside((0, 0))))
        return next(rings) * CELL - CELL // 2


@cache
def _line(dx: int, dy: int, wide: int) -> tuple[int, int]:
    """A line of sight that runs `dx`, `dy`: the squares that it crosses, as a bit mask, and its length in cm."""
    if (dx, dy) < (0, 0):
        return _line(-dx, -dy, wide)
    steps = max(abs(dx), abs(dy))
    squares = {(int(dx * n / steps + 0.5), int(dy * n / steps - min(dy, 0) + 0.5)) for n in range(1, steps)}
    return sum(1 << y * wide + x for x, y in squares), round(hypot(dx, dy) * CELL)
