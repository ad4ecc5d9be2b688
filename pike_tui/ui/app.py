"""The app: themes, help, the command palette, and the ways between screens."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import App
from textual.binding import Binding
from textual.events import Event, Key, Paste
from textual.keys import _character_to_key

from pike_tui.common.errors import PikeError
from pike_tui.engine.match import Match
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.games.catalogue import GAMES, first_rules
from pike_tui.services.user_data import UserData
from pike_tui.storage.preferences import Preferences
from pike_tui.ui.closed_screens import ClosedScreens
from pike_tui.ui.keys.keymap import EVERYWHERE, PLAIN, Keymap, with_ids
from pike_tui.ui.page import Page
from pike_tui.ui.theme import DARK, LIGHT
from pike_tui.ui.typed_ahead import TypedAhead

if TYPE_CHECKING:
    from textual.await_complete import AwaitComplete

    from pike_tui.league.model import League, Result
    from pike_tui.services.play.session import MatchSession


class PikeApp(App[None]):
    TITLE = "pike"
    # Textual parses every style again when a screen brings a new file, so the first screens' are read from the start.
    CSS_PATH = ["app.tcss", "home/screen.tcss", "league/home/screen.tcss"]
    BINDINGS = with_ids(
        EVERYWHERE,
        [
            Binding(
                "ctrl+p,ctrl+o",
                "command_palette",
                "Commands",
                show=False,
                priority=True,
                tooltip="Find any command by name",
            ),
            Binding("ctrl+t", "switch_theme", "Switch theme", show=False, priority=True, tooltip="Dark or light"),
            Binding("ctrl+q,f8", "quit", "Quit", show=False, priority=True, tooltip="A match is saved as it is played"),
        ],
    )

    def __init__(
        self,
        user_data: UserData,
        session: "MatchSession | None" = None,
        league: "League | None" = None,
        keys_file: Path | None = None,
    ) -> None:
        """With a `session` or a `league`, the app opens on that, with Home behind it.

        `keys_file` is for the sample league, whose folder is not the player's.
        """
        super().__init__()
        self.typed_ahead = TypedAhead(self)
        self.closed_screens = ClosedScreens(self)
        self.user_data = user_data
        self._first_session, self._first_league = session, league
        self._asking_to_quit = False
        self._preferences_fault = ""
        self.preferences = Preferences()
        """What the app remembers. Change it with `remember`."""
        try:
            self.preferences = user_data.preferences.read()
        except PikeError as error:
            self._preferences_fault = str(error)
        self.keys_file, self.keymap = keys_file or user_data.keys_file, Keymap()
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        # An app starts dark. Assigning `theme` would have every style parsed twice.
        self.set_reactive(PikeApp.theme, DARK.name)
        self.stylesheet.set_variables(self.get_css_variables())
        if self.preferences.theme == LIGHT.name:
            self.theme = LIGHT.name

    def _read_keys(self) -> None:
        from pike_tui.ui.keys.keys_file import read_keymap

        try:
            self.keymap = read_keymap(self.keys_file)
        except PikeError as error:
            self.notify(str(error), title="The usual keys are in use", severity="warning", markup=False, timeout=30)
        self.set_keymap(self.keymap.for_textual())

    def on_mount(self) -> None:
        if os.path.exists(self.keys_file):  # noqa: PTH110  Path.exists raises if the folder cannot be read.
            self._read_keys()
        if self._first_league:
            from pike_tui.ui.league.home.screen import LeagueHome

            self.push_screen(LeagueHome(self._first_league), self._open_home)
        else:
            self._open_home()
        if self._first_session:
            self.open_tracker(self._first_session)
        if self._preferences_fault:
            title = "Settings will not be remembered"
            self.notify(self._preferences_fault, title=title, severity="warning", markup=False, timeout=15)

    def _open_home(self, _: None = None) -> None:
        from pike_tui.ui.home.screen import Home

        self.push_screen(Home())

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or ("enter" if binding.key == "enter" else super().get_key_display(binding))

    def simulate_key(self, key: str) -> None:
        """Take a character too. Textual knows a punctuation key only by its name, such as "slash"."""
        super().simulate_key(_character_to_key(key) if len(key) == 1 else key)

    async def on_event(self, event: Event) -> None:
        # A key that the player has added for an arrow, Enter or the like is turned into that key, for every widget.
        if isinstance(event, Key) and (usual := self.keymap.usual(event.key)) in PLAIN - {event.key}:
            event = Key(usual, " " if usual == "space" else None).set_sender(self)
        elif isinstance(event, Paste):
            # No path can hold a null, and Python raises if one does.
            event.text = event.text.replace("\0", "")
        if self.typed_ahead.admits(event):
            await super().on_event(event)

    def pop_screen(self) -> "AwaitComplete":
        # Textual stops a screen's workers only after removing the widgets that they would look for.
        self.workers.cancel_node(self.screen)
        if isinstance(self.screen, Page):
            self.closed_screens.free_soon()
        return super().pop_screen()

    def open_tracker(self, session: "MatchSession") -> None:
        """Show the tracker. It closes the session when it is left."""
        from pike_tui.ui.coached_tracker import CoachedTracker
        from pike_tui.ui.games.front_end import screens_of
        from pike_tui.ui.tracker.screen import Tracker

        # Only a match with a bot can have a coach, so other matches need not import their game's screens.
        match, bots = session.match, session.info.bots
        coach = screens_of(match.rules.game).coach(match, bots) if bots else None
        self.push_screen(CoachedTracker(session, coach) if coach else Tracker(session))

    def open_replay(self, match: Match) -> None:
        from pike_tui.ui.replay import ReplayScreen

        self.push_screen(ReplayScreen(match))

    def open_league(self, league: "League") -> None:
        from pike_tui.ui.league.home.screen import LeagueHome

        self.push_screen(LeagueHome(league))

    def open_result_form(self, league: "League", result: "Result") -> None:
        from pike_tui.ui.league.result_form.screen import ResultForm

        self.push_screen(ResultForm(league, result))

    def open_doctor(self, wanted: Path | None = None) -> None:
        from pike_tui.ui.home.doctor import Doctor

        self.push_screen(Doctor(wanted))

    def open_reference(self, rules: BaseRules | None = None) -> None:
        from pike_tui.ui.home.reference import Reference

        self.push_screen(Reference(rules or self._rules_in_view()))

    def remember(self, change: Callable[[Preferences], object]) -> None:
        """Change the preferences. If they cannot be saved, the change lasts until the app is closed."""
        change(self.preferences)
        try:
            self.user_data.preferences.update(change)
        except PikeError as error:
            if str(error) != self._preferences_fault:
                self._preferences_fault = str(error)
                self.notify(str(error), severity="warning", markup=False, timeout=10)

    def action_switch_theme(self) -> None:
        self.theme = name = LIGHT.name if self.theme == DARK.name else DARK.name
        self.remember(lambda preferences: setattr(preferences, "theme", name))

    def _rules_in_view(self) -> BaseRules:
        """The rules of the frontmost screen that has a `rules` or a `session`, or else the built-in ones."""
        for screen in reversed(self.screen_stack):
            session = getattr(screen, "session", None)
            rules = session.match.rules if session else getattr(screen, "rules", None)
            if isinstance(rules, BaseRules):
                return rules
        return first_rules(next(iter(GAMES)))

    def action_reference(self) -> None:
        self.open_reference()

    def action_help(self) -> None:
        from pike_tui.ui.dialogs.help import Help

        if isinstance(self.screen, Page):
            self.push_screen(Help(self.screen))

    def action_command_palette(self) -> None:
        from pike_tui.ui.dialogs.palette import palette

        if isinstance(self.screen, Page):
            self.push_screen(palette(self.screen))

    async def action_quit(self) -> None:
        from pike_tui.ui.dialogs.questions import Sure

        def answered(agreed: bool | None) -> None:
            self._asking_to_quit = False
            if agreed:
                self.exit()

        unsaved = next(filter(None, (getattr(screen, "unsaved", None) for screen in self.screen_stack)), None)
        if not unsaved:
            self.exit()
        elif not self._asking_to_quit:
            self._asking_to_quit = True
            why = f"{unsaved}\n\n" if isinstance(unsaved, str) else ""
            question = f"{why}If you quit now, whatever has not been saved is lost."
            self.push_screen(Sure("Quit without saving?", question, "Quit"), answered)
