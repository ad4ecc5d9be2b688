"""A list that draws only the entries in view, so that thousands open as quickly as ten."""

from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

from pike_tui.ui.text import fit

_HEIGHT = 3
"""An entry's two lines, and the rule under it."""


class LongList(ScrollView, can_focus=True):
    """`draw` gives the two lines of the entry at an index. Textual's OptionList would ask for every entry first."""

    COMPONENT_CLASSES = {"long-list--chosen", "long-list--rule"}
    DEFAULT_CSS = """
    LongList { height: 1fr; overflow-x: hidden; background: $background; }
    LongList > .long-list--chosen {
        color: $block-cursor-foreground; background: $block-cursor-background; text-style: $block-cursor-text-style;
    }
    LongList > .long-list--rule { color: $faint; }
    """
    BINDINGS = [
        Binding("up", "move(-1)", "Up", show=False),
        Binding("down", "move(1)", "Down", show=False),
        Binding("pageup", "page(-1)", "Page up", show=False),
        Binding("pagedown", "page(1)", "Page down", show=False),
        Binding("home", "first", "First", show=False),
        Binding("end", "last", "Last", show=False),
    ]

    class Clicked(Message):
        """The chosen entry was clicked."""

    def __init__(self, draw: Callable[[int], tuple[Content, Content]]) -> None:
        super().__init__()
        self._draw = draw
        self._count = 0
        self.chosen = 0

    def show(self, count: int, chosen: int = 0) -> None:
        self._count = count
        self.virtual_size = Size(0, count * _HEIGHT)
        self._choose(chosen)

    def _choose(self, at: int) -> None:
        self.chosen = max(0, min(at, self._count - 1))
        self.scroll_to_region(Region(0, self.chosen * _HEIGHT, 1, _HEIGHT - 1), animate=False, immediate=True)
        self.refresh()

    def action_move(self, by: int) -> None:
        if self._count:
            self._choose((self.chosen + by) % self._count)

    def action_page(self, by: int) -> None:
        self._choose(self.chosen + by * max(1, self.size.height // _HEIGHT))

    def action_first(self) -> None:
        self._choose(0)

    def action_last(self) -> None:
        self._choose(self._count - 1)

    def on_click(self, event: events.Click) -> None:
        at = (event.y + self.scroll_offset.y) // _HEIGHT
        if at < self._count:
            self._choose(at)
            self.post_message(self.Clicked())

    def render_line(self, y: int) -> Strip:
        at, line = divmod(y + self.scroll_offset.y, _HEIGHT)
        width, style = self.scrollable_content_region.width, self.visual_style
        if at >= self._count:
            return Strip.blank(width, style.rich_style)
        if line == _HEIGHT - 1:
            text, style = Content("─" * width), self.get_visual_style("long-list--rule")
        else:
            text = Content.assemble(" ", fit(self._draw(at)[line], width - 2), " ")
            if at == self.chosen:
                style = self.get_visual_style("long-list--chosen")
        strips = Visual.to_strips(self, text, width, 1, style)
        return next(iter(strips), Strip([])).adjust_cell_length(width, style.rich_style)
