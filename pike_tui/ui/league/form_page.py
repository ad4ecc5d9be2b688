"""The frame that the result form and the after-match screen share."""

from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content

from pike_tui.ui.keyed_page import KeyedPage
from pike_tui.ui.league.page import LeaguePage
from pike_tui.ui.text import fit
from pike_tui.ui.widgets.clickable import ClickableLines, key_line


class FormPage(KeyedPage[None], LeaguePage[None]):
    CSS_PATH = Path(__file__).with_suffix(".tcss")

    def compose(self) -> ComposeResult:
        for name in ("title", "body", "notice", "keys"):
            yield ClickableLines(id=name, classes="title-bar" if name == "title" else "")

    def show(self) -> None:
        self.redraw()

    def draw_form(self, title: Content, body: list[Content], notice: list[Content], keys: list[Content]) -> None:
        width = self.app.size.width
        key_bar = key_line(keys, width)
        for part, rows in zip(self.query(ClickableLines), ([fit(title, width)], body, notice, [key_bar]), strict=True):
            part.draw(rows)
