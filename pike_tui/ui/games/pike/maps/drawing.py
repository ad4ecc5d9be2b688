"""As much of a map as fits the screen, with a column of text beside it."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from textual.content import Content

from pike_tui.games.pike.board.layout import Cell, Layout
from pike_tui.reports.render.map_drawing import MARGIN, MapText, legend, map_window
from pike_tui.ui.games.pike.reports.map import map_of
from pike_tui.ui.text import fit
from pike_tui.ui.theme import side_colour

ASIDE = 15
_STYLES = {
    "ground": "$faint",
    "building": "$secondary",
    "roof": "$primary",
    "ramp": "bold $accent",
    "gangway": "bold $primary",
    "wall": "$foreground",
    "rubble": "$quiet",
    "route": "bold $warning",
    "station": "bold reverse $success",
    "object": "bold reverse $error",
    "ruler": "$quiet",
}


def styled(run: MapText) -> tuple[str, str]:
    return run[0], _STYLES.get(run[1]) or f"bold {side_colour(run[1])}"


def map_key(layout: Layout) -> list[Content]:
    return [Content.assemble("  ", styled(run), f" {name}") for run, name in legend(map_of(layout))]


class MapWindow:
    def __init__(self) -> None:
        self._corner = (0, 0)
        self._columns = self._rows = range(0)
        self.more = ""
        """Arrows towards the parts of the table that are out of sight."""

    def pan(self, across: int, down: int) -> None:
        self._corner = (self._corner[0] + across, self._corner[1] + down)

    def square_at(self, column: int, row: int) -> Cell | None:
        """The square under a place in what was last drawn."""
        x, y = self._columns.start + (column - MARGIN) // 2, self._rows.start + row - 1
        return (x, y) if x in self._columns and y in self._rows else None

    def draw(
        self,
        layout: Layout,
        width: int,
        height: int,
        aside: Sequence[Content],
        over: Mapping[Cell, tuple[str, str]] = {},
        in_sight: Sequence[Cell] = (),
    ) -> list[Content]:
        """`over` gives squares another text, unless that is empty, and another style."""
        across = min(layout.wide, max(1, (width - MARGIN - ASIDE) // 2))
        down = min(layout.deep, max(1, height - 1))
        x, y = self._corner
        for seen_x, seen_y in in_sight:
            x, y = min(seen_x, max(x, seen_x - across + 1)), min(seen_y, max(y, seen_y - down + 1))
        x, y = self._corner = max(0, min(x, layout.wide - across)), max(0, min(y, layout.deep - down))
        self._columns, self._rows = range(x, x + across), range(y, y + down)
        hidden = {"←": x > 0, "↑": y > 0, "↓": y + down < layout.deep, "→": x + across < layout.wide}
        self.more = " ".join(arrow for arrow in hidden if hidden[arrow])
        ruler, *squares = map_window(map_of(layout), self._columns, self._rows)
        rows = [Content.assemble(*map(styled, ruler))]
        for row, (edge, *runs) in zip(self._rows, squares, strict=True):
            parts = [styled(edge)]
            for column, run in zip(self._columns, runs, strict=True):
                text, style = over.get((column, row), styled(run))
                parts.append((text or run[0], style))
            rows.append(Content.assemble(*parts))
        both = zip_longest(rows, [Content(), *aside][:height], fillvalue=Content())
        return [fit(row, MARGIN + 2 * across) + fit(entry, ASIDE) for row, entry in both]
