"""Set up a match: the scenario, the sides, the arena, the dice and the rules."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted, listed, whole_number
from pike_tui.games.catalogue import GAMES
from pike_tui.games.pike.reference.wording import side_title
from pike_tui.games.pike.rules.convoy import route_warning
from pike_tui.games.pike.rules.victory import limit_warning
from pike_tui.games.pike.ruleset.scenarios import MOST_GANGWAYS
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.setup import FieldedTeam
from pike_tui.storage.ours import visible
from pike_tui.storage.preferences import Preferences
from pike_tui.ui.dialogs.questions import Ask, Pick, PickMany
from pike_tui.ui.games.page import GamePage
from pike_tui.ui.games.pike import drawing, players
from pike_tui.ui.games.pike.plan import Chosen, Plan, pike_rules
from pike_tui.ui.games.pike.setup_rows import setup_rows
from pike_tui.ui.games.pike.side_menu import SideMenu
from pike_tui.ui.games.pike.suggestions import TeamSuggestions
from pike_tui.ui.keys.showing import key_now
from pike_tui.ui.widgets.form import SettingList
from pike_tui.ui.widgets.key_bar import KeyBar

T = TypeVar("T")
_Step = Callable[[], object]


class ScenarioSetup(GamePage[Chosen]):
    ABOUT = """
    Read the briefing, lay out the arena and place the units. Each line has its key.
    Enter acts on the highlighted line, which is at first the one that starts the match.
    """
    CSS_PATH = "setup.tcss"
    AUTO_FOCUS = "SettingList"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-usual"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-tall")]
    KEYS = "pike_setup"
    BINDINGS = [
        Binding("enter", "choose", "Choose", priority=True, tooltip="Act on the highlighted line"),
        Binding("ctrl+s", "start", "Start", show=False, tooltip="Start the match, from any line"),
        Binding("a", "arena", "Board or table", show=False, tooltip="Play on the app's board, or at a real table"),
        Binding("p", "players", "Players", show=False, tooltip="A person or a bot for each side"),
        Binding("s", "scenario", "Scenario", show=False, tooltip="Choose what to play"),
        *(
            Binding(str(n), f"side({letter!r})", f"Side {letter}", show=False, tooltip="Pick, build or generate a team")
            for n, letter in enumerate("ABCD", 1)
        ),
        Binding("w", "swap", "Swap sides", tooltip="Each team moves on one side"),
        Binding("n", "generate", "New teams", tooltip="Generate a team for every side"),
        Binding("t", "turns", "Turn limit", show=False, tooltip="How long the match can last"),
        Binding("m", "map", "Map", show=False, tooltip="An arena to look at, edit and print"),
        Binding("g", "gangways", "Gangways", show=False, tooltip="How many can be shot down"),
        Binding("v", "route", "Route", show=False, tooltip="How far the vehicle must drive"),
        Binding("r", "roofs", "On roofs", show=False, tooltip="Who starts on a roof"),
        Binding("d", "dice", "Dice", show=False, tooltip="Real dice, or the app's"),
        Binding("h", "ruleset", "Ruleset", show=False, tooltip="The built-in rules, or a house file"),
        Binding("b", "app.reference", "Rules reference"),
        Binding("escape", "dismiss", "Back"),
    ]

    def __init__(
        self,
        rules: Rules,
        teams: Sequence[FieldedTeam] = (),
        scenario: str = "",
        *,
        generate: bool = False,
        locked: bool = False,
        quick: bool = False,
        bots: Mapping[str, str] | None = None,
        suggest: TeamSuggestions | None = None,
    ) -> None:
        """`generate` fills the sides that have no team. `locked` fixes the rules and the teams, but not their order.

        A `quick` match is played where the last one was, and against the same bot.
        """
        super().__init__()
        self._plan = Plan(rules, teams, scenario, suggest or TeamSuggestions())
        self._locked, self._quick = locked, quick
        self._plan.seat_bots(dict(bots or {}))
        for letter in self._plan.letters:
            if generate and letter not in self._plan.teams:
                self._plan.generate(letter)

    @property
    def rules(self) -> Rules:
        return self._plan.rules

    @property
    def _app_dice(self) -> bool:
        preferences = self.pike.preferences
        return not preferences.real_dice_with_bots if self._plan.seated_bots else preferences.app_dice

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        with Horizontal(id="columns"):
            yield SettingList()
            with VerticalScroll(id="aside"):
                yield Static(id="briefing")
                yield Grid(*(Static() for _ in "ABCD"), id="line-ups")
        yield self.absences_note()
        yield Static(id="warning")
        yield KeyBar()

    def on_mount(self) -> None:
        if self._quick:
            plan, preferences = self._plan, self.pike.preferences
            levels = players.levels(plan)
            plan.bots = players.against(plan, preferences.quick_bot if preferences.quick_bot in levels else levels[0])
            plan.on_board = not preferences.quick_at_table
        self._show()
        self.set_focus(self.query_one(SettingList))

    def more_keys(self) -> list[tuple[str, str]]:
        return [("↑ ↓", "Move between the lines"), ("tab", "Go to the briefing, to scroll it")]

    def _show(self) -> None:
        plan, rules = self._plan, self.rules
        if plan.follow_map():
            self.notify(
                f"That changes the map. Press {key_now('m')} to see it." if plan.map else "The map no longer fits."
            )
        no_map = ""
        try:
            plan.furnish_board()
        except PikeError as error:
            no_map = str(error)
        self.show_title("Set up a match", rules.title)
        self.query_one(SettingList).show(setup_rows(plan, app_dice=self._app_dice, locked=self._locked))
        briefing = self.query_one("#briefing", Static)
        briefing.update(drawing.paragraphs(drawing.briefing(rules, plan.scenario_key, plan.turns)))
        briefing.border_title = Content(plan.scenario.title)
        briefing.border_subtitle = drawing.scenario_origin(rules, plan.scenario_key)
        line_ups = [drawing.line_up(rules, letter, team) for letter, team in plan.sides().items()]
        for place, panel in enumerate(self.query("#line-ups Static").results(Static)):
            panel.display = place < len(line_ups)
            panel.update(line_ups[place] if panel.display else "")
        self.warn(no_map or route_warning(rules, plan.route, plan.turns) or limit_warning(plan.scenario, plan.turns))
        self.refresh_bindings()

    def _ask(self, screen: Screen[T | None], then: Callable[[T], object]) -> None:
        def answered(answer: T | None) -> None:
            if answer is not None:
                with self.showing_errors():
                    then(answer)
                self._show()

        self.app.push_screen(screen, answered)

    def _menu(self, title: str, steps: Sequence[tuple[str | Content, _Step]]) -> None:
        self._ask(Pick(title, steps), lambda step: step())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        plan = self._plan
        return {
            "side": not self._locked and any((letter,) == parameters for letter in [*plan.letters, plan.spare_letter]),
            "generate": not self._locked,
            "ruleset": not self._locked,
            "swap": bool(plan.teams) and len(plan.letters) > 1,
            "route": bool(plan.scenario.route),
            "roofs": plan.scenario.roof_start and bool(plan.sides()),
        }.get(action, True)

    def action_choose(self) -> None:
        self.query_one(SettingList).action_select()

    def action_start(self) -> None:
        plan = self._plan
        if empty := next((letter for letter in plan.letters if not plan.side(letter)), None):
            self.action_side(empty)
            return
        try:
            self.dismiss(Chosen(self.rules, plan.setup(), self._app_dice, plan.seated_bots))
        except PikeError as error:
            self.warn(str(error))

    def action_arena(self) -> None:
        plan = self._plan
        if plan.on_board:
            plan.leave_board()
        else:
            plan.on_board = True
        self._remember_quick_match()
        self._show()

    def action_players(self) -> None:
        plan = self._plan
        steps: list[tuple[str | Content, _Step]] = [
            (label, partial(self._seat_bots, bots)) for label, bots in players.usual_line_ups(plan)
        ]
        for letter in plan.letters:
            team = plan.side(letter)
            label = f"{team.name if team else side_title(plan.scenario, letter)}: {players.player_of(plan, letter)}…"
            steps.append((Content(label), partial(self._choose_player, letter)))
        self._menu("Players", steps)

    def _choose_player(self, letter: str) -> None:
        others = {side: level for side, level in self._plan.seated_bots.items() if side != letter}
        options = [(f"The {level}", others | {letter: level}) for level in players.levels(self._plan)]
        title = f"Who plays {side_title(self._plan.scenario, letter)}?"
        self._ask(Pick(title, [*options, ("A person", others)]), self._seat_bots)

    def _seat_bots(self, bots: dict[str, str]) -> None:
        self._plan.seat_bots(bots)
        self._remember_quick_match()

    def _remember_quick_match(self) -> None:
        plan, bots = self._plan, list(self._plan.seated_bots.values())

        def note(preferences: Preferences) -> None:
            preferences.quick_at_table = not plan.on_board
            if 0 < len(bots) < len(plan.letters):
                preferences.quick_bot = bots[0]

        if self._quick:
            self.pike.remember(note)

    def action_scenario(self) -> None:
        plan = self._plan
        scenarios = {
            key: scenario
            for key, scenario in self.rules.scenarios.items()
            if not self._locked or scenario.least_sides <= len(plan.teams) <= len(scenario.sides)
        }
        options = []
        for key, scenario in scenarios.items():
            lasts = counted(scenario.turns, "turn") if scenario.turns else "no turn limit"
            about = f"  {lasts}, {drawing.scenario_origin(self.rules, key)}"
            options.append((Content.assemble(scenario.title.ljust(20), (about, "not bold $quiet")), key))
        start = next((at for at, key in enumerate(scenarios) if key == plan.scenario_key), 0)
        self._ask(Pick("Scenario", options, start), self._change_scenario)

    def _change_scenario(self, key: str) -> None:
        if key != self._plan.scenario_key:
            self._plan.choose_scenario(key)

    def action_side(self, letter: str) -> None:
        SideMenu(self._plan, self.pike, self._ask).open(letter)

    def action_swap(self) -> None:
        self._plan.swap()
        self._show()

    def action_generate(self) -> None:
        for letter in self._plan.letters:
            self._plan.generate(letter)
        self._show()

    def _ask_number(self, field: str, what: str, prompt: str, low: int) -> None:
        ask = Ask(what, prompt, lambda text: whole_number(text, what, low, 999), str(getattr(self._plan, field)))
        self._ask(ask, partial(setattr, self._plan, field))

    def action_turns(self) -> None:
        prompt = f"How many turns? 0 is no limit. The scenario has {self._plan.scenario.turns or 'no limit'}."
        self._ask_number("turns", "The turn limit", prompt, 0)

    def action_map(self) -> None:
        from pike_tui.ui.games.pike.maps.choosing import MapScreen

        self._ask(MapScreen(self._plan), lambda choice: self._plan.use_map(choice or None))

    def action_gangways(self) -> None:
        prompt = f"How many gangways join the roofs? Each falls after {self.rules.gangway.hits} damage."
        what = "The number of gangways"
        ask = Ask(what, prompt, lambda text: whole_number(text, what, 0, MOST_GANGWAYS), str(self._plan.gangways))
        self._ask(ask, self._plan.set_gangways)

    def action_route(self) -> None:
        prompt = f"How many cm must the vehicle drive? It covers at most {self.rules.vehicle.sprint} cm a turn."
        self._ask_number("route", "The route", prompt, 1)

    def action_roofs(self) -> None:
        starters = self._plan.starters()
        options = [option for option in drawing.pilot_choices(self.rules, self._plan.sides()) if option[1] in starters]
        self._ask(PickMany("Who starts on a roof?", options, self._plan.roofs), partial(setattr, self._plan, "roofs"))

    def action_dice(self) -> None:
        if self._plan.seated_bots:
            real = self._app_dice
            self.pike.remember(lambda preferences: setattr(preferences, "real_dice_with_bots", real))
        else:
            self.switch_dice()
        self._show()

    def action_ruleset(self) -> None:
        def typed(text: str) -> Rules:
            if not (name := text.strip().strip("\"'")):
                raise PikeError("Type the path of a .toml file")
            return pike_rules(name)

        def load(name: str) -> None:
            self._use(pike_rules(name))

        folder = self.pike.user_data.folder / "rulesets"
        ask = Ask("House rules", f"The path of a .toml file. Those in {folder} are listed by themselves.", typed)
        steps: list[tuple[str | Content, _Step]] = [("The built-in rules", partial(load, self.rules.game))]
        steps += [(path.name, partial(load, str(path))) for path in visible(folder, "*.toml")]
        steps.append(("Another file…", partial(self._ask, ask, self._use)))
        steps.append(("The built-in club rules", partial(load, GAMES[self.rules.game].first_ruleset)))
        self._menu("Ruleset", steps)

    def _use(self, rules: Rules) -> None:
        if misfits := self._plan.choose_rules(rules):
            names = listed(team.name for team in misfits)
            self.notify(f"These rules do not allow {names}. Generated teams stand in.", markup=False, timeout=10)
