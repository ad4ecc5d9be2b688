"""The first screen: the unfinished match, the player's own team, and the ways into each game."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size

from pike_tui.games.catalogue import GAMES, credit, first_rules
from pike_tui.services.user_data import SavedMatch
from pike_tui.storage.digest import Digest
from pike_tui.storage.preferences import MyTeam
from pike_tui.ui.games.front_end import Ready, screens_of
from pike_tui.ui.home.drawing import HomeDrawing, HomeView
from pike_tui.ui.home.menu import GROUPS, MENU, SAVED, START, MenuItem, team_entries, team_links
from pike_tui.ui.keys.showing import key_now
from pike_tui.ui.page import WATCH_EVERY, Page
from pike_tui.ui.widgets.clickable import ClickableLines
from pike_tui.ui.widgets.key_bar import KeyBar


class Home(Page[None]):
    ABOUT = """
    pike keeps the score and does the arithmetic while you play with miniatures and dice.
    Every answer is saved as you give it, so you can quit at any time and resume here.
    Your team is shown as it would start its next match: the Hits that each machine has, and a group of circles
    for each gun, where a full circle is one turn of ammunition. Its form runs from oldest to latest.
    """
    CSS_PATH = "screen.tcss"
    KEYS = "home"
    BINDINGS = [
        *(Binding(item.key, f"take({at})", item.title, show=False, tooltip=item.about) for at, item in enumerate(MENU)),
        Binding("enter", "choose", show=False),
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
        Binding("right", "across(1)", show=False),
        Binding("left", "across(-1)", show=False),
        Binding("home,pageup", "go_to(0)", show=False),
        Binding("end,pagedown", "go_to(-1)", show=False),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._credits = [f"{credit(name)} {game.home_menu.caveat}".strip() for name, game in GAMES.items()]
        self.unfinished: SavedMatch | None = None
        self._match_fault = ""
        self._has_saves = False
        self._digest: Digest | None = None
        self._reading = False
        self._round_tried: Digest | None = None
        self._view = HomeView()
        self._drawn_for = Size()
        self._cursor: MenuItem | None = None
        """None means the first entry, whichever that is."""

    def compose(self) -> ComposeResult:
        yield ClickableLines()
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_interval(WATCH_EVERY, self._watch_league)

    def on_screen_resume(self) -> None:
        user_data, was = self.pike.user_data, self.unfinished
        self.unfinished, self._match_fault = None, ""
        for saved in user_data.saved_matches(unfinished=True):
            if not saved.fault:
                self.unfinished = saved
                break
            self._match_fault = "An unfinished match cannot be read. The doctor has its backups"
        if self.unfinished != was:
            self._cursor = None
        self._has_saves = user_data.matches.any_saved()
        if self._digest and self._digest.fault:
            self._read_league_soon()
        self._show()

    def _stale(self) -> bool:
        """Whether the team's digest is missing, or is of an older state of its league."""
        mine = self.pike.preferences.my_team
        return bool(mine and (not self._digest or self._digest.source != self.pike.user_data.digest.source(mine)))

    def _watch_league(self) -> None:
        if self.is_active and self._stale():
            self._show()

    def _read_league_soon(self) -> None:
        """Read the team's league after the screen is drawn, so that a launch never waits for the reading."""
        if (mine := self.pike.preferences.my_team) and not self._reading:
            # This call is lost if a dialog opens and closes before the refresh. `_watch_league` then asks again.
            self.call_after_refresh(self._read_league, mine)

    @work
    async def _read_league(self, mine: MyTeam) -> None:
        if self._reading:
            return
        self._reading = True
        self._digest = await asyncio.to_thread(self.pike.user_data.fresh_digest, mine)
        self._reading = False
        if self.is_active:
            self._show()

    def _show(self) -> None:
        mine = self.pike.preferences.my_team
        if not self._digest or self._digest.source.mine != mine:
            self._digest = self.pike.user_data.digest.read(mine) if mine else None
        digest, stale = self._digest, self._stale()
        if stale:
            self._read_league_soon()
        team_fault = digest.fault if digest and not stale else ""
        view = HomeView(self.unfinished, [fault for fault in (self._match_fault, team_fault) if fault])
        if mine and not team_fault:
            view.team, view.stale = None if not digest or digest.fault else digest, stale
            view.team_entries, view.team_links = team_entries(view.team), team_links(view.team)
        else:
            view.team_entries = {START: START.about}
        for title, items in GROUPS.items():
            view.groups[title] = [item for item in items if item != SAVED or self._has_saves]
        view.credits = self._credits
        if view.entries != self._view.entries:
            self._cursor = None
        self._view = view
        self._draw()
        if view.team and view.team.round_due and not stale:
            self.call_after_refresh(self._finish_round, view.team)

    def _finish_round(self, digest: Digest) -> None:
        """Have the bots play the rest of the round. Try once for each state of the league, so a failure cannot loop."""
        if self.is_active and digest != self._round_tried:
            self._round_tried = digest
            self.action_my_team("rest_of_round")

    @property
    def chosen(self) -> MenuItem:
        return self._cursor or self._view.entries[0]

    def _draw(self) -> None:
        if self._view.entries:
            self._drawn_for = width, height = self.app.size
            self.query_one(ClickableLines).draw(HomeDrawing(self._view, self.chosen, width).rows(max(1, height - 1)))
            self.query_one(KeyBar).say("" if self.chosen in self._view.team_entries else self.chosen.about)

    def on_resize(self) -> None:
        if self.app.size != self._drawn_for:
            self._draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "take" or any((MENU.index(item),) == parameters for item in self._view.entries)

    def more_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓ ← → enter", "Choose from the menu")]

    def on_clickable_lines_pressed(self, event: ClickableLines.Pressed) -> None:
        self.app.simulate_key(key_now(event.target))

    def on_mouse_scroll_down(self) -> None:
        self.action_go_to(min(self._view.entries.index(self.chosen) + 1, len(self._view.entries) - 1))

    def on_mouse_scroll_up(self) -> None:
        self.action_go_to(max(self._view.entries.index(self.chosen) - 1, 0))

    def action_go_to(self, at: int) -> None:
        self._cursor = self._view.entries[at % len(self._view.entries)]
        self._draw()

    def action_move(self, step: int) -> None:
        self.action_go_to(self._view.entries.index(self.chosen) + step)

    def action_across(self, step: int) -> None:
        columns = list(self._view.groups.values())
        for at, column in enumerate(columns):
            if self.chosen in column:
                beside = columns[(at + step) % len(columns)]
                self.action_go_to(self._view.entries.index(beside[min(column.index(self.chosen), len(beside) - 1)]))
                return
        self.action_move(step)

    async def action_choose(self) -> None:
        await self.run_action(self.chosen.action)

    async def action_take(self, at: int) -> None:
        await self.run_action(MENU[at].action)

    def action_start_team(self) -> None:
        from pike_tui.ui.my_team.actions import MyTeamActions

        MyTeamActions(self).start([first_rules(game) for game in GAMES])

    def action_my_team(self, action: str) -> None:
        """`action` is the name of a method of `MyTeamActions`."""
        from pike_tui.ui.my_team.actions import MyTeamActions

        with self.showing_errors():
            getattr(MyTeamActions(self), action)()

    def action_resume(self) -> None:
        if self.unfinished:
            self.open_match(self.unfinished.id)

    def action_saved_matches(self) -> None:
        from pike_tui.ui.home.saved_matches import SavedMatches

        self.app.push_screen(SavedMatches())

    def action_doctor(self) -> None:
        self.pike.open_doctor()

    def action_reference(self) -> None:
        from pike_tui.ui.dialogs.questions import Pick

        games = [(Content(rules.title), rules) for rules in map(first_rules, GAMES)]
        self.ask(Pick("Whose rules?", games), self.pike.open_reference)

    def action_leagues(self) -> None:
        from pike_tui.ui.league.league_list import LeagueList

        self.app.push_screen(LeagueList())

    def action_new_match(self, game: str, generated: bool) -> None:
        self.app.push_screen(screens_of(game).one_off_setup(first_rules(game), generated), self._start)

    def action_learn(self, game: str) -> None:
        if first_game := screens_of(game).first_game:
            self._start(first_game(first_rules(game)))

    def action_cards(self, game: str) -> None:
        if library := screens_of(game).card_library:
            self.app.push_screen(library(first_rules(game)))

    def action_lab(self, game: str) -> None:
        if lab := screens_of(game).lab:
            self.app.push_screen(lab(first_rules(game)))

    def _start(self, ready: Ready | None) -> None:
        if ready:
            with self.showing_errors():
                session = self.pike.user_data.new_match(
                    ready.rules, ready.start, app_dice=ready.app_dice, bots=ready.bots
                )
                self.pike.open_tracker(session)
