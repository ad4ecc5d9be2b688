"""Every fixture and result of a season, by round."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from pike_tui.league.competition.calendar import next_fixtures
from pike_tui.league.competition.play_offs import champion
from pike_tui.league.model import League
from pike_tui.ui.league.home.matches import MatchesPage
from pike_tui.ui.league.home.meetings import Meeting, by_round, meetings
from pike_tui.ui.league.home.standings import table_lines
from pike_tui.ui.widgets.fitted_list import FittedList, ListLine
from pike_tui.ui.widgets.key_bar import KeyBar


class FixtureList(MatchesPage):
    ABOUT = """
    Fixtures can be played in any order, and any result can be corrected, in this season or a past one.
    W, D and L are each side's win, draw or loss, and KO is the knock-outs that each made.
    """
    DEFAULT_CSS = "FixtureList FittedList { height: 1fr; margin: 1 0 0 1; }"
    BINDINGS = [
        Binding("left", "turn(-1)", "Earlier season", priority=True),
        Binding("right", "turn(1)", "Later season", priority=True),
        Binding("escape", "dismiss", "Back"),
    ]

    def __init__(self, league: League) -> None:
        super().__init__(league)
        self._number = league.season.number
        self._list = FittedList[Meeting]("meetings")

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        yield self._list
        yield KeyBar()

    @property
    def meeting(self) -> Meeting | None:
        return self._list.chosen

    def show(self) -> None:
        league = self.league
        season = league.seasons[min(self._number, len(league.seasons)) - 1]
        about = f"{league.name}, season {season.number} of {len(league.seasons)}"
        if winner := champion(league, season):
            about += f", won by {league.teams[winner].name}"
        self.show_title("Fixtures", about)
        found = meetings(league, season, self.pike.user_data.under_way(league.id))
        listed = by_round(league, season, found) or [
            ListLine(lambda _: Content.styled(" No fixtures and no results.", "$quiet"))
        ]
        if season is not league.season:
            listed = [
                *(ListLine(line.draw) for line in table_lines(league, season)),
                ListLine(lambda _: Content()),
                *listed,
            ]
        upcoming = (fixture.id for fixture in next_fixtures(league) if season is league.season)
        self._list.show(listed, "" if self.meeting else next(upcoming, ""))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "turn":
            return self._number != (1 if parameters == (-1,) else len(self.league.seasons))
        return super().check_action(action, parameters)

    def action_turn(self, by: int) -> None:
        self._number += by
        self._list.show([])
        self.show()

    def on_option_list_option_selected(self) -> None:
        self.choose()
