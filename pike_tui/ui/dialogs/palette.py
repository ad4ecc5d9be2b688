"""The command palette: all that the screen in view can do, by name."""

from functools import partial
from typing import Any

from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.fuzzy import FuzzySearch

from pike_tui.ui.dialogs.help import app_shortcuts, page_shortcuts
from pike_tui.ui.page import Command, Page


def _commands(page: Page[Any]) -> list[tuple[Command, str]]:
    """Every command, with the keys that run it. Where two have one title, the page's own is kept."""
    found = {command.title: (command, "") for command in page.more_commands()}
    for owner, shortcuts in ((page, page_shortcuts(page)), (page.app, app_shortcuts(page))):
        for keys, title, about, action in shortcuts:
            if action != "command_palette":
                found.setdefault(title, (Command(title, about, partial(page.app.run_action, action, owner)), keys))
    if not any(title.startswith("Rules") for title in found):
        reference = Command("Rules reference", "Search the rules and their tables", page.pike.open_reference)
        found[reference.title] = (reference, "")
    return list(found.values())


def _line(command: Command, keys: str) -> Content:
    # Textual would read a hit's own `help` as markup, and it may hold a player's name.
    about = (f"  {command.help}" if command.help else "", "not bold $quiet")
    return Content.assemble(command.title.ljust(18), (f"  {keys:6}", "bold $accent"), about)


def palette(page: Page[Any]) -> CommandPalette:
    commands = _commands(page)
    fuzzy = FuzzySearch()

    class Commands(Provider):
        async def discover(self) -> Hits:
            for command, keys in commands:
                yield DiscoveryHit(_line(command, keys), command.run, command.title)

        async def search(self, query: str) -> Hits:
            for command, keys in commands:
                score, places = fuzzy.match(query, command.title)
                if score or query.casefold() in command.help.casefold():
                    line = _line(command, keys)
                    for place in places:
                        line = line.stylize("underline", place, place + 1)
                    yield Hit(score, line, command.run, command.title)

    return CommandPalette([Commands], placeholder="Type a command", id="--command-palette")
