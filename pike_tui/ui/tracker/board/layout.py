"""The board with its sidebar, and what is marked on it."""

from textual.content import Content

from pike_tui.engine.board_views import Cell, Trace
from pike_tui.ui.text import beside, filled
from pike_tui.ui.tracker.board.sidebar import draw_sidebar
from pike_tui.ui.tracker.board.viewport import Viewport
from pike_tui.ui.tracker.board_cursor import BoardCursor
from pike_tui.ui.tracker.controls import Controls
from pike_tui.ui.tracker.drawing.unit_sheets import target_of
from pike_tui.ui.widgets.board import Marks, Scale

LEAST_SIDEBAR, MOST_SIDEBAR = 20, 48


def draw_board_and_sidebar(
    controls: Controls, cursor: BoardCursor, viewport: Viewport, scale: Scale, width: int, room: int
) -> list[Content]:
    board = cursor.board.view
    marks, wanted = _marks(controls, cursor)
    left = max(0, min(board.wide * scale.across, width - LEAST_SIDEBAR))
    rows = viewport.draw(board, scale, marks, wanted, left, room, _shot(controls, cursor, marks))
    prospect = cursor.prospect if marks.cursor else None
    right = min(MOST_SIDEBAR, width - left - 1)
    sidebar = draw_sidebar(controls.view, board, scale, cursor.unit, prospect, right, room)
    rows = beside(filled(rows, room), left, sidebar)
    for row, arrow in enumerate(viewport.beyond[:room], max(0, room - len(viewport.beyond))):
        rows[row] = rows[row][:left] + Content.styled(arrow, "bold $accent") + rows[row][left + 1 :]
    return rows


def _shot(controls: Controls, cursor: BoardCursor, marks: Marks) -> Trace | None:
    """The shot to keep in view: the one being taken, or else the last. None while the cursor is shown."""
    if marks.cursor:
        return None
    trace = marks.trace if controls.view.busy else cursor.board.view.last
    return trace if trace and trace.kind == "shot" else None


def _marks(controls: Controls, cursor: BoardCursor) -> tuple[Marks, list[Cell]]:
    """What to draw over the board, and the squares to keep in view."""
    board, unit = cursor.board, cursor.unit
    own = [each.at.cell for each in board.view.units if each.id == unit]
    last = list(board.view.last.cells) if board.view.last else []
    if controls.view.busy and not controls.asks_for_square:
        # In an amendment, a unit in the list may be one to act, rather than a target.
        target = "" if controls.view.amending else target_of(controls)
        line = board.aim(unit, target) if target else None
        return Marks(unit, trace=line), list(line.cells) if line else own
    if not controls.points_at_board:
        return Marks(), last
    prospect = cursor.prospect
    reach = frozenset() if cursor.reach.anywhere else cursor.reach.squares
    marks = Marks(unit, reach, prospect.trace, cursor.square, prospect.facing)
    return marks, [*([] if cursor.moved else last + own), cursor.square.cell]
