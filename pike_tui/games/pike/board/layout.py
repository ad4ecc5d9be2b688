"""A laid-out arena, on a grid of 5 cm squares. The origin is the top left corner."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count, repeat
from typing import Literal

from msgspec import Struct

CELL = 5
"""A square's side, in cm."""

Cell = tuple[int, int]
PieceKind = Literal["building", "roof", "ramp", "gangway", "wall", "rubble"]
"""A `roof` is a building with a second storey that can be stood on."""


class Area(Struct, frozen=True, array_like=True):
    x: int
    y: int
    wide: int = 1
    deep: int = 1

    def cells(self, margin: int = 0) -> Iterator[Cell]:
        for y in range(self.y - margin, self.y + self.deep + margin):
            for x in range(self.x - margin, self.x + self.wide + margin):
                yield x, y

    def holds(self, cell: Cell) -> bool:
        return self.x <= cell[0] < self.x + self.wide and self.y <= cell[1] < self.y + self.deep

    def overlaps(self, other: "Area") -> bool:
        across = self.x < other.x + other.wide and other.x < self.x + self.wide
        return across and self.y < other.y + other.deep and other.y < self.y + self.deep


class Piece(Struct, frozen=True, array_like=True):
    kind: PieceKind
    area: Area


class Layout(Struct, frozen=True, dict=True):
    """`stations` are in clockwise order. A side with no `starts` may start anywhere."""

    wide: int
    deep: int
    seed: int | None
    """What it was generated from, if it was."""
    pieces: tuple[Piece, ...]
    stations: tuple[Cell, ...]
    starts: dict[str, tuple[Area, ...]]
    route: tuple[Cell, ...] = ()
    """The vehicle's squares, from where it starts to where it arrives."""
    objects: tuple[Cell, ...] = ()

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.wide, self.deep, self.pieces))

    @cached_property
    def ground(self) -> dict[Cell, PieceKind]:
        """What stands on each square. A gangway passes over open ground."""
        return {cell: p.kind for p in self.pieces if p.kind != "gangway" for cell in p.area.cells()}

    @cached_property
    def upstairs(self) -> frozenset[Cell]:
        return frozenset(cell for p in self.pieces if p.kind in ("roof", "gangway") for cell in p.area.cells())

    def labelled(self, *, numbered: bool = False) -> Iterator[tuple[str, Area, str]]:
        """Everything on the map, each with its kind and its label."""
        labels = map(str, count(1)) if numbered else repeat("")
        for kind in ("building", "roof", "ramp", "wall", "rubble"):
            yield from ((kind, area, next(labels)) for area in sorted(self.of(kind), key=lambda area: (area.x, area.y)))
        yield from (("gangway", area, f"G{n}") for n, area in enumerate(self.of("gangway"), 1))
        yield from (("station", Area(*cell), f"S{n}") for n, cell in enumerate(self.stations, 1))
        yield from (("object", Area(*cell), f"O{n}") for n, cell in enumerate(self.objects, 1))
        yield from (("start", area, side) for side, areas in self.starts.items() for area in areas)
        yield from (("route", Area(*cell), "" if n else "V") for n, cell in enumerate(self.route))

    def of(self, kind: PieceKind) -> list[Area]:
        return [piece.area for piece in self.pieces if piece.kind == kind]

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.wide and 0 <= cell[1] < self.deep

    def walkable(self, cell: Cell) -> bool:
        return self.holds(cell) and self.ground.get(cell) not in ("building", "roof")


def beside(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)
