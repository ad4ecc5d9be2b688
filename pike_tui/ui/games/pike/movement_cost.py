"""Adding up what a move costs, against what the unit may spend."""

import re

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, Static

from pike_tui.common.errors import PikeError
from pike_tui.common.text import whole_number
from pike_tui.games.pike.rules.movement import movement_cost
from pike_tui.games.pike.ruleset.shape import Rules, Style, spoken
from pike_tui.ui.dialogs.questions import Dialog
from pike_tui.ui.text import lines
from pike_tui.ui.widgets.form import Cycler


class MovementCost(Dialog[None]):
    CSS_PATH = "movement_cost.tcss"
    BINDINGS = [
        Binding("down,enter", "app.focus_next", priority=True),
        Binding("up", "app.focus_previous", priority=True),
    ]

    def __init__(self, rules: Rules) -> None:
        super().__init__("Movement cost")
        self.rules = rules

    def compose(self) -> ComposeResult:
        rules = self.rules
        styles = {name: f"{style.title}, {style.size}" for name, style in rules.styles.items()}
        options = {name: spoken(name) for name in rules.options}
        fields = (
            ("Style", Cycler(styles, next(iter(styles)), id="style"), "left and right change it"),
            ("Option", Cycler(options, next(iter(options)), id="option"), ""),
            (
                "Move",
                Input(str(next(iter(rules.styles.values())).move), id="move", compact=True),
                "cm, after any criticals",
            ),
            ("Open ground", Input(id="open", compact=True), "cm"),
            ("Rubble", Input(id="rubble", compact=True), f"cm, each costing {rules.movement.rubble}"),
            ("Turns", Input(id="turns", compact=True), "in degrees, such as 90 45"),
            ("Ramps", Input(id="ramps", compact=True), f"how many, at {rules.movement.ramp} cm each"),
        )
        with self.frame("up and down move, esc closes"):
            for label, field, note in fields:
                with Horizontal():
                    yield Static(label, classes="label")
                    yield field
                    yield Static(Content(note), classes="note")
            yield Static(id="sum")

    @property
    def _style(self) -> Style:
        return self.rules.styles[self.query_one("#style", Cycler).value]

    def on_cycler_changed(self, event: Cycler.Changed) -> None:
        if event.cycler.id == "style":
            self.query_one("#move", Input).value = str(self._style.move)
        self._add_up()

    def on_input_changed(self) -> None:
        self._add_up()

    def _add_up(self) -> None:
        try:
            shown = self._sum()
        except PikeError as error:
            shown = Content.styled(str(error), "$error")
        self.query_one("#sum", Static).update(shown)

    def _number(self, field: str, what: str) -> int:
        return whole_number(self.query_one(f"#{field}", Input).value.strip() or "0", what)

    def _sum(self) -> Content:
        typed = re.findall(r"[^\s,+°]+", self.query_one("#turns", Input).value)
        turns = [whole_number(degrees, "A turn, in degrees,", 0, 360) for degrees in typed]
        ground, rubble = self._number("open", "Open ground"), self._number("rubble", "Rubble")
        cost = movement_cost(self.rules, self._style.size, ground, rubble, turns, self._number("ramps", "Ramps"))
        allowance = self._number("move", "Move") * self.rules.options[self.query_one("#option", Cycler).value].moves
        left = allowance - cost.total
        verdict = (f"{left} cm left", "bold $success") if left >= 0 else (f"{-left} cm too far", "bold $error")
        terms = str(cost).removeprefix(" + ")
        return lines(
            [
                Content(f"{terms} = {cost.total} cm" if cost.total else "No cost yet"),
                Content.assemble(f"It may spend {allowance} cm: ", verdict),
            ]
        )
