"""Compact parts for forms."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from pike_tui.ui.keys.showing import short_key
from pike_tui.ui.text import fit, lines


class FormInput(Input):
    """Textual's Input, but it leaves Enter to the screen."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "submit"


class Cycler(Widget, can_focus=True):
    """One of a few values, on one line. The arrows, a click or its first letter choose another.

    Textual's Select opens a list first, which costs two more keys for each value.
    """

    DEFAULT_CSS = """
    Cycler { height: 1; background: $surface; }
    Cycler:focus { background: $block-cursor-background; color: $block-cursor-foreground; text-style: bold; }
    """
    ALLOW_SELECT = False

    class Changed(Message):
        def __init__(self, cycler: "Cycler") -> None:
            super().__init__()
            self.cycler = cycler

    def __init__(self, labels: Mapping[str, str], value: str, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._labels, self.value = labels, value

    def render(self) -> Content:
        label = fit(Content(self._labels[self.value]), self.size.width - 4)
        left, right = "‹›" if len(self._labels) > 1 else "  "
        return Content.assemble((f"{left} ", "$quiet"), label, (f" {right}", "$quiet"))

    def choose(self, value: str) -> None:
        self.value = value
        self.refresh()
        self.post_message(self.Changed(self))

    def _from_here(self) -> list[str]:
        values = list(self._labels)
        here = values.index(self.value)
        return values[here:] + values[:here]

    def _step(self, by: int) -> None:
        self.choose(self._from_here()[by % len(self._labels)])

    def on_click(self, event: events.Click) -> None:
        self._step(-1 if event.x < 2 else 1)

    def on_key(self, event: events.Key) -> None:
        letter = (event.character or "").casefold()
        fitting = (value for value in self._from_here()[1:] if self._labels[value].casefold().startswith(letter))
        if event.key in ("left", "right", "space"):
            event.stop()
            self._step(-1 if event.key == "left" else 1)
        elif letter.isalnum() and (value := next(fitting, None)):
            event.stop()
            self.choose(value)


class Setting(NamedTuple):
    """A line of `SettingList`. With no `action`, it is shown and cannot be chosen."""

    key: str
    label: str
    action: str
    value: str | Content = ""
    note: str | Content = ""


class SettingList(OptionList):
    """Settings, each with its key and its value. Choosing one runs its action on the screen."""

    DEFAULT_CSS = """
    SettingList, SettingList:focus { background: $background; background-tint: $background 0%; }
    SettingList { text-wrap: nowrap; text-overflow: ellipsis; }
    SettingList > .option-list--separator { color: $faint; }
    SettingList > .option-list--option-disabled { color: $foreground; }
    """

    def __init__(self) -> None:
        super().__init__(compact=True)
        self._rows: list[Setting] = []

    def show(self, groups: Sequence[Sequence[Setting]]) -> None:
        """The highlight stays on its row, if that is still there."""
        was = self._rows[self.highlighted].key if self.highlighted is not None else None
        self._rows = [row for group in groups for row in group]
        width = 1 + max(Content(row.label).cell_length for row in self._rows if row.value)
        options: list[Option | None] = []
        for group in groups:
            options += [None, *(Option(_line(row, width), disabled=not row.action) for row in group)]
        self.set_options([]).add_options(options[1:])
        self.highlighted = next((at for at, row in enumerate(self._rows) if row.key == was), 0)

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        await self.screen.run_action(self._rows[event.option_index].action)


def _line(row: Setting, width: int) -> Content:
    key = (f" {short_key(row.key) if row.action else ' '} ".ljust(4), "bold $accent")
    if not row.value:
        return Content.assemble(key, row.label)
    start = Content.assemble(key, fit(Content.styled(row.label, "$quiet"), width), " ")
    note = Content.assemble(" " * start.cell_length, row.note).stylize_before("not bold $quiet")
    return lines([start + row.value, *([note] if row.note else [])])
