"""What can be seen from where, along the line between two squares' centres."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from pike_tui.engine.match_caches import until_match_closes
from pike_tui.games.pike.board.layout import Cell, Layout, PieceKind
from pike_tui.games.pike.board.squares import Spot


class SightLine(NamedTuple):
    """Its squares are counted from its start, and leave out both of its ends."""

    through: tuple[Cell, ...]
    between: tuple[tuple[Cell, Cell], ...]
    """Pairs that touch at a corner which it passes through exactly."""


@cache
def line_to(across: int, down: int) -> SightLine:
    step_x, step_y = (1 if across > 0 else -1), (1 if down > 0 else -1)
    x = y = 0
    through, between = [], []
    while (x, y) != (across, down):
        # Which of the square's edges the line reaches first, in whole numbers so that a corner is exact.
        lead = (1 + 2 * abs(x)) * abs(down) - (1 + 2 * abs(y)) * abs(across)
        if lead == 0:
            between.append(((x + step_x, y), (x, y + step_y)))
        if lead <= 0:
            x += step_x
        if lead >= 0:
            y += step_y
        through.append((x, y))
    return SightLine(tuple(through[:-1]), tuple(between))


_UNKNOWN, _CLEAR, _BLOCKED = range(3)


class Sight:
    """Bots ask this millions of times, so every answer is kept, in one byte."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._buildings = {cell for cell, kind in layout.ground.items() if kind == "building"}
        self._solid = {cell for cell, kind in layout.ground.items() if kind in ("building", "roof")}
        self._solid_from: dict[Cell, set[Cell]] = {}
        """A roof does not block the view between itself and the ground."""
        for roof in layout.of("roof"):
            self._solid_from |= dict.fromkeys(roof.cells(), self._solid.difference(roof.cells()))
        self._walls = {cell for wall in layout.of("wall") for cell in wall.cells()}
        self._near_walls = {cell for wall in layout.of("wall") for cell in wall.cells(margin=1)}
        self._seen: dict[Spot, bytearray] = defaultdict(lambda: bytearray(2 * layout.wide * layout.deep))
        self.blocker = lru_cache(maxsize=512)(self._blocker)

    def sees(self, first: Spot, second: Spot) -> bool:
        x, y, upstairs = second
        known, place = self._seen[first], 2 * (y * self._layout.wide + x) + upstairs
        if known[place] == _UNKNOWN:
            known[place] = _BLOCKED if self._blocker(first, second) else _CLEAR
        return known[place] == _CLEAR

    def _blocker(self, first: Spot, second: Spot) -> tuple[PieceKind, Cell] | None:
        """What is in the way, and one of its squares."""
        x, y, up = first
        ground, solid = self._layout.ground, self._solid
        if up and second.upstairs:
            solid = self._buildings
        elif up or second.upstairs:
            solid = self._solid_from.get(first.cell if up else second.cell, solid)
        line = line_to(second.x - x, second.y - y)
        for across, down in line.through:
            if (cell := (x + across, y + down)) in solid:
                return ground[cell], cell
        for (across, down), (other_across, other_down) in line.between:
            if (cell := (x + across, y + down)) in solid and (x + other_across, y + other_down) in solid:
                return ground[cell], cell
        return None

    def behind_wall(self, target: Spot, shooter: Spot) -> bool:
        if target.upstairs or shooter.upstairs or target.cell not in self._near_walls:
            return False
        # A line leaves the eight squares around its start within two squares.
        first_two = line_to(shooter.x - target.x, shooter.y - target.y).through[:2]
        return any(max(abs(x), abs(y)) == 1 and (target.x + x, target.y + y) in self._walls for x, y in first_two)


@until_match_closes
@lru_cache(maxsize=16)
def sight_on(layout: Layout) -> Sight:
    return Sight(layout)
