"""The scenario of Learn to play. It is laid out so that most rules come up within a few turns."""

from msgspec import to_builtins
from msgspec.structs import replace

from pike_tui.engine.rulesets.ruleset import values
from pike_tui.engine.views import Origin
from pike_tui.games.pike.board.layout import Area, Layout, Piece
from pike_tui.games.pike.ruleset.scenarios import Role, Scenario
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam, Setup, starting_state
from pike_tui.games.pike.state import State

KEY, PUPIL = "learn-to-play", "A"
BOTS = {"B": "rookie"}

_SCENARIO = Scenario(
    title="Learn to play",
    turns=4,
    arena="A yard with one roof, one building and two walls.",
    start="The units are placed for you, and the Scrappers start damaged.",
    at_limit="most-units",
    sides={
        "a": Role(wins=("eliminate",), forces=("woo", "chan", "sigourney")),
        "b": Role(wins=("eliminate",), forces=("woo", "arnie")),
    },
)
_TEAMS = (
    FieldedTeam("Cadets", (FieldedPilot("Dash", ""), FieldedPilot("Blade", ""), FieldedPilot("Hawk", ""))),
    FieldedTeam("Scrappers", (FieldedPilot("Rusty", ""), FieldedPilot("Lump", ""))),
)
_LAYOUT = Layout(
    wide=16,
    deep=10,
    seed=None,
    pieces=(
        Piece("building", Area(7, 4, 2, 2)),
        Piece("roof", Area(4, 7, 3, 2)),
        Piece("ramp", Area(3, 8)),
        Piece("wall", Area(4, 1, 1, 3)),
        Piece("wall", Area(11, 1, 1, 3)),
        Piece("rubble", Area(9, 8, 2, 2)),
    ),
    stations=((12, 9), (3, 0)),
    starts={},
)
_SQUARES = {"A1": (1, 2), "A2": (0, 5), "A3": (2, 8), "B1": (12, 2), "B2": (15, 6)}
_WEAR = 13
"""The Hits that each of the rookie's machines starts without."""


def first_game(rules: Rules) -> tuple[Rules, State]:
    """`rules` with the scenario added, and its start."""
    paths = [path for path, value in values(to_builtins(_SCENARIO), f"scenarios.{KEY}.") if value is not None]
    origins: dict[str, Origin] = dict.fromkeys(paths, "house")
    rules = replace(rules, scenarios={**rules.scenarios, KEY: _SCENARIO}, origins=rules.origins | origins)
    start = starting_state(rules, Setup(KEY, _TEAMS, layout=_LAYOUT, on_board=True))
    units = {}
    for unit in start.units.values():
        if unit.side == PUPIL:
            units[unit.id] = replace(unit, at=_SQUARES[unit.id], facing="e")
        else:
            units[unit.id] = replace(unit, at=_SQUARES[unit.id], facing="w", hits=unit.hits - _WEAR)
    return rules, replace(start, units=units)


def is_first_game(state: State) -> bool:
    return state.scenario == KEY and state.on_board
