"""A whole screen of drawn lines. It never needs a new layout, and repaints only the lines that change."""

from itertools import zip_longest

from rich.segment import Segment
from textual.cache import LRUCache
from textual.content import Content, Span
from textual.geometry import Region
from textual.strip import Strip

from pike_tui.ui.text import fit
from pike_tui.ui.widgets.clickable import ClickableLines


class Canvas(ClickableLines):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"

    def __init__(self) -> None:
        super().__init__()
        # Cached by content and not by position, since most lines come back or only move.
        self._strips: LRUCache[tuple[str, tuple[Span, ...], int], Strip] = LRUCache(500)
        # Looking for links would restyle every line again.
        self.auto_links = False

    def draw(self, rows: list[Content]) -> None:
        before, self._rows = self._rows or [], rows
        width = self.size.width
        pairs = enumerate(zip_longest(before, rows, fillvalue=Content()))
        if changed := [Region(0, y, width, 1) for y, (old, new) in pairs if not old.is_same(new)]:
            self.refresh(*changed)

    def draw_between_bars(self, title: Content, rows: list[Content], keys: Content, width: int) -> None:
        top, bottom = (fit(bar, width).stylize_before("on $panel") for bar in (title, keys))
        self.draw([top, *rows, bottom])

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if self._rows and y < len(self._rows) else Content()
        key = (row.plain, tuple(row.spans), self.size.width)
        if key not in self._strips:
            self._strips[key] = self._strip(row)
        return self._strips[key]

    def _strip(self, row: Content) -> Strip:
        """Textual's own way gives every run of text a new style, for selecting text, which is slow."""
        base = self.visual_style
        segments = [Segment(text, style.rich_style) for text, style in row.render(base, end="")]
        return Strip(segments).adjust_cell_length(self.size.width, base.rich_style)
