"""The decisions that corrections have undermined."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from pike_tui.ui.screens.dialogs import Dialog


class Problems(Dialog[None]):
    DEFAULT_CSS = """
    Problems VerticalScroll { height: auto; max-height: 80vh; }
    Problems .problem { margin-top: 1; }
    """

    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__("Warnings")
        self._problems = problems

    def compose(self) -> ComposeResult:
        with self.frame("esc closes"), VerticalScroll():
            yield Static("A correction has undermined these. They stand unless you change them, under Fixtures.")
            for text in self._problems:
                yield Static(Content.assemble(("! ", "bold $warning"), text), classes="problem")
