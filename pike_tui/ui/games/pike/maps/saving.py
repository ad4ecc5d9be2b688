"""Asking for the name to keep a layout under."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from pike_tui.common.text import clean_name, quoted
from pike_tui.games.pike.board.layout import Layout
from pike_tui.services.exchange.exports import taken
from pike_tui.ui.dialogs.questions import Ask, Sure
from pike_tui.ui.games.pike.maps.kept import path_for, save_layout
from pike_tui.ui.keys.showing import key_now
from pike_tui.ui.page import Page


def ask_to_keep(page: Page[Any], layout: Layout, name: str = "", then: Callable[[str], object] | None = None) -> None:
    """`name` is the one that it has, which is saved over without asking. `then` gets the new one."""

    def named(path: Path) -> None:
        if taken(path) and path.stem != name:
            page.ask(
                Sure("Replace it?", f"You have a layout called {quoted(path.stem)}.", "Replace"), lambda _: save(path)
            )
        else:
            save(path)

    def save(path: Path) -> None:
        save_layout(layout, path)
        keys = f"{key_now('m', 'pike_setup')}, then {key_now('o', 'map')}"
        page.notify(
            f"Open {quoted(path.stem)} from any match's setup: {keys}.",
            title="Saved",
            markup=False,
        )
        if then:
            then(path.stem)

    def where(typed: str) -> Path:
        return path_for(page.pike.user_data.folder, clean_name(typed, "A layout's name"))

    page.ask(Ask("Save the layout", "A name to find it by.", where, name), named)
