"""Who is in a season, and going on to the next."""

from collections.abc import Sequence
from random import Random

from pike_tui.common.errors import PikeError
from pike_tui.common.text import one_of
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.games.campaign import Recruit
from pike_tui.league.competition.play_offs import bracket_problems, keep_bracket
from pike_tui.league.competition.schedule import fit_in, league_scenarios, open_fixtures
from pike_tui.league.model import Fixture, League, Result, Season, Shelf, Team
from pike_tui.league.pilots.after_match import Namer, settle
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import new_team, rename_team, sign
from pike_tui.league.results import new_result, new_signing, record, set_outcome, take_byes

_WITHDREW = "a team withdrew"


def season_numbered(league: League, number: int | None) -> Season:
    """The season of that number, or with no number the present season."""
    if number is not None and not 1 <= number <= len(league.seasons):
        raise PikeError(f"{league.name} has no season {number}. It is in season {league.season.number}")
    return league.seasons[number - 1] if number else league.season


def add_team(league: League, name: str, recruits: Sequence[Recruit], marker: str = "") -> Team:
    team = new_team(league, name, recruits, marker)
    if not team.guest and not league.season.seeds:
        join(league, team.id)
    return team


def join(league: League, team: str) -> None:
    """Enter a team in this season, or bring back one that withdrew, with its forfeits undone."""
    season = league.season
    if team in season.withdrawn:
        season.withdrawn.remove(team)
        for result in league.in_order(season):
            if result.how == _WITHDREW and team in result.teams and result.part(team).forfeited:
                result.void = True
    elif team not in season.teams:
        if season.seeds:
            raise PikeError("The play-offs have begun, so a new team waits for next season")
        season.teams.append(team)
        if season.legs:
            fit_in(league, team)


def undone_by_rejoining(result: Result) -> bool:
    return result.void and result.how == _WITHDREW


def withdraw(league: League, team: str) -> None:
    """Its unplayed fixtures become forfeits."""
    if team in league.season.playing:
        league.season.withdrawn.append(team)


def shelve_team(league: League, team_id: str, shelf: Shelf) -> None:
    """Archive, delete or restore a team. One that leaves withdraws, and its results stay."""
    team = league.teams[team_id]
    if shelf != "deleted":
        rename_team(league, team_id, team.name)  # Refuses a name that another team has taken meanwhile.
    team.shelf = shelf
    if shelf != "active":
        withdraw(league, team_id)
    elif not team.guest and not league.season.seeds:
        join(league, team_id)


def retire(league: League, pilot: str, rookie: Recruit, random: Random, namer: Namer) -> None:
    team = league.team_of(pilot).id
    if LeagueState(league).careers[pilot].died:
        raise PikeError(f"{league.pilot(pilot).name} is dead. Sign their replacement in the after-match flow")
    settle(league, [team], random, namer)
    league_state = LeagueState(league)
    if pilot not in league_state.seats[team]:
        raise PikeError(f"{league.pilot(pilot).name} no longer has a seat")
    signing = new_signing(league, team, {})
    sign(league, signing.parts[0], league_state, league_state.seats[team].index(pilot), rookie)
    league.results.append(signing)


def set_scenario(league: League, fixture: Fixture, scenario: str) -> None:
    fixture.scenario = one_of(scenario, "league scenario", [s.key for s in league_scenarios(league)])


def swap_sides(fixture: Fixture) -> None:
    if fixture.away:
        fixture.home, fixture.away = fixture.away, fixture.home


def next_season(league: League, random: Random, namer: Namer) -> None:
    """Start a season. Rosters and careers carry over; absences, damage and unplayed fixtures do not."""
    settle(league, league.teams, random, namer)
    teams = [team.id for team in league.teams.values() if team.shelf == "active" and not team.guest]
    league.seasons.append(Season(number=league.season.number + 1, rules=len(league.rulebooks) - 1, teams=teams))


def change_rules(league: League, rules: BaseRules) -> None:
    """Play under these rules from now on. Past matches keep their rules, and past seasons their points."""
    if rules.game != league.game:
        raise PikeError(f"{league.name} plays {league.game}, and that ruleset is for {rules.game}")
    for team, seats in LeagueState(league).seats.items():
        try:
            if seats:
                league.campaign.check_roster(rules, [league.pilot(pilot).recruit for pilot in seats])
        except PikeError as error:
            raise PikeError(f"{league.teams[team].name} could not play under these rules: {error}") from error
    league.rulebooks.append(rules)
    league.season.rules = len(league.rulebooks) - 1
    keys = [scenario.key for scenario in league_scenarios(league)]
    for fixture in open_fixtures(league):
        if fixture.scenario not in keys:
            fixture.scenario = next(iter(keys), "")


def tidy(league: League) -> None:
    """Run after any change. It records forfeits for teams that withdrew, updates the play-offs, and records byes."""
    season = league.season
    for other in league.seasons:
        keep_bracket(league, other)
    while fixture := next((f for f in open_fixtures(league) if set(f.teams) & set(season.withdrawn)), None):
        result = new_result(league, fixture.teams, fixture)
        set_outcome(league, result, forfeits=[team for team in fixture.teams if team in season.withdrawn])
        result.how = _WITHDREW
        record(league, result)
        keep_bracket(league, season)
    unplayed = min((fixture.round for fixture in open_fixtures(league)), default=len(season.fixtures) + 1)
    for team in season.playing:
        take_byes(league, team, unplayed)


def problems(league: League, league_state: LeagueState) -> list[str]:
    """A warning for each decision that no longer fits the results, because one of them was corrected."""
    brackets = [text for season in league.seasons for text in bracket_problems(league, season)]
    return [problem.text for problem in league_state.problems] + brackets
