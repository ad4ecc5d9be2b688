"""The print dialog: what to print and how, then where it went and what to do with it."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Button, OptionList, Static

from pike_tui.common.errors import PikeError
from pike_tui.services.exchange import exports
from pike_tui.services.printing import output
from pike_tui.services.printing.printouts import Printout
from pike_tui.storage.preferences import PreferenceFile
from pike_tui.ui.dialogs.exporting import ask_where
from pike_tui.ui.dialogs.questions import Dialog
from pike_tui.ui.page import Page
from pike_tui.ui.text import key_hint


def print_documents(page: Page[Any], printouts: Sequence[Printout]) -> None:
    page.app.push_screen(Print(printouts, page.pike.user_data.preferences))


def _values(label: str, names: dict[Any, str], chosen: str, width: int) -> Content:
    """Every value, with the chosen one in brackets. On a narrow screen, only the chosen one."""
    if len(label) + sum(len(name) + 2 for name in names.values()) > width - 12:
        names = {chosen: names[chosen]}
    shown = [(f"[{name}]", "bold") if key == chosen else (f" {name} ", "$quiet") for key, name in names.items()]
    return Content.assemble(f"{label:8}", *shown)


class Print(Dialog[None]):
    DEFAULT_CSS = """
    Print OptionList { max-height: 50vh; margin-bottom: 1; }
    Print .setting, Print .setting:hover { width: 100%; text-align: left; content-align: left middle;
        background: $surface; text-style: none; margin: 0; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    BINDINGS = [
        Binding("f", "format", "Format"),
        Binding("s", "paper", "Paper size"),
        Binding("n", "name", "Name"),
        Binding("c", "copy", "Copy for a chat"),
        *(Binding(str(number), f"choose({number - 1})", show=False) for number in range(1, 10)),
    ]

    def __init__(self, printouts: Sequence[Printout], preferences: PreferenceFile) -> None:
        super().__init__("Print")
        self._printouts, self._preferences = printouts, preferences
        self._formats = output.formats_here()
        self._suffix, self._paper = next(iter(self._formats)), output.usual_paper(preferences)
        self._folder, self._busy = exports.usual_folder(), False
        titles = (key_hint(str(n) if n < 10 else " ", one.title) for n, one in enumerate(printouts, 1))
        self._list = OptionList(*titles, compact=True)
        self._list.highlighted = 0
        self._message = next((one for one in printouts if one.for_chat), None)

    def compose(self) -> ComposeResult:
        with self.frame("enter makes the file, esc cancels"):
            yield self._list
            for setting in ("format", "paper", "name", *(["copy"] if self._message else [])):
                label = key_hint("c", "Copy the poster for a chat") if setting == "copy" else None
                button = Button(label, id=setting, classes="setting", compact=True, action=f"screen.{setting}")
                button.can_focus = False
                yield button
            note = "" if ".pdf" in self._formats else f"{output.NO_PDFS} Print a web page from the browser instead."
            yield Static(Content.styled(note, "$quiet"), id="status", classes="answer")

    def on_resize(self) -> None:
        self._show()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()
        self._show()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self._print(self._folder / self._file_name())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "copy" and not self._message:
            return False
        return action == "dismiss" or not self._busy

    def action_choose(self, index: int) -> None:
        if index < len(self._printouts):
            self._list.highlighted = index

    def action_format(self) -> None:
        suffixes = list(self._formats)
        self._suffix = suffixes[(suffixes.index(self._suffix) + 1) % len(suffixes)]
        self._show()

    def action_paper(self) -> None:
        self._paper = "letter" if self._paper == "a4" else "a4"
        self._show()
        try:
            output.remember_paper(self._preferences, self._paper)
        except PikeError as error:
            self._say(str(error), "$error")

    def action_name(self) -> None:
        ask_where(self.app, "Print to a file", self._folder, self._file_name(), self._print)

    def action_copy(self) -> None:
        if self._message:
            self.app.copy_to_clipboard(output.text_of(self._message))
            # A terminal does not say whether it took the text.
            self._say("Copied. If nothing pastes, save the poster as Text.", "")

    @property
    def _chosen(self) -> Printout:
        return self._printouts[self._list.highlighted or 0]

    def _file_name(self) -> str:
        return exports.unused_file_name(self._chosen.stem, self._suffix, self._folder)

    def _show(self) -> None:
        width = self.app.size.width
        self.query_one("#format", Button).label = key_hint("f", _values("Format", self._formats, self._suffix, width))
        self.query_one("#paper", Button).label = key_hint("s", _values("Size", output.PAPER_SIZES, self._paper, width))
        self.query_one("#name", Button).label = key_hint("n", f"Name     {self._file_name()}")

    def _say(self, text: str, style: str) -> None:
        self.query_one("#status", Static).update(Content.styled(text, style))

    def _print(self, path: Path) -> None:
        if not self._busy:
            self._busy = True
            self._say("Making the file…", "$quiet")
            self.run_worker(self._write(self._chosen, path))

    async def _write(self, printout: Printout, path: Path) -> None:
        try:
            warning = await asyncio.to_thread(output.write_printout, printout, path, self._paper, apart=True)
        except PikeError as error:
            self._busy = False
            self._say(str(error), "$error")
        else:
            if self.is_active:
                self.app.switch_screen(Printed(path, warning))
            else:
                self._busy = False
                self._say(f"Saved as {path} {warning}", "")


class Printed(Dialog[None]):
    """Enter does nothing here, so that a doubled one cannot hide where the file went."""

    AUTO_FOCUS = ""
    DEFAULT_CSS = "Printed.-narrow #close { display: none; }"
    BINDINGS = [Binding("o", "open", "Open"), Binding("p", "send", "Send to the printer")]

    def __init__(self, path: Path, warning: str) -> None:
        super().__init__("Saved")
        self._path, self._warning, self._busy = path, warning, False

    def compose(self) -> ComposeResult:
        with self.frame("esc closes"):
            yield Static(Content(str(self._path)))
            if self._warning:
                yield Static(Content.styled(self._warning, "$warning"))
            with Horizontal():
                yield Button(key_hint("o", "Open"), compact=True, action="screen.open")
                if self._path.suffix.lower() != ".html":
                    label = "Open it to print" if output.opens_to_print(self._path) else "Send to the printer"
                    yield Button(key_hint("p", label), compact=True, action="screen.send")
                yield Button(key_hint("esc", "Close"), id="close", compact=True, action="screen.dismiss")
            yield Static(id="status", classes="answer")

    def action_open(self) -> None:
        self._hand_over(output.open_file, "Opening…", "Opened.")

    def action_send(self) -> None:
        if output.opens_to_print(self._path):
            self._hand_over(output.send_to_printer, "Opening…", "Opened. Print it from there, at its actual size.")
        else:
            self._hand_over(output.send_to_printer, "Sending…", "Sent to the printer.")

    def _hand_over(self, to: Callable[[Path], None], doing: str, done: str) -> None:
        status = self.query_one("#status", Static)

        async def work() -> None:
            try:
                await asyncio.to_thread(to, self._path)
            except PikeError as error:
                status.update(Content.styled(str(error), "$error"))
            else:
                status.update(done)
            self._busy = False

        if not self._busy:
            self._busy = True
            status.update(doing)
            self.run_worker(work())
