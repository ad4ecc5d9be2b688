"""Whole cards, for a screen that has no room to show them."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll

from pike_tui.games.arena.cards.card import Card
from pike_tui.ui.dialogs.questions import Dialog
from pike_tui.ui.games.arena.drawing import CardFace


class CardReader(Dialog[None]):
    DEFAULT_CSS = """
    CardReader > Vertical { width: 84; padding: 0; }
    CardReader VerticalScroll { height: auto; max-height: 100%; }
    CardReader CardFace { border: none; border-top: solid $faint; }
    """
    BINDINGS = [Binding("enter,f2", "dismiss", "Close")]

    def __init__(self, cards: Sequence[Card]) -> None:
        super().__init__("")
        self._cards = cards

    def compose(self) -> ComposeResult:
        with self.frame("↑↓ scroll, esc closes"), VerticalScroll():
            yield from (CardFace(whole=True) for _ in self._cards)

    def on_mount(self) -> None:
        for face, card in zip(self.query(CardFace), self._cards, strict=True):
            face.show(card)
