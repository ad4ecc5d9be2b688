"""A player's own layouts, as text files of `board` and `piece` lines."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.reading import read_text
from pike_tui.common.text import clean_name, printable, quoted, unknown
from pike_tui.games.pike.board.fixed import layout_in
from pike_tui.games.pike.board.layout import Layout
from pike_tui.games.pike.board.notation import write_layout
from pike_tui.services.exchange.exports import safe_stem, taken
from pike_tui.storage.files import write_whole
from pike_tui.storage.ours import visible
from pike_tui.ui.dialogs.questions import Ask, Sure
from pike_tui.ui.page import Page

SUFFIXES = (".pike", ".txt")
_LARGEST_FILE = 1_000_000


def kept_layouts(data: Path) -> dict[str, Path]:
    """By name. `data` is the data folder."""
    return {printable(path.stem): path for path in visible(data / "layouts", "*.pike")}


def path_for(data: Path, name: str) -> Path:
    """Where the layout of that name is kept, or would be."""
    return kept_layouts(data).get(name) or data / "layouts" / f"{safe_stem(name, 'layout')}.pike"


def load_layout(path: Path) -> Layout:
    text = read_text(path, _LARGEST_FILE)
    with errors_at(printable(path.name)):
        return layout_in(text)


def find_layout(data: Path, name: str) -> Layout:
    """By its name, or by its file's path."""
    if taken(path := path_for(data, name)):
        return load_layout(path)
    if not Path(name).suffix:
        raise PikeError(unknown("saved layout", name, kept_layouts(data)))
    return load_layout(Path(name))


def save_layout(layout: Layout, path: Path) -> None:
    write_whole(path, "".join(f"{line}\n" for line in write_layout(layout, on_board=True)).encode())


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
        page.notify(f"Open {quoted(path.stem)} from any match's setup: m, then o.", title="Saved", markup=False)
        if then:
            then(path.stem)

    def where(typed: str) -> Path:
        return path_for(page.pike.user_data.folder, clean_name(typed, "A layout's name"))

    page.ask(Ask("Save the layout", "A name to find it by.", where, name), named)
