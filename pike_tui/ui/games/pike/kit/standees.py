"""Standees. Each folds into an upside-down T, and its upright is the edge of its front arc."""

from math import radians

from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import Side, Unit
from pike_tui.reports.art.shapes import Drawing, Label, Point, Stroke, polar, rectangle
from pike_tui.reports.art.silhouettes import draw_silhouette

BASE = 40
"""Across, in mm, so that it stands within one square of a map."""
_PANEL = 42
_HALF = _PANEL + BASE // 2
_FOLD = (1.5, 1.2)


def draw_standee(rules: Rules, unit: Unit, side: Side, colour: str) -> Drawing:
    standee = Drawing(BASE, 2 * _HALF, [Stroke(rectangle(0, 0, BASE, 2 * _HALF), 0.3)])
    for half, x, turn in ((_front_base(), 0, 0), (_rear_base(), BASE, 180)):
        half.place(_panel(rules, unit, side, colour), 0, 0)
        standee.place(half, x, _HALF, turn=turn)
    standee.lines += [Stroke([(0, y), (BASE, y)], 0.2, _FOLD) for y in (_HALF - _PANEL, _HALF, _HALF + _PANEL)]
    return standee


def _panel(rules: Rules, unit: Unit, side: Side, colour: str) -> Drawing:
    """Side A's number is on a solid bar and side B's on a hollow one, so that they differ without colour."""
    solid = side.id in "AC"
    panel, ink = Drawing(BASE, _PANEL), "white" if solid else colour
    panel.lines.append(Stroke([(3, 2), (16, 2), (14, 9), (1.5, 9)], 0.5, fill=colour if solid else "white", ink=colour))
    figure = _figure(rules, unit, colour) if unit.piloted else _vehicle(colour)
    zoom = min(26 / figure.width, 27 / figure.height)
    panel.place(figure, 25 - figure.width * zoom / 2, 31 - figure.height * zoom, zoom)
    about = rules.styles[unit.style].title if unit.piloted else f"{unit.max_hits} Hits"
    panel.labels += [
        Label(8.6, 5.5, unit.id, 5.6, bold=True, ink=ink, room=10.5),
        Label(6.5, 15, side.marker, 7, ink=colour, room=9),
        Label(BASE / 2, 39.4, f"{about} · {side.name}", 2.5, room=BASE - 4),
    ]
    if unit.name == unit.id:
        panel.lines.append(Stroke([(3, 37.2), (BASE - 3, 37.2)], 0.15))
    else:
        panel.labels.append(Label(BASE / 2, 34.8, unit.name, 4.4, bold=True, room=BASE - 4))
    return panel


def _figure(rules: Rules, unit: Unit, colour: str) -> Drawing:
    ranges = [rules.guns[gun.kind].maximum for gun in unit.guns]
    return draw_silhouette(unit.size, ranges, rules.styles[unit.style].blade, colour)


def _vehicle(colour: str) -> Drawing:
    body = [(0, 0), (17, 0), (17, 3), (22, 3), (26, 8), (26, 13), (0, 13)]
    lines = [Stroke(body, 0, fill=colour), Stroke([(19, 4.5), (21.4, 4.5), (24, 8), (19, 8)], 0, fill="white")]
    lines += [Stroke([(x, 9), (x + 3, 3), (x + 5, 3), (x + 2, 9)], 0, fill="white") for x in (2, 6, 10)]
    for x in (4, 11, 21):
        wheel = [polar((x, 13.5), 2.8, radians(angle)) for angle in range(0, 360, 20)]
        lines.append(Stroke(wheel, 0.5, fill="black", ink="white"))
    return Drawing(26, 16.5, lines)


def _half_base(weight: float) -> Drawing:
    centre, rim = (BASE / 2, _PANEL), BASE / 2 - 1
    half = Drawing(BASE, _HALF, [Stroke([polar(centre, rim, radians(a)) for a in range(90, 271, 5)], weight)])
    for angle in map(radians, range(90, 271, 45)):
        half.lines.append(Stroke([polar(centre, rim - 4, angle), polar(centre, rim, angle)], 0.5))
    return half


def _front_base() -> Drawing:
    half, middle = _half_base(0.9), BASE / 2
    half.lines.append(Stroke([(middle - 4, _PANEL + 9), (middle + 4, _PANEL + 9), (middle, _PANEL + 15)], fill="black"))
    half.labels.append(Label(middle, _PANEL + 5, "Front arc 180°", 3, bold=True, room=26))
    return half


def _rear_base() -> Drawing:
    half = _half_base(0.15)
    half.labels.append(Label(BASE / 2, _PANEL + 7, "Rear", 3))
    return half


def draw_folding() -> Drawing:
    """How a standee is folded, from the side."""
    stages: tuple[tuple[list[Point], str], ...] = (
        ([(0, 11), (44, 11)], "Flat"),
        ([(4, 11), (13, 11), (22, 1), (31, 11), (40, 11)], "Middle fold up, outer folds down"),
        ([(13, 11), (21.4, 11), (22, 0), (22.6, 11), (31, 11)], "It faces the arrow on its base"),
    )
    picture = Drawing(164, 16)
    for at, (points, caption) in enumerate(stages):
        stage = Drawing(44, 16, [Stroke(points, 0.6)], [Label(22, 14.2, caption, 2.8, room=52)])
        if at:
            stage.lines.append(Stroke([(-10, 5), (-6, 7), (-10, 9)], fill="black"))
        else:
            stage.lines += [Stroke([(x, 8), (x, 11)], 0.2, (0.7, 0.5)) for x in (7, 22, 37)]
        picture.place(stage, at * 60, 0)
    return picture
