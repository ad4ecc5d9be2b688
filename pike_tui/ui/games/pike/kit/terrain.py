"""A map's pieces, flat and at full size. One that is larger than a sheet comes in parts."""

from collections.abc import Iterator
from itertools import pairwise
from math import tau
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from pike_tui.games.pike.board.layout import CELL
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.reports.art.shapes import Drawing, Label, Point, Stroke, polar, polygon, rectangle
from pike_tui.reports.document import Feature
from pike_tui.reports.render.map_drawing import KINDS
from pike_tui.ui.games.pike.kit.sheets import DEEP, WIDE

SQUARE = CELL * 10
"""In mm."""
GREY = "#e0e0e0"
"""Second storeys."""
_FAINT = "#8a8a8a"


class _Part(NamedTuple):
    """In squares, from its piece's top left corner."""

    x: int
    y: int
    wide: int
    deep: int


def piece_name(piece: Feature) -> str:
    return f"{KINDS[piece.kind][1]} {piece.label}"


def draw_piece(rules: Rules, piece: Feature, note: str = "") -> list[Drawing]:
    """`note` takes the place of the reminder of its rule."""
    parts, drawings = _parts(piece), []
    joins = [(first, second) for first in parts for second in parts if _before(first, second)]
    for number, part in enumerate(parts, 1):
        drawing = _ground(piece, part)
        size = f"{piece.wide * CELL} x {piece.deep * CELL} cm"
        if len(parts) > 1:
            size += f" · part {number} of {len(parts)}"
        _add_plate(drawing, piece_name(piece), size, note or _reminder(rules, piece.kind))
        for count, join in enumerate(joins, 1):
            if part in join:
                _add_join(drawing, part, *join, f"join {piece.label}-{count}")
        drawings.append(drawing)
    return drawings


def _parts(piece: Feature) -> list[_Part]:
    def cut(across: int, down: int) -> list[_Part]:
        return [
            _Part(x, y, min(across, piece.wide - x), min(down, piece.deep - y))
            for y in range(0, piece.deep, down)
            for x in range(0, piece.wide, across)
        ]

    short, long = WIDE // SQUARE, DEEP // SQUARE
    return min(cut(short, long), cut(long, short), key=len)


def _before(first: _Part, second: _Part) -> bool:
    return (second.x, second.y) in ((first.x + first.wide, first.y), (first.x, first.y + first.deep))


def _reminder(rules: Rules, kind: str) -> str:
    return {
        "building": "Blocks sight",
        "roof": "Second storey",
        "ramp": f"{rules.movement.ramp} cm to go up or down",
        "gangway": f"Second storey · {rules.gangway.hits} Hits",
        "wall": "Cover · free to cross",
        "rubble": f"Each cm costs {rules.movement.rubble}",
        "station": f"Reload, or repair {rules.stations.repair}",
    }.get(kind, "")


def _ground(piece: Feature, part: _Part) -> Drawing:
    """The part's share of the whole piece's pattern, so that the pattern runs on across a join."""
    whole = Drawing(piece.wide * SQUARE, piece.deep * SQUARE)
    left, top, wide, deep = (length * SQUARE for length in part)
    if piece.kind in ("wall", "gangway") and piece.deep > piece.wide:
        lying = Drawing(0, 0, list(_pattern(piece, piece.deep * SQUARE, piece.wide * SQUARE)))
        whole.place(lying, whole.width - left, -top, turn=90)
    else:
        whole.place(Drawing(0, 0, list(_pattern(piece, piece.wide * SQUARE, piece.deep * SQUARE))), -left, -top)
    fill = GREY if piece.kind in ("roof", "gangway") else ""
    drawing = Drawing(wide, deep, [Stroke(rectangle(0, 0, wide, deep), 0.3, fill=fill)])
    for line in whole.lines:
        points = [(min(max(x, 0), wide), min(max(y, 0), deep)) for x, y in line.points]
        # What lies outside the part has been flattened onto its edges.
        runs = [points] if line.fill or points == line.points else [list(pair) for pair in pairwise(points)]
        drawing.lines += [replace(line, points=run) for run in runs if not _on_edge(run, wide, deep)]
    return drawing


def _on_edge(points: list[Point], wide: int, deep: int) -> bool:
    across, down = {x for x, _ in points}, {y for _, y in points}
    return across in ({0}, {wide}) or down in ({0}, {deep})


def _pattern(piece: Feature, wide: int, deep: int) -> Iterator[Stroke]:
    """Walls and gangways are drawn from left to right."""
    random = Random(piece_name(piece))
    match piece.kind:
        case "building":
            yield Stroke(rectangle(3, 3, wide - 6, deep - 6), 0.9)
            yield from (Stroke([(x, y), (x + 4, y + 4)]) for x in range(5, wide - 8, 6) for y in (3, deep - 7))
            yield from (Stroke([(x, y), (x + 4, y + 4)]) for y in range(11, deep - 12, 6) for x in (3, wide - 7))
            yield Stroke(rectangle(7, 7, wide - 14, deep - 14))
            for corner in random.sample([(7, 7), (wide - 7, 7), (7, deep - 7), (wide - 7, deep - 7)], 2):
                yield _crack(random, corner, (wide / 2, deep / 2))
        case "roof":
            yield Stroke(rectangle(3, 3, wide - 6, deep - 6), 0.6)
            for x, y in ((14, 14), (wide - 14, deep - 14)) if min(wide, deep) > SQUARE else ():
                yield Stroke(rectangle(x - 6, y - 6, 12, 12), fill="white")
                yield Stroke(polygon((x, y), 4.6, 24), fill="white")
                yield from (Stroke([(x, y), tip]) for tip in polygon((x, y), 4.6, 5))
        case "gangway":
            yield from (Stroke([(0, y), (wide, y)], 0.7) for y in (3, deep - 3))
            yield from (Stroke([(x, 3), (x, deep - 3)], 0.15, ink=_FAINT) for x in range(5, wide, 5))
        case "ramp":
            for y in (9, 14, deep - 8, deep - 3):
                yield Stroke([(8, y), (wide / 2, y - 6), (wide - 8, y)], 0.7)
        case "wall":
            courses = (deep / 2 - 5, deep / 2, deep / 2 + 5)
            yield from (
                Stroke([(0, y), (wide, y)], weight) for y, weight in zip(courses, (0.8, 0.25, 0.8), strict=True)
            )
            for x in range(5, wide, 5):
                yield Stroke([(x, courses[x % 2]), (x, courses[x % 2 + 1])])
        case "rubble":
            for x in range(9, wide - 8, 16):
                for y in range(9, deep - 8, 16):
                    centre = x + random.uniform(-3, 3), y + random.uniform(-3, 3)
                    stone = [polar(centre, random.uniform(1.5, 5), (at + random.random()) * tau / 5) for at in range(5)]
                    yield Stroke(stone, 0.3, fill="white")
        case _:
            for x in range(4, wide - 7, 6):
                for y in (2, deep - 6):
                    yield Stroke([(x, y + 4), (x + 3, y), (x + 6, y), (x + 3, y + 4)], 0, fill="black")


def _crack(random: Random, start: Point, towards: Point) -> Stroke:
    points = [start]
    for step in range(1, 6):
        x, y = (
            near + (far - near) * step / 9 + random.uniform(-3, 3) for near, far in zip(start, towards, strict=True)
        )
        points.append((x, y))
    return Stroke(points, 0.2, ink=_FAINT)


def _add_plate(drawing: Drawing, name: str, size: str, reminder: str) -> None:
    zoom = 1 if min(drawing.width, drawing.height) == SQUARE else 1.5
    plate = Drawing(34, 16, [Stroke([(2, 0), (34, 0), (32, 16), (0, 16)], fill="white")])
    plate.labels += [
        Label(17, 4.4, name, 5.2, bold=True, room=28),
        Label(17, 9.6, size, 2.6, room=28),
        Label(17, 13, reminder, 2.6, room=28),
    ]
    long, short = plate.width * zoom, plate.height * zoom
    if drawing.width == SQUARE < drawing.height:
        drawing.place(plate, (drawing.width - short) / 2, (drawing.height + long) / 2, zoom, turn=-90)
    else:
        drawing.place(plate, (drawing.width - long) / 2, (drawing.height - short) / 2, zoom)


def _add_join(drawing: Drawing, part: _Part, first: _Part, second: _Part, name: str) -> None:
    """Half of a diamond, on the edge that meets the other part."""
    mark = Drawing(0, 0, [Stroke([(-4, 0), (4, 0), (0, 3.5)], 0, fill="black")])
    mark.lines.append(Stroke(rectangle(-8, 3.5, 16, 4), 0.15, fill="white"))
    mark.labels.append(Label(0, 5.5, name, 2.6, room=14))
    wide, deep = drawing.width, drawing.height
    if first.y == second.y:
        x, y, turn = (wide, deep / 2, 90) if part == first else (0, deep / 2, -90)
    else:
        x, y, turn = (wide / 2, deep, 180) if part == first else (wide / 2, 0, 0)
    drawing.place(mark, x, y, turn=turn)
