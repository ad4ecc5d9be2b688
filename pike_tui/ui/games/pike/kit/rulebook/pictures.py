"""The rulebook's drawings, most of them one column wide. They are diagrams, not to scale, and need no colour."""

import math
from collections.abc import Iterator

from pike_tui.games.pike.ruleset.shape import Rules, spoken
from pike_tui.reports.art.shapes import Anchor, Drawing, Label, Point, Stroke, polar, polygon, rectangle
from pike_tui.reports.art.silhouettes import draw_silhouette
from pike_tui.reports.document import Picture

_WIDTH = 88
_BASE = 3.4
"""A base's radius."""
_PALE, _GREY = "#ececec", "#c4c4c4"
_DASHES = (1.2, 0.9)
_UP, _RIGHT, _DOWN, _LEFT = (quarter * math.pi / 2 for quarter in range(4))


def _say(drawing: Drawing, x: float, y: float, text: str, anchor: Anchor = "middle", *, bold: bool = False) -> None:
    drawing.labels.append(Label(x, y, text, 2.8, anchor, bold))


def _unit(drawing: Drawing, at: Point, facing: float, letter: str = "", *, enemy: bool = False) -> None:
    """A base from above, with a nose for its facing. Enemies are black."""
    nose = [polar(at, _BASE, facing - 0.5), polar(at, _BASE + 2, facing), polar(at, _BASE, facing + 0.5)]
    drawing.lines.append(Stroke(nose, 0, fill="black"))
    drawing.lines.append(Stroke(polygon(at, _BASE, 28), 0.4, fill="black" if enemy else "white"))
    if letter:
        drawing.labels.append(Label(*at, letter, 3.4, bold=True, ink="white" if enemy else "black"))


def _arrow(drawing: Drawing, *points: Point, dashes: tuple[float, ...] = ()) -> None:
    (x, y), tip = points[-2:]
    back = math.atan2(x - tip[0], tip[1] - y)
    drawing.lines.append(Stroke([*points[:-1], polar(tip, 1.5, back)], 0.45, dashes))
    drawing.lines.append(Stroke([tip, polar(tip, 2.4, back - 0.4), polar(tip, 2.4, back + 0.4)], 0, fill="black"))


def _cross(drawing: Drawing, at: Point) -> None:
    for angle in (math.pi / 4, -math.pi / 4):
        drawing.lines.append(Stroke([polar(at, 2, angle), polar(at, -2, angle)], 0.7))


def _block(drawing: Drawing, x: float, y: float, wide: float, deep: float, fill: str, name: str = "") -> None:
    drawing.lines.append(Stroke(rectangle(x, y, wide, deep), 0.4, fill=fill))
    if name:
        _say(drawing, x + wide / 2, y + deep / 2, name)


def line_up(rules: Rules) -> Picture:
    """Every style side by side, across the page."""
    drawing = Drawing(2 * _WIDTH + 4, 42)
    room = drawing.width / len(rules.styles)
    zoom = min(1.15, room / 21)
    for number, style in enumerate(rules.styles.values()):
        middle = room * (number + 0.5)
        figure = draw_silhouette(style.size, [rules.guns[gun].maximum for gun in style.guns], style.blade)
        drawing.place(figure, middle - figure.width * zoom / 2, 35 - figure.height * zoom, zoom)
        drawing.labels.append(Label(middle, 38.6, style.title, 4, bold=True, room=room - 2))
    drawing.lines.append(Stroke([(0, 35.2), (drawing.width, 35.2)], 0.6))
    return Picture(drawing)


def stations() -> Picture:
    drawing = Drawing(_WIDTH, 27)
    for left, when, letters in ((1, "Before turn 1", "AB"), (51, "In turn 1", "BA")):
        _block(drawing, left, 1, 36, 20, "white")
        for number, (x, letter) in enumerate(zip((left + 5, left + 31), letters, strict=True), 1):
            _block(drawing, x - 4, 7, 8, 8, _PALE)
            _say(drawing, x, 11, letter, bold=True)
            _say(drawing, x, 17.7, f"S{number}")
        _say(drawing, left + 18, 24, when)
    _arrow(drawing, (39.5, 11), (48.5, 11))
    return Picture(drawing, "Step 1: with two teams, the markers swap stations every turn.")


def phases() -> Picture:
    drawing = Drawing(_WIDTH, 14)
    steps = (
        ("ACTIVATION", "initiative, options"),
        ("MOVEMENT", "walk, engage, reload"),
        ("COMBAT", "shoot, fight, jump"),
    )
    for number, (phase, doing) in enumerate(steps):
        x = 0.5 + number * 28.5
        bar = [(x + 2.5, 1), (x + 29.5, 1), (x + 27, 8), (x, 8)]
        drawing.lines.append(Stroke(bar, 0.4, fill=_PALE))
        drawing.labels.append(Label(x + 14.7, 4.5, phase, 3.4, bold=True, room=23))
        drawing.labels.append(Label(x + 13.5, 11, doing, 2.7, room=26))
    return Picture(drawing)


def path(walk: str, turn: str, rubble: str) -> Drawing:
    """A walk, a right-angled turn, and a stretch of rubble, each with its label."""
    drawing = Drawing(_WIDTH, 32)
    drawing.lines.append(Stroke(rectangle(38, 10, 24, 11), 0.25, (0.6, 0.6), _PALE))
    for number, stone in enumerate(((41, 13), (45, 18), (46.5, 13), (54, 18), (55, 13), (59, 15.5), (41, 18.5))):
        drawing.lines.append(Stroke(polygon(stone, 1.2, 3 + number % 3, number), 0.2, fill=_GREY))
    _unit(drawing, (6, 7), _RIGHT)
    _arrow(drawing, (12, 7), (50, 7), (50, 21))
    _unit(drawing, (50, 25), _DOWN)
    _say(drawing, 28, 4, walk)
    _say(drawing, 53, 5.5, turn, "start")
    _say(drawing, 64, 13.5, "Rubble:", "start")
    _say(drawing, 64, 17.5, rubble, "start")
    return drawing


def upstairs() -> Picture:
    drawing, top, ground = Drawing(_WIDTH, 29), 15, 27
    _ramp_and_roof(drawing, 19, top, ground)
    _block(drawing, 39, top, 16, 1.6, _GREY)
    _say(drawing, 47, top + 4.5, "Gangway")
    _block(drawing, 55, top, 12, ground - top, _GREY, "Roof")
    _block(drawing, 71, 3, 16, ground - 3, "white", "Building")
    drawing.place(draw_silhouette("medium", [], blade=False), 42.7, top - 12.9, 0.43)
    _arrow(drawing, (3, ground - 4), (19, top - 3), (39, top - 3), dashes=_DASHES)
    return Picture(drawing, "The arena from the side. A unit on top of anything grey is upstairs.")


def _ramp_and_roof(drawing: Drawing, wide: float, top: float, ground: float) -> None:
    drawing.lines.append(Stroke([(2, ground), (20, top), (20, ground)], 0.4, fill="white"))
    _say(drawing, 14.5, ground - 2.5, "Ramp")
    _block(drawing, 20, top, wide, ground - top, _GREY, "Roof")
    drawing.lines.append(Stroke([(0, ground), (_WIDTH, ground)], 0.6))


def arc() -> Picture:
    drawing, shooter = Drawing(_WIDTH, 38), (44, 27)
    front = [polar(shooter, 26, math.radians(degrees)) for degrees in range(-90, 91, 5)]
    drawing.lines.append(Stroke(front, 0.3, _DASHES, _PALE))
    _arrow(drawing, shooter, (52.6, 14.5))
    _arrow(drawing, shooter, (16, 27))
    _unit(drawing, shooter, _UP, "A")
    _unit(drawing, (55, 11), _LEFT, "B", enemy=True)
    _unit(drawing, (12, 27), _UP, "C", enemy=True)
    _unit(drawing, (66, 33.5), _LEFT, "D", enemy=True)
    _say(drawing, 36, 13, "Front arc", bold=True)
    _say(drawing, 36, 17, "180°")
    _say(drawing, 71, 33.5, "behind A", "start")
    return Picture(drawing, "A may shoot at B or C, but not at D, unless it turns in Movement.")


def sight() -> Picture:
    drawing, shooter = Drawing(_WIDTH, 42), (6, 21)
    _block(drawing, 40, 1, 20, 13, "white", "Building")
    _block(drawing, 40, 28, 30, 13, _GREY)
    _say(drawing, 48, 38, "Roof")
    _block(drawing, 71, 16, 1.4, 10, "black")
    _say(drawing, 69.5, 17.5, "Wall", "end")
    drawing.lines.append(Stroke([shooter, (40, 12.8)], 0.45, _DASHES))
    _cross(drawing, (38, 13.3))
    _arrow(drawing, shooter, (74.5, 21))
    _arrow(drawing, shooter, (58, 33.5))
    _unit(drawing, shooter, _RIGHT, "A")
    for letter, at, facing in (("B", (72, 5), _DOWN), ("C", (78, 21), _UP), ("D", (62, 34.5), _RIGHT)):
        _unit(drawing, at, facing, letter, enemy=True)
    return Picture(drawing, "The building hides B. A sees C, though the wall protects it, and sees D up on the roof.")


def ranges(rules: Rules) -> Iterator[Picture]:
    """A bar for each gun, all to one scale."""
    if not (longest := max((gun.maximum for gun in rules.guns.values()), default=0)):
        return
    drawing, left, scale = Drawing(_WIDTH, 4.6 * len(rules.guns) + 1), 19, 61 / longest
    for row, (name, gun) in enumerate(rules.guns.items()):
        y = 0.8 + row * 4.6
        drawing.labels.append(Label(left - 1.5, y + 1.7, spoken(name), 2.8, "end", room=left - 2))
        _block(drawing, left, y, gun.maximum * scale, 3.4, "white")
        if short := min(gun.short, gun.maximum):
            _block(drawing, left, y, short * scale, 3.4, _GREY)
            drawing.labels.append(Label(left + short * scale / 2, y + 1.7, str(short), 2.6, room=short * scale))
        _say(drawing, left + gun.maximum * scale + 1, y + 1.7, str(gun.maximum), "start")
    yield Picture(drawing, f"Ranges in cm. Up to the end of the grey is short range: {rules.shooting.short_range:+}.")


def engaging() -> Picture:
    drawing = Drawing(_WIDTH, 16)
    _unit(drawing, (5, 6), _RIGHT, "A")
    _arrow(drawing, (11, 6), (30, 6))
    _unit(drawing, (34, 6), _UP, "B", enemy=True)
    _say(drawing, 20, 13, "A moves into contact")
    for at, letter, enemy in (((64, 6), "A", False), ((64 + 2 * _BASE, 6), "B", True)):
        _unit(drawing, at, _LEFT if enemy else _RIGHT, letter, enemy=enemy)
    _say(drawing, 64 + _BASE, 13, "Engaged, face to face")
    return Picture(drawing)


def jump(rules: Rules) -> Picture:
    drawing, ground = Drawing(_WIDTH, 31), 25
    _ramp_and_roof(drawing, 26, 13, ground)
    drawing.place(draw_silhouette("small", [], blade=True), 34.7, 0.1, 0.43)
    drawing.place(draw_silhouette("medium", [], blade=False), 69.7, ground - 12.9, 0.43)
    _arrow(drawing, *((47 + 2 * step, 4 + 0.17 * (step - 3) ** 2) for step in range(12)), dashes=_DASHES)
    drawing.lines.append(Stroke([(39, 26.5), (39, 28.5), (46, 28.5)]))
    drawing.lines.append(Stroke([(74, 26.5), (74, 28.5), (67, 28.5)]))
    drawing.labels.append(Label(56.5, 28.5, f"up to {rules.board.jump} cm", room=20))
    return Picture(drawing)
