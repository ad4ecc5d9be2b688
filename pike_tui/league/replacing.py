"""Applying the team builder's changes to a league's team, in a game where each member brings a card."""

from collections.abc import Sequence

from pike_tui.common.errors import PikeError
from pike_tui.common.names import find_named, same_name
from pike_tui.games.campaign import Recruit
from pike_tui.league.model import League, Pilot, Team
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import edit_team
from pike_tui.league.results import new_signing


def rebuild_team(league: League, team_id: str, name: str, marker: str, recruits: Sequence[Recruit]) -> None:
    """A member who has played and is swapped for another card retires, and keeps their record."""
    team, league_state = league.teams[team_id], LeagueState(league)
    recruits, seats = league.campaign.check_roster(league.rules, recruits), league_state.seats[team_id]
    for seat in reversed(range(len(recruits), len(seats))):
        if seats[seat] != team.founders[seat] or league_state.careers[seats[seat]].outings:
            raise PikeError(f"{team.pilots[seats[seat]].name} has a place in the records. Replace them, or keep them")
        del team.pilots[team.founders.pop()]
    team.founders += [_enrol(team, recruit) for recruit in recruits[len(seats) :]]
    rookies = {
        seat: _enrol(team, recruit)
        for seat, (pilot, recruit) in enumerate(zip(seats, recruits, strict=False))
        if _is_another(team.pilots[pilot], recruit) and (league_state.careers[pilot].outings or _former(team, recruit))
    }
    if rookies:
        league.results.append(new_signing(league, team_id, rookies))
    edit_team(league, team_id, name, marker, recruits)


def _is_another(pilot: Pilot, recruit: Recruit) -> bool:
    """Whether both name and card differ. If only one does, it is the same member, renamed or corrected."""
    return pilot.card != recruit.card and not same_name(pilot.name, recruit.name)


def _former(team: Team, recruit: Recruit) -> Pilot | None:
    pilots = (pilot for pilot in team.pilots.values() if pilot.shelf != "deleted")
    return find_named(recruit.name, pilots, lambda pilot: pilot.name)


def _enrol(team: Team, recruit: Recruit) -> str:
    """Add a member to the team, and return their id. A former member of that name resumes their career."""
    pilot = _former(team, recruit) or Pilot(name=recruit.name, kind=recruit.kind, card=recruit.card)
    team.pilots[pilot.id], pilot.shelf = pilot, "active"
    return pilot.id
