"""Asking where a match's files should go, and saying where they went."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from textual.app import App

from pike_tui.common.errors import PikeError
from pike_tui.services.exchange import exports
from pike_tui.services.play.session import MatchSession
from pike_tui.ui.dialogs.questions import Ask, sure_to_replace
from pike_tui.ui.page import Page, show_error


def export_notation(page: Page[Any], session: MatchSession) -> None:
    def save(path: Path) -> None:
        try:
            written = exports.save_notation(session.match, path)
        except PikeError as error:
            show_error(page.app, error)
            ask_where(page.app, "Export as notation", folder, usual, save, str(path))
        else:
            page.notify("\nwith its ruleset, ".join(map(str, written)), title="Saved", markup=False, timeout=10)

    folder = exports.usual_folder()
    usual = exports.suggested_name(session, ".pike", folder)
    ask_where(page.app, "Export as notation", folder, usual, save)


def ask_where(
    app: App[Any], title: str, folder: Path, usual: str, save: Callable[[Path], None], typed: str = ""
) -> None:
    """Ask for a file's name, and ask again before replacing one that is already there."""

    def check(path: Path | None) -> None:
        def answered(agreed: bool | None) -> None:
            if agreed and path:
                save(path)
            else:
                ask_where(app, title, folder, usual, save, str(path))

        if path and (there := exports.in_the_way(path)):
            app.push_screen(sure_to_replace(*there), answered)
        elif path:
            save(path)

    prompt = f"Type a whole path, or a name for a file in {folder}"
    app.push_screen(Ask(title, prompt, lambda name: exports.destination(name, folder, usual), typed or usual), check)
