"""Teams and their pilots: finding, adding, renaming and replacing them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.names import find_named, same_name
from pike_tui.common.text import clean_name, quoted, unknown
from pike_tui.games.campaign import Recruit
from pike_tui.league.model import League, Part, Pilot, Shelf, Team
from pike_tui.league.pilots.careers import LeagueState


def unused_name(name: str, what: str, taken: Iterable[str]) -> str:
    name = clean_name(name, f"A {what}'s name")
    if clash := next((other for other in taken if same_name(name, other)), None):
        raise PikeError(f"There is already a {what} called {quoted(clash)}")
    return name


def undeleted_teams(league: League) -> list[Team]:
    return [team for team in league.teams.values() if team.shelf != "deleted"]


def team_called(league: League, name: str) -> Team | None:
    return find_named(name, undeleted_teams(league), lambda team: team.name)


def find_team(league: League, name: str) -> Team:
    if found := team_called(league, name):
        return found
    raise PikeError(unknown("team", name, [team.name for team in undeleted_teams(league)]))


def _team_name(league: League, name: str, own: Team | None = None) -> str:
    return unused_name(name, "team", (team.name for team in undeleted_teams(league) if team is not own))


def _pilot_name(league: League, team: Team, name: str, own: str = "") -> str:
    others = (pilot.name for pilot in team.pilots.values() if pilot.id != own and pilot.shelf != "deleted")
    return unused_name(name, league.campaign.member, others)


def new_team(league: League, name: str, recruits: Sequence[Recruit], marker: str = "") -> Team:
    """A team that is in no season yet. With no recruits, a guest."""
    team = Team(name=_team_name(league, name), marker=marker)
    with errors_at(team.name):
        for recruit in league.campaign.check_roster(league.rules, recruits) if recruits else ():
            pilot = Pilot(name=_pilot_name(league, team, recruit.name), kind=recruit.kind, card=recruit.card)
            team.pilots[pilot.id] = pilot
            team.founders.append(pilot.id)
    league.teams[team.id] = team
    return team


def guest_team(league: League, name: str) -> Team:
    """The team of that name, or else a new guest."""
    return team_called(league, name) or new_team(league, name, ())


def rename_team(league: League, team: str, name: str) -> None:
    renamed = league.teams[team]
    if name == renamed.name and renamed.shelf != "deleted":
        return
    name = _team_name(league, name, renamed)
    renamed.former_names = [old for old in (*renamed.former_names, renamed.name) if not same_name(old, name)]
    renamed.name = name


def rename_pilot(league: League, pilot: str, name: str) -> None:
    league.pilot(pilot).name = _pilot_name(league, league.team_of(pilot), name, pilot)


def edit_team(league: League, team_id: str, name: str, marker: str, recruits: Sequence[Recruit]) -> None:
    """Rename the team and whoever holds its seats. Only one who has not played can change style."""
    team, league_state = league.teams[team_id], LeagueState(league)
    rename_team(league, team_id, name)
    team.marker = marker
    seats = [team.pilots[pilot] for pilot in league_state.seats[team_id]]
    recruits = league.campaign.check_roster(league.rules, recruits)
    renamed = [pilot for pilot, recruit in zip(seats, recruits, strict=True) if pilot.name != recruit.name]
    for pilot, recruit in zip(seats, recruits, strict=True):
        if recruit.kind != pilot.kind and league_state.careers[pilot.id].outings:
            raise PikeError(
                f"{pilot.name} has played as a {pilot.kind}. Retire them to sign another {league.terms.kind}"
            )
        pilot.name, pilot.kind, pilot.card = recruit.name, recruit.kind, recruit.card
    for pilot in renamed:
        rename_pilot(league, pilot.id, pilot.name)


def sign(league: League, part: Part, league_state: LeagueState, seat: int, recruit: Recruit) -> Pilot:
    """Put a rookie in a seat, as part of a result. Signing again for that seat changes the same rookie."""
    team = league.teams[part.team]
    roster = [team.pilots[pilot].recruit for pilot in league_state.seats[team.id]]
    roster[seat] = recruit
    recruit = league.campaign.check_roster(league_state.rules, roster)[seat]
    own = part.rookies.get(seat, "")
    pilot = Pilot(name=_pilot_name(league, team, recruit.name, own), kind=recruit.kind, card=recruit.card)
    pilot = replace(pilot, id=own) if own else pilot
    team.pilots[pilot.id], part.rookies[seat] = pilot, pilot.id
    return pilot


def shelve_pilot(league: League, pilot_id: str, shelf: Shelf) -> None:
    """Archive, delete or restore a former pilot. An archived one stays on the leader boards."""
    team, pilot = league.team_of(pilot_id), league.pilot(pilot_id)
    if shelf != "active" and pilot_id in LeagueState(league).seats[team.id]:
        raise PikeError(f"{pilot.name} still has a seat in {team.name}. Retire them first")
    if pilot.shelf == "deleted" and shelf != "deleted":
        _pilot_name(league, team, pilot.name, pilot_id)
    pilot.shelf = shelf
