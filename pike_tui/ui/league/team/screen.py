"""A team's page."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.widgets import OptionList, Static

from pike_tui.common.text import counted
from pike_tui.games.campaign import Recruit
from pike_tui.league import seasons
from pike_tui.league.competition.schedule import open_fixtures
from pike_tui.league.model import League, Pilot, Team
from pike_tui.league.organising import set_player
from pike_tui.league.pilots.after_match import waiting
from pike_tui.league.pilots.teams import rename_team
from pike_tui.league.replacing import rebuild_team
from pike_tui.reports.league.team import former, roster_grid, season_blocks, season_charts, standing_blocks, team_report
from pike_tui.services.league.my_team import my_team_in
from pike_tui.services.league.rival_teams import bot_levels, set_bot
from pike_tui.storage.preferences import MyTeam
from pike_tui.ui.dialogs.questions import Ask, Pick, Sure, when_unlocked
from pike_tui.ui.games.front_end import Roster, screens_of
from pike_tui.ui.league.menus import action_menu
from pike_tui.ui.league.page import LeaguePage
from pike_tui.ui.league.team.pilot import PilotPage, ask_name
from pike_tui.ui.widgets.document import DocumentView, GridList
from pike_tui.ui.widgets.key_bar import KeyBar

_MORE = {
    "withdraw": "Withdraw from this season",
    "join": "Join this season",
    "archive": "Archive the team",
    "delete": "Delete the team",
    "restore": "Restore the team",
    "player": "Name its player",
    "adopt": "Make this my team",
    "disown": "Take it off Home",
    "bot": "Choose who runs it: a person or a bot",
}


class TeamPage(LeaguePage[None]):
    ABOUT = """
    Who the team has, what it takes into its next match, and its season so far. Page Down shows the rest.
    In a game that has them, XP is experience, and then what the next advance needs, and a full circle is one
    turn of ammunition.
    """
    CSS_PATH = "screen.tcss"
    AUTO_FOCUS = "OptionList"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (28, "-tall")]
    KEYS = "team"
    BINDINGS = [
        Binding("enter", "open", "Career", priority=True, tooltip="Open the page of whoever is chosen"),
        Binding("n", "rename", "Rename", tooltip="Rename the team"),
        Binding("e", "edit", "Edit", tooltip="Edit the roster and the marker"),
        Binding("r", "retire", "Retire", tooltip="Retire whoever is chosen, and sign a rookie"),
        Binding("r", "replace", "Replace", tooltip="Swap a card in the team builder. The old one keeps its record"),
        Binding("f", "former", "Former", tooltip="Open the page of someone dead, retired, archived or deleted"),
        Binding("p", "print", "Print", tooltip="Damage sheets, blank or as they stand"),
        Binding("m", "more", "More", tooltip="Its player or bot. Withdraw, archive, delete or restore it"),
        Binding("y", "adopt", "My team", tooltip="Make this the team that Home opens on"),
        Binding("b", "bot", "Who runs it", show=False, tooltip="A person, or a bot"),
        Binding("w", "withdraw", _MORE["withdraw"], show=False),
        Binding("j", "join", _MORE["join"], show=False),
        Binding("a", "archive", _MORE["archive"], show=False),
        Binding("d", "delete", _MORE["delete"], show=False),
        Binding("u", "restore", "Restore", tooltip=_MORE["restore"]),
        Binding("pagedown,space", "page(1)", "Page down", show=False, priority=True),
        Binding("pageup", "page(-1)", "Page up", show=False, priority=True),
        Binding("escape", "dismiss", "Back"),
    ]

    def __init__(self, league: League, team_id: str) -> None:
        super().__init__(league)
        self.team_id = team_id

    @property
    def team(self) -> Team:
        return self.league.teams[self.team_id]

    @property
    def _chosen(self) -> Pilot:
        return self.team.pilots[self.league_state.seats[self.team_id][self.query_one(OptionList).highlighted or 0]]

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        with VerticalScroll(id="page", can_focus=False), Vertical(id="columns"):
            yield Vertical(DocumentView(), GridList(), DocumentView(), id="main")
            yield Vertical(DocumentView(), id="charts")
        yield KeyBar()

    def can_show(self, league: League) -> bool:
        return self.team_id in league.teams

    def show(self) -> None:
        report = team_report(self.league_state, self.team_id)
        self.show_title(report.title, report.subtitle)
        views = self.query_one("#main").query(DocumentView).nodes + self.query_one("#charts").query(DocumentView).nodes
        for view, blocks in zip(views, (standing_blocks, season_blocks, season_charts), strict=True):
            view.show(list(blocks(self.league_state, self.team_id)))
        self.query_one(GridList).show(roster_grid(self.league_state, self.team_id))
        self.query_one(GridList).display = not self.team.guest
        self.refresh_bindings()

    def action_print(self) -> None:
        from pike_tui.services.printing.printouts import for_team
        from pike_tui.ui.dialogs.printing import print_documents

        print_documents(self, for_team(self.league, self.team_id))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        team, playing = self.team, self.team_id in self.league.season.playing
        manned = not team.guest and team.shelf == "active"
        return {
            "adopt": manned and not self._is_mine,
            "disown": self._is_mine,
            "print": not team.guest,
            "open": not team.guest,
            "edit": manned,
            "bot": manned and bool(bot_levels(self.league)),
            "retire": manned and not self.league.terms.cards,
            "replace": manned and self.league.terms.cards,
            "former": bool(former(self.league_state, team.id)),
            "withdraw": playing,
            "join": manned and not playing,
            "archive": team.shelf == "active",
            "delete": team.shelf != "deleted",
            "restore": team.shelf != "active",
        }.get(action, True)

    @property
    def _is_mine(self) -> bool:
        return my_team_in(self.league, self.pike.preferences.my_team) is self.team

    def _set_my_team(self, mine: MyTeam | None, notice: str) -> None:
        self.pike.remember(lambda preferences: setattr(preferences, "my_team", mine))
        self.notify(notice, markup=False)
        self.refresh_bindings()

    def action_adopt(self) -> None:
        self._set_my_team(MyTeam(self.league.id, self.team_id), f"Home now opens on {self.team.name}")

    def action_disown(self) -> None:
        self._set_my_team(None, f"{self.team.name} are off Home. They are kept under Leagues, in {self.league.name}")

    def action_page(self, way: int) -> None:
        page = self.query_one(VerticalScroll)
        page.scroll_relative(y=way * (page.size.height - 2), animate=False)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_open()

    def action_open(self) -> None:
        self._open(self._chosen.id)

    def _open(self, pilot: str) -> None:
        self.app.push_screen(PilotPage(self.league, pilot))

    def action_former(self) -> None:
        options = []
        for career in former(self.league_state, self.team_id):
            pilot = self.team.pilots[career.pilot]
            shelf = "" if pilot.shelf == "active" else f", {pilot.shelf}"
            options.append((f"{pilot.name}, {career.status}{shelf}", pilot.id))
        self.ask(Pick(f"Former {self.league.campaign.member}s", options), self._open)

    def action_rename(self) -> None:
        ask_name(self, self.team.name, lambda league, name: rename_team(league, self.team_id, name))

    def action_player(self) -> None:
        def accept(name: str) -> None:
            self.save(lambda league: set_player(league, self.team_id, name))

        self.app.push_screen(Ask("Player", f"Who runs {self.team.name}?", accept, self.team.player))

    def action_bot(self) -> None:
        def chosen(level: str) -> None:
            self.change(lambda league: set_bot(league, self.team_id, level))

        levels = ["", *bot_levels(self.league)]
        options = [(f"The {level} bot" if level else "A person", level) for level in levels]
        start = levels.index(self.team.bot) if self.team.bot in levels else 0
        self.ask(Pick(f"Who runs {self.team.name}?", options, start), chosen)

    def _roster(self, team: Team) -> Roster:
        return Roster(
            team.name, team.marker, [team.pilots[pilot].recruit for pilot in self.league_state.seats[team.id]]
        )

    def action_edit(self) -> None:
        self._build(self._roster(self.team))

    def action_replace(self) -> None:
        self.action_edit()

    def _build(self, roster: Roster) -> None:
        def built(new: Roster) -> None:
            save = partial(
                self.save, lambda league: rebuild_team(league, self.team_id, new.name, new.marker, new.recruits)
            )
            # A refusal leads back to the builder, so that nothing typed is lost.
            when_unlocked(self.app, save, otherwise=lambda: self._build(new))

        others = [team for team in self.league.teams.values() if team is not self.team and team.shelf != "deleted"]
        builder = screens_of(self.league.game).team_builder(self.rules, roster, [self._roster(t) for t in others])
        self.ask(builder, built)

    def action_retire(self) -> None:
        pilot, kinds, leagues = self._chosen, self.league.campaign.kinds(self.rules), self.leagues

        def sign(kind: str, name: str) -> None:
            rookie = Recruit(name, kind)
            self.save(lambda league: seasons.retire(league, pilot.id, rookie, leagues.random, leagues.namer))

        def ask(kind: str) -> None:
            prompt = f"{pilot.name} retires for good, and keeps their record. Who is the new {kinds[kind]}?"
            if waiting(self.league, self.team_id):
                prompt = f"The team's unfinished after-match steps take their defaults first. {prompt}"
            name = self.rookie_name(pilot.id)
            self.app.push_screen(Ask("Sign a rookie", prompt, lambda typed: sign(kind, typed), name))

        start = list(kinds).index(pilot.kind) if pilot.kind in kinds else 0
        options = [(title, kind) for kind, title in kinds.items()]
        self.ask(Pick(f"Retire {pilot.name}, and sign a rookie as", options, start), ask)

    def action_more(self) -> None:
        action_menu(self, self.team.name, _MORE)

    def _leave(self, verb: str, what: str, change: Callable[[League], object]) -> None:
        if left := len(open_fixtures(self.league, self.team_id)):
            what += f" They forfeit {counted(left, 'unplayed fixture')}, unless they come back."
        sure = Sure(f"{verb} this team?", f"{self.team.name} {what}", verb)
        self.ask(sure, lambda _: self.change(change))

    def action_withdraw(self) -> None:
        what = "play no more this season, and their results stand."
        self._leave("Withdraw", what, lambda league: seasons.withdraw(league, self.team_id))

    def action_archive(self) -> None:
        what = "leave this season and later ones, and keep their honours. They can be restored."
        self._leave("Archive", what, lambda league: seasons.shelve_team(league, self.team_id, "archived"))

    def action_delete(self) -> None:
        what = "leave the league and its leader boards. Their results stand, and they can be restored."
        self._leave("Delete", what, lambda league: seasons.shelve_team(league, self.team_id, "deleted"))

    def action_join(self) -> None:
        self.change(lambda league: seasons.join(league, self.team_id))

    def action_restore(self) -> None:
        self.change(lambda league: seasons.shelve_team(league, self.team_id, "active"))
