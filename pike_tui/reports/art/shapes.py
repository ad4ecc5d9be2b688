"""The parts of a drawing. Lengths are in millimetres from the top left. A colour is `black`, `white` or `#rrggbb`."""

import math
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]


class Stroke(Struct, frozen=True):
    """A line through some points. With a `fill`, it is a closed shape. With no `weight`, it has no outline."""

    points: Sequence[Point]
    weight: float = 0.25
    dashes: Sequence[float] = ()
    fill: str = ""
    faint: bool = False
    ink: str = "black"


class Label(Struct, frozen=True):
    """`y` is the middle of the lettering. It shrinks to fit its `room`, and `turn` is in degrees clockwise."""

    x: float
    y: float
    text: str
    size: float = 2.8
    anchor: Anchor = "middle"
    bold: bool = False
    ink: str = "black"
    room: float = 0
    turn: float = 0


class Drawing(Struct):
    """The labels lie on top of the lines."""

    width: float
    height: float
    lines: list[Stroke] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    def place(self, part: "Drawing", x: float, y: float, zoom: float = 1, turn: float = 0) -> None:
        """Copy another drawing into this one, with its top left corner at `x`, `y` and turned about that corner."""
        cos, sin = zoom * math.cos(math.radians(turn)), zoom * math.sin(math.radians(turn))

        def moved(across: float, down: float) -> Point:
            return round(x + across * cos - down * sin, 3), round(y + across * sin + down * cos, 3)

        for line in part.lines:
            self.lines.append(replace(line, points=[moved(*point) for point in line.points], weight=line.weight * zoom))
        for label in part.labels:
            across, down = moved(label.x, label.y)
            size, room = label.size * zoom, label.room * zoom
            self.labels.append(replace(label, x=across, y=down, size=size, room=room, turn=label.turn + turn))


def polar(centre: Point, radius: float, angle: float) -> Point:
    """`angle` is in radians, clockwise from straight up."""
    return round(centre[0] + radius * math.sin(angle), 2), round(centre[1] - radius * math.cos(angle), 2)


def polygon(centre: Point, radius: float, corners: int, turn: float = 0) -> list[Point]:
    return [polar(centre, radius, turn + math.tau * at / corners) for at in range(corners)]


def rectangle(x: float, y: float, width: float, height: float) -> list[Point]:
    """Its corners, ending where they began."""
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]


def outline(numbers: str) -> list[Point]:
    """Points written as `x,y x,y`."""
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in numbers.split())]
