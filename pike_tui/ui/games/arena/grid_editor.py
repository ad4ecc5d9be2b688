"""The card editor's damage grid."""

from textual import events
from textual.content import Content
from textual.widget import Widget

from pike_tui.games.arena.cards.card import COLUMNS
from pike_tui.ui.games.arena.drawing import cell
from pike_tui.ui.text import lines

_CELLS = COLUMNS * COLUMNS
_CELL_WIDTH = 3


class GridEditor(Widget, can_focus=True):
    """What is typed fills a place and moves on, so a card can be copied row by row."""

    DEFAULT_CSS = "GridEditor { width: 18; height: 7; background: $surface; }"
    ALLOW_SELECT = False

    def __init__(self, marks: str) -> None:
        super().__init__()
        self._marks, self._at = list(marks or "." * _CELLS), 0

    @property
    def value(self) -> str:
        return "".join(self._marks)

    def render(self) -> Content:
        def place(at: int) -> Content:
            mark = Content.styled("·", "$quiet") if self._marks[at] == "x" else cell(self._marks[at])
            left, right = "[]" if self.has_focus and at == self._at else "  "
            return Content.assemble((left, "bold"), mark, (right, "bold"))

        rows = (Content("").join(map(place, range(at, at + COLUMNS))) for at in range(0, _CELLS, COLUMNS))
        return lines([Content.styled("".join(f" {n + 1} " for n in range(COLUMNS)), "$quiet"), *rows])

    def _toggle(self) -> None:
        self._marks[self._at] = "x" if self._marks[self._at] == "." else "."

    def on_key(self, event: events.Key) -> None:
        moves = {"left": -1, "backspace": -1, "right": 1, "up": -COLUMNS, "down": COLUMNS}
        typed = event.character or ""
        if event.key in moves:
            self._at = (self._at + moves[event.key]) % _CELLS
        elif typed == " ":
            self._toggle()
        elif typed == "." or (typed.isascii() and typed.isalpha()):
            self._marks[self._at] = typed.upper().replace("X", "x")
            self._at = min(self._at + 1, _CELLS - 1)
        else:
            return
        event.stop()
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        at = (event.y - 1) * COLUMNS + event.x // _CELL_WIDTH
        if at == self._at:
            self._toggle()
        elif 0 <= at < _CELLS:
            self._at = at
        self.refresh()
