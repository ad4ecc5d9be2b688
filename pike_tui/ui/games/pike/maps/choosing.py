"""The map for a match: look it over, roll again, edit it or open your own, print it, and use it or not."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

from textual.binding import Binding

from pike_tui.common.errors import PikeError
from pike_tui.common.text import counted, printable, quoted, whole_number
from pike_tui.games.pike.board.generate import why_few_gangways
from pike_tui.games.pike.board.layout import CELL, Layout
from pike_tui.games.pike.board.typed import new_seed, read_seed, read_table_size
from pike_tui.games.pike.ruleset.scenarios import MOST_GANGWAYS
from pike_tui.services.printing.printouts import Printout
from pike_tui.ui.dialogs.files import ChooseFile
from pike_tui.ui.dialogs.printing import print_documents
from pike_tui.ui.dialogs.questions import Ask, Pick, Sure
from pike_tui.ui.games.pike.kit.printouts import map_kit
from pike_tui.ui.games.pike.maps.editor import LayoutEditor
from pike_tui.ui.games.pike.maps.kept import SUFFIXES, delete_layout, kept_layouts, load_layout
from pike_tui.ui.games.pike.maps.page import MapPage
from pike_tui.ui.games.pike.plan import MapChoice, Plan
from pike_tui.ui.games.pike.reports.map import arena_map
from pike_tui.ui.keys.showing import key_now


class MapScreen(MapPage[MapChoice | Literal[False] | None]):
    """Answers False to go without a map."""

    ABOUT = """
    A square is 5 cm. A roof is a building that can be stood on, by a ramp or a gangway.
    The match keeps the map that you use, and its gangways. The printed map has every measurement.
    """
    KEYS = "map"
    BINDINGS = [
        Binding("enter", "use", "Use", tooltip="Play on this map"),
        Binding("r", "roll", "Roll", tooltip="Another arena"),
        Binding("e", "edit", "Edit", tooltip="Add, move, resize and delete pieces, and save the layout"),
        Binding("o", "open", "Open", tooltip="A layout that you saved, or one in a file. Or delete one"),
        Binding("t", "table", "Table", tooltip="The size of your table"),
        Binding("p", "print", "Print", tooltip="The map with its measurements, or a kit to cut out"),
        Binding("x", "skip", "Skip", tooltip="Lay out the table yourselves"),
        Binding("escape", "leave", "Back", tooltip="Leave the setup as it was"),
        Binding("s", "seed", "Seed", tooltip="Type the seed of a map that you liked"),
        Binding("g", "gangways", "Gangways", tooltip="How many the map must have"),
    ]

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._plan = plan
        self._choice = plan.map or plan.fixed_map or MapChoice(new_seed(), plan.table or plan.scenario.table)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("table", "gangways"):
            return not self._choice.layout
        return not (action in ("roll", "seed") and self._plan.fixed_map)

    def redraw(self) -> None:
        self.show_title("Arena map", f"{self._plan.scenario.title} · {self._choice}")
        self.refresh_bindings()
        try:
            layout = self._plan.lay_out(self._choice)
        except PikeError as error:
            self.show_map(None, warning=str(error))
            return
        about = f"A square is {CELL} cm. {self._gangways(layout)}"
        if anywhere := [side for side in self._plan.letters if not layout.starts.get(side)]:
            about += f" Starting anywhere: {', '.join(anywhere)}."
        self.show_map(layout, about, " ".join(self._plan.shortcomings(layout)[:2]))

    def _gangways(self, layout: Layout) -> str:
        plan, asked = self._plan, self._choice.gangways
        terrain = plan.rules.terrain[plan.scenario.terrain]
        if self._choice.layout or not (why := why_few_gangways(terrain, layout, asked)):
            return f"{counted(len(layout.of('gangway')), 'gangway')}."
        return f"{why} Press {key_now('g')} to set their number." if asked is None else why

    def _change(self, choice: MapChoice) -> None:
        self._choice = choice
        self.redraw()

    def _giving_up_edits(self, then: Callable[[], object]) -> None:
        """Ask first, if it would lose a layout that is neither saved nor in the setup."""
        if self._choice.layout and not self._choice.name and self._choice != self._plan.map:
            sure = Sure(
                "Discard the edited map?",
                f"To save it, cancel and press {key_now('e')} and then {key_now('s', 'map_editor')}.",
                "Discard",
            )
            self.ask(sure, lambda _: then())
        else:
            then()

    def _generate(self, seed: int) -> None:
        choice = self._choice
        if choice.layout:
            choice = MapChoice(seed, self._plan.table or self._plan.scenario.table)
        self._giving_up_edits(partial(self._change, choice._replace(seed=seed)))

    def action_roll(self) -> None:
        self._generate(new_seed())

    def action_seed(self) -> None:
        prompt = "The same seed, scenario and table give the same map."
        self.ask(Ask("Seed", prompt, read_seed, str(self._choice.seed)), self._generate)

    def action_table(self) -> None:
        def typed(text: str) -> MapChoice:
            return self._choice._replace(table=read_table_size(text))

        size = "x".join(map(str, self._choice.table))
        self.ask(Ask("Table", "Its size in cm, across and then down.", typed, size), self._change)

    def action_gangways(self) -> None:
        def typed(text: str) -> MapChoice:
            count = whole_number(text, "The number of gangways", 0, MOST_GANGWAYS) if text.strip() else None
            return self._choice._replace(gangways=count)

        prompt = "How many? The roofs move to make room for them. Leave it empty for the terrain's own number."
        self.ask(Ask("Gangways", prompt, typed), self._change)

    def action_edit(self) -> None:
        with self.showing_errors():
            layout = self._choice.layout or self._plan.lay_out(self._choice)
            name = "" if self._choice == self._plan.fixed_map else self._choice.name
            self.ask(LayoutEditor(self._plan, layout, name), self._change)

    def action_open(self) -> None:
        def read(path: Path) -> MapChoice:
            return MapChoice.own(load_layout(path), printable(path.stem))

        def use(choice: MapChoice) -> None:
            self._giving_up_edits(partial(self._change, choice))

        def use_file(path: Path) -> None:
            use(read(path))

        kept = kept_layouts(self.pike.user_data.folder)
        steps: list[tuple[str, Callable[[], object]]] = [(name, partial(use_file, path)) for name, path in kept.items()]
        if fixed := self._plan.fixed_map:
            steps.append(("The scenario's own", partial(use, fixed)))
        file = ChooseFile("Open a layout", "A file of board and piece lines, or an exported match.", read, SUFFIXES)
        steps.append(("A file…", partial(self.ask, file, use)))
        if kept:
            which = Pick("Delete which layout?", list(kept.items()))
            steps.append(("Delete a saved layout…", partial(self.ask, which, self._delete)))
        self.ask(Pick("Open a layout", steps), lambda step: step())

    def _delete(self, path: Path) -> None:
        name = printable(path.stem)

        def delete(_: bool) -> None:
            delete_layout(path)
            self.notify(f"{quoted(name)} is deleted.", markup=False)
            if self._choice.name == name and self._choice != self._plan.fixed_map:
                # What is on the screen is now the only copy, and so is not given up without a question.
                self._change(self._choice._replace(name=""))

        question = f"{quoted(name)} cannot be brought back. Matches that were set up with it keep their maps."
        self.ask(Sure("Delete the layout?", question, "Delete"), delete)

    def action_print(self) -> None:
        plan, choice = self._plan, self._choice
        with self.showing_errors():
            layout = plan.lay_out(choice)
            make = partial(arena_map, plan.scenario, layout, plan.route)
            stem = f"{plan.scenario_key}-map" if choice.layout else f"{plan.scenario_key}-map-{choice.seed}"
            kit = map_kit(plan.rules, plan.scenario_key, layout, plan.route, len(plan.letters), plan.sides())
            print_documents(self, [Printout("Arena map", make, stem), kit])

    def action_skip(self) -> None:
        self._giving_up_edits(partial(self._answer, False))

    def action_leave(self) -> None:
        self._giving_up_edits(partial(self._answer, None))

    def action_use(self) -> None:
        with self.showing_errors():
            self._plan.lay_out(self._choice)
            self._answer(self._choice)

    def _answer(self, answer: MapChoice | Literal[False] | None) -> None:
        self.dismiss(answer)
