"""A whole screen of drawn lines. It never needs a new layout, and repaints only the lines that change."""

from itertools import zip_longest

from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.visual import Visual

from pike_tui.ui.widgets.clickable import ClickableLines


class Canvas(ClickableLines):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"

    def __init__(self) -> None:
        super().__init__()
        self._strips: dict[int, Strip] = {}
        # Looking for links would restyle every line again.
        self.auto_links = False

    def draw(self, rows: list[Content]) -> None:
        before, self._rows = self._rows or [], rows
        for y, (old, new) in enumerate(zip_longest(before, rows, fillvalue=Content())):
            if not old.is_same(new):
                self._strips.pop(y, None)
                self.refresh(Region(0, y, self.size.width, 1))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()

    def render_line(self, y: int) -> Strip:
        rows, width, style = self._rows or [], self.size.width, self.visual_style
        if y not in self._strips or self._strips[y].cell_length != width:
            strips = Visual.to_strips(self, rows[y], width, 1, style) if y < len(rows) else []
            self._strips[y] = next(iter(strips), Strip([])).adjust_cell_length(width, style.rich_style)
        return self._strips[y]
