"""A league's own screen: the table, what is next, and what waits for the organiser."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from pike_tui.common.text import counted
from pike_tui.league.competition.play_offs import planned_play_offs
from pike_tui.league.competition.rivals import bot_fixtures, round_due
from pike_tui.league.competition.schedule import open_fixtures
from pike_tui.league.model import Fixture, League, Team
from pike_tui.league.pilots.after_match import waiting
from pike_tui.league.pilots.teams import undeleted_teams
from pike_tui.league.seasons import problems
from pike_tui.reports.league.arrangements import run_by
from pike_tui.services.league.rival_teams import bot_levels
from pike_tui.services.league.unrecorded import unrecorded
from pike_tui.ui.dialogs.questions import Pick
from pike_tui.ui.games.front_end import screens_of
from pike_tui.ui.keys.showing import key_now
from pike_tui.ui.league.home.arranging import ask_adjustments, ask_round_dates
from pike_tui.ui.league.home.banner import draw_advice, draw_waiting
from pike_tui.ui.league.home.meetings import (
    Meeting,
    coming_and_latest,
    meetings,
    round_name,
)
from pike_tui.ui.league.home.season import OrganiserPage
from pike_tui.ui.league.home.standings import bracket_lines, leader_lines, table_lines
from pike_tui.ui.league.menus import menu, roster_of
from pike_tui.ui.league.problems import Problems
from pike_tui.ui.page import WATCH_EVERY, Command
from pike_tui.ui.widgets.clickable import ClickableLines
from pike_tui.ui.widgets.fitted_list import FittedList
from pike_tui.ui.widgets.key_bar import KeyBar

_LEADERS_FROM, _LEADERS_WIDTH = 116, 36
_LEAST_MEETINGS = 7
"""Lines that a long table leaves for the fixtures below it."""


class LeagueHome(OrganiserPage):
    ABOUT = """
    The table is worked out from the results, so any of them can be corrected. KO is knock-outs for and against,
    and Dmg is damage dealt less damage taken. Form runs from oldest to latest. Teams level on points are parted by
    their matches against each other, then knock-outs, then damage, then name. All league rules are house rules.
    """
    CSS_PATH = "screen.tcss"
    AUTO_FOCUS = "#meetings"
    BINDINGS = [
        Binding("t", "teams", "Teams", tooltip="Open, add, withdraw or restore a team"),
        Binding("f", "fixtures", "Fixtures", tooltip="Every round and result, in any season"),
        Binding("h", "honours", "Honours", tooltip="Leader boards, awards and the hall of fame"),
        Binding("s", "season", "Season", tooltip="The draw, dates, points, play-offs, house rules, the next season"),
        Binding("P", "print", "Print", show=False, tooltip="A match sheet or summary, the season report, cards"),
        Binding("a", "after_match", "After-match steps", show=False, tooltip="Finish what a result left to decide"),
        Binding("w", "problems", "Warnings", show=False, tooltip="What a correction has undermined"),
        Binding("D", "unrecorded", "Unrecorded matches", show=False, tooltip="The doctor records them"),
        Binding("n", "build_team", "Add a team", show=False, tooltip="In the team builder"),
        Binding("g", "generate_team", "Generate a team", show=False, tooltip="With made-up names"),
        Binding("v", "add_rivals", "Add rivals", show=False, tooltip="Generated teams that the bots run"),
        Binding("b", "play_bots", "Play the rivals' fixtures", show=False, tooltip="The bots play them out"),
        Binding("d", "draw", "Draw the fixtures", show=False, tooltip="A round robin"),
        Binding("x", "extra_match", "Extra match", show=False, tooltip="Against a league team or a guest"),
        Binding("o", "play_offs", "Play-offs", show=False, tooltip="Plan or start them, for the top 2 or 4"),
        Binding("e", "roll_over", "Next season", show=False, tooltip="End this one. Asks first"),
        Binding("i", "import_rosters", "Import rosters", show=False, tooltip="From CSV, xlsx or JSON"),
        Binding("M", "merge", "Merge", show=False, tooltip="Results that players sent, or another copy of the league"),
        Binding("C", "merge_strays", "Merge the copy", show=False, tooltip="The one that a sync tool left"),
        Binding("X", "export", "Export", show=False, tooltip="Figures as CSV or JSON, or the whole league"),
        Binding("W", "site", "Web site", show=False, tooltip="The league as linked pages, for a phone"),
        Binding("escape", "dismiss", "Back", show=False),
    ]

    def __init__(self, league: League) -> None:
        super().__init__(league)
        self._table, self._list = FittedList[str]("table"), FittedList[Meeting]("meetings")
        self._meetings: list[Meeting] = []
        self._unrecorded: list[Path] = []
        self._counts = (0, 0, 0)
        """How many results, fixtures and postponements there were when the list was last drawn."""
        self._strays = 0
        """How many copies of the league's file a sync tool has left beside it."""
        self._results_seen = len(league.results)

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        yield ClickableLines(id="banner")
        with Horizontal(id="body"):
            with Vertical():
                yield self._table
                yield ClickableLines(id="bracket")
                yield self._list
            yield ClickableLines(id="leaders")
        yield KeyBar()

    @property
    def meeting(self) -> Meeting | None:
        return self._list.chosen

    def show(self) -> None:
        league, season = self.league, self.league.season
        self._meetings = meetings(league, season, self.pike.user_data.under_way(league.id))
        self._strays = self._count_strays()
        fixtures = [meeting for meeting in self._meetings if meeting.fixture and meeting.fixture.away]
        played = f"{sum(1 for meeting in fixtures if meeting.result)} of {len(fixtures)} played"
        about = f"Season {season.number}, {played if season.legs else 'open'}"
        postponed = sum(fixture.postponed for fixture in open_fixtures(league))
        if postponed:
            about += f", {postponed} postponed"
        if planned := planned_play_offs(league):
            about += f", top {planned} play off"
        if league.archived:
            about += ", archived"
        self.show_title(league.name, f"{about}   {league.rules.title}")
        self._table.show(table_lines(league, season))
        self._table.can_focus = bool(season.teams)
        lines = coming_and_latest(league, self._meetings)
        known, self._counts = self._counts, (len(league.results), len(fixtures), postponed)
        # After a result, a draw or a postponement, the highlight goes back to the top, where the next fixture is.
        top = next((line.key for line in lines if line.value), "")
        self._list.show(lines, top if known != self._counts else "")
        self._lay_out()
        self.refresh_bindings()
        self._look_for_unrecorded()
        self.call_after_refresh(self._finish_round)

    @work(exclusive=True, group="unrecorded")
    async def _look_for_unrecorded(self) -> None:
        found = await asyncio.to_thread(unrecorded, self.leagues.matches, self.league)
        if found != self._unrecorded:
            self._unrecorded = found
            self._lay_out()
            self.refresh_bindings()

    def action_unrecorded(self) -> None:
        self.pike.open_doctor(self._unrecorded[0])

    def on_mount(self) -> None:
        self.set_interval(WATCH_EVERY, self._watch_strays)

    def _count_strays(self) -> int:
        return list(self.leagues.store.stray_copies().values()).count(self.league.id)

    def _watch_strays(self) -> None:
        if self.is_active and self._count_strays() != self._strays:
            self.follow()

    def follow(self) -> None:
        chosen = self._list.chosen_key
        self.show()
        self._list.show(coming_and_latest(self.league, self._meetings), chosen)

    def on_resize(self) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        width, height = self.size
        banner = self._banner(width - 2)
        self.query_one("#banner", ClickableLines).draw(banner)
        room, side = height - len(banner) - 3, self.query_one("#leaders", ClickableLines)
        best = leader_lines(self.league_state, _LEADERS_WIDTH, room) if width >= _LEADERS_FROM else []
        side.display = bool(best)
        side.draw(best)
        if best:
            width -= _LEADERS_WIDTH + 2
        ties = bracket_lines(self.league, self.league.season, width - 2)
        bracket = [Content(), *ties] if ties else []
        self.query_one("#bracket", ClickableLines).draw(bracket)
        below = len(bracket) + 1 + min(_LEAST_MEETINGS - 3 if ties else _LEAST_MEETINGS, self._list.option_count)
        self._table.styles.height = min(self._table.option_count, max(3, room - below))

    def _banner(self, width: int) -> list[Content]:
        rows = draw_waiting(self.league_state, width, strays=self._strays, unrecorded=len(self._unrecorded))
        return rows + draw_advice(
            self.league,
            width,
            has_matches=bool(self._meetings),
            can_draw=self.can_draw,
            can_play_off=self.check_action("play_offs", ()),
        )

    def on_clickable_lines_pressed(self, event: ClickableLines.Pressed) -> None:
        self.app.simulate_key(key_now(event.target))

    def on_descendant_focus(self) -> None:
        self.refresh_bindings()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self._list:
            self.choose()
        elif self._table.chosen:
            self._open_team(self._table.chosen)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        season = self.league.season
        allowed: dict[str, Callable[[], object]] = {
            "after_match": lambda: waiting(self.league),
            "merge_strays": lambda: self._strays,
            "unrecorded": lambda: self._unrecorded,
            "problems": lambda: problems(self.league, self.league_state),
            "generate_team": lambda: not season.legs and not self._meetings,
            "add_rivals": lambda: bot_levels(self.league),
            "play_bots": lambda: bot_fixtures(self.league),
            "draw": lambda: self.can_draw,
            "extra_match": lambda: season.playing and not season.legs,
            "play_offs": lambda: len(season.playing) > 1 and not season.seeds,
            "roll_over": lambda: season.teams,
        }
        if action in allowed:
            return bool(allowed[action]())
        # While the table has the focus, no fixture is seen to be highlighted.
        hidden = self.focused is self._table and action in ("play", "resume", "type_in", "correct", "more")
        return not hidden and super().check_action(action, parameters)

    def more_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓ enter", "Play a fixture, or open a team"), ("tab", "Between the table and the fixtures")]

    def more_commands(self) -> list[Command]:
        commands = [*super().more_commands(), *self.team_commands(), *self._season_commands()]
        keyed = {active.binding.description for active in self.active_bindings.values()}
        return [command for command in commands if command.title not in keyed] + self._team_pages()

    def _season_commands(self) -> list[Command]:
        commands = [*self.season_commands(), Command("House rules", "Points, tables", self._house_rules)]
        if self.league.season.teams:
            commands.append(Command("Next season", "End this one. Asks first", self.action_roll_over))
        commands.append(Command("Print", "Sheets, summaries, the season report", self.action_print))
        commands.append(Command("Web site", "The league as linked pages", self.action_site))
        commands.append(Command("Export", "Figures, or the whole league", self.action_export))
        if self.league.season.fixtures:
            commands.append(Command("Round dates", "All at once, or one at a time", partial(ask_round_dates, self)))
        if self.league.season.teams:
            commands.append(Command("Adjust points", "Give or take, with a reason", partial(ask_adjustments, self)))
        commands.append(Command("Merge", "Players' results, or another copy", self.action_merge))
        if bot_fixtures(self.league):
            commands.append(Command("Play the rivals' fixtures", "The bots play them out", self.action_play_bots))
        return commands

    def _team_pages(self) -> list[Command]:
        def note(team: Team) -> str:
            if team.shelf == "archived":
                return "archived"
            return "guest" if team.guest else run_by(team)

        teams = undeleted_teams(self.league)
        teams.sort(key=lambda team: (team.guest, team.shelf, team.name.casefold()))
        return [Command(team.name, note(team), partial(self._open_team, team.id)) for team in teams]

    def action_teams(self) -> None:
        from_file = Command("Import rosters", "From CSV, xlsx or JSON", self.action_import_rosters)
        commands = [*self._team_pages(), *self.team_commands(), from_file]
        if bot_levels(self.league):
            commands.append(Command("Add rivals", "Generated teams that the bots run", self.action_add_rivals))
        menu(self, "Teams", commands)

    def action_play_bots(self) -> None:
        fixtures = bot_fixtures(self.league)
        first, play = fixtures[0], self._play_round
        if first.round == fixtures[-1].round:
            play(first.round)
            return
        in_round = counted(sum(fixture.round == first.round for fixture in fixtures), "match", "matches")
        commands = [
            Command(round_name(first), in_round, partial(play, first.round)),
            Command("Every round", counted(len(fixtures), "match", "matches"), play),
        ]
        menu(self, "Play the rivals' fixtures", commands)

    def _play_round(self, last_round: int | None = None) -> None:
        from pike_tui.ui.league.home.round_report import play_round

        play_round(self, self.league.id, last_round)

    def _finish_round(self) -> None:
        """In a season alone, have the bots finish the round. Try once for each result, so a failure cannot loop."""
        if self.is_active and self._results_seen != len(self.league.results):
            self._results_seen = len(self.league.results)
            if number := round_due(self.league):
                self._play_round(number)

    def action_season(self) -> None:
        menu(self, f"Season {self.league.season.number}", self._season_commands())

    def action_print(self) -> None:
        from pike_tui.services.printing.printouts import for_league
        from pike_tui.ui.dialogs.printing import print_documents

        meeting = None if self.focused is self._table else self.meeting
        chosen = (meeting.result or meeting.fixture) if meeting else None
        league, rosters, scenario = self.league, [], ""
        if isinstance(chosen, Fixture) and chosen.away and not any(league.teams[team].guest for team in chosen.teams):
            rosters, scenario = [roster_of(self.league_state, team) for team in chosen.teams], chosen.scenario
        kits = screens_of(league.game).kits(league.rules, rosters, scenario)
        print_documents(self, [*for_league(self.pike.user_data, league, chosen), *kits])

    def action_fixtures(self) -> None:
        from pike_tui.ui.league.home.fixtures import FixtureList

        self.app.push_screen(FixtureList(self.league))

    def action_after_match(self) -> None:
        behind = waiting(self.league)
        if len(behind) == 1:
            self.open_after_match(behind[0])
        else:
            self.ask(Pick("After which result?", [(self.league.title(r), r) for r in behind]), self.open_after_match)

    def action_problems(self) -> None:
        def accept(league: League) -> None:
            league.accepted = found

        found = problems(self.league, self.league_state)
        self.ask(Problems(found, acceptable=True), lambda _: self.change(accept))

    def action_roll_over(self) -> None:
        self.roll_over(self._meetings)

    def _open_team(self, team: str) -> None:
        from pike_tui.ui.league.team.screen import TeamPage

        self.app.push_screen(TeamPage(self.league, team))

    def action_import_rosters(self) -> None:
        from pike_tui.ui.league.roster_import import import_rosters

        import_rosters(self)

    def action_merge(self) -> None:
        from pike_tui.ui.league.transfer import merge_files

        merge_files(self, self.league)

    def action_merge_strays(self) -> None:
        from pike_tui.ui.league.transfer import merge_strays

        merge_strays(self, self.league.id)

    def action_export(self) -> None:
        from pike_tui.ui.league.transfer import export_menu

        export_menu(self, self.league)

    def action_site(self) -> None:
        from pike_tui.ui.league.site import ask_for_site

        ask_for_site(self, self.league)

    def action_honours(self) -> None:
        from pike_tui.ui.league.honours.screen import Honours

        self.app.push_screen(Honours(self.league))

    def _house_rules(self) -> None:
        from pike_tui.ui.league.house_rules.screen import HouseRules

        self.app.push_screen(HouseRules(self.league))
