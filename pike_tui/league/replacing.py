"""A roster as it comes back from the team builder, where a member's card can be swapped for another."""

from collections.abc import Sequence

from pike_tui.common.errors import PikeError
from pike_tui.games.campaign import Recruit
from pike_tui.league.model import League, Pilot, Team
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import edit_team, same_name
from pike_tui.league.results import new_result


def rebuild_team(league: League, team_id: str, name: str, marker: str, recruits: Sequence[Recruit]) -> None:
    """A member who has played and gives way to another card retires, and keeps their record."""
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
        signing = new_result(league, [team_id])
        signing.kind, signing.parts[0].settled, signing.parts[0].rookies = "signing", True, rookies
        league.results.append(signing)
    edit_team(league, team_id, name, marker, recruits)


def _is_another(pilot: Pilot, recruit: Recruit) -> bool:
    """A new name alone is a renaming, and a new card alone a correction."""
    return pilot.card != recruit.card and not same_name(pilot.name, recruit.name)


def _former(team: Team, recruit: Recruit) -> Pilot | None:
    return next((p for p in team.pilots.values() if same_name(p.name, recruit.name) and p.shelf != "deleted"), None)


def _enrol(team: Team, recruit: Recruit) -> str:
    """One who comes back carries on their career."""
    pilot = _former(team, recruit) or Pilot(name=recruit.name, kind=recruit.kind, card=recruit.card)
    team.pilots[pilot.id], pilot.shelf = pilot, "active"
    return pilot.id
