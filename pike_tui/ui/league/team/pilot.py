"""A pilot's page."""

from collections.abc import Callable
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Static

from pike_tui.league.model import League, Shelf
from pike_tui.league.pilots.teams import rename_pilot, shelve_pilot
from pike_tui.reports.league.pilot import career_blocks, career_charts, pilot_report
from pike_tui.ui.dialogs.questions import Ask, Sure
from pike_tui.ui.league.page import LeaguePage
from pike_tui.ui.widgets.document import DocumentView
from pike_tui.ui.widgets.key_bar import KeyBar


def ask_name(page: LeaguePage[Any], old: str, rename: Callable[[League, str], object]) -> None:
    def accept(name: str) -> None:
        page.save(lambda league: rename(league, name))

    page.app.push_screen(Ask("Rename", f"A new name for {old}", accept, old))


class PilotPage(LeaguePage[None]):
    ABOUT = """
    One career, match by match. KOs are knock-outs, XP is experience and MVP is the most valuable of a match.
    Only someone who has given up their seat can be archived or deleted.
    """
    CSS_PATH = "screen.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (28, "-tall")]
    KEYS = "career"
    BINDINGS = [
        Binding("n", "rename", "Rename"),
        Binding("a", "archive", "Archive", tooltip="Take them off the team's page, but not the leader boards"),
        Binding("d", "delete", "Delete", tooltip="Hide them everywhere. They can be restored"),
        Binding("u", "restore", "Restore", tooltip="Undo the archiving or deleting"),
        Binding("escape", "dismiss", "Back"),
    ]

    def __init__(self, league: League, pilot_id: str) -> None:
        super().__init__(league)
        self.pilot_id = pilot_id

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        with VerticalScroll(id="page"), Vertical(id="columns"):
            yield Vertical(DocumentView(), id="main")
            yield Vertical(DocumentView(), id="charts")
        yield KeyBar()

    def can_show(self, league: League) -> bool:
        return any(self.pilot_id in team.pilots for team in league.teams.values())

    def show(self) -> None:
        report = pilot_report(self.league_state, self.pilot_id)
        self.show_title(report.title, report.subtitle)
        career, charts = self.query(DocumentView)
        career.show(list(career_blocks(self.league_state, self.pilot_id)))
        charts.show(list(career_charts(self.league_state, self.pilot_id)))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        shelf, left = self.league.pilot(self.pilot_id).shelf, bool(self.league_state.careers[self.pilot_id].replaced)
        can = {"archive": left and shelf == "active", "delete": left and shelf != "deleted"}
        return (can | {"restore": shelf != "active"}).get(action, True)

    def _shelve(self, shelf: Shelf) -> None:
        self.change(lambda league: shelve_pilot(league, self.pilot_id, shelf))

    def action_rename(self) -> None:
        old = self.league.pilot(self.pilot_id).name
        ask_name(self, old, lambda league, name: rename_pilot(league, self.pilot_id, name))

    def action_archive(self) -> None:
        self._shelve("archived")

    def action_restore(self) -> None:
        self._shelve("active")

    def action_delete(self) -> None:
        question = (
            f"{self.league.pilot(self.pilot_id).name} leaves the leader boards and the memorial. The results stay. "
            "To restore them, look under Former on the team's page."
        )
        sure = Sure(f"Delete this {self.league.campaign.member}?", question, "Delete")
        self.ask(sure, lambda _: self._shelve("deleted"))
