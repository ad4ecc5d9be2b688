"""The part of the board that is on the screen."""

from collections.abc import Sequence

from textual.content import Content

from pike_tui.engine.board_views import BoardView, Cell
from pike_tui.ui.widgets.board import SMALL, Marks, Scale, draw_board


class Viewport:
    """It scrolls no further than it must."""

    def __init__(self) -> None:
        self._columns = self._rows = range(0)
        self._scale = SMALL
        self.beyond = ""
        """An arrow for each way in which there is more."""

    def draw(
        self, board: BoardView, scale: Scale, marks: Marks, wanted: Sequence[Cell], width: int, height: int
    ) -> list[Content]:
        """The last of `wanted` is in view, and as many of the others as can be."""
        self._scale = scale
        self._columns = _scrolled(self._columns, board.wide, width // scale.across, [x for x, _ in wanted])
        self._rows = _scrolled(self._rows, board.deep, height // scale.down, [y for _, y in wanted])
        more = (self._columns.start, self._rows.start, board.deep - self._rows.stop, board.wide - self._columns.stop)
        self.beyond = "".join(arrow for arrow, squares in zip("←↑↓→", more, strict=True) if squares)
        return draw_board(board, scale, marks, self._columns, self._rows) if self._columns and self._rows else []

    def hide(self) -> None:
        self._columns = self._rows = range(0)

    def cell_at(self, x: int, y: int) -> Cell | None:
        """From the board's top left corner on the screen."""
        cell = self._columns.start + x // self._scale.across, self._rows.start + y // self._scale.down
        return cell if cell[0] in self._columns and cell[1] in self._rows else None


def _scrolled(before: range, squares: int, room: int, wanted: list[int]) -> range:
    room, first = max(0, min(room, squares)), before.start
    margin = min(2, room // 4)
    if wanted and (span := max(wanted) - min(wanted) + 1) <= room:
        # The margin gives way, so that both ends of a long shot are seen.
        margin = min(margin, (room - span) // 2)
    for at in wanted:
        first = max(min(first, at - margin), at + margin + 1 - room)
    first = max(0, min(first, squares - room))
    return range(first, first + room)
