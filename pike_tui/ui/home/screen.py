"""The first screen: resume a match, start one, or go to a league."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from pike_tui.games.catalogue import GAMES, load_rules
from pike_tui.games.game import HomeMenu
from pike_tui.services.user_data import SavedMatch
from pike_tui.ui.dialogs.questions import Pick
from pike_tui.ui.games.front_end import Ready, screens_of
from pike_tui.ui.page import Page
from pike_tui.ui.text import lines
from pike_tui.ui.widgets.key_bar import KeyBar

LOGO = """\
█▀▀▄ ▀█▀ █ ▄▀ █▀▀▀
█▄▄▀  █  █▀▄  █▀▀ 
▀    ▀▀▀ ▀  ▀ ▀▀▀▀"""  # noqa: W291 - the rows are centred, so they must be equally long


class MenuItem(NamedTuple):
    key: str
    title: str
    about: str
    action: str
    shown: Callable[["Home"], object] = lambda _: True


def _ways_in(game: str, menu: HomeMenu) -> Iterator[MenuItem]:
    title, match = menu.title, menu.match
    yield MenuItem(
        menu.quick_key, f"Quick {match}", f"{title}: generated teams, ready to play", f"new_match({game!r}, True)"
    )
    yield MenuItem(menu.new_key, f"New {match}", f"{title}: build your own teams", f"new_match({game!r}, False)")
    if menu.library_key:
        yield MenuItem(menu.library_key, "Card library", f"{title}: import or type in cards", f"cards({game!r})")
    if menu.lab_key:
        yield MenuItem(menu.lab_key, "Balance lab", f"{title}: win rates from bot play", f"lab({game!r})")


MENU = (
    MenuItem("r", "Resume", "The unfinished match", "resume", lambda home: home.unfinished),
    *(entry for name, game in GAMES.items() for entry in _ways_in(name, game.home_menu)),
    MenuItem("l", "Leagues", "Seasons, tables and careers", "leagues"),
    MenuItem("s", "Saved matches", "Open or delete a match", "saved_matches", lambda home: home.has_saves),
    MenuItem("b", "Rules reference", "Search the rules and their tables", "reference"),
    MenuItem("d", "Doctor", "Check the saved files, restore a backup", "doctor"),
)
_TITLE_WIDTH = 2 + max(len(entry.title) for entry in MENU)


class Home(Page[None]):
    ABOUT = """
    pike keeps the score and does the arithmetic while you play with miniatures and dice.
    Every answer is saved as you give it, so you can quit at any time and resume here.
    """
    CSS_PATH = "screen.tcss"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (23, "-usual"), (28, "-tall")]
    BINDINGS = [
        *(Binding(entry.key, f"take({entry.key!r})", entry.title, show=False, tooltip=entry.about) for entry in MENU),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._rulesets = {game: load_rules(game) for game in GAMES}
        self.unfinished: SavedMatch | None = None
        self.has_saves: bool = False
        self._entries: list[MenuItem] = []

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(LOGO, id="logo")
            yield Static("A table companion for mech arena games", id="motto")
            yield OptionList(compact=True)
            yield Static(id="fault")
            credits = (f"{self._rulesets[name].credit} {game.home_menu.caveat}".strip() for name, game in GAMES.items())
            yield Static(Content("\n".join(credits)), id="credit")
        yield KeyBar()

    def on_screen_resume(self) -> None:
        user_data, fault = self.pike.user_data, ""
        was, self.unfinished = self.unfinished, None
        for saved in user_data.saved_matches(unfinished=True):
            if not saved.fault:
                self.unfinished = saved
                break
            fault = "! An unfinished match cannot be read. The doctor has its backups."
        self.has_saves = user_data.matches.any_saved()
        self.query_one("#fault", Static).update(fault)
        self.query_one("#fault").display = bool(fault)
        entries = [entry for entry in MENU if entry.shown(self)]
        if (entries, self.unfinished) != (self._entries, was):
            self._entries = entries
            self.query_one(OptionList).set_options(map(self._label, entries)).highlighted = 0

    def _label(self, entry: MenuItem) -> Content:
        start = Content.assemble((f" {entry.key}  ", "bold $accent"), entry.title.ljust(_TITLE_WIDTH))
        if entry.action != "resume" or not self.unfinished:
            return start + Content.styled(entry.about, "not bold $quiet")
        where = f"{' ' * start.cell_length}{self.unfinished.scenario}, {self.unfinished.standing}"
        return lines([start + Content(self.unfinished.sides), Content.styled(where, "not bold $quiet")])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "take" or any((entry.key,) == parameters for entry in self._entries)

    def more_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓ enter", "Choose from the menu")]

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self.action_take(self._entries[event.option_index].key)

    async def action_take(self, key: str) -> None:
        await self.run_action(next(entry.action for entry in MENU if entry.key == key))

    def action_resume(self) -> None:
        if self.unfinished:
            self._open(self.unfinished.id)

    def action_saved_matches(self) -> None:
        from pike_tui.ui.home.saved_matches import SavedMatches

        self.app.push_screen(SavedMatches())

    def action_doctor(self) -> None:
        self.pike.open_doctor()

    def action_reference(self) -> None:
        games = [(Content(rules.title), game) for game, rules in self._rulesets.items()]
        self.ask(Pick("Whose rules?", games), lambda game: self.pike.open_reference(self._rulesets[game]))

    def action_leagues(self) -> None:
        from pike_tui.ui.league.league_list import LeagueList

        self.app.push_screen(LeagueList())

    def action_new_match(self, game: str, generated: bool) -> None:
        self.app.push_screen(screens_of(game).one_off_setup(self._rulesets[game], generated), self._start)

    def action_cards(self, game: str) -> None:
        if library := screens_of(game).card_library:
            self.app.push_screen(library(self._rulesets[game]))

    def action_lab(self, game: str) -> None:
        if lab := screens_of(game).lab:
            self.app.push_screen(lab(self._rulesets[game]))

    def _open(self, match_id: str) -> None:
        with self.showing_errors():
            self.pike.open_tracker(self.pike.user_data.open_match(match_id))

    def _start(self, ready: Ready | None) -> None:
        if ready:
            with self.showing_errors():
                self.pike.open_tracker(self.pike.user_data.new_match(ready.rules, ready.start, app_dice=ready.app_dice))
