"""What the games' setups, builders and editors share."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from textual.content import Content
from textual.widgets import Static

from pike_tui.ui.dialogs.questions import Sure
from pike_tui.ui.page import Page

T = TypeVar("T")


class GamePage(Page[T | None], Generic[T]):
    UNSAVED = "They have not been saved."
    DEFAULT_CSS = "GamePage #absences { padding: 0 1; max-height: 30%; overflow-y: auto; color: $warning; }"
    absences: Sequence[str] = ()

    @property
    def unsaved(self) -> bool:
        return False

    def warn(self, text: str) -> None:
        """Fill the `#warning` line. With no text, hide it."""
        warning = self.query_one("#warning", Static)
        warning.update(Content(f"! {text}"))
        warning.display = bool(text)

    def absences_note(self) -> Static:
        """The lines of a setup that say who is injured."""
        note = Static(Content("\n".join(self.absences)), id="absences")
        note.display = bool(self.absences)
        return note

    def switch_dice(self) -> None:
        app_dice = not self.pike.preferences.app_dice
        self.pike.remember(lambda preferences: setattr(preferences, "app_dice", app_dice))

    def action_leave(self) -> None:
        def discard(_: bool) -> None:
            self.dismiss(None)

        if self.unsaved:
            self.ask(Sure("Discard the changes?", self.UNSAVED, "Discard"), discard)
        else:
            self.dismiss(None)
