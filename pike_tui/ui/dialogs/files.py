"""Choosing a file to read or to write: type or paste its path, or walk the folders."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar
from urllib.parse import urlsplit
from urllib.request import url2pathname

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from pike_tui.common.errors import PikeError
from pike_tui.common.shells import with_home
from pike_tui.common.text import printable
from pike_tui.services.exchange import exports
from pike_tui.ui.dialogs.questions import Dialog, sure_to_replace, when_unlocked
from pike_tui.ui.dialogs.working import with_progress
from pike_tui.ui.page import Page, show_error

T = TypeVar("T")

_MOST_SHOWN = 500
_UP = f"..{os.sep}"


def unwrapped(typed: str) -> str:
    """A path as a file manager or a shell hands it over: in quotes, with escaped spaces, or as an address."""
    text = typed.strip()
    if len(text) > 1 and text[0] + text[-1] in ('""', "''", "“”", "‘’"):
        text = text[1:-1]
    elif text.startswith("file:///"):
        text = url2pathname(urlsplit(text).path)
    elif os.sep == "/":
        text = re.sub(r"\\([^\w/])", r"\1", text)
    return with_home(text)


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises on a name that is too long


class ChooseFile(Dialog[T], Generic[T]):
    """`accept` turns the path into the answer, or raises an error that is shown in place.

    With a `name` to suggest, the file is one to write, and need not be there. With `long`, `accept` runs on
    a thread, with a progress bar, and Escape can stop it.
    """

    HINT = "↑↓ browse, tab completes, enter accepts, esc cancels"
    FIELD: ClassVar[type[Input]] = Input
    DEFAULT_CSS = """
    ChooseFile Input { margin-top: 0; }
    ChooseFile #folder { color: $quiet; margin-top: 1; height: 1; }
    ChooseFile > Vertical > OptionList { height: 9; text-wrap: nowrap; text-overflow: ellipsis; }
    ChooseFile OptionList > .option-list--option-highlighted { color: $accent; text-style: bold; }
    """
    BINDINGS = [
        Binding("tab", "complete", "Complete", priority=True),
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
        Binding("pagedown", "move(8)", show=False),
        Binding("pageup", "move(-8)", show=False),
    ]

    def __init__(
        self,
        title: str,
        prompt: str,
        accept: Callable[[Path], T],
        suffixes: tuple[str, ...],
        name: str = "",
        *,
        long: bool = False,
    ) -> None:
        super().__init__(title)
        self._prompt, self._accept, self._suffixes, self._usual = prompt, accept, suffixes, name
        self._folder = self._shown = exports.usual_folder()
        self._long = long
        self._names: list[str] = []
        self._field = self.FIELD(name, placeholder="Type or paste a path", compact=True, select_on_focus=False)
        self._list = OptionList(compact=True)
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        with self.frame(self.HINT):
            yield Static(Content(self._prompt))
            yield self._field
            yield Static(id="folder")
            yield self._list
            yield Static(classes="error answer")

    def on_mount(self) -> None:
        self._field.select_all()
        self._fill()

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._fill()

    def _fill(self) -> None:
        """List the folder that the typed path is in, narrowed to the names that start with its last part."""
        head, start = os.path.split("" if self._field.value == self._usual else unwrapped(self._field.value))
        self._shown, names, note = Path(os.path.normpath(self._folder / head)), [], ""
        try:
            with os.scandir(self._shown) as entries:
                for entry in entries:
                    if entry.name.casefold().startswith(start.casefold()) and (start or entry.name[0] != "."):
                        with suppress(OSError):
                            if entry.is_dir():
                                names.append(entry.name + os.sep)
                            elif start or entry.name.lower().endswith(self._suffixes):
                                names.append(entry.name)
        except (OSError, ValueError):
            note = " (cannot be opened)"
        names.sort(key=lambda name: (name.endswith(os.sep), name.casefold()))
        self._names = names if start or self._shown == self._shown.parent else [_UP, *names]
        where = printable(f"{self._shown}{note}")
        self.query_one("#folder", Static).update(Content(f"In {where if len(where) < 63 else '…' + where[-61:]}"))
        self._list.set_options(self._label(name) for name in self._names[:_MOST_SHOWN])
        self._list.highlighted = None
        self.query_one(".error", Static).update("")

    def _label(self, name: str) -> Content:
        return Content(printable(name))

    def action_move(self, by: int) -> None:
        if self._names:
            at = self._list.highlighted
            first = 1 if self._names[0] == _UP and len(self._names) > 1 and by > 0 else 0
            self._list.highlighted = first if at is None else max(0, min(at + by, self._list.option_count - 1))

    def action_complete(self) -> None:
        at = self._list.highlighted
        names = [name for name in self._names if name != _UP] if at is None else [self._names[at]]
        head, start = os.path.split(unwrapped(self._field.value))
        common = os.path.commonprefix(names)  # noqa: RUF071, RUF100
        if names and (at is not None or len(common) > len(start)):
            self._type(os.path.join(head, common))  # noqa: PTH118 - a Path would lose the closing slash
        else:
            self.action_move(1)

    def _type(self, text: str) -> None:
        with self._field.prevent(Input.Changed):
            self._field.value = text
        self._field.cursor_position = len(text)
        self._fill()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self._take(self._shown / self._names[event.option_index])

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self._enter(event.value)

    def _enter(self, text: str) -> None:
        at, typed = self._list.highlighted, unwrapped(text)
        if at is not None:
            self._take(self._shown / self._names[at])
        elif not self._usual and len(self._names) == 1 and typed and not exports.taken(self._folder / typed):
            self._take(self._shown / self._names[0])
        elif typed:
            self._take(self._folder / typed)

    def _take(self, path: Path) -> None:
        path = Path(os.path.normpath(path))
        if _is_folder(path):
            self._folder = path
            self._type(self._usual)
            self._field.select_all()
        elif self._long:
            job, refuse = partial(self._accept, path), partial(self._refuse, path)
            with_progress(self.app, self._title, job, self.dismiss, refuse, may_stop=True)
        else:
            when_unlocked(self.app, lambda: self._submit(path))

    def _refuse(self, path: Path, error: PikeError) -> None:
        self.query_one(".error", Static).update(Content(str(error).replace(str(path), path.name)))

    def _submit(self, path: Path) -> None:
        try:
            if self._usual:
                path = exports.destination(str(path), self._folder, self._usual)
            answer = self._accept(path)
        except PikeError as error:
            self._refuse(path, error)
        else:
            self.dismiss(answer)


def save_file(
    page: Page[Any], title: str, prompt: str, name: str, suffixes: tuple[str, ...], write: Callable[[Path], str]
) -> None:
    """Ask where, ask again before replacing anything, and say where it went.

    `write` returns text for the notice. It runs on a thread, with a progress bar, and Escape can stop it.
    """

    def allowed(path: Path) -> Path:
        if path.suffix.lower() not in suffixes:
            raise PikeError(f"End the name with {' or '.join(suffixes)}")
        return path

    def ask() -> None:
        page.app.push_screen(ChooseFile(title, prompt, allowed, suffixes, name), check)

    def check(path: Path | None) -> None:
        if path and exports.taken(path):
            page.app.push_screen(sure_to_replace(path), partial(answered, path))
        elif path:
            answered(path, True)

    def answered(path: Path, agreed: bool | None) -> None:
        if agreed:
            with_progress(page.app, title, partial(write, path), partial(saved, path), failed, may_stop=True)
        else:
            ask()

    def saved(path: Path, more: str) -> None:
        page.notify(f"{path}\n{more}".strip(), title="Saved", markup=False, timeout=10)

    def failed(error: PikeError) -> None:
        show_error(page.app, error)
        ask()

    ask()
