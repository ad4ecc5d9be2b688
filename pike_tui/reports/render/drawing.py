"""Charts and boxes as strokes and labels in millimetres, for the PDF and the web page alike."""

import math
from collections.abc import Sequence

from rich.cells import cell_len

from pike_tui.reports.art.crest import FIRST_COLOURS
from pike_tui.reports.art.shapes import Anchor, Drawing, Label, Point, Stroke, polar, polygon
from pike_tui.reports.document import Boxes, Chart
from pike_tui.reports.render.chart import scale
from pike_tui.reports.render.layout import wrap

BOX = 5.0
_DASHES = ((), (2.0, 1.2), (0.5, 0.9), (2.6, 0.9, 0.5, 0.9))
_MARKERS = ((20, True), (4, False), (3, True), (20, False))
"""How many corners each has, and whether it is solid."""


def draw_chart(chart: Chart, *, narrow: bool = False) -> Drawing:
    """Each line has dashes and markers of its own, and its name at its end. A `narrow` one has the names below."""
    values = [value for series in chart.series for value in series.values]
    width = 88 if narrow else 180
    if not values:
        return Drawing(width, 0)
    names = [f"{_shortened(series.name)}: {series.values[-1]}" for series in chart.series]
    left, top = 9.0, 2.0
    right, bottom = (87.0, 19.0) if narrow else (166 - 1.45 * max(map(cell_len, names)), 28.0)
    drawing = Drawing(width, bottom + 6)
    low, unit, steps = scale(values, 4 if narrow else 6)
    places = [left + 3 + (right - left - 6) * at / max(1, len(chart.labels) - 1) for at in range(len(chart.labels))]

    def height(value: int) -> float:
        return round(bottom - (bottom - top) * (value - low) / (unit * steps), 2)

    for value in range(low, low + unit * steps + 1, unit):
        drawing.lines.append(Stroke([(left, height(value)), (right, height(value))], 0.2, faint=value != 0))
        drawing.labels.append(Label(left - 1.5, height(value), str(value), anchor="end"))
    # The first label may be a word such as "Start", which can lean into the margin.
    widest = max(map(cell_len, chart.labels[1:] or chart.labels))
    every = math.ceil(len(places) * (max(widest, (widest + cell_len(chart.labels[0])) / 2) * 1.5 + 2) / (right - left))
    drawing.labels += [Label(x, bottom + 3.5, text) for x, text in [*zip(places, chart.labels, strict=True)][::every]]
    names_at = -10.0
    ranked = sorted(enumerate(chart.series), key=lambda pair: -pair[1].values[-1])
    for rank, (at, series) in enumerate(ranked):
        points = [(x, height(value)) for x, value in zip(places, series.values, strict=True)]
        names_at = max(names_at + 4, min(points[-1][1], bottom - 4 * (len(ranked) - 1 - rank)))
        key_at = right
        if narrow:
            key_at, names_at = rank % 2 * width / 2, bottom + 8 + 4 * (rank // 2)
        key = [(key_at + 2, names_at), (key_at + 11, names_at)]
        corners, solid = _MARKERS[at % 4]
        ink = series.crest.colour if series.crest else FIRST_COLOURS[at % 4]
        radius, fill = 0.9 if corners > 4 else 1.2, ink if solid else "white"
        drawing.lines += [Stroke(line, 0.6, _DASHES[at % 4], ink=ink) for line in (points, key)]
        marked = [*points, (key_at + 6.5, names_at)]
        drawing.lines += [Stroke(polygon(point, radius, corners), 0.35, fill=fill, ink=ink) for point in marked]
        room = width / 2 - 12.5 if narrow else 0
        drawing.labels.append(Label(key_at + 12.5, names_at, names[at], 3.5, "start", bold=True, ink=ink, room=room))
    drawing.height = max(drawing.height, names_at + 3)
    return drawing


def _shortened(name: str) -> str:
    return name if cell_len(name) <= 24 else wrap(name, 23)[0] + "…"


def _box(drawing: Drawing, centre: Point, mark: str, *, round_: bool = False) -> None:
    if mark == " ":
        return
    if not mark.isdigit():
        outline = polygon(centre, BOX / 2, 24) if round_ else polygon(centre, BOX / math.sqrt(2), 4, math.tau / 8)
        drawing.lines.append(Stroke(outline, fill="white"))
    if mark == "#" or mark.islower():
        corners = polygon(centre, BOX / 2, 4, math.tau / 8)
        drawing.lines += [Stroke(corners[at::2], 0.4 if mark == "#" else 0.25) for at in (0, 1)]
    if mark.isalnum():
        drawing.labels.append(Label(*centre, mark.upper(), 3.4, bold=True))


def _block(rows: Sequence[str]) -> Drawing:
    drawing = Drawing(BOX * max(map(len, rows)) + 0.4, BOX * len(rows) + 0.4)
    for down, row in enumerate(rows):
        for across, mark in enumerate(row):
            _box(drawing, (0.2 + BOX * (across + 0.5), 0.2 + BOX * (down + 0.5)), mark)
    return drawing


def spiral_arm(branch: float, length: int) -> list[tuple[float, float]]:
    """The radius and angle of each place on a branch, from the centre out."""
    places = [(7.5, math.tau * branch / 6)]
    while len(places) < length:
        radius, angle = places[-1]
        further = radius + max(2.6, 4.4 - 0.5 * len(places))
        cosine = (radius**2 + further**2 - (BOX + 0.5) ** 2) / (2 * radius * further)
        places.append((further, angle + math.acos(cosine)))
    return places


def _spiral(branches: Sequence[str], labels: Sequence[str]) -> Drawing:
    """A branch's first box is its outermost. Each pair of branches is one aspect: Mind, Body or Spirit."""
    longest = max(map(len, branches))
    rim = spiral_arm(0, longest + 1)[-1][0] + 1
    drawing = Drawing(2 * rim + 24, 2 * rim + 8)
    centre = (drawing.width / 2, drawing.height / 2)
    for at, label in enumerate(labels[::2]):
        border = spiral_arm(2 * at - 0.5, longest + 2)
        drawing.lines.append(Stroke([centre, *(polar(centre, *place) for place in border)], 0.3, (0.8, 0.8)))
        x, y = polar(centre, rim + 2.5, spiral_arm(2 * at + 0.5, longest + 1)[-1][1])
        anchor: Anchor = "start" if x > centre[0] else "end"
        drawing.labels.append(Label(x, y, "".join(filter(str.isalpha, label)), 3.3, anchor, bold=True))
    for at, marks in enumerate(branches):
        *places, end = (polar(centre, *place) for place in spiral_arm(at, len(marks) + 1))
        if len(places) > 1:
            drawing.lines.append(Stroke(places, 0.8))
        for place, mark in zip(reversed(places), marks, strict=True):
            _box(drawing, place, mark, round_=True)
        drawing.labels.append(Label(*end, str(at + 1), 3.4, bold=True))
    return drawing


def _plan(walls: Sequence[tuple[str, str]], spots: Sequence[tuple[str, str]]) -> Drawing:
    drawing, centre, radius = Drawing(86, 56), (43.0, 28.0), 24.0
    drawing.lines.append(Stroke(polygon(centre, radius, len(walls), math.pi / len(walls)), 0.6, fill="white"))
    reach = radius * math.cos(math.pi / len(walls))
    for at, (label, mark) in enumerate(walls):
        angle = math.tau * at / len(walls)
        _box(drawing, polar(centre, reach, angle), mark or " ")
        x, y = polar(centre, reach + (5 if mark else 3), angle)
        outward: Anchor = "start" if x > centre[0] else "end"
        drawing.labels.append(Label(x, y, label, anchor="middle" if x == centre[0] else outward))
    for at, (label, mark) in enumerate(spots):
        x, y = polar(centre, radius / 2.1, math.tau * (at - 0.5) / len(spots))
        _box(drawing, (x, y - 1.5), mark)
        drawing.labels.append(Label(x, y + 3.2, label))
    return drawing


def draw_boxes(boxes: Boxes) -> list[tuple[str, list[Drawing]]]:
    """Each row's label and its groups of boxes, between which a narrow page can wrap."""
    if boxes.walls:
        return [("", [_plan(boxes.labelled()[: boxes.walls], boxes.labelled()[boxes.walls :])])]
    rows = [row for row in boxes.rows if row]
    if not rows:
        return []
    if boxes.shape == "spiral" and len(boxes.rows) == 6:
        branches = ["".join(mark for mark in row if mark not in " 0123456789") for row in boxes.rows]
        return [("", [_spiral(branches, [label for label, _ in boxes.labelled()])])]
    if boxes.shape == "grid":
        return [("", [_block(boxes.numbered())])]
    labelled = boxes.labelled()
    if not any(boxes.labels):
        labelled = [("", " ".join(rows))]
    return [
        (label, [_block([group[at : at + 10]]) for group in row.split() for at in range(0, len(group), 10)])
        for label, row in labelled
    ]
