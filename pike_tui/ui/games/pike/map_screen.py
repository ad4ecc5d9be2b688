"""A suggested arena: look it over, roll again, print it, and use it or not."""

from functools import partial
from itertools import zip_longest
from typing import Literal

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted
from pike_tui.games.pike.board.layout import Layout
from pike_tui.games.pike.board.typed import new_seed, read_seed, read_table_size
from pike_tui.reports.render.map_drawing import MARGIN, MapText, legend, map_window
from pike_tui.services.printing.printouts import Printout
from pike_tui.ui.dialogs.printing import print_documents
from pike_tui.ui.dialogs.questions import Ask
from pike_tui.ui.games.pike.plan import MapChoice, Plan
from pike_tui.ui.games.pike.reports.map import arena_map, map_of
from pike_tui.ui.page import Page
from pike_tui.ui.text import fit, lines
from pike_tui.ui.theme import side_colour
from pike_tui.ui.widgets.key_bar import KeyBar

_LEGEND = 15
_STYLES = {
    "ground": "$faint",
    "building": "$secondary",
    "roof": "$primary",
    "ramp": "bold $accent",
    "gangway": "bold $primary",
    "wall": "$foreground",
    "rubble": "$quiet",
    "route": "bold $warning",
    "station": "bold reverse $success",
    "object": "bold reverse $error",
    "ruler": "$quiet",
}


def _styled(run: MapText) -> tuple[str, str]:
    return run[0], _STYLES.get(run[1]) or f"bold {side_colour(run[1])}"


class MapScreen(Page[MapChoice | Literal[False] | None]):
    """Answers False to go without a map."""

    ABOUT = """
    A square is 5 cm. A roof is a building that can be stood on, by a ramp or a gangway.
    Using the map gives the match its gangways, numbered as they are here. The printed map has every measurement.
    """
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    MapScreen #map { height: 1fr; content-align: center middle; text-wrap: nowrap; text-overflow: clip; }
    MapScreen #about { height: 1; padding: 0 1; color: $quiet; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    BINDINGS = [
        Binding("enter", "use", "Use", tooltip="Play on this map"),
        Binding("r", "roll", "Roll", tooltip="Another arena"),
        Binding("s", "seed", "Seed", tooltip="Type the seed of a map that you liked"),
        Binding("t", "table", "Table", tooltip="The size of your table"),
        Binding("p", "print", "Print", tooltip="The map to scale, with its measurements"),
        Binding("x", "dismiss(False)", "Skip", tooltip="Lay out the table yourselves"),
        Binding("escape", "dismiss", "Back", tooltip="Leave the setup as it was"),
        Binding("left", "pan(-4, 0)", show=False),
        Binding("right", "pan(4, 0)", show=False),
        Binding("up", "pan(0, -4)", show=False),
        Binding("down", "pan(0, 4)", show=False),
    ]

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._plan = plan
        self._choice = plan.map or MapChoice(new_seed(), plan.table or plan.scenario.table)
        self._corner = (0, 0)

    def compose(self) -> ComposeResult:
        yield Static(classes="title-bar")
        yield Static(id="map")
        yield Static(id="about")
        yield KeyBar()

    def more_keys(self) -> list[tuple[str, str]]:
        return [("← ↑ ↓ →", "Move over a table that is larger than the screen")]

    def on_resize(self) -> None:
        self._show()

    def on_mouse_scroll_down(self) -> None:
        self.action_pan(0, 2)

    def on_mouse_scroll_up(self) -> None:
        self.action_pan(0, -2)

    def _show(self) -> None:
        self.show_title("Arena map", f"{self._plan.scenario.title} · {self._choice}")
        try:
            drawn, status = self._drawn(self._plan.lay_out(self._choice))
        except PikeError as error:
            drawn, status = Content(), Content.styled(f"! {error}", "bold $warning")
        self.query_one("#map", Static).update(drawn)
        self.query_one("#about", Static).update(status)

    def _drawn(self, layout: Layout) -> tuple[Content, Content]:
        plan = map_of(layout)
        across = min(plan.wide, max(1, (self.size.width - MARGIN - _LEGEND) // 2))
        down = min(plan.deep, max(1, self.size.height - 4))
        x, y = self._corner
        x, y = self._corner = max(0, min(x, plan.wide - across)), max(0, min(y, plan.deep - down))
        window = map_window(plan, range(x, x + across), range(y, y + down))
        rows = [Content.assemble(*map(_styled, line)) for line in window]
        key = [Content(), *(Content.assemble("  ", _styled(run), f" {name}") for run, name in legend(plan))]
        both = zip_longest(rows, key[: max(len(rows), self.size.height - 3)], fillvalue=Content())
        more = {"←": x > 0, "↑": y > 0, "↓": y + down < plan.deep, "→": x + across < plan.wide}
        arrows = " ".join(arrow for arrow, hidden in more.items() if hidden)
        hint = f"More of the table: {arrows}   " if arrows else ""
        status = f"A square is {plan.square} cm. {counted(len(layout.of('gangway')), 'gangway')}."
        if anywhere := [side for side, areas in layout.starts.items() if not areas]:
            status += f" Starting anywhere: {', '.join(anywhere)}."
        return (
            lines([fit(row, MARGIN + 2 * across) + fit(entry, _LEGEND) for row, entry in both]),
            Content.assemble((hint, "bold $accent"), status),
        )

    def _change(self, choice: MapChoice | None) -> None:
        self._choice = choice or self._choice
        self._show()

    def action_pan(self, across: int, down: int) -> None:
        self._corner = (self._corner[0] + across, self._corner[1] + down)
        self._show()

    def action_roll(self) -> None:
        self._change(self._choice._replace(seed=new_seed()))

    def action_seed(self) -> None:
        def typed(text: str) -> MapChoice:
            return self._choice._replace(seed=read_seed(text))

        prompt = "The same seed, scenario and table give the same map."
        self.app.push_screen(Ask("Seed", prompt, typed, str(self._choice.seed)), self._change)

    def action_table(self) -> None:
        def typed(text: str) -> MapChoice:
            return self._choice._replace(table=read_table_size(text))

        size = "x".join(map(str, self._choice.table))
        self.app.push_screen(Ask("Table", "Its size in cm, across and then down.", typed, size), self._change)

    def action_print(self) -> None:
        plan = self._plan
        with self.showing_errors():
            make = partial(arena_map, plan.scenario, plan.lay_out(self._choice), plan.route)
            print_documents(self, [Printout("Arena map", make, f"{plan.scenario_key}-map-{self._choice.seed}")])

    def action_use(self) -> None:
        with self.showing_errors():
            self._plan.lay_out(self._choice)
            self.dismiss(self._choice)
