"""Choosing several files at once: by ticking them, by their folder, or by pasting their paths."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, Static

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted, printable
from pike_tui.services.exchange.exports import taken
from pike_tui.ui.dialogs.files import ChooseFile, unwrapped
from pike_tui.ui.dialogs.working import with_progress

T = TypeVar("T")

_ONE_PATH = re.compile(r"""(?:"[^"]*"|'[^']*'|\\ |\S)+""")


def pasted_paths(text: str, folder: Path) -> list[Path]:
    """The paths in text that a file manager handed over, each quoted or with its spaces escaped."""
    return [folder / unwrapped(word) for word in _ONE_PATH.findall(text)]


class _PathsField(Input):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Let the dialog's binding for space come before typing one."""
        return key != "space" and super().check_consume_key(key, character)

    def _on_paste(self, event: events.Paste) -> None:
        """An `Input` would keep only the first line."""
        lines = [line for line in event.text.splitlines() if line.strip()]
        if len(lines) > 1:
            event.text = " ".join(f'"{unwrapped(line)}"' for line in lines)


class ChooseFiles(ChooseFile[T], Generic[T]):
    """`accept` turns the paths into the answer, or raises an error that is shown in place. It runs on a thread."""

    HINT = "↑↓ browse, space ticks, ctrl+l all, enter accepts, esc cancels"
    FIELD = _PathsField
    BINDINGS = [
        Binding("space", "tick", "Tick", priority=True),
        Binding("ctrl+l,ctrl+a", "tick_all", "Tick every file here", priority=True),
    ]

    def __init__(self, title: str, prompt: str, accept: Callable[[list[Path]], T], suffixes: tuple[str, ...]) -> None:
        super().__init__(title, prompt, lambda path: accept([path]), suffixes, long=True)
        self._accept_many = accept
        self._ticked: list[Path] = []

    def _label(self, name: str) -> Content:
        if name.endswith(os.sep):
            return Content(f"    {printable(name)}")
        return Content(f"[{'x' if self._shown / name in self._ticked else ' '}] {printable(name)}")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While nothing is highlighted, a space is part of the path that is being typed."""
        return action != "tick" or self._list.highlighted is not None

    def action_tick(self) -> None:
        """On a folder, go into it and tick every file there."""
        name = self._names[self._list.highlighted or 0]
        if name.endswith(os.sep):
            self._take(self._shown / name)
            self.action_tick_all()
        else:
            self._toggle([self._shown / name])
            self.action_move(1)

    def action_tick_all(self) -> None:
        self._toggle([self._shown / name for name in self._names if not name.endswith(os.sep)])

    def _toggle(self, paths: list[Path]) -> None:
        unticked = [path for path in paths if path not in self._ticked]
        self._ticked = [*self._ticked, *unticked] if unticked else [p for p in self._ticked if p not in paths]
        for at in range(self._list.option_count):
            self._list.replace_option_prompt_at_index(at, self._label(self._names[at]))
        ticked = f"{self._title}: {counted(len(self._ticked), 'file')} ticked"
        self.query_one("Vertical").border_title = Content(ticked if self._ticked else self._title)

    def _enter(self, text: str) -> None:
        at = self._list.highlighted
        into_folder = at is not None and self._names[at].endswith(os.sep)
        pasted = pasted_paths(text, self._folder)
        if len(pasted) > 1 and taken(pasted[0]) and not taken(self._folder / unwrapped(text)):
            self._take_many([*self._ticked, *pasted])
        elif self._ticked and not into_folder:
            self._take_many(self._ticked)
        else:
            super()._enter(text)

    def _take_many(self, paths: list[Path]) -> None:
        def refuse(error: PikeError) -> None:
            self.query_one(".error", Static).update(Content(str(error).replace(f"{self._shown}{os.sep}", "")))

        with_progress(self.app, self._title, lambda: self._accept_many(paths), self.dismiss, refuse, may_stop=True)
