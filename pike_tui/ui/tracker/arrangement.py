"""Where each part of the tracker goes. Places depend on the terminal and the teams, so rows stay where they are."""

from collections.abc import Callable

from textual.content import Content

from pike_tui.ui.text import beside, filled
from pike_tui.ui.tracker.board.layout import LEAST_SIDEBAR, draw_board_and_sidebar
from pike_tui.ui.tracker.board.viewport import Viewport
from pike_tui.ui.tracker.board_cursor import BoardCursor
from pike_tui.ui.tracker.controls import Controls
from pike_tui.ui.tracker.drawing.bars import draw_log
from pike_tui.ui.tracker.drawing.roster import cropped, draw_ranges, draw_roster
from pike_tui.ui.tracker.drawing.scoreboard import draw_scoreboard
from pike_tui.ui.tracker.drawing.unit_sheets import UnitSheets
from pike_tui.ui.widgets.board import scale_for

Panel = Callable[[int, int, int], list[Content]]
"""Draws the action panel, given its width, the rows kept for it, and the most that it may take."""

_IDLE_PANEL, _LEAST_PANEL, _PANEL, _TALL_PANEL = 4, 7, 10, 13
_TALL = 38
"""The rows from which the panel is given more room."""
_SHEETS_FROM, _LEAST_SHEETS, _MOST_SHEETS, _LEAST_LOG = 80, 12, 19, 4
_SIDEBAR_FROM, _SIDEBAR = 124, 46
_UNDER_BOARD, _BOARD_ROWS = 4, 22
"""The fewest rows left under a board, and the rows that the sidebar may use even if the board is shorter."""
_OPEN_LOG = 9


class Arrangement:
    """The action panel is at the bottom, under the log. Above are the roster, the board or the scoreboard."""

    def __init__(self, controls: Controls, panel: Panel) -> None:
        self._controls, self._panel = controls, panel
        self._sheets = UnitSheets(controls)
        self.viewport = Viewport()
        self.sidebar_rows = _BOARD_ROWS
        self._log_back = self._log_rows = 0
        self._log_open = False
        """Whether the log has taken rows from the board, to be read."""
        self.scoreboard = False

    def rows(self, width: int, room: int) -> list[Content]:
        controls = self._controls
        overview, cursor = controls.view.overview, controls.cursor
        if self.scoreboard:
            self.viewport.hide()
            scores = draw_scoreboard(overview, cursor, width, room - min(self._panel_rows(room), room // 3) - 1)
            return self._stacked([*scores, draw_ranges(controls.view, cursor, width)], width, room)
        if board_cursor := controls.board_cursor:
            return self._with_board(board_cursor, width, room)
        roster = self._roster(width)
        sheet_rows = min(_MOST_SHEETS, room - self._panel_rows(room) - len(roster) - _LEAST_LOG)
        if width >= _SHEETS_FROM and sheet_rows >= _LEAST_SHEETS:
            return self._stacked([*roster, *self._sheets.side_by_side(width, sheet_rows)], width, room)
        if width >= _SIDEBAR_FROM:
            left = width - _SIDEBAR
            rows = self._stacked(self._roster(left), left, room)
            return beside(rows, left, self._sheets.alone(_SIDEBAR - 1, room))
        return self._stacked(roster, width, room)

    def scroll_log(self, rows: int) -> None:
        """Scroll back by `rows`, but by less than the log's height. Under a board, the first step makes it taller."""
        if self._controls.board_cursor and rows > 0 and not self._log_open and self._log_rows < _OPEN_LOG:
            self._log_open = True
        elif rows < 0 and not self._log_back:
            self.close_log()
        else:
            most = max(1, self._log_rows - 1)
            self._log_back = max(0, self._log_back + max(-most, min(rows, most)))

    def close_log(self) -> None:
        self._log_back, self._log_open = 0, False

    def _log(self, width: int, room: int, *, brief: bool = False) -> list[Content]:
        self._log_rows = room
        log, self._log_back = draw_log(self._controls.view, width, room, self._log_back, brief=brief)
        return log

    def _with_board(self, cursor: BoardCursor, width: int, room: int) -> list[Content]:
        """The board and its sidebar, the log and the panel. A question takes the log's rows, and then the board's."""
        controls, board = self._controls, cursor.board.view
        scale = scale_for(board, width - LEAST_SIDEBAR, room - _UNDER_BOARD)
        below = max(_UNDER_BOARD, min(room - board.deep * scale.down, room - self.sidebar_rows))
        panel = self._panel(width, 0, min(room, max(below, _PANEL)))
        below = min(room, max(below, len(panel) + (_OPEN_LOG if self._log_open else 0)))
        log = self._log(width, below - len(panel), brief=below - len(panel) < _OPEN_LOG)
        return [*draw_board_and_sidebar(controls, cursor, self.viewport, scale, width, room - below), *log, *panel]

    def _roster(self, width: int) -> list[Content]:
        view, cursor = self._controls.view, self._controls.cursor
        return [*draw_roster(view.overview, cursor, width), draw_ranges(view, cursor, width)]

    def _panel_rows(self, room: int) -> int:
        """The rows kept for an action from its start, so that nothing moves as the panel grows."""
        return _TALL_PANEL if room >= _TALL else _PANEL

    def _stacked(self, top: list[Content], width: int, room: int) -> list[Content]:
        """`top`, the log and the panel. In a very small terminal, `top` is cropped to leave room for the question."""
        controls = self._controls
        below = max(room - len(top), min(_LEAST_PANEL, room))
        kept = min(below, self._panel_rows(room) if controls.answering else _IDLE_PANEL)
        panel = self._panel(width, kept, below)
        panel = filled(panel, max(len(panel), kept))
        top = cropped(top, controls.cursor, room - len(panel))
        log = self._log(width, room - len(top) - len(panel))
        return [*top, *log, *panel]
