"""Lists of cards."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList

from pike_tui.common.text import joined
from pike_tui.games.arena.cards.card import Card
from pike_tui.ui.games.arena.search import found
from pike_tui.ui.text import fit, shortened
from pike_tui.ui.widgets.typing import Typing


class CardList(OptionList):
    """Each name with a few words beside it. None stands for no card."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id, compact=True)
        self.listed: Sequence[Card | None] = []
        self._drawn_for = 0

    @property
    def card(self) -> Card | None:
        return None if self.highlighted is None else self.listed[self.highlighted]

    def about(self, card: Card) -> str:
        return joined(card.kind, card.faction)

    def show(self, cards: Sequence[Card | None], at: int = 0) -> None:
        self.listed, self._drawn_for = cards, self.size.width
        longest = max((cell_len(card.name) for card in cards if card), default=0)
        width = min(max(longest + 1, 19), max(19, self.size.width * 3 // 5))

        def line(card: Card) -> Content:
            name = fit(Content(shortened(card.name, width)), width)
            return name + Content.styled(f" {self.about(card)}", "not bold $quiet")

        self.set_options(line(card) if card else Content("None") for card in cards)
        self.highlighted = min(at, len(cards) - 1) if cards else None

    def on_resize(self) -> None:
        if self.size.width != self._drawn_for:
            self.show(self.listed, self.highlighted or 0)
        self.call_after_refresh(self.scroll_to_highlight)


class Choices(CardList):
    """The highlighted card is chosen, and typing narrows the list."""

    # A list grows when it is focused, which would move the row from under the pointer before the click.
    FOCUS_ON_CLICK = False
    BINDINGS = [Binding("enter", "screen.accept", "Done")]

    class Searched(Message):
        pass

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self.search = Typing()
        self.offered: Sequence[Card | None] = []
        self._signed: Sequence[Card] = []
        self._last: Card | None = None

    @property
    def card(self) -> Card | None:
        """While nothing fits the search, the card that was last chosen."""
        return super().card if self.listed else self._last

    def about(self, card: Card) -> str:
        return "as the team has it" if card in self._signed else joined(card.faction, card.title)

    def offer(self, cards: Sequence[Card | None], chosen: Card | None, signed: Sequence[Card]) -> None:
        self.offered, self._signed, self.search = cards, signed, Typing()
        self.show(cards, cards.index(chosen) if chosen in cards else 0)
        self.post_message(self.Searched())

    def clear_search(self) -> None:
        if self.search.text:
            self.offer(self.offered, self.card, self._signed)

    def _narrow(self) -> None:
        self._last = self.card
        if typed := self.search.text.strip():
            alone = [None] if None in self.offered and "none".startswith(typed.casefold()) else []
            self.show([*found(typed, filter(None, self.offered)), *alone])
            self.post_message(self.Searched())
        else:
            self.offer(self.offered, self._last, self._signed)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable or event.key in ("backspace", "ctrl+u", "ctrl+w"):
            if event.character == "?" and not self.search.text:
                return
            event.stop()
            self.search.press((event.is_printable and event.character) or event.key)
            self._narrow()

    def on_paste(self, event: events.Paste) -> None:
        self.search.insert(event.text)
        self._narrow()

    def on_click(self) -> None:
        self.focus()

    def on_blur(self) -> None:
        if self.screen.focused is not self:
            self.clear_search()
