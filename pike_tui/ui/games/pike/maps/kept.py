"""A player's own layouts, as text files of `board` and `piece` lines."""

from pathlib import Path

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.reading import read_text
from pike_tui.common.shells import typed_path
from pike_tui.common.text import printable, unknown
from pike_tui.games.pike.board.fixed import layout_in
from pike_tui.games.pike.board.layout import Layout
from pike_tui.games.pike.board.notation import write_layout
from pike_tui.services.exchange.exports import safe_stem, taken
from pike_tui.storage.files import write_whole
from pike_tui.storage.ours import visible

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
    return load_layout(typed_path(name))


def delete_layout(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise PikeError(f"Cannot delete {printable(path.name)}: {error.strerror or error}") from error


def save_layout(layout: Layout, path: Path) -> None:
    write_whole(path, "".join(f"{line}\n" for line in write_layout(layout, on_board=True)).encode())
