"""A finished match as a league's result."""

from collections.abc import Mapping

from pike_tui.engine.figures import figures
from pike_tui.engine.match import Match
from pike_tui.league.model import Appearance, League, Result


def fill_in(league: League, result: Result, match: Match, teams: Mapping[str, str], pilots: Mapping[str, str]) -> None:
    """`teams` gives each side's team, and `pilots` each unit's pilot."""
    state, campaign, counted = match.state, league.campaign, figures(match)
    result.tracked, result.how = True, state.result.how
    result.scenario, result.winner = campaign.scenario_of(state), teams.get(state.result.winner)
    for side in match.game.overview(match.rules, state).sides:
        part = result.part(teams[side.id])
        part.conceded = state.sides[side.id].conceded and result.outcome(part.team) == "L"
        part.honours = campaign.honours(match.rules, state, side.id)
        for unit in (unit for unit in side.units if unit.crewed):
            kind, fate, wear = campaign.outcome(match.rules, state.units[unit.id])
            pilot = pilots.get(unit.id, "")
            part.line_up.append(
                Appearance(pilot=pilot, name=unit.name, kind=kind, figures=counted[unit.id], fate=fate, wear=wear)
            )
