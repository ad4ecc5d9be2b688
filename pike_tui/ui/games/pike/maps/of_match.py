"""The map that a match keeps: to look at, to print, and to use again."""

from functools import partial

from textual.binding import Binding

from pike_tui.common.text import listed
from pike_tui.games.pike.board.layout import CELL, Layout
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.state import State
from pike_tui.services.printing.printouts import Printout
from pike_tui.ui.dialogs.printing import print_documents
from pike_tui.ui.games.pike.kit.printouts import match_kits
from pike_tui.ui.games.pike.maps.page import MapPage
from pike_tui.ui.games.pike.maps.saving import ask_to_keep
from pike_tui.ui.games.pike.reports.map import arena_map


def map_printouts(rules: Rules, state: State) -> list[Printout]:
    if not state.layout:
        return []
    make = partial(arena_map, rules.scenarios[state.scenario], state.layout, state.route)
    return [Printout("Arena map", make, f"{state.scenario}-map")]


class MatchMap(MapPage[None]):
    ABOUT = """
    The map that this match was set up with. A square is 5 cm.
    S1 is the tracker's station 1, and G1 its gangway G1. The printed map has every measurement.
    """
    KEYS = "match_map"
    BINDINGS = [
        Binding("p", "print", "Print", tooltip="The map with its measurements, or a kit to cut out"),
        Binding("s", "keep", "Save", tooltip="Under a name, to use in another match"),
        Binding("escape,T", "dismiss", "Back", tooltip="Go back to the match"),
    ]

    def __init__(self, rules: Rules, state: State, layout: Layout) -> None:
        super().__init__()
        self._rules, self._state, self._layout = rules, state, layout

    def redraw(self) -> None:
        state, layout = self._state, self._layout
        size = f"{layout.wide * CELL} x {layout.deep * CELL} cm"
        self.show_title("Arena map", f"{self._rules.scenarios[state.scenario].title} · {size}")
        sides = sorted(state.sides.values(), key=lambda side: side.station)
        facts = [f"S{side.station}: {side.name}." for side in sides if side.station <= len(layout.stations)]
        if fallen := [unit.id for unit in state.units.values() if unit.kind == "gangway" and unit.out]:
            facts.append(f"Fallen: {listed(fallen)}.")
        self.show_map(layout, "  ".join([f"A square is {CELL} cm.", *facts]))

    def action_print(self) -> None:
        print_documents(self, [*map_printouts(self._rules, self._state), *match_kits(self._rules, self._state)])

    def action_keep(self) -> None:
        ask_to_keep(self, self._layout)
