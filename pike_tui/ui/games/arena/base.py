"""What Arena's screens share."""

from typing import TypeVar

from pike_tui.games.arena.cards.card import Card
from pike_tui.games.arena.cards.library import CARDS
from pike_tui.games.arena.cards.samples import SAMPLES
from pike_tui.services.cards import Library
from pike_tui.ui.games.page import GamePage

T = TypeVar("T")


class ArenaPage(GamePage[T]):
    CSS_PATH = "arena.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-usual"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (20, "-tall")]

    @property
    def library(self) -> Library[Card]:
        return Library(self.pike.user_data.folder, CARDS)

    def library_cards(self) -> list[Card]:
        """If the library cannot be read, this says so and gives the samples."""
        with self.showing_errors():
            return self.library.cards()
        return list(SAMPLES)
