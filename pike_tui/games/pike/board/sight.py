"""What can be seen from where, along the line between two squares' centres."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from pike_tui.games.pike.board.layout import Area, Cell, Layout, PieceKind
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
        self._roof_at: dict[Cell, Area] = {cell: roof for roof in layout.of("roof") for cell in roof.cells()}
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
        ground, roof_at = self._layout.ground, self._roof_at
        own_roofs = [roof_at.get(spot.cell) for spot in (first, second) if spot.upstairs]

        def blocks(cell: Cell) -> bool:
            kind = ground.get(cell)
            return kind == "building" or (kind == "roof" and len(own_roofs) < 2 and roof_at[cell] not in own_roofs)

        x, y = first.cell
        line = line_to(second.x - x, second.y - y)
        for across, down in line.through:
            if (cell := (x + across, y + down)) in ground and blocks(cell):
                return ground[cell], cell
        for pair in line.between:
            one, other = ((x + across, y + down) for across, down in pair)
            if blocks(one) and blocks(other):
                return ground[one], one
        return None

    def behind_wall(self, target: Spot, shooter: Spot) -> bool:
        if target.upstairs or shooter.upstairs or target.cell not in self._near_walls:
            return False
        # A line leaves the eight squares around its start within two squares.
        first_two = line_to(shooter.x - target.x, shooter.y - target.y).through[:2]
        return any(max(abs(x), abs(y)) == 1 and (target.x + x, target.y + y) in self._walls for x, y in first_two)


@lru_cache(maxsize=16)
def sight_on(layout: Layout) -> Sight:
    return Sight(layout)
