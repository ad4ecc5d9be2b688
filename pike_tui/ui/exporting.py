"""Asking where a match's files should go, and saying where they went."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from pike_tui.engine.errors import PikeError
from pike_tui.engine.match import Match
from pike_tui.engine.text import listed
from pike_tui.services import exports
from pike_tui.services.table import Table
from pike_tui.ui.screens.base import Page
from pike_tui.ui.screens.dialogs import Ask, Sure


def export_notation(page: Page[Any], table: Table) -> None:
    _offer(page, table, "Export as notation", ".pike", exports.save_notation)


def save_summary(page: Page[Any], table: Table) -> None:
    _offer(page, table, "Save the summary", ".txt", exports.save_summary)


def _offer(page: Page[Any], table: Table, title: str, suffix: str, write: Callable[[Match, Path], list[Path]]) -> None:
    folder = exports.usual_folder()
    usual = exports.suggested_name(table, suffix, folder)

    def ask(name: str) -> None:
        prompt = f"Type a whole path, or a name for a file in {folder}"
        page.app.push_screen(Ask(title, prompt, lambda typed: exports.destination(typed, folder, usual), name), check)

    def check(path: Path | None) -> None:
        if path and (there := exports.in_the_way(path)):
            question = f"{listed(map(str, there))} {'is' if len(there) == 1 else 'are'} already there."
            sure = Sure("Replace it?", question, "Replace")
            page.app.push_screen(sure, lambda agreed: save(path) if agreed else ask(str(path)))
        elif path:
            save(path)

    def save(path: Path) -> None:
        try:
            written = write(table.match, path)
        except PikeError as error:
            page.notify(str(error), severity="error", markup=False, timeout=10)
            ask(str(path))
        else:
            page.notify("\nwith its ruleset, ".join(map(str, written)), title="Saved", markup=False, timeout=10)

    ask(usual)
