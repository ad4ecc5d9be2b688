"""The crests of a league's teams."""

from pike_tui.league.model import League
from pike_tui.reports.art.crest import Crest, crests_for


def team_crests(league: League) -> dict[str, Crest]:
    """By team id. Every team that ever joined is counted, so that a crest is the same in every season."""
    by_name = crests_for(team.name for team in league.teams.values())
    return {team.id: by_name[team.name] for team in league.teams.values()}
