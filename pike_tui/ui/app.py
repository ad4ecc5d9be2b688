"""The app: themes, help, the command palette, and the ways between screens."""

from textual.app import App

from pike_tui.engine.rulesets import BaseRules
from pike_tui.services.desk import Desk
from pike_tui.services.table import Table
from pike_tui.ui.theme import DARK, LIGHT


class PikeApp(App[None]):
    TITLE = "pike"

    def __init__(self, desk: Desk, table: Table | None = None) -> None:
        """With a `table`, the app opens on that match, with Home behind it."""
        super().__init__()
        self.desk = desk
        self._first_table = table
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = DARK.name

    def on_mount(self) -> None:
        if self._first_table:
            self.open_table(self._first_table)

    def open_table(self, table: Table) -> None:
        """Show the tracker. It closes the table when it is left."""
        from pike_tui.ui.screens.tracker import Tracker

        self.push_screen(Tracker(table))

    def open_reference(self, rules: BaseRules) -> None:
        from pike_tui.ui.screens.reference import Reference

        self.push_screen(Reference(rules))
