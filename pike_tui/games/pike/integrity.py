"""Whether a saved PIKE match names only what it and its rules have."""

from collections.abc import Iterable

from pike_tui.common.errors import PikeError
from pike_tui.engine.integrity import all_in
from pike_tui.games.pike.board.pieces import check_layout
from pike_tui.games.pike.board.squares import FACINGS
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam, Setup, starting_state
from pike_tui.games.pike.state import State, Unit


def check_start(rules: Rules, start: State) -> None:
    """It has the sides and units that its scenario would be set up with."""
    all_in("scenario", [start.scenario], rules.scenarios)
    roles = rules.scenarios[start.scenario].roles
    anyone = FieldedPilot("", next(iter(rules.styles)))
    all_in("side", start.sides, roles)
    teams = tuple(FieldedTeam(side, (anyone,) * roles[side].size(rules.team.pilots)) for side in start.sides)
    if start.layout:
        check_layout(start.layout)
    setup = Setup(start.scenario, teams, None, start.gangways, start.route, (), start.layout, start.on_board)
    plain = starting_state(rules, setup)
    if start.layout != plain.layout or (start.on_board and not start.layout):
        raise PikeError("its board lacks something that its scenario needs")
    if _outline(start) != _outline(plain):
        raise PikeError("its sides and units are not those of its scenario")


def _outline(state: State) -> object:
    return list(state.sides), bool(state.route), {u.id: (u.side, u.kind) for u in state.units.values()}


def check_state(rules: Rules, state: State, changed: Iterable[Unit]) -> None:
    if sorted(state.order) != sorted(state.sides):
        raise PikeError("its initiative does not name each side once")
    all_in("side", [state.go], ["", *state.sides])
    for pair in state.engagements:
        all_in("unit", pair, state.units)
    for unit in changed:
        all_in("size", [unit.size], rules.sizes)
        all_in("facing", [unit.facing], FACINGS)
        if unit.at and not (state.on_board and state.layout and state.layout.holds(unit.at)):
            raise PikeError(f"{unit.id} stands off the board")
        if state.on_board and not unit.at and unit.kind in ("vehicle", "object"):
            raise PikeError(f"{unit.id} has no square")
        if unit.piloted:
            all_in("style", [unit.style], rules.styles)
        for gun in unit.guns:
            all_in("gun", [gun.kind], rules.guns)
        if unit.option:
            all_in("movement option", [unit.option], rules.options)
        if unit.shot_at:
            all_in("unit", [unit.shot_at], state.units)
        if unit.effects:
            all_in("chart result", dict(unit.effects), rules.effects)
        if unit.loaded or unit.showing:
            all_in("hologram", [*unit.loaded, *dict(unit.showing)], rules.holograms.rows)
        all_in("critical", unit.criticals, rules.criticals.rows)
