"""Packing things to cut out onto sheets. A sheet suits A4 and Letter alike, so a kit is the same on both."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pike_tui.reports.art.shapes import Drawing, Label, Stroke

PAPER = (210, 279)
"""A4's width and Letter's height, in mm."""
LEFT, TOP, WIDE, DEEP = 7, 8, 196, 250
"""The part of the paper that is cut up."""
CHECK = 100
"""The line that shows whether a printer kept the scale."""


class _Space(NamedTuple):
    x: float
    y: float
    wide: float
    deep: float

    @property
    def right(self) -> float:
        return self.x + self.wide

    @property
    def bottom(self) -> float:
        return self.y + self.deep

    def holds(self, other: "_Space") -> bool:
        return self.x <= other.x and self.y <= other.y and other.right <= self.right and other.bottom <= self.bottom

    def around(self, used: "_Space") -> Iterator["_Space"]:
        """The largest rectangles of it that are still free. They may overlap."""
        if used.x >= self.right or used.right <= self.x or used.y >= self.bottom or used.bottom <= self.y:
            yield self
            return
        sides = (
            self._replace(wide=used.x - self.x),
            self._replace(deep=used.y - self.y),
            self._replace(x=used.right, wide=self.right - used.right),
            self._replace(y=used.bottom, deep=self.bottom - used.bottom),
        )
        yield from (side for side in sides if side.wide > 0 and side.deep > 0)


class _Sheet:
    def __init__(self) -> None:
        self.drawing = Drawing(*PAPER)
        self._free = [_Space(LEFT, TOP, WIDE, DEEP)]

    def take(self, part: Drawing) -> bool:
        """Put it as high and as far left as it goes, turned if need be. Neighbours touch, so one cut does for two."""
        ways = (part.width, part.height), (part.height, part.width)
        tried = ((space, _Space(space.x, space.y, *way)) for space in self._free for way in ways)
        places = [place for space, place in tried if space.holds(place)]
        if not places:
            return False
        used = min(places, key=lambda place: (place.y, place.x))
        if used.wide == part.width:
            self.drawing.place(part, used.x, used.y)
        else:
            self.drawing.place(part, used.right, used.y, turn=90)
        free = list(dict.fromkeys(rest for space in self._free for rest in space.around(used)))
        self._free = [space for space in free if not any(other != space and other.holds(space) for other in free)]
        return True


def packed(groups: Sequence[Sequence[Drawing]], title: str) -> list[Drawing]:
    """Each group is packed largest first, into the gaps that the groups before it have left."""
    sheets: list[_Sheet] = []
    for group in groups:
        for part in sorted(group, key=lambda part: -part.width * part.height):
            if not any(sheet.take(part) for sheet in sheets):
                sheets.append(_Sheet())
                if not sheets[-1].take(part):
                    raise ValueError(f"{part.width} x {part.height} mm is larger than a sheet")
    for number, sheet in enumerate(sheets, 1):
        _add_foot(sheet.drawing, f"{title} · sheet {number} of {len(sheets)}")
    return [sheet.drawing for sheet in sheets]


def _add_foot(sheet: Drawing, title: str) -> None:
    y = TOP + DEEP + 7
    sheet.lines.append(Stroke([(LEFT, y), (LEFT + CHECK, y)], 0.35))
    sheet.lines += [Stroke([(x, y - 1.2), (x, y + 1.2)]) for x in range(LEFT, LEFT + CHECK + 1, 10)]
    sheet.labels += [
        Label(LEFT + CHECK / 2, y - 3.2, "This line is 10 cm. If it is not, print again at actual size.", 2.6),
        Label(LEFT + WIDE, y - 1, title, 3, "end", bold=True, room=WIDE - CHECK - 8),
    ]
