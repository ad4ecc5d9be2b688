"""Drawing a board. Every kind of piece, and every side, has a shape of its own, so it reads without colour."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from textual.content import Content, Span

from pike_tui.engine.board_views import COMPASS, BoardPiece, BoardUnit, BoardView, Cell, Square, Trace
from pike_tui.ui.theme import side_colour


class Scale(NamedTuple):
    """How many of the terminal's cells one square takes."""

    across: int
    down: int


SMALL, MEDIUM, LARGE, HUGE = Scale(2, 1), Scale(3, 1), Scale(4, 2), Scale(6, 3)


@dataclass(frozen=True)
class Marks:
    """What is drawn over the board."""

    chosen: str = ""
    reach: frozenset[Square] = frozenset()
    trace: Trace | None = None
    """The path or line to the cursor."""
    cursor: Square | None = None
    facing: str = ""
    """How the chosen unit would face under the cursor, if it can stand there."""


class _Tile(NamedTuple):
    rows: tuple[str, ...]
    ink: str
    """The style of its text. `paper` is its background."""
    paper: str = ""
    mark: str = ""
    """The colour of the mark that `_stamped` has put on it, if any."""


LEGEND = (
    ("1↗ 1◥", "A1 and B1, facing north-east"),
    ("1⇗ 1◹", "C1 and D1"),
    ("██", "building"),
    ("▒▒", "roof"),
    ("══ ║║", "gangway, with ground under it"),
    ("/\\", "ramp"),
    ("##", "wall"),
    ("::", "rubble"),
    ("⌂2 ⌂A", "station 2; one with A's marker"),
    ("»»", "the vehicle's route"),
    ("a b", "starting areas"),
    ("•", "where the chosen unit can go"),
    ("● ○", "this move's path; the last's"),
    ("* +", "this shot's line; the last's"),
    ("><", "what blocks the shot"),
    ("1_", "prone. Underlined is upstairs"),
    ("12", "units on and under a gangway"),
    ("×", "in close combat"),
)
_PLAIN = "↑↗→↘↓↙←↖"
_ARROWS = {"A": _PLAIN, "B": "▲◥▶◢▼◣◀◤", "C": "⇑⇗⇒⇘⇓⇙⇐⇖", "D": "△◹▷◿▽◺◁◸"}
_TO_CURSOR = {"path": "●", "shot": "*"}
_LAST = {"path": ("○", "$foreground"), "shot": ("+", "bold $error")}
_FILLS = {
    "building": ("█", "$faint", ""),
    "roof": ("▒", "$primary 70%", "$roof"),
    "ramp": ("/\\", "bold $primary", ""),
    "wall": ("#", "$foreground", ""),
    "rubble": (":", "$warning 70%", ""),
    "route": ("»", "$accent 60%", ""),
}


def scale_for(board: BoardView, width: int, height: int) -> Scale:
    """The largest scale at which the whole board fits, or else the smallest."""
    scales = (HUGE, LARGE, MEDIUM)
    fitting = (s for s in scales if board.wide * s.across <= width and board.deep * s.down <= height)
    return next(fitting, SMALL)


def draw_board(
    board: BoardView, scale: Scale, marks: Marks | None = None, columns: range | None = None, rows: range | None = None
) -> list[Content]:
    """`columns` and `rows` are the squares to draw, where that is not all of them."""
    marks = marks or Marks()
    tiles = dict(_terrain(board.wide, board.deep, board.pieces, scale))
    for cell in {square.cell for square in marks.reach}:
        tiles[cell] = _reachable(tiles[cell])
    if board.last:
        _trace(tiles, board.last, *_LAST[board.last.kind])
    if marks.trace:
        _trace(tiles, marks.trace, _TO_CURSOR[marks.trace.kind], "bold $accent")
    standing: dict[Cell, list[BoardUnit]] = {}
    for unit in sorted(board.units, key=lambda unit: not unit.at.upstairs):
        standing.setdefault(unit.at.cell, []).append(unit)
    for cell, units in standing.items():
        tiles[cell] = _units(units, marks.chosen, scale, on_station=_shows(tiles[cell], "⌂"))
    if cursor := marks.cursor:
        if scale.down == 1 and (pointed_at := [unit for unit in board.units if unit.at == cursor]):
            # Two units in one square have no room for their facings, so the cursor shows its own storey's.
            tiles[cursor.cell] = _units(pointed_at, marks.chosen, scale)
        tiles[cursor.cell] = _cursor(tiles[cursor.cell], cursor, cursor.cell in standing, marks, scale)
        if cursor.cell in standing or marks.facing:
            _bracket(tiles, cursor.cell, set(standing))
    lines = []
    for y in rows or range(board.deep):
        row = [tiles[x, y] for x in columns or range(board.wide)]
        lines += [_line(tuple(row), line) for line in range(scale.down)]
    return lines


def token(unit: str, facing: str, scale: Scale = SMALL) -> str:
    """A unit in two cells: the key that chooses it, and an arrow. At SMALL, its shape shows the side."""
    if not facing:
        return unit[:2].ljust(2)
    number = unit[1:] or unit
    if len(number) > 1:
        number = "0abcdefghijklmnopqrstuvwxyz"[min(int(number) - 10, 26)]
    arrows = _ARROWS.get(unit[0], _PLAIN) if scale == SMALL else _PLAIN
    return number + arrows[COMPASS.index(facing)]


@lru_cache(maxsize=512)
def _line(tiles: tuple[_Tile, ...], line: int) -> Content:
    text, spans = "", []
    for (ink, paper), run in groupby(tiles, lambda tile: (tile.ink, tile.paper)):
        start = len(text)
        text += "".join(tile.rows[line] for tile in run)
        spans.append(Span(start, len(text), f"{ink} on {paper}" if paper else ink))
    if line == _mark_row(len(tiles[0].rows)):
        across = len(tiles[0].rows[0])
        cells = enumerate(range(_mark_place(across), len(text), across))
        spans += [Span(cell, cell + 1, tiles[at].mark) for at, cell in cells if tiles[at].mark]
    return Content(text, spans)


def _written(scale: Scale, *rows: str, fill: str = " ") -> tuple[str, ...]:
    """`rows` are written for a square of at most four cells by two. A larger one has a margin round them."""
    if scale == HUGE:
        rows = ("", *(f" {row}" for row in rows)) if rows else ()
    return tuple((row + fill * scale.across)[: scale.across] for row in (*rows, "", "", "")[: scale.down])


def _dotted(scale: Scale, mark: str) -> tuple[str, ...]:
    return _written(scale, mark if scale == SMALL else f" {mark}")


@lru_cache(maxsize=8)
def _terrain(wide: int, deep: int, pieces: tuple[BoardPiece, ...], scale: Scale) -> dict[Cell, _Tile]:
    ground = _Tile(_dotted(scale, "·"), "$faint")
    tiles = {(x, y): ground for x in range(wide) for y in range(deep)}
    roofs = {cell for piece in pieces if piece.kind == "roof" for cell in piece.cells}
    for piece in pieces:
        tiles |= dict.fromkeys(piece.cells, _piece(piece, roofs, scale))
        if piece.kind == "gangway" and scale.down > 1:
            middle = piece.cells[len(piece.cells) // 2]
            *upper, lower = tiles[middle].rows
            tiles[middle] = tiles[middle]._replace(rows=(*upper, piece.label.center(scale.across, lower[0])))
    return tiles


def _piece(piece: BoardPiece, roofs: set[Cell], scale: Scale) -> _Tile:
    if piece.kind == "start":
        return _Tile(_dotted(scale, piece.sides.lower()), f"{side_colour(piece.sides)} 70%")
    if piece.kind == "station":
        name = (piece.sides or piece.label) if scale == SMALL else piece.label + piece.sides
        return _Tile(_written(scale, f"⌂{name}"), f"bold {side_colour(piece.sides[:1])}", "$panel")
    if piece.kind == "gangway":
        return _Tile(_written(scale, fill="║" if _runs_down(piece, roofs) else "═"), "$secondary")
    fill, ink, paper = _FILLS[piece.kind]
    return _Tile(_written(scale, fill=fill), ink, paper)


def _runs_down(gangway: BoardPiece, roofs: set[Cell]) -> bool:
    """Whether a gangway runs north to south. For a square one, the roofs that it joins decide."""
    (left, top), (right, bottom) = min(gangway.cells), max(gangway.cells)
    if bottom - top == right - left:
        return {(left, top - 1), (left, bottom + 1)} <= roofs
    return bottom - top > right - left


def _mark_place(across: int) -> int:
    return (across - 1) // 2


def _mark_row(down: int) -> int:
    return (down - 1) // 2


@lru_cache(maxsize=256)
def _stamped(tile: _Tile, mark: str, ink: str) -> _Tile:
    """Put a mark in one cell of a square, so the others still show the terrain. A station is left unmarked."""
    if _shows(tile, "⌂"):
        return tile
    rows = list(tile.rows)
    row, at = _mark_row(len(rows)), _mark_place(len(rows[0]))
    rows[row] = rows[row][:at] + mark + rows[row][at + 1 :]
    return tile._replace(rows=tuple(rows), mark=ink)


def _shows(tile: _Tile, mark: str) -> bool:
    return any(mark in row for row in tile.rows)


@lru_cache(maxsize=128)
def _reachable(tile: _Tile) -> _Tile:
    if _shows(tile, "▒"):
        return _stamped(tile, "•", "bold $success")._replace(ink="$success 40%", paper="$reach")
    ink = "$success" if tile.ink == "$faint" else tile.ink
    return _stamped(tile, "•", "")._replace(ink=ink, paper="$reach")


def _trace(tiles: dict[Cell, _Tile], trace: Trace, mark: str, ink: str) -> None:
    for cell in trace.cells:
        tiles[cell] = _stamped(tiles[cell], mark, ink)
    if cell_in_the_way := trace.blocked_at:
        rows = tuple("><".center(len(row)) for row in tiles[cell_in_the_way].rows)
        tiles[cell_in_the_way] = _Tile(rows, "bold $background", "$error")


def _name(unit: str, facing: str, scale: Scale) -> str:
    arrow = _PLAIN[COMPASS.index(facing)] if facing else ""
    return token(unit, facing) if len(unit + arrow) > scale.across or scale == SMALL else unit + arrow


def _units(units: list[BoardUnit], chosen: str, scale: Scale, *, on_station: bool = False) -> _Tile:
    """Two units share a square only when one is on a gangway. That one comes first in `units`."""
    unit = next((unit for unit in units if unit.id == chosen), units[0])
    name, state = _name(unit.id, unit.facing, scale), "_" if unit.prone else "×" if unit.engaged else ""
    if len(units) > 1 and scale.down > 1:
        rows = _written(scale, *(_name(each.id, each.facing, scale) for each in units))
    elif len(units) > 1:
        rows = _written(scale, "".join(token(each.id, each.facing)[0] for each in units))
    elif scale.down > 1:
        rows = _written(scale, name + state, f"⌂{unit.hits:>2}" if on_station else f"{unit.hits:>3}")
    else:
        rows = _written(scale, name[:-1] + "_" if unit.prone else name)
    ink = "bold underline" if unit.at.upstairs else "bold"
    if unit.id == chosen:
        return _Tile(rows, f"{ink} $background", "$foreground")
    return _Tile(rows, f"{ink} $background", side_colour(unit.side))


def _cursor(tile: _Tile, cursor: Square, taken: bool, marks: Marks, scale: Scale) -> _Tile:
    ink = "bold underline $background" if cursor.upstairs else "bold $background"
    if marks.facing:
        named = _mark_row(scale.down) + 1
        rows = (*_written(scale, _name(marks.chosen, marks.facing, scale))[:named], *tile.rows[named:])
    elif taken:
        rows = tile.rows
    else:
        rows = tuple(f"[{row[1:-1]}]" for row in tile.rows)
    return _Tile(rows, ink, "$accent")


def _bracket(tiles: dict[Cell, _Tile], cell: Cell, taken: set[Cell]) -> None:
    """A unit fills its square, so the cursor's brackets go in the squares beside it, unless they would hide another."""
    left, right = (cell[0] - 1, cell[1]), (cell[0] + 1, cell[1])
    for beside, bracket in ((left, "["), (right, "]")):
        if beside not in tiles or beside in taken or _shows(tiles[beside], "⌂") or _shows(tiles[beside], "><"):
            continue
        rows = tuple(row[:-1] + bracket if beside == left else bracket + row[1:] for row in tiles[beside].rows)
        tiles[beside] = tiles[beside]._replace(rows=rows)
