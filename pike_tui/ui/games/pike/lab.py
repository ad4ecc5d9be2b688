"""The balance lab: choose what the bots play, and watch the figures come in."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from threading import Event
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import ProgressBar, Static

from pike_tui.common.errors import PikeError
from pike_tui.common.text import listed
from pike_tui.games.catalogue import GAMES
from pike_tui.games.pike.board.typed import read_seed
from pike_tui.games.pike.game import Pike
from pike_tui.games.pike.lab.experiment import (
    Experiment,
    Named,
    Order,
    can_swap,
    lab_rules,
    line_up,
    read_matches,
    roles_in,
)
from pike_tui.games.pike.lab.figures import Findings
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.reports.document import Paragraph
from pike_tui.services.rulesets import RulesetFolder
from pike_tui.ui.dialogs.questions import Ask, Pick
from pike_tui.ui.games.pike.reports.balance import LIMITS, findings_blocks, line_up_text
from pike_tui.ui.page import Page
from pike_tui.ui.widgets.document import DocumentView
from pike_tui.ui.widgets.form import Setting, SettingList
from pike_tui.ui.widgets.key_bar import KeyBar

_WELCOME = "Bots play whole matches on the app's own board, in generated arenas."


def _levels_text(levels: tuple[str, ...]) -> str:
    a, b = levels
    return f"{a.capitalize()} for both teams" if a == b else f"{a.capitalize()} for A, {b} for B"


@dataclass
class RunNews(Message):
    """News from the bots' thread. `run` is that run's stop signal. With no `findings`, the run has ended."""

    run: Event
    findings: Findings | None = None
    fault: str = ""


class Lab(Page[None]):
    ABOUT = f"""
    {_WELCOME} Use it to weigh two teams, a scenario, or house rules against the built-in ones.
    The same seed gives the same answer. {LIMITS}
    """
    DEFAULT_CSS = """
    Lab SettingList { height: auto; max-height: 50%; margin: 0 1; }
    Lab #progress { height: 1; margin: 1 2 0 2; }
    Lab #status { width: auto; min-width: 30; margin-right: 1; text-style: bold; }
    Lab ProgressBar, Lab Bar { width: 1fr; }
    Lab VerticalScroll { height: 1fr; margin: 0 1 0 2; }
    Lab.-tall SettingList { margin: 1; }
    Lab.-tall VerticalScroll { margin: 1 1 0 2; }
    """
    AUTO_FOCUS = "SettingList"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (30, "-tall")]
    KEYS = "lab"
    BINDINGS = [
        Binding("r", "run", "Run", tooltip="Have the bots play"),
        Binding("x", "stop", "Stop", tooltip="Stop, and keep the figures so far"),
        Binding("s", "scenario", "Scenario", show=False, tooltip="Choose what to play"),
        Binding("1", "team('A')", "Team A", show=False, tooltip="Type its styles"),
        Binding("2", "team('B')", "Team B", show=False, tooltip="Type its styles"),
        Binding("b", "levels", "Bots", show=False, tooltip="Who plays each team. Rookies are quicker"),
        Binding("w", "swap", "Swap sides", show=False, tooltip="The teams change sides every other match"),
        Binding("n", "matches", "Matches", show=False, tooltip="How many to play"),
        Binding("e", "seed", "Seed", show=False, tooltip="Another seed gives other dice and arenas"),
        Binding("h", "ruleset(0)", "Ruleset", show=False, tooltip="The built-in rules, or a house file"),
        Binding("c", "ruleset(1)", "Compare", show=False, tooltip="Play the same seeds under a second ruleset"),
        Binding("pagedown", "page(1)", "More", key_display="pgdn", priority=True, tooltip="Scroll the figures down"),
        Binding("pageup", "page(-1)", "Back up", show=False, priority=True, tooltip="Scroll the figures up"),
        Binding("escape", "dismiss", "Back"),
    ]

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._order = Order((Named(GAMES[Pike.name].first_ruleset, rules),), "skirmish")
        self._experiment: Experiment | None = None
        self._stop: Event | None = None
        self._played = 0

    @property
    def rules(self) -> Rules:
        return self._order.rulesets[0].rules

    def compose(self) -> ComposeResult:
        yield Static(Content.assemble(("Balance lab", "bold"), ("   bot play", "$quiet")), classes="title-bar")
        yield SettingList()
        with Horizontal(id="progress"):
            yield Static(id="status")
            yield ProgressBar(show_eta=False)
        with VerticalScroll():
            yield DocumentView()
        yield KeyBar()

    def on_mount(self) -> None:
        self._change()

    def on_unmount(self) -> None:
        if self._stop:
            self._stop.set()

    def _styles(self, letter: str) -> tuple[str, ...]:
        role = roles_in(self.rules, self._order.scenario)[letter]
        return line_up(self.rules, role, letter, getattr(self._order, letter.lower()))

    def _change(self, **changes: Any) -> None:
        """Change the order and clear the old figures. A scenario, swap or team that no longer fits is reset."""
        if changes and replace(self._order, **changes) == self._order:
            return
        self.action_stop()
        self._order = order = replace(self._order, **changes)
        scenario = order.scenario if order.scenario in self.rules.scenarios else next(iter(self.rules.scenarios))
        self._order = replace(order, scenario=scenario, swap=order.swap and can_swap(self.rules, scenario))
        for letter in roles_in(self.rules, scenario):
            try:
                self._styles(letter)
            except PikeError:
                self._order = replace(self._order, a=None) if letter == "A" else replace(self._order, b=None)
        self._played = 0
        try:
            self._experiment = Experiment(self._order)
            notes = [*(f"! {caution}" for caution in self._experiment.cautions), f"{_WELCOME} {LIMITS}"]
        except PikeError as error:
            self._experiment, notes = None, [f"! {error}"]
        self.query_one(DocumentView).show([Paragraph(note) for note in notes])
        self._show_rows()
        self._show_progress("Ready" if self._experiment else "Cannot be played")

    def _show_rows(self) -> None:
        order = self._order
        rows = [
            Setting("x", "Stop", "stop") if self._stop else Setting("r", "Run", "run"),
            Setting("s", "Scenario", "scenario", self.rules.scenarios[order.scenario].title),
        ]
        for key, (letter, role) in enumerate(roles_in(self.rules, order.scenario).items(), 1):
            about = ", ".join(filter(None, ["" if order.swap else role.role, "fixed" if role.forces else ""]))
            styles = Content.assemble(line_up_text(self._styles(letter)), (f"  {about}", "not bold $quiet"))
            rows.append(Setting(str(key), f"Team {letter}", "" if role.forces else f"team({letter!r})", styles))
        rows.append(Setting("b", "Bots", "levels", _levels_text(order.levels)))
        if can_swap(self.rules, order.scenario):
            rows.append(Setting("w", "Swap sides", "swap", "Every other match" if order.swap else "No"))
        rows += [
            Setting("n", "Matches", "matches", str(order.matches)),
            Setting("e", "Seed", "seed", str(order.seed)),
            Setting("h", "Ruleset", "ruleset(0)", order.rulesets[0].name),
            Setting("c", "Compare with", "ruleset(1)", order.rulesets[1].name if len(order.rulesets) > 1 else "None"),
        ]
        self.query_one(SettingList).show([rows])
        self.refresh_bindings()

    def _show_progress(self, word: str) -> None:
        total = self._experiment.total if self._experiment else 1
        count = f": {self._played} of {total}" if self._played or self._stop else ""
        self.query_one("#status", Static).update(word + count)
        bar = self.query_one(ProgressBar)
        bar.update(total=total, progress=self._played)
        bar.visible = bool(count)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        roles = roles_in(self.rules, self._order.scenario)
        return {
            "run": bool(self._experiment) and not self._stop,
            "stop": bool(self._stop),
            "swap": can_swap(self.rules, self._order.scenario),
            "team": any((letter,) == parameters and not role.forces for letter, role in roles.items()),
        }.get(action, True)

    def action_run(self) -> None:
        if self._experiment and not self._stop:
            self._stop, self._played = Event(), 0
            self.run_worker(partial(self._play, self._experiment, self._stop), thread=True)
            self._show_rows()
            self._show_progress("Playing")

    def _play(self, experiment: Experiment, stop: Event) -> None:
        """In a thread, so it touches no widget."""
        fault = ""
        try:
            with closing(experiment.run()) as run:
                for findings in run:
                    if stop.is_set():
                        return
                    self.post_message(RunNews(stop, findings))
        except (PikeError, OSError) as error:
            fault = str(error)
        self.post_message(RunNews(stop, fault=fault))

    def on_run_news(self, news: RunNews) -> None:
        if news.run is not self._stop or not self._experiment:
            return
        if news.findings:
            self._played = news.findings.played
            cautions = [Paragraph(f"! {caution}") for caution in self._experiment.cautions]
            self.query_one(DocumentView).show([*cautions, *findings_blocks(news.findings)])
            self._show_progress("Playing")
            return
        self._finish("Stopped" if news.fault else "Done")
        if news.fault:
            self.notify(news.fault, severity="error", markup=False, timeout=10)

    def _finish(self, word: str) -> None:
        self._stop = None
        self._show_rows()
        self._show_progress(word)

    def action_stop(self) -> None:
        if self._stop:
            self._stop.set()
            self._finish("Stopped")

    def action_page(self, way: int) -> None:
        figures = self.query_one(VerticalScroll)
        figures.scroll_relative(y=way * figures.size.height, animate=False)

    def _ask(self, setting: str, dialog: Screen[Any], read: Callable[[Any], object] = lambda answer: answer) -> None:
        self.ask(dialog, lambda answer: self._change(**{setting: read(answer)}))

    def action_scenario(self) -> None:
        scenarios = self.rules.scenarios
        options = [(scenario.title, key) for key, scenario in scenarios.items()]
        self._ask("scenario", Pick("Scenario", options, list(scenarios).index(self._order.scenario)))

    def action_team(self, letter: str) -> None:
        role, styles = roles_in(self.rules, self._order.scenario)[letter], self._styles(letter)

        def accept(text: str) -> str:
            words = text.replace(",", " ").split()
            typed = ",".join(words * len(styles) if len(words) == 1 else words)
            return ",".join(line_up(self.rules, role, letter, typed))

        prompt = f"A style for each of its {len(styles)}, or one for all: {listed(self.rules.styles, 'or')}."
        self._ask(letter.lower(), Ask(f"Team {letter}", prompt, accept, ", ".join(styles)))

    def action_levels(self) -> None:
        pairs = sorted(product(Pike().bots(), repeat=2), key=lambda pair: pair[0] != pair[1])
        options = [(_levels_text(pair), pair) for pair in pairs]
        self._ask("levels", Pick("Bots", options, pairs.index(self._order.levels)))

    def action_swap(self) -> None:
        self._change(swap=not self._order.swap)

    def action_matches(self) -> None:
        prompt = "How many? 100 give a win rate to within about 10 points, and 2000 to about 2."
        self._ask("matches", Ask("Matches", prompt, read_matches, str(self._order.matches)))

    def action_seed(self) -> None:
        self._ask("seed", Ask("Seed", "The same seed gives the same answer.", read_seed, str(self._order.seed)))

    def action_ruleset(self, place: int) -> None:
        folder, chosen = RulesetFolder(self.pike.user_data.folder), self._order.rulesets

        def read(name: str) -> tuple[Named, ...]:
            if not name:
                return chosen[:place]
            return (*chosen[:place], lab_rules(name, folder.load(name)), *chosen[place + 1 :])

        # One that cannot be read is listed too, and says why when it is picked.
        options = [(one.name, one.name) for one in folder.rulesets() if one.fault or isinstance(one.rules, Rules)]
        title = "Ruleset"
        if place:
            title, options = "Compare with", [("None", ""), *options]
        self._ask("rulesets", Pick(f"{title} (pike rules new adds one)", options), read)
