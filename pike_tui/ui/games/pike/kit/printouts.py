"""The kits that a print dialog offers. Nothing is drawn until one is chosen."""

from collections.abc import Mapping, Sequence
from functools import partial

from pike_tui.games.campaign import Recruit
from pike_tui.games.pike.board.generate import lay_out
from pike_tui.games.pike.board.layout import Layout
from pike_tui.games.pike.board.typed import new_seed
from pike_tui.games.pike.campaign import PikeCampaign
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.setup import FieldedTeam, Setup, starting_state
from pike_tui.games.pike.state import State
from pike_tui.reports.document import Document
from pike_tui.services.printing.printouts import Printout
from pike_tui.ui.games.pike.kit.forces import named_start
from pike_tui.ui.games.pike.kit.pages import general_kit, scenario_kit, standee_sheets
from pike_tui.ui.games.pike.kit.rulebook import rulebook_alone

_KIT, _STANDEES = "Print-and-play kit", "Standees, rulers and tokens"


def _stem(key: str, layout: Layout) -> str:
    return f"{key}-kit" if layout.seed is None else f"{key}-kit-{layout.seed}"


def general_set(rules: Rules) -> Printout:
    return Printout(f"{_KIT}, for any scenario", partial(general_kit, rules), "general-kit")


def how_to_play(rules: Rules) -> Printout:
    return Printout("How to play: the kit's rulebook", partial(rulebook_alone, rules), "how-to-play")


def map_kit(
    rules: Rules,
    key: str,
    layout: Layout,
    route: int = 0,
    sides: int | None = None,
    teams: Mapping[str, FieldedTeam] = {},
) -> Printout:
    def build() -> Document:
        start = named_start(rules, key, layout, route, sides or rules.scenarios[key].usual_sides, teams)
        return scenario_kit(rules, start, layout)

    return Printout(_KIT, build, _stem(key, layout))


def match_kits(rules: Rules, state: State) -> list[Printout]:
    standees = Printout(_STANDEES, partial(standee_sheets, rules, state), f"{state.scenario}-standees")
    if not state.layout:
        return [standees]
    return [
        Printout(_KIT, partial(scenario_kit, rules, state, state.layout), _stem(state.scenario, state.layout)),
        standees,
    ]


def fixture_kits(
    rules: Rules, key: str, teams: Sequence[FieldedTeam], recruits: Sequence[Sequence[Recruit]]
) -> list[Printout]:
    """On a new map. A fixture with no scenario for two teams gets the first that there is."""
    suited = [name for name, scenario in rules.scenarios.items() if scenario.suits_teams(rules.team.pilots)]
    if not suited:
        return [general_set(rules)]
    key, seed = key if key in suited else suited[0], new_seed()

    def start(layout: Layout | None) -> State:
        state = starting_state(rules, Setup(key, tuple(teams), layout=layout))
        for side, members in zip(state.sides, recruits, strict=True):
            state = PikeCampaign().carry_over(rules, state, side, members)
        return state

    def kit() -> Document:
        layout = lay_out(rules, key, seed)
        return scenario_kit(rules, start(layout), layout)

    return [
        Printout(f"{_KIT}, for this fixture", kit, f"{key}-kit-{seed}"),
        Printout(_STANDEES, lambda: standee_sheets(rules, start(None)), f"{key}-standees"),
    ]
