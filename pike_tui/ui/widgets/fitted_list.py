"""A list whose lines are drawn again to fit its width."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from textual import events
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from pike_tui.ui.keys.showing import key_now

T = TypeVar("T")


class ListLine(NamedTuple, Generic[T]):
    """`draw` takes the width. A line with no `value`, such as a heading, cannot be chosen."""

    draw: Callable[[int], Content]
    key: str = ""
    value: T | None = None


class FittedList(OptionList, Generic[T]):
    DEFAULT_CSS = """
    FittedList, FittedList:focus { max-height: 100%; background: $background; background-tint: $background 0%; }
    FittedList { text-wrap: nowrap; text-overflow: clip; }
    FittedList > .option-list--option-disabled { color: $foreground; }
    FittedList:blur > .option-list--option-highlighted {
        background: $background; color: $foreground; text-style: none;
    }
    """

    def __init__(self, id: str) -> None:
        super().__init__(id=id, compact=True)
        self._listed: Sequence[ListLine[T]] = ()
        self._drawn_width = 0

    @property
    def chosen(self) -> T | None:
        return None if self.highlighted is None else self._listed[self.highlighted].value

    @property
    def chosen_key(self) -> str:
        return "" if self.highlighted is None else self._listed[self.highlighted].key

    def show(self, listed: Sequence[ListLine[T]], start: str = "") -> None:
        """The highlight goes to `start`, or else stays on its line, or else goes to the first."""
        key = start or self.chosen_key
        self._listed, self._drawn_width = listed, self.size.width
        self.set_options(Option(self._drawn(line), disabled=line.value is None) for line in listed)
        places = [at for at, line in enumerate(listed) if line.value is not None]
        self.highlighted = next((at for at in places if listed[at].key == key), next(iter(places), None))

    def _drawn(self, line: ListLine[T]) -> Content:
        """Until the list has a width, whatever was drawn would only be drawn again."""
        return line.draw(max(20, self._drawn_width - 1)) if self._drawn_width else Content(" ")

    def on_option_list_option_highlighted(self) -> None:
        self.screen.refresh_bindings()

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("press"):
            self.app.simulate_key(key_now(key))

    def on_resize(self) -> None:
        if self.size.width != self._drawn_width:
            self.show(self._listed)
        else:
            self.scroll_to_highlight()
