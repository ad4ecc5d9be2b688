"""Squares, storeys and facings, and how players write them."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import repeat
from math import atan2, dist, hypot, pi
from typing import NamedTuple

from pike_tui.common.errors import PikeError
from pike_tui.common.text import quoted
from pike_tui.games.pike.board.layout import CELL, Cell

STEPS: dict[str, Cell] = {
    "n": (0, -1),
    "ne": (1, -1),
    "e": (1, 0),
    "se": (1, 1),
    "s": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (-1, -1),
}
"""Each facing, clockwise from the top, and the step that it leads to."""
FACINGS = tuple(STEPS)


class Spot(NamedTuple):
    """A square on one storey."""

    x: int
    y: int
    upstairs: bool = False

    @property
    def cell(self) -> Cell:
        return self.x, self.y


def cm_apart(first: Spot, second: Spot) -> float:
    """Between the squares' centres, whatever their storeys."""
    return hypot(first.x - second.x, first.y - second.y) * CELL


def cm_to_nearest(spots: list[Spot], others: list[Spot]) -> list[float]:
    """For each of `spots`, how far the nearest of `others` is. With no others it is 0."""
    if not others:
        return [0] * len(spots)
    cells = [spot[:2] for spot in spots]
    to_each = [map(dist, cells, repeat(other.cell)) for other in others]
    return [min(squares) * CELL for squares in zip(*to_each, strict=True)]


def _by_distance(to: Spot) -> Callable[[Spot], tuple[int, int, int]]:
    """Ties go to the topmost, and then the leftmost."""
    return lambda spot: ((spot.x - to.x) ** 2 + (spot.y - to.y) ** 2, spot.y, spot.x)


def nearest(to: Spot, spots: Iterable[Spot]) -> Spot | None:
    return min(spots, key=_by_distance(to), default=None)


def nearest_first(to: Spot, spots: Iterable[Spot]) -> list[Spot]:
    return sorted(spots, key=_by_distance(to))


def facing_towards(start: Spot, end: Spot) -> str:
    return FACINGS[round(atan2(end.x - start.x, start.y - end.y) / (pi / 4)) % len(FACINGS)]


@cache
def degrees_between(first: str, second: str) -> int:
    """The shorter way round."""
    eighths = abs(FACINGS.index(first) - FACINGS.index(second))
    return 45 * min(eighths, len(FACINGS) - eighths)


@cache
def facings_nearest(wanted: str) -> tuple[str, ...]:
    """Every facing, beginning with `wanted` and ending with its opposite."""
    return tuple(sorted(FACINGS, key=lambda facing: degrees_between(facing, wanted)))


def in_arc(shooter: Spot, facing: str, target: Spot) -> bool:
    across, down = STEPS[facing]
    return (target.x - shooter.x) * across + (target.y - shooter.y) * down >= 0


@lru_cache(maxsize=2048)
def read_point(text: str) -> Cell:
    """The square that holds a point given in cm."""
    if not (found := re.fullmatch(r"([0-9]{1,4}) *, *([0-9]{1,4})", text.strip())):
        raise PikeError(
            f"A point is two whole numbers of cm from the left and the top, as in 20,10, not {quoted(text)}"
        )
    return int(found[1]) // CELL, int(found[2]) // CELL


def point(cell: Cell) -> str:
    """A square's top left corner, in cm."""
    return f"{cell[0] * CELL},{cell[1] * CELL}"
