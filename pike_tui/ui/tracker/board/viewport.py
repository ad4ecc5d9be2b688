"""The part of the board that is on the screen."""

from collections.abc import Sequence

from textual.content import Content

from pike_tui.common.text import counted
from pike_tui.engine.board_views import BoardView, Cell, Trace
from pike_tui.ui.widgets.board import SMALL, Marks, Scale, draw_board

_LEAST_TO_FOLD = 5


class Viewport:
    """Remembers where the board was scrolled to, and scrolls no further than it must."""

    def __init__(self) -> None:
        self._columns = self._rows = range(0)
        self._folded = range(0)
        """Rows that are left out of the middle. One line stands for them all."""
        self._scale = SMALL
        self.beyond = ""
        """An arrow for each direction in which some of the board is out of view."""

    def draw(
        self,
        board: BoardView,
        scale: Scale,
        marks: Marks,
        wanted: Sequence[Cell],
        width: int,
        height: int,
        shot: Trace | None = None,
    ) -> list[Content]:
        """The last of `wanted` is in view, and as many of the others as can be. So are both ends of `shot`."""
        self._scale, self._folded, room = scale, range(0), height // scale.down
        self._columns = _scrolled(self._columns, board.wide, width // scale.across, [x for x, _ in wanted])
        self._rows = _scrolled(self._rows, board.deep, room, [y for _, y in wanted])
        if shot and shot.cells and scale.down == 1:
            self._fold(shot, board.deep, room)
        more = (self._columns.start, self._rows.start, board.deep - self._rows.stop, board.wide - self._columns.stop)
        self.beyond = "".join(arrow for arrow, squares in zip("←↑↓→", more, strict=True) if squares)
        if not (self._columns and self._rows):
            return []
        lines = draw_board(board, scale, marks, self._columns, self._rows)
        if self._folded:
            fold = f" {counted(len(self._folded), 'row')} not shown ".center(len(self._columns) * scale.across, "┄")
            first = self._folded.start - self._rows.start
            lines[first : first + len(self._folded)] = [Content.styled(fold, "$quiet")]
        return lines

    def _fold(self, shot: Trace, deep: int, room: int) -> None:
        """If a shot spans more rows than there is room for, leave out the middle ones."""
        top, bottom = sorted((shot.cells[0][1], shot.cells[-1][1]))
        if _LEAST_TO_FOLD <= room <= bottom - top:
            self._rows = range(max(0, top - 1), min(deep, bottom + 2))
            above = (room - 1) // 2
            self._folded = range(self._rows.start + above, self._rows.stop - (room - 1 - above))

    def hide(self) -> None:
        self._columns = self._rows = self._folded = range(0)

    def cell_at(self, x: int, y: int) -> Cell | None:
        """The square drawn at `x`, `y`, which count from the board's top left corner on the screen."""
        column, row = self._columns.start + x // self._scale.across, self._rows.start + y // self._scale.down
        if self._folded and row > self._folded.start:
            row += len(self._folded) - 1
        return (column, row) if column in self._columns and row in self._rows and row not in self._folded else None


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
