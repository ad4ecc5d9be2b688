"""A screen that shows a map, and moves over one that is too large for it."""

from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from pike_tui.games.pike.board.layout import Layout
from pike_tui.ui.games.pike.maps.drawing import MapWindow, map_key
from pike_tui.ui.page import Page
from pike_tui.ui.text import lines
from pike_tui.ui.widgets.key_bar import KeyBar

T = TypeVar("T")


class MapPage(Page[T], Generic[T]):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    MapPage #map { height: 1fr; content-align: center middle; text-wrap: nowrap; text-overflow: clip; }
    MapPage #about { height: 3; padding: 0 1; color: $quiet; }
    """
    BINDINGS = [
        Binding("left", "pan(-4, 0)", show=False),
        Binding("right", "pan(4, 0)", show=False),
        Binding("up", "pan(0, -4)", show=False),
        Binding("down", "pan(0, 4)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._window = MapWindow()

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        yield Static(id="map")
        yield Static(id="about")
        yield KeyBar()

    def more_keys(self) -> list[tuple[str, str]]:
        return [("← ↑ ↓ →", "Move over a table that is larger than the screen")]

    def redraw(self) -> None:
        raise NotImplementedError

    def show_map(self, layout: Layout | None, about: str = "", warning: str = "") -> None:
        rows = self._window.draw(layout, self.size.width, self.size.height - 5, map_key(layout)) if layout else []
        more = f"More of the table: {self._window.more}   " if layout and self._window.more else ""
        status = [Content.assemble((more, "bold $accent"), about)] if layout else []
        if warning:
            status.append(Content.styled(f"! {warning}", "bold $warning"))
        self.query_one("#map", Static).update(lines(rows))
        self.query_one("#about", Static).update(lines(status))

    def on_resize(self) -> None:
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_pan(0, 2)

    def on_mouse_scroll_up(self) -> None:
        self.action_pan(0, -2)

    def action_pan(self, across: int, down: int) -> None:
        self._window.pan(across, down)
        self.redraw()
