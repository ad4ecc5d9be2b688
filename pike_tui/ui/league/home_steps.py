"""Menus and chains of questions, for the screens that run a league."""

from collections.abc import Sequence
from typing import Any

from textual.content import Content

from pike_tui.league.careers import Books
from pike_tui.services.leagues import roster
from pike_tui.ui.games import Roster
from pike_tui.ui.screens.base import Command, Page
from pike_tui.ui.screens.dialogs import Pick


def menu(page: Page[Any], title: str, commands: Sequence[Command]) -> None:
    width = max((Content(command.title).cell_length for command in commands if command.help), default=0)

    def label(command: Command) -> Content:
        gap = " " * (width + 2 - Content(command.title).cell_length)
        return Content.assemble(command.title, (gap + command.help, "not bold $quiet")).truncate(63, ellipsis=True)

    page.ask(Pick(title, [(label(command), command) for command in commands]), lambda command: command.run())


def roster_of(books: Books, team: str) -> Roster:
    """Who would play next."""
    return Roster(books.league.teams[team].name, books.league.teams[team].marker, roster(books, team))
