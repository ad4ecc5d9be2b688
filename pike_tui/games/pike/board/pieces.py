"""A layout as a list of pieces, which is how scripts, rulesets and the editor give one."""

import re
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, cast, get_args

from pike_tui.common.errors import PikeError
from pike_tui.common.text import one_of, quoted
from pike_tui.engine.notation.lines import Line
from pike_tui.games.pike.board.layout import CELL, Area, Cell, Layout, Piece, PieceKind
from pike_tui.games.pike.board.squares import point, read_point
from pike_tui.games.pike.ruleset.scenarios import LARGEST, MOST_GANGWAYS

MARKS = ("station", "start", "route", "object")
"""Pieces that mark a place and stand in no one's way."""
ONE_SQUARE = ("station", "route", "object")
SMALLEST_BOARD = 2 * CELL
_USAGE = "Write: piece KIND LEFT,TOP [ACROSSxDOWN], in cm"


class ListedPiece(NamedTuple):
    kind: str
    area: Area
    side: str = ""
    """Whose starting area it is."""

    def __str__(self) -> str:
        area = self.area
        size = f" {area.wide * CELL}x{area.deep * CELL}" if (area.wide, area.deep) != (1, 1) else ""
        return f"{self.kind} {point((area.x, area.y))}{size}{f' side={self.side}' if self.side else ''}"


def read_size(text: str, what: str, least: int = CELL) -> tuple[int, int]:
    """In squares, from cm."""
    found = re.fullmatch(r"([0-9]{1,4})[x×]([0-9]{1,4})", text.strip().lower())
    if not found:
        raise PikeError(f"The size of {what} is across and down in cm, as in 15x10, not {quoted(text)}")
    across, down = map(int, found.groups())
    if across % CELL or down % CELL or not (least <= across <= LARGEST and least <= down <= LARGEST):
        raise PikeError(f"Each side of {what} is a multiple of {CELL} cm from {least} to {LARGEST}, not {text}")
    return across // CELL, down // CELL


def read_piece(line: Line, sides: Sequence[str]) -> ListedPiece:
    if len(line.words) not in (2, 3) or set(line.options) - {"side"}:
        raise PikeError(_USAGE)
    kind = one_of(line.words[0], "piece", (*get_args(PieceKind), *MARKS))
    if (kind == "start") != ("side" in line.options):
        raise PikeError("A start, and no other piece, names its side, as in: piece start 0,0 10x10 side=A")
    size = read_size(line.words[2], f"a {kind}") if line.words[2:] else (1, 1)
    if kind in ONE_SQUARE and size != (1, 1):
        raise PikeError(f"Each {kind} piece is one square")
    side = one_of(line.options["side"], "side", sides) if kind == "start" else ""
    return ListedPiece(kind, Area(*read_point(line.words[1]), *size), side)


def pieces_of(layout: Layout) -> list[ListedPiece]:
    marks = {"station": layout.stations, "route": layout.route, "object": layout.objects}
    return [
        *(ListedPiece(piece.kind, piece.area) for piece in layout.pieces),
        *(ListedPiece("start", area, side) for side, areas in layout.starts.items() for area in areas),
        *(ListedPiece(kind, Area(*cell)) for kind, cells in marks.items() for cell in cells),
    ]


def with_piece(layout: Layout, piece: ListedPiece) -> Layout:
    """Raises `PikeError`, with the reason, if it cannot go there."""
    pieces = pieces_of(layout)
    _check_fit(layout, pieces, piece)
    return from_pieces(layout.wide, layout.deep, [*pieces, piece])


def from_pieces(wide: int, deep: int, pieces: Sequence[ListedPiece]) -> Layout:
    def cells(kind: str) -> tuple[Cell, ...]:
        return tuple((piece.area.x, piece.area.y) for piece in pieces if piece.kind == kind)

    terrain = tuple(Piece(cast(PieceKind, piece.kind), piece.area) for piece in pieces if piece.kind not in MARKS)
    sides = sorted({piece.side for piece in pieces if piece.side})
    starts = {side: tuple(piece.area for piece in pieces if piece.side == side) for side in sides}
    return Layout(wide, deep, None, terrain, cells("station"), starts, cells("route"), cells("object"))


def check_layout(layout: Layout) -> None:
    """For one that was read from a file."""
    read_size(f"{layout.wide * CELL}x{layout.deep * CELL}", "the board", SMALLEST_BOARD)
    pieces = pieces_of(layout)
    for number, piece in enumerate(pieces):
        _check_fit(layout, pieces[:number], piece)


def _check_fit(layout: Layout, others: Sequence[ListedPiece], piece: ListedPiece) -> None:
    """`layout` gives only the board's size."""
    area, name = piece.area, f"The {piece.kind} at {point((piece.area.x, piece.area.y))}"
    if not (layout.holds((area.x, area.y)) and layout.holds((area.x + area.wide - 1, area.y + area.deep - 1))):
        raise PikeError(f"{name} runs off the board, which is {layout.wide * CELL} x {layout.deep * CELL} cm")
    if piece.kind == "gangway" and sum(1 for other in others if other.kind == "gangway") >= MOST_GANGWAYS:
        raise PikeError(f"A board has at most {MOST_GANGWAYS} gangways")
    if piece.kind == "route" and (route := [other.area for other in others if other.kind == "route"]):
        x, y = route[-1].x, route[-1].y
        if max(abs(area.x - x), abs(area.y - y)) != 1:
            raise PikeError(f"{name} is not next to the route's last square, at {point((x, y))}")
    for other in others:
        if area.overlaps(other.area) and _clash(piece.kind, other.kind):
            raise PikeError(f"{name} overlaps the {other.kind} at {point((other.area.x, other.area.y))}")


def _clash(first: str, second: str) -> bool:
    kinds = {first, second}
    if "start" in kinds or kinds == {"route"}:
        return False
    if first == second or kinds & {"building", "roof"} or kinds == {"route", "object"}:
        return True
    # A gangway passes over whatever is on open ground, and a mark can lie on it.
    return not kinds & {"gangway", *MARKS}


def completed(layout: Layout, route: int, objects: int) -> Layout:
    """With a route of `route` cm and a square for each of the scenario's objects, where the pieces gave none."""
    added = []
    steps = ceil(route / CELL)
    if route and not layout.route:
        rows = sorted(range(layout.deep), key=lambda y: abs(y - layout.deep // 2))
        clear = (
            y for y in rows if all(layout.walkable((x, y)) and (x, y) not in layout.objects for x in range(steps + 1))
        )
        if (row := next(clear, None)) is None:
            raise PikeError(f"No row has {route} cm clear for the vehicle. Give its route, a square at a time")
        added += [ListedPiece("route", Area(x, row)) for x in range(steps + 1)]
    elif route and len(layout.route) <= steps:
        raise PikeError(f"The route on the board is {(len(layout.route) - 1) * CELL} cm, and the vehicle needs {route}")
    used = {*layout.route, *layout.objects, *layout.stations, *((piece.area.x, piece.area.y) for piece in added)}
    free = [cell for cell in Area(0, 0, layout.wide, layout.deep).cells() if layout.walkable(cell) and cell not in used]
    free.sort(key=lambda cell: abs(cell[0] - layout.wide // 2) + abs(cell[1] - layout.deep // 2))
    if len(free) < (missing := max(0, objects - len(layout.objects))):
        raise PikeError("The board has no room for the scenario's objects")
    added += [ListedPiece("object", Area(*cell)) for cell in free[:missing]]
    return from_pieces(layout.wide, layout.deep, [*pieces_of(layout), *added]) if added else layout
