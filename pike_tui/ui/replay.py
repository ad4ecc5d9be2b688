"""Stepping through a match."""

from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen

from pike_tui.engine.board_views import BoardView
from pike_tui.engine.match import Match
from pike_tui.services.play.board import board_after
from pike_tui.services.play.replay import Replay
from pike_tui.services.play.view import MatchView
from pike_tui.ui.games.front_end import screens_of
from pike_tui.ui.keyed_page import KeyedPage
from pike_tui.ui.text import beside, filled, spread
from pike_tui.ui.tracker.board.layout import LEAST_SIDEBAR, MOST_SIDEBAR
from pike_tui.ui.tracker.board.sidebar import draw_sidebar
from pike_tui.ui.tracker.board.viewport import Viewport
from pike_tui.ui.tracker.drawing.notes import log_line
from pike_tui.ui.tracker.drawing.roster import ROSTER_LEGEND, cropped, draw_roster
from pike_tui.ui.widgets.board import LEGEND, Marks, scale_for
from pike_tui.ui.widgets.canvas import Canvas
from pike_tui.ui.widgets.clickable import button, key_line, rule, wrap

_LEAST_LOG, _SIDEBAR_ROWS = 4, 14


class ReplayScreen(KeyedPage[None]):
    ABOUT = "The match as it stood after each action. Nothing that you press here changes it."
    DEFAULT_CSS = "ReplayScreen { overflow: hidden hidden; }"
    KEYS = "replay"
    BINDINGS = [
        Binding("right,space,enter", "step(1)", "Next action", key_display="→"),
        Binding("left,backspace", "step(-1)", "Previous action", key_display="←"),
        Binding("down,pagedown", "next_turn", "Next turn", key_display="↓"),
        Binding("up,pageup", "previous_turn", "Previous turn", key_display="↑", tooltip="Or the start of this one"),
        Binding("home", "start", "The start"),
        Binding("end", "end", "The end"),
        Binding("T", "map", "The table's map", tooltip="The arena that the match was set up with, to look at or print"),
        Binding("escape,q", "dismiss", "Back"),
    ]

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.replay, self.rules = Replay(match), match.rules
        self._viewport = Viewport()
        self._has_map = self._map() is not None

    def compose(self) -> ComposeResult:
        yield Canvas()

    def press(self, key: str) -> bool:
        return False

    def marks(self) -> list[tuple[str, str]]:
        match = self.replay.match
        return [*(LEGEND if board_after(match, 0) else ()), *ROSTER_LEGEND, *match.game.legend(match.rules).marks]

    def action_step(self, actions: int) -> None:
        self.replay.go_to(self.replay.played + actions)

    def action_next_turn(self) -> None:
        self.replay.next_turn()

    def action_previous_turn(self) -> None:
        self.replay.previous_turn()

    def action_start(self) -> None:
        self.replay.go_to(0)

    def action_end(self) -> None:
        self.replay.go_to(self.replay.length)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._has_map if action == "map" else super().check_action(action, parameters)

    def action_map(self) -> None:
        if screen := self._map():
            self.app.push_screen(screen)

    def _map(self) -> Screen[Any] | None:
        """The screen of the table's map, if there is one, with stations and gangways as they stood at this action."""
        return screens_of(self.rules.game).match_map(self.rules, self.replay.match.states[self.replay.played])

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1)
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1)
        self.redraw()

    def redraw(self) -> None:
        if not self.is_mounted:
            return
        view, (width, height) = self.replay.view(), self.app.size
        room = max(0, height - 2)
        action = self._action(view, width)
        most = max(room - max(_LEAST_LOG, len(action)), room // 4)
        unit = view.log[-1].unit if view.log else ""
        if board := board_after(self.replay.match, self.replay.played):
            table = self._board(view, board.view, unit, width, room - _LEAST_LOG, most)
        else:
            table = cropped(list(draw_roster(view.overview, unit, width)), unit, most)
        log = action[: room - len(table)]
        log[:0] = self._earlier(view, width, room - len(table) - len(log))
        keys = _keys(width, with_map=self._has_map and not board)
        self.query_one(Canvas).draw_between_bars(self._title(view, width), [*table, *log], keys, width)

    def _title(self, view: MatchView, width: int) -> Content:
        overview = view.overview
        left = Content.assemble((f" {overview.title}  {overview.turn}  ", "bold"), (overview.phase, "bold $accent"))
        return spread(left, Content.styled("replay ", "$quiet"), width)

    def _action(self, view: MatchView, width: int) -> list[Content]:
        played, length = self.replay.played, self.replay.length
        title = f"Action {played} of {length}" if played else "The start"
        head = rule(Content.styled(title, "bold"), width, "$accent", Content("the end") if played == length else None)
        notes = view.log[-1].lines if view.log else []
        return [head, *(row for note in notes for row in wrap(" " + log_line(note, view), width))]

    def _earlier(self, view: MatchView, width: int, room: int) -> list[Content]:
        rows: list[Content] = []
        for past in reversed(view.log[:-1]):
            if len(rows) >= room:
                break
            lines = (Content.styled(f" {log_line(note, view).plain}", "$quiet") for note in past.lines)
            rows[:0] = [row for line in lines for row in wrap(line, width)]
        return ([Content()] * room + rows)[len(rows) :]

    def _board(self, view: MatchView, board: BoardView, unit: str, width: int, usual: int, most: int) -> list[Content]:
        """The board takes up to `most` rows. Its scale is set by `usual`, so a long action does not change it."""
        scale = scale_for(board, width - LEAST_SIDEBAR, usual)
        room = min(most, max(board.deep * scale.down, _SIDEBAR_ROWS))
        left = max(0, min(board.wide * scale.across, width - LEAST_SIDEBAR))
        wanted = [*(each.at.cell for each in board.units if each.id == unit), *(board.last.cells if board.last else ())]
        rows = self._viewport.draw(board, scale, Marks(unit), wanted, left, room)
        sidebar = draw_sidebar(view, board, scale, unit, None, min(MOST_SIDEBAR, width - left - 1), room)
        return beside(filled(rows, room), left, sidebar)


def _keys(width: int, *, with_map: bool) -> Content:
    keys = [
        button("left", "", "←") + button("right", "action", "→"),
        button("up", "", "↑") + button("down", "turn", "↓"),
        button("home", "start"),
        button("end", "finish"),
        *([button("T", "map")] if with_map else []),
        button("escape", "back", "esc"),
    ]
    return key_line(keys, width)
