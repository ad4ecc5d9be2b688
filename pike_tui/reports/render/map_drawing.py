"""An arena's map, to scale in millimetres and in character cells. Nothing in it depends on colour."""

from math import ceil

from pike_tui.reports.art.shapes import Drawing, Label, Point, Stroke
from pike_tui.reports.document import Feature, Map

MapText = tuple[str, str]
"""Some text, and the kind of feature that it shows. For a starting area, the side's letter in place of the kind."""

KINDS = {
    "building": ("██", "Building"),
    "roof": ("▒▒", "Roof"),
    "ramp": ("/\\", "Ramp"),
    "gangway": ("==", "Gangway"),
    "wall": ("##", "Wall"),
    "rubble": ("::", "Rubble"),
    "start": ("a ", "Start"),
    "route": ("»»", "Route"),
    "station": ("S1", "Station"),
    "object": ("O1", "Object"),
}
"""Each kind's mark and name, in the order that they are drawn."""

MARGIN = 4


def _in_order(plan: Map) -> list[Feature]:
    return sorted(plan.features, key=lambda feature: list(KINDS).index(feature.kind))


def _marks(plan: Map) -> dict[tuple[int, int], MapText]:
    marks: dict[tuple[int, int], MapText] = {}
    for it in _in_order(plan):
        squares = [(x, y) for y in range(it.y, it.y + it.deep) for x in range(it.x, it.x + it.wide)]
        for square in squares:
            if it.kind == "start":
                shared = marks.get(square, (" ", ""))[0][0].strip()
                marks[square] = (f"{shared}{it.label.lower():2}"[:2], it.label)
            else:
                marks[square] = ("||" if it.kind == "gangway" and it.deep > 1 else KINDS[it.kind][0], it.kind)
        if it.label and it.kind != "start":
            marks[squares[len(squares) // 2]] = (f"{it.label[-2:]:2}", it.kind)
    return marks


def map_window(plan: Map, columns: range, rows: range) -> list[list[MapText]]:
    """Part of the map, two cells to a square, with rulers in cm along the top and the left."""
    marks = _marks(plan)
    ruler = ""
    for at, x in enumerate(columns):
        if x % 4 == 0 and len(tick := f"╷{x * plan.square}") <= 2 * (len(columns) - at):
            ruler = ruler.ljust(2 * at) + tick
    lines = [[(" cm " + ruler, "ruler")]]
    for y in rows:
        edge = f"{y * plan.square:3}▔" if y % 2 == 0 else " " * MARGIN
        lines.append([(edge, "ruler"), *(marks.get((x, y), ("· ", "ground")) for x in columns)])
    return lines


def legend(plan: Map) -> list[tuple[MapText, str]]:
    """The mark and the name of each kind of thing that is on the map."""
    found: dict[MapText, str] = {}
    for it in _in_order(plan):
        if it.kind == "start":
            found[f"{it.label.lower()} ", it.label] = f"{it.label} starts"
        else:
            found[KINDS[it.kind][0], it.kind] = KINDS[it.kind][1]
    return list(found.items())


def map_lines(plan: Map, width: int) -> list[str]:
    """A map that is too wide is cut into strips."""
    strips = ceil(plan.wide / max(1, (width - MARGIN) // 2))
    across, lines = ceil(plan.wide / strips), []
    for left in range(0, plan.wide, across):
        strip = map_window(plan, range(left, min(plan.wide, left + across)), range(plan.deep))
        lines += [*("".join(text for text, _ in line) for line in strip), ""]
    lines.append("")
    for (mark, _), name in legend(plan):
        if len(lines[-1]) + len(entry := f"{mark} {name}") > width:
            lines.append("")
        lines[-1] += f"{entry}   "
    return lines


def _corners(x: float, y: float, wide: float, deep: float) -> list[Point]:
    return [(x, y), (x + wide, y), (x + wide, y + deep), (x, y + deep)]


def _shape(drawing: Drawing, kind: str, label: str, box: tuple[float, float, float, float], unit: float) -> None:
    x, y, wide, deep = box
    outline, middle, lines = _corners(*box), (x + wide / 2, y + deep / 2), drawing.lines
    if kind == "building":
        lines.append(Stroke(outline, fill="black"))
    elif kind == "roof":
        lines.append(Stroke(outline, 0.6, fill="white"))
        for step in range(1, round(2 * (wide + deep) / unit)):
            far = step * unit / 2
            ends = [(x + min(far, wide), y + max(0, far - wide)), (x + max(0, far - deep), y + min(far, deep))]
            lines.append(Stroke(ends, 0.15))
    elif kind == "ramp":
        lines.append(Stroke([(x, y + deep), (middle[0], y), (x + wide, y + deep)], 0.4, fill="white"))
    elif kind == "wall":
        ends = [(x, middle[1]), (x + wide, middle[1])] if wide > deep else [(middle[0], y), (middle[0], y + deep)]
        lines.append(Stroke(ends, unit / 4))
    elif kind == "rubble":
        for across in range(round(2 * wide / unit)):
            for down in range(round(2 * deep / unit)):
                stone = (x + (across + 0.4) * unit / 2, y + (down + 0.4) * unit / 2, unit / 10, unit / 10)
                lines.append(Stroke(_corners(*stone), 0.1, fill="black"))
    elif kind == "start":
        lines.append(Stroke([*outline, outline[0]], 0.4, (1.4, 0.9)))
        middle = (x + wide - unit / 2, y + deep - unit / 2)
    elif kind == "route":
        lines.append(Stroke(_corners(middle[0] - unit / 4, middle[1] - unit / 4, unit / 2, unit / 2), fill="white"))
    else:
        lines.append(Stroke(outline, 0.25 if kind == "gangway" else 0.5, fill="white"))
    if label.isdigit():
        plate = max(3.2, min(4.6, unit * 0.75))
        lines.append(Stroke(_corners(middle[0] - plate / 2, middle[1] - plate * 0.4, plate, plate * 0.8), fill="white"))
    if label:
        drawing.labels.append(Label(*middle, label, max(2.2, min(3.4, unit * 1.3 / max(2, len(label)))), bold=True))


def draw_map(plan: Map) -> Drawing:
    """At the largest round scale that fits a page, with a ruler along two edges and a key below."""
    scale = next(n for n in (5, 8, 10, 12, 15, 20, 100) if max(plan.wide, plan.deep) * plan.square * 10 / n <= 165)
    unit, left, top = plan.square * 10 / scale, 10.0, 7.0
    right, bottom = left + plan.wide * unit, top + plan.deep * unit
    drawing = Drawing(180, bottom)
    for at in range(plan.wide + 1):
        x = left + at * unit
        drawing.lines += [Stroke([(x, top), (x, bottom)], 0.1, faint=True), Stroke([(x, top - 2 + at % 2), (x, top)])]
        if at % 2 == 0:
            drawing.labels.append(Label(x, top - 4, str(at * plan.square), 2.5))
    for at in range(plan.deep + 1):
        y = top + at * unit
        drawing.lines += [Stroke([(left, y), (right, y)], 0.1, faint=True), Stroke([(left - 2 + at % 2, y), (left, y)])]
        if at % 2 == 0:
            drawing.labels.append(Label(left - 3, y, str(at * plan.square), 2.5, "end"))
    edge = _corners(left, top, right - left, bottom - top)
    drawing.lines.append(Stroke([*edge, edge[0]], 0.5))
    for it in _in_order(plan):
        box = left + it.x * unit, top + it.y * unit, it.wide * unit, it.deep * unit
        _shape(drawing, it.kind, it.label, box, unit)
    kinds = dict.fromkeys(it.kind for it in _in_order(plan))
    for at, kind in enumerate(kinds):
        x, y = left + at % 5 * 33, bottom + 3 + at // 5 * 6
        label = min(it.label for it in plan.features if it.kind == kind)
        label = "" if label.isdigit() else label
        _shape(drawing, kind, label, (x, y, 8 if kind in ("wall", "gangway") else 4, 4), 4)
        drawing.labels.append(Label(x + 10, y + 2, KINDS[kind][1], anchor="start", bold=True))
        drawing.height = y + 6
    measure = f"Scale 1:{scale}, in cm" if plan.states_scale else f"Each square is {plan.square} cm across"
    drawing.labels.append(Label(left, drawing.height + 2, measure, anchor="start", bold=True))
    drawing.height += 5
    return drawing
