"""A result keeps the names of its day. Its reports use those that the teams and pilots have now."""

from msgspec.structs import replace

from pike_tui.engine.match import Match
from pike_tui.engine.state import AnyState
from pike_tui.league.model import Appearance, League, Part, Result


def present_name(league: League, seat: Appearance) -> str:
    return league.pilot(seat.pilot).name if seat.pilot else seat.name


def with_present_names(match: Match, league: League, result: Result) -> Match:
    """A copy of the result's match, to read and never to save."""
    sides = match.game.overview(match.rules, match.state).sides

    def fits(parts: list[Part]) -> int:
        teams = (league.teams[part.team] for part in parts)
        return sum(side.name in (team.name, *team.former_names) for side, team in zip(sides, teams, strict=False))

    names: dict[str, str] = {}
    # The parts are recorded in the sides' order, but a merge may have taken another copy's.
    for side, part in zip(sides, max(result.parts, result.parts[::-1], key=fits), strict=False):
        names[side.id] = league.teams[part.team].name
        seated = zip((row for row in side.units if row.crewed), part.line_up, strict=False)
        names |= {row.id: present_name(league, seat) for row, seat in seated if row.name == seat.name}
    renamed = match.scratch_copy()
    renamed.states = [_renamed(state, names) for state in match.states]
    return renamed


def _renamed(state: AnyState, names: dict[str, str]) -> AnyState:
    sides, units = (
        {key: replace(one, name=names.get(key, one.name)) for key, one in named.items()}
        for named in (state.sides, state.units)
    )
    return replace(state, sides=sides, units=units)
