"""Whether a saved PIKE match names only what it and its rules have."""

from collections.abc import Iterable

from pike_tui.common.errors import PikeError
from pike_tui.engine.integrity import all_in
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
    plain = starting_state(rules, Setup(start.scenario, teams, gangways=start.gangways))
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
