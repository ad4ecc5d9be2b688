"""Warnings about a correction: what it would do to a finished season, and the decisions that it undermines."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from pike_tui.ui.dialogs.questions import Dialog, Sure


def sure_to_upset(upsets: Sequence[str]) -> Sure:
    return Sure("Change a finished season?", "\n\n".join(upsets), "Change it")


class Problems(Dialog[bool]):
    DEFAULT_CSS = """
    Problems VerticalScroll { height: auto; max-height: 80vh; }
    Problems .problem { margin-top: 1; }
    """

    BINDINGS = [Binding("enter", "dismiss", "Close", show=False), Binding("a", "accept", "Accept", show=False)]

    def __init__(self, problems: Sequence[str], title: str = "Warnings", *, acceptable: bool = False) -> None:
        super().__init__(title)
        self._problems, self._acceptable = problems, acceptable

    def action_accept(self) -> None:
        if self._acceptable:
            self.dismiss(True)

    def compose(self) -> ComposeResult:
        hint = "a accepts them and hides the banner, esc closes" if self._acceptable else "esc closes"
        with self.frame(hint), VerticalScroll():
            yield Static("A correction has undermined these. They stand unless you change them, under Fixtures.")
            for text in self._problems:
                yield Static(Content.assemble(("! ", "bold $warning"), text), classes="problem")
