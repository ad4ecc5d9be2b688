"""The board as a match left it, small enough to stand beside the key moments."""

import math
from collections.abc import Iterator, Mapping

from pike_tui.common.text import listed
from pike_tui.games.recap import FinalBoard, UnitCounter
from pike_tui.reports.art.crest import Crest
from pike_tui.reports.art.shapes import Drawing, Label, Point, Stroke, polar, polygon, rectangle
from pike_tui.reports.document import Paragraph, Picture

_WIDEST, _DEEPEST = 84.0, 48.0
_FILLS = {"building": "#777777", "roof": "#d4d4d4", "gangway": "#d4d4d4"}


def _piece(kind: str, x: float, y: float, wide: float, deep: float, unit: float) -> Iterator[Stroke]:
    middle = (x + wide / 2, y + deep / 2)
    if kind == "wall":
        ends = [(x, middle[1]), (x + wide, middle[1])] if wide > deep else [(middle[0], y), (middle[0], y + deep)]
        yield Stroke(ends, 0.5)
    elif kind == "ramp":
        yield Stroke([(x, y + deep), (middle[0], y), (x + wide, y + deep)], 0.2, fill="white")
    elif kind == "route":
        yield Stroke(polygon(middle, unit / 8, 4), 0, fill="black")
    elif kind == "rubble":
        yield Stroke(rectangle(x, y, wide, deep), 0.2, (0.3, 0.5))
    else:
        yield Stroke(rectangle(x, y, wide, deep), 0.15, fill=_FILLS.get(kind, "white"))


def _cross(centre: Point, colour: str) -> list[Stroke]:
    corners = polygon(centre, 1.1, 4, math.tau / 8)
    return [Stroke(corners[at::2], 0.45, ink=colour) for at in (0, 1)]


def _counter(drawing: Drawing, counter: UnitCounter, centre: Point, radius: float, colour: str) -> None:
    """A disc, or a square if it is on a roof, with a point where it faces."""
    angle = math.atan2(counter.facing[0], -counter.facing[1])
    nose = [polar(centre, radius * reach, angle + turn) for reach, turn in ((0.9, -0.6), (1.7, 0), (0.9, 0.6))]
    body = polygon(centre, radius * 1.3, 4, math.tau / 8) if counter.roof else polygon(centre, radius, 16)
    drawing.lines += [Stroke(nose, 0, fill=colour), Stroke(body, 0.15, fill=colour, ink="white")]
    drawing.labels.append(Label(*centre, counter.id, radius * 1.25, bold=True, ink="white", room=radius * 1.8))


def _key(drawing: Drawing, board: FinalBoard) -> None:
    """Below the board, five entries to a row."""
    kinds = list(dict.fromkeys(piece[0] for piece in board.pieces if not piece[5]))
    top = drawing.height + 2.4
    for at, entry in enumerate(["on the ground", "on a roof", "went out", *kinds]):
        x, y = 1 + at % 5 * 17, top + at // 5 * 3.8
        if entry in kinds:
            drawing.lines += _piece(entry, x, y - 1.2, 3, 2.4, 3)
        elif entry == "went out":
            drawing.lines += _cross((x + 1.5, y), "black")
        else:
            _counter(
                drawing, UnitCounter("", "", 0, 0, (0, -1), entry == "on a roof", False), (x + 1.5, y), 1.1, "black"
            )
        drawing.labels.append(Label(x + 4, y, entry.capitalize(), 2.4, "start", room=12.5))
        drawing.height = y + 2


def final_board(board: FinalBoard, crests: Mapping[str, Crest]) -> Picture:
    unit = min(_WIDEST / board.wide, _DEEPEST / board.deep)
    wide, deep, edge = board.wide * unit, board.deep * unit, 1.0
    drawing = Drawing(_WIDEST + 2 * edge, deep + 2 * edge, [Stroke(rectangle(edge, edge, wide, deep), 0.4)])

    def middle(x: float, y: float) -> Point:
        return edge + (x + 0.5) * unit, edge + (y + 0.5) * unit

    taken = {(counter.x, counter.y) for counter in board.counters}
    for kind, x, y, across, down, label in board.pieces:
        drawing.lines += _piece(kind, edge + x * unit, edge + y * unit, across * unit, down * unit, unit)
        if kind in ("station", "object") and (x, y) not in taken:
            drawing.labels.append(Label(*middle(x, y), label, unit * 0.7, room=unit))
    for counter in sorted(board.counters, key=lambda counter: not counter.out):
        centre, colour = middle(counter.x, counter.y), crests[counter.side].colour if counter.side else "black"
        if counter.out:
            drawing.lines += _cross(centre, colour)
        else:
            _counter(drawing, counter, centre, max(1.3, unit * 0.52), colour)
    _key(drawing, board)
    standing = [f"{counter.id}{' (roof)' if counter.roof else ''}" for counter in board.counters if not counter.out]
    return Picture(drawing, stand_in=(Paragraph(f"Still on it: {listed(standing) or 'no one'}.", "aside"),))
