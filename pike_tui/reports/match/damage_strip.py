"""A damage sheet drawn as a strip, so that five fit a page."""

import math
from collections.abc import Sequence

from rich.cells import cell_len

from pike_tui.engine.views import Build, Sheet, Ticks
from pike_tui.reports.art.figures import draw_figures
from pike_tui.reports.art.shapes import Drawing, Label, Stroke, rectangle
from pike_tui.reports.art.silhouettes import draw_silhouette

_WIDTH, _LEFT, _MARGIN = 180.0, 21.0, 2.5
_BOX, _TICK, _ROW = 4.0, 3.2, 4.3
_ACROSS = 35


def _box(drawing: Drawing, x: float, y: float, size: float, mark: str) -> None:
    corners = rectangle(x, y, size, size)
    drawing.lines.append(Stroke(corners, 0.22))
    if mark == "#":
        drawing.lines += [Stroke(corners[at : at + 3 : 2], 0.35) for at in (0, 1)]


def _hits(marks: str, least_rows: int = 2) -> Drawing:
    """In fives. Beyond two rows, the rows grow longer too, for the strip to shrink them."""
    across = max(_ACROSS, 5 * math.ceil(math.sqrt(len(marks) * _ACROSS / 2) / 5))
    drawing = Drawing(across * _BOX + (across // 5 - 1) * 1.6, max(least_rows, math.ceil(len(marks) / across)) * _ROW)
    for at, mark in enumerate(marks):
        down, column = divmod(at, across)
        _box(drawing, column * _BOX + column // 5 * 1.6, down * _ROW, _BOX, mark)
    return drawing


def _ticks(groups: Sequence[Ticks], width: float) -> Drawing:
    """Each label before its boxes. A group starts a new row unless it fits on the last."""
    drawing, x, y = Drawing(width, 0), 0.0, 0.0
    for group in groups:
        rooms = [min(30, 1.2 * cell_len(label) + 1) for label, _ in group]
        wides = [room + _TICK * len(marks) + 2.6 for room, (_, marks) in zip(rooms, group, strict=True)]
        for at, (label, marks) in enumerate(group):
            if x and x + (wides[at] if at else sum(wides)) - 2 > width:
                x, y = 0, y + _ROW
            for place, mark in enumerate(marks):
                _box(drawing, x + place * _TICK, y, _TICK, mark)
            start = x + _TICK * len(marks) + 0.8
            drawing.labels.append(Label(start, y + _TICK / 2, label, 2.5, "start", room=rooms[at]))
            x += wides[at]
        x += 3
    drawing.height = y + _ROW
    return drawing


def _border(drawing: Drawing, colour: str) -> None:
    drawing.lines.append(Stroke(rectangle(0.3, 0.3, _WIDTH - 0.6, drawing.height - 0.6), 0.45, ink=colour))


def draw_slim_strip(sheet: Sheet, colour: str) -> Drawing:
    """For what has only Hits, such as a gangway or a vehicle."""
    hits, left = _hits("".join(sheet.boxes).replace(" ", ""), least_rows=1), 42.0
    zoom = min(1, (_WIDTH - _MARGIN - left) / hits.width)
    drawing = Drawing(_WIDTH, max(9.4, hits.height * zoom + 3))
    about = ", ".join(f"{label} {value}" for label, value in sheet.figures)
    drawing.labels.append(Label(_MARGIN, 3.2, sheet.title, 3.6, "start", bold=True, room=left - 2 * _MARGIN))
    drawing.labels.append(Label(_MARGIN, 6.8, about, 2.6, "start", room=left - 2 * _MARGIN))
    drawing.place(hits, left, (drawing.height - hits.height * zoom) / 2, zoom)
    _border(drawing, colour)
    return drawing


def draw_strip(sheet: Sheet, build: Build, colour: str) -> Drawing:
    drawing, right = Drawing(_WIDTH, 0), _WIDTH - _MARGIN
    drawing.place(draw_silhouette(build.size, build.ranges, build.blade, colour), _MARGIN, 1.8, 0.78)
    drawing.labels.append(Label(_LEFT, 3.6, sheet.title, 4.4, "start", bold=True, room=58))
    drawing.labels.append(Label(_LEFT + 96, 3.8, sheet.subtitle, 2.6, "end", room=36))
    drawing.place(draw_figures(sheet.figures, 96, 8.4), _LEFT, 6.8)
    step = min(3.4, 14 / max(1, len(sheet.lines)))
    for at, (label, value) in enumerate(sheet.lines):
        y, size = 1.8 + step * (at + 0.5), min(2.6, step)
        drawing.labels.append(Label(_LEFT + 99, y, label.rstrip(":"), size, "start", bold=True, room=15))
        drawing.labels.append(Label(_LEFT + 115, y, value, size, "start", room=right - _LEFT - 115))
    hits = _hits("".join(sheet.boxes).replace(" ", ""))
    drawing.place(hits, _LEFT, 16.8, min(1, (right - _LEFT) / hits.width, 2 * _ROW / hits.height))
    ticks = _ticks(sheet.ticks, right - _MARGIN)
    drawing.place(ticks, _MARGIN, 27.4)
    drawing.height = 28.2 + ticks.height
    drawing.lines.append(Stroke([(_MARGIN, 26.2), (right, 26.2)], 0.15, faint=True))
    _border(drawing, colour)
    return drawing
