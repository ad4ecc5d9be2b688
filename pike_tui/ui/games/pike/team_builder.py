"""Build a team: its name, its marker, and each pilot's name and style."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Input, Label, Static

from pike_tui.common.errors import PikeError
from pike_tui.common.names import clashes
from pike_tui.common.text import clean_name, quoted
from pike_tui.engine.state import MARKERS
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam
from pike_tui.ui.games.page import GamePage
from pike_tui.ui.games.pike.drawing import armed, style_card, style_origin, style_table
from pike_tui.ui.games.pike.suggestions import TeamSuggestions, free_marker, pilot_names
from pike_tui.ui.text import key_hint
from pike_tui.ui.widgets.form import Cycler, FormInput
from pike_tui.ui.widgets.key_bar import KeyBar


class TeamBuilder(GamePage[FieldedTeam]):
    ABOUT = """
    A pilot's style fixes their attributes, FENRIR and technique, and a team may repeat a style.
    Type over any suggested name, or press Enter to take the team as it stands.
    """
    UNSAVED = "This team has not been accepted."
    CSS_PATH = "team_builder.tcss"
    AUTO_FOCUS = "Input"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-usual"), (106, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (28, "-tall")]
    KEYS = "pike_team"
    BINDINGS = [
        Binding("enter", "next_name", "Next name", tooltip="Keep what you typed, and move on"),
        Binding("enter", "accept", "Accept team", tooltip="Take the team as it stands"),
        Binding("ctrl+n", "suggest", "Another name", tooltip="Suggest another name for this line"),
        Binding("ctrl+r", "suggest_all", "All new", tooltip="Suggest a whole new team"),
        Binding("escape", "leave", "Back", tooltip="Leave without this team"),
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("down", "move(1)", show=False, priority=True),
    ]

    def __init__(
        self,
        rules: Rules,
        team: FieldedTeam | None = None,
        *,
        rivals: Sequence[FieldedTeam] = (),
        fixed_styles: bool = False,
        weapons: Sequence[str] | None = None,
        suggest: TeamSuggestions | None = None,
    ) -> None:
        """The team cannot take the name or the marker of one of its `rivals`, while there are markers left."""
        super().__init__()
        self.rules, self._rivals, self._fixed = rules, rivals, fixed_styles
        self._armed = armed(rules, weapons)
        self._suggest = suggest or TeamSuggestions()
        team = team or self._suggest.team(rules, rivals)
        self._first = FieldedTeam(team.name, team.pilots, free_marker(rivals, team.marker))
        self._typing = False
        self._shown = 0
        self.set_class(len(team.pilots) > 9, "-large")

        def styles(pilot: FieldedPilot) -> dict[str, str]:
            return {key: style.title for key, style in rules.styles.items() if not fixed_styles or key == pilot.style}

        markers = {free_marker(rivals, marker): None for marker in (self._first.marker, *MARKERS)}
        self._marker = Cycler({marker: marker for marker in markers}, self._first.marker, id="marker")
        self._names = [FormInput(name, compact=True) for name in (team.name, *pilot_names([team]))]
        self._styles = [Cycler(styles(pilot), pilot.style) for pilot in team.pilots]

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        with VerticalScroll(can_focus=False):
            with Horizontal(id="columns"):
                with Vertical(id="form"):
                    yield Horizontal(Label("Team", classes="grow"), Label("Marker", classes="last"), classes="heads")
                    yield Horizontal(Label(classes="number"), self._names[0], self._marker)
                    yield Horizontal(
                        Label("Pilots", classes="grow"), Label("Style", classes="last"), classes="heads gap"
                    )
                    for number, (name, style) in enumerate(zip(self._names[1:], self._styles, strict=True), 1):
                        yield Horizontal(Label(str(number), classes="number"), name, style)
                    hint = "↑↓ line   tab field" if self._fixed else "↑↓ line   tab field   ←→ style"
                    yield Static(hint, id="hint")
                    accept = Button(key_hint("enter", "Accept team"), compact=True, action="screen.take_team")
                    accept.can_focus = False
                    yield accept
                yield Static(id="card")
            yield Static(id="styles")
        yield Static(id="warning")
        yield KeyBar()

    def on_mount(self) -> None:
        self.show_title("Team builder", self.rules.title)
        self._show_card()

    def more_keys(self) -> list[tuple[str, str]]:
        return [
            ("↑ ↓ tab", "Move between the fields"),
            ("← →", "Change a style or the marker. So does a style's initial"),
        ]

    @property
    def unsaved(self) -> bool:
        return self._typed() != self._first

    def _typed(self) -> FieldedTeam:
        pilots = tuple(
            FieldedPilot(name.value, style.value) for name, style in zip(self._names[1:], self._styles, strict=True)
        )
        return FieldedTeam(self._names[0].value, pilots, self._marker.value)

    @property
    def _line(self) -> int:
        """The team's line is 0, and each pilot's is their number."""
        pairs = zip(self._names, [self._marker, *self._styles], strict=True)
        return next((line for line, pair in enumerate(pairs) if self.focused in pair), 0)

    def _show_card(self) -> None:
        self._shown = self._line - 1 if self._line else self._shown
        key, card = self._styles[self._shown].value, self.query_one("#card", Static)
        card.update(style_card(self.rules, self._armed.styles[key]))
        card.border_title = Content(f"Pilot {self._shown + 1}: {self.rules.styles[key].title}")
        card.border_subtitle = style_origin(self._armed, key)
        self.query_one("#styles", Static).update(style_table(self._armed, key))

    def _set_typing(self, typing: bool) -> None:
        if typing != self._typing:
            self._typing = typing
            self.refresh_bindings()

    def on_descendant_focus(self) -> None:
        self._set_typing(False)
        self._show_card()

    def on_cycler_changed(self) -> None:
        self._show_card()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input.has_focus and self.unsaved:
            self._set_typing(event.input is not self._names[-1])
        self.warn("")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"next_name": self._typing, "accept": not self._typing}.get(action, True)

    def action_move(self, by: int) -> None:
        column = self._names if isinstance(self.focused, Input) else [self._marker, *self._styles]
        self.set_focus(column[(self._line + by) % len(column)])

    def action_next_name(self) -> None:
        self._set_typing(False)
        self.action_move(1)

    def _fill(self, field: Input, name: str) -> None:
        with field.prevent(Input.Changed):
            field.value = name
        field.select_all()
        self._set_typing(False)
        self.warn("")

    def action_suggest(self) -> None:
        teams = [self._typed(), *self._rivals]
        if self._line:
            self._fill(self._names[self._line], self._suggest.pilot_name(pilot_names(teams)))
        else:
            self._fill(self._names[0], self._suggest.team_name(team.name for team in teams))

    def action_suggest_all(self) -> None:
        others = [self._typed(), *self._rivals]
        team = self._suggest.team(self.rules, others, len(self._styles))
        styles = [pilot.style for pilot in (self._first if self._fixed else team).pilots]
        self._fill(self._names[0], team.name)
        pilots = self._suggest.pilots(styles, pilot_names(others))
        for name, style, pilot in zip(self._names[1:], self._styles, pilots, strict=False):
            self._fill(name, pilot.name)
            style.choose(pilot.style)

    def action_accept(self) -> None:
        self.action_take_team()

    def action_take_team(self) -> None:
        names: list[str] = []
        for field in self._names:
            try:
                names.append(self._checked(field.value, names))
            except PikeError as error:
                self.warn(str(error))
                self.set_focus(field)
                return
        pilots = tuple(FieldedPilot(name, style.value) for name, style in zip(names[1:], self._styles, strict=True))
        self.dismiss(FieldedTeam(names[0], pilots, self._marker.value))

    def _checked(self, text: str, earlier: list[str]) -> str:
        name = clean_name(text, f"Pilot {len(earlier)}'s name" if earlier else "The team's name")
        kept = {self._first.name, *(pilot.name for pilot in self._first.pilots)}
        if not earlier and any(clashes(name, rival.name, kept=name in kept) for rival in self._rivals):
            raise PikeError(f"Another team is already called {quoted(name)}")
        for number, other in enumerate(earlier[1:], 1):
            if clashes(name, other, kept={name, other} <= kept):
                raise PikeError(f"Pilots {number} and {len(earlier)} are both called {quoted(name)}. Change one")
        return name
