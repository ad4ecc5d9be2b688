"""A mech seen from the front, put together from its size and what it carries."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pike_tui.reports.art.shapes import Drawing, Point, Stroke, outline, polygon, rectangle

_LONG_RANGE = 70
"""In cm. A gun that reaches this far is a rifle, or a shoulder pod if it is not the first."""

Outline = Sequence[Point]


def _outlines(*parts: str) -> tuple[Outline, ...]:
    return tuple(map(outline, parts))


@dataclass(frozen=True)
class _Body:
    """The right half of a mech, measured from its middle and from the top of the drawing."""

    limbs: tuple[Outline, ...]
    """Back to front. Each is drawn on both sides."""
    trunk: tuple[Outline, ...]
    """Each is joined to its mirror image."""
    lights: tuple[Outline, ...]
    elbow: Point
    pod: Point
    arm: float
    """The thickness of a forearm."""


_BODIES = {
    "small": _Body(
        _outlines(
            "3.4,23.4 5,23 5.2,28.4 4.2,28.4",
            "3.6,28 5.6,28 7.4,30 3,30",
            "0.6,18.6 2.4,17.4 5.2,22 3.4,23.4",
            "3,22.4 5.2,20.8 5.6,23.6 4.2,25",
            "3,13 4.4,12.6 5.6,16.4 4.4,17",
            "2.2,11.4 6,9.8 5,13.2 3,14",
            "0.8,9 2.6,5.6 1.6,9.8",
        ),
        _outlines(
            "0,15.6 1.1,15.6 2.1,17.8 0,20.2",
            "0,11.2 2.6,11.2 3,13.6 1.2,16.2 0,16.6",
            "0,7.8 1.2,8.4 1.5,10.2 0,12",
        ),
        _outlines("0,9.8 1.1,9.2 1,9.9 0,10.6", "0,13.2 0.8,13.2 0,14.6"),
        (5, 16.4),
        (2.8, 6.6),
        1.4,
    ),
    "medium": _Body(
        _outlines(
            "2.2,21.6 4.8,21 6,27.8 2.8,27.8",
            "2.8,27.6 5.8,27.6 7.2,29.2 7.2,30 2.2,30",
            "0.6,16.6 3.2,15.4 4.6,21 2.2,21.8",
            "2,20.6 4.6,19.8 5,22.4 3.6,23.6 2.2,22.8",
            "4,9.6 5.8,9.4 6.4,14 4.6,14.2",
            "3,6.4 5.6,6 6.8,7.8 6.6,10.2 3.6,10.4",
        ),
        _outlines(
            "0,12 1.9,12 1.9,15 0,15",
            "0,14.4 2.7,14.4 3,15.8 0.9,18.2 0,18.2",
            "0,6.8 3.4,6.8 3.9,10.4 2.2,13 0,13.4",
            "0,3.2 1.1,3.2 1.8,4.4 1.6,6.8 0,8",
        ),
        _outlines("0,4.9 1.3,4.8 1.1,5.7 0,6", "0,9.4 1.7,9 1,10.6 0,11"),
        (5.5, 13.6),
        (2.6, 2.4),
        1.9,
    ),
    "heavy": _Body(
        _outlines(
            "2,22.4 6,22 7.2,27.6 1.8,27.6",
            "1.8,27.4 7,27.4 8.6,29 8.6,30 1.2,30",
            "1,17.4 4.6,16.4 5.8,22 2,22.6",
            "1.8,21 5.8,20.4 6.2,23.4 4.2,24.4 2,23.6",
            "5.8,10 8.4,10 8.6,14.4 6.2,14.4",
            "4.6,6 8.2,6 9.7,7.8 9.7,11 5.2,11.4",
        ),
        _outlines(
            "0,13 3,13 3,16.4 0,16.4",
            "0,15.6 4,15.6 4.4,17.2 1.4,19.6 0,19.6",
            "0,5.8 4.6,5.8 5.6,11 3.6,14.4 0,14.8",
            "0,4 1.4,4 2.2,5.2 2.2,7.8 1.2,8.8 0,8.8",
        ),
        _outlines("0,6 1.6,6 1.4,6.9 0,6.9", "0,10.6 2.8,10.6 2.7,11.1 0,11.1", "0,11.9 2.3,11.9 2.2,12.4 0,12.4"),
        (7.4, 13.8),
        (3.6, 1),
        3,
    ),
}

# What a hand holds, measured from the elbow: outwards, and down.
_PISTOL = _outlines(
    "-0.9,0.5 0.5,1 3.2,-2.6 1.8,-3.6", "1,-2.2 1.2,-3.8 2,-4 2,-5.2 2.7,-5.4 2.7,-9.6 4.2,-9.6 4.2,-2.6 3,-2.4"
)
_CARBINE = _outlines(
    "-0.8,0 0.6,-0.5 2.4,2 1,2.8",
    "0.6,1.8 2.4,1 3.8,5 3.4,5.2 4,7.2 3.3,7.4 2.6,5.5 2.1,5.7 1.7,4.5 0.2,5 -0.1,4.1 1.3,3.5",
)
_SWORD = _outlines(
    "-0.6,0.7 -0.7,-0.7 3,-1.2 3.1,0.4",
    "2.4,1.4 2.4,-2 3.2,-2 3.2,1.4",
    "2.1,-2.2 2.5,-11.4 3.9,-14.4 3.7,-2.2",
    "1.2,-2.5 4.4,-2.5 4.2,-1.7 1.4,-1.7",
)
_RIFLE = _outlines(
    "-0.6,-0.9 0.9,0.2 -0.6,3.4 -2.6,2.2",
    "-5.6,0.6 -4.4,-1.2 -7.2,-3 -7.8,-2",
    "-10.2,-0.9 -12,0.2 -9.4,1.4 -7.2,-0.6 -8.4,-1.8",
    "2.4,3.6 1,5.8 -1.6,3 -3,2.4 -4.2,3.6 -5.2,2.8 -4.2,1.4 -9.6,-3.2 -9.4,-3.6 -13.2,-6.8 -13.6,-6.6 -15,-7.9 "
    "-14.1,-9 -12.7,-7.8 -12.7,-7.4 -8.8,-4.3 -8.4,-4.7 -1,1.2",
)
_ROTARY = _outlines(
    *(f"{x - 0.5},4 {x + 0.5},4 {x + 0.5},11.4 {x - 0.5},11.4" for x in (-0.8, 0.4, 1.6)),
    "-1.7,0 2,0 2.5,1 2.5,5.2 -1.7,5.2",
    "-1.6,9 2.4,9 2.4,10.2 -1.6,10.2",
)


def _fist(thick: float) -> tuple[Outline, ...]:
    half = thick / 2 + 0.2
    forearm = [(-half + 0.2, 0), (half, 0), (half + 0.4, 4), (-half + 0.6, 4.2)]
    return forearm, [(-half + 0.4, 4), (half + 0.6, 3.8), (half + 0.6, 5.6), (0.4, 6.4), (-half + 0.4, 5.8)]


def _hands(size: str, ranges: Sequence[int], blade: bool) -> list[tuple[Outline, ...]]:
    """What is on the left of the picture, then on the right. A rifle takes both hands."""
    held = [reach for at, reach in enumerate(ranges) if at == 0 or reach < _LONG_RANGE]
    if size == "heavy":
        guns = [_ROTARY for _ in held]
    elif len(held) == 1 and held[0] >= _LONG_RANGE and not blade:
        return [_RIFLE, ()]
    else:
        guns = [_PISTOL if len(held) > 1 else _CARBINE for _ in held]
    fist = _fist(_BODIES[size].arm)
    return [*([_SWORD] if blade else []), *guns, fist, fist][:2]


def _pod(body: _Body, side: int, colour: str) -> Iterator[Stroke]:
    wide = body.arm + 2.4
    left, top = 10 + side * (body.pod[0] + wide / 2) - wide / 2, body.pod[1]
    yield _solid(rectangle(left + wide / 4, top + 3, wide / 2, 2.2), colour)
    yield _solid(rectangle(left, top, wide, wide * 0.72), colour)
    for across in (0.22, 0.5, 0.78):
        for down in (0.21, 0.5):
            yield Stroke(polygon((left + wide * across, top + wide * down), wide / 11, 10), 0, fill="white")


def _solid(points: Outline, colour: str) -> Stroke:
    # The white edge parts one plate from the next.
    return Stroke([(round(x, 2), round(y, 2)) for x, y in points], 0.22, fill=colour, ink="white")


def _whole(half: Outline) -> Outline:
    return [*((10 + x, y) for x, y in half), *((10 - x, y) for x, y in reversed(half))]


def draw_silhouette(size: str, ranges: Sequence[int], blade: bool, colour: str = "black") -> Drawing:
    """20 mm wide and 30 high. `ranges` has each gun's maximum range in cm. A size of a house's own is drawn medium."""
    size = size if size in _BODIES else "medium"
    body, lines = _BODIES[size], list[Stroke]()
    pods = [reach for reach in ranges[1:] if reach >= _LONG_RANGE]
    for side, _ in zip((1, -1), pods, strict=False):
        lines += _pod(body, side, colour)
    lines += [_solid([(10 + side * x, y) for x, y in limb], colour) for limb in body.limbs for side in (-1, 1)]
    lines += [_solid(_whole(part), colour) for part in body.trunk]
    lines += [Stroke(_whole(light), 0, fill="white") for light in body.lights]
    across, down = body.elbow
    for side, held in zip((-1, 1), _hands(size, ranges, blade), strict=True):
        # A broad mech holds its weapons closer in, so that they stay inside the drawing.
        out = min([across, *(9.8 - x for part in held for x, _ in part)])
        top = max([down, *(0.2 - y for part in held for _, y in part)])
        lines += [_solid([(10 + side * (out + x), top + y) for x, y in part], colour) for part in held]
    return Drawing(20, 30, lines)
