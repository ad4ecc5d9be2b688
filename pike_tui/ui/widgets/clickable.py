"""Lines that a screen draws itself, parts of which can be clicked. Buttons could not flow within the text."""

from textual import events
from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.widgets import Static

from pike_tui.common.wrapping import line_slices
from pike_tui.ui.keys.showing import short_key
from pike_tui.ui.text import key_hint, lines, spread


class ClickableLines(Static):
    ALLOW_SELECT = False
    DEFAULT_CSS = "ClickableLines { height: auto; text-wrap: nowrap; text-overflow: clip; }"

    class Pressed(Message):
        def __init__(self, target: str) -> None:
            super().__init__()
            self.target = target

    _rows: list[Content] | None = None

    def draw(self, rows: list[Content]) -> None:
        """Repaint only what changed, and lay the screen out again only if the height did."""
        before, self._rows = self._rows, rows
        resized = before is None or len(before) != len(rows)
        if resized:
            self.styles.height = len(rows)
        if resized or not all(old.is_same(new) for old, new in zip(before or [], rows, strict=True)):
            self.update(lines(rows), layout=resized)

    def on_click(self, event: events.Click) -> None:
        if target := event.style.meta.get("press"):
            self.post_message(self.Pressed(target))


def clickable(text: Content, target: str) -> Content:
    """`target` is a key's name, or whatever else the screen understands."""
    return text.stylize(Style.from_meta({"press": target}))


def button(key: str, label: str | Content, shown: str = "") -> Content:
    """A click sends `key`, which is a usual key. The button shows `shown`, or else the key that now does its work."""
    return clickable(key_hint(shown or short_key(key), label), key)


def key_line(keys: list[Content], width: int) -> Content:
    """The bottom line of a screen that draws itself: its buttons, with help at the right."""
    return spread(" " + Content("  ").join(keys), button("?", "help "), width)


def wrap(text: Content, width: int, hang: int = 4) -> list[Content]:
    """Break at spaces where possible, and indent the later lines."""
    if width <= 4:
        return [text]
    hang = min(hang, width // 4)
    first, *later = line_slices(text.plain, width, hang, fill=True)
    return [text[first], *(Content(" " * hang) + text[line] for line in later)]


def flow(items: list[Content], width: int, gap: int = 3, indent: int = 1) -> list[Content]:
    """Items side by side, on as many lines as they need."""
    rows: list[Content] = []
    for item in items:
        if rows and rows[-1].cell_length + gap + item.cell_length <= width:
            rows[-1] = rows[-1] + " " * gap + item
        else:
            rows += wrap(Content(" " * indent) + item, width)
    return rows


def rule(title: Content, width: int, style: str = "$faint", right: Content | None = None) -> Content:
    tail = Content.assemble(" ", right, (" ─", style)) if right else Content()
    head = Content.assemble(("─ ", style), title, " ") if title else Content()
    head = head.truncate(max(1, width - tail.cell_length), ellipsis=True)
    return head + Content.styled("─" * (width - head.cell_length - tail.cell_length), style) + tail


def window(count: int, at: int, room: int) -> range:
    """As many of `count` rows as there is room for, with row `at` among them."""
    first = max(0, min(at - room // 2, count - room))
    return range(first, min(count, first + max(room, 1)))
