"""What Arena's screens share."""

from typing import Generic, TypeVar

from textual.content import Content
from textual.widgets import Static

from pike_tui.games.arena.cards.card import Card
from pike_tui.games.arena.cards.library import CARDS
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.services.cards import Library
from pike_tui.ui.dialogs.questions import Sure
from pike_tui.ui.page import Page

T = TypeVar("T")


class ArenaPage(Page[T | None], Generic[T]):
    CSS_PATH = "arena.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-usual"), (110, "-wide")]

    @property
    def unsaved(self) -> bool:
        return False

    @property
    def library(self) -> Library[Card]:
        return Library(self.pike.user_data.folder, CARDS)

    def library_cards(self) -> list[Card]:
        """If the library cannot be read, this says so and gives the samples."""
        with self.showing_errors():
            return self.library.cards()
        return list(SAMPLES)

    def warn(self, text: str) -> None:
        warning = self.query_one("#warning", Static)
        warning.update(Content(f"! {text}"))
        warning.display = bool(text)

    def action_leave(self) -> None:
        def discard(_: bool) -> None:
            self.dismiss(None)

        if self.unsaved:
            self.ask(Sure("Discard the changes?", "They have not been saved.", "Discard"), discard)
        else:
            self.dismiss(None)
