"""Who is in a season, and going on to the next."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from random import Random

from pike_tui.common.errors import PikeError, errors_at
from pike_tui.common.text import one_of
from pike_tui.engine.rulesets.ruleset import BaseRules
from pike_tui.games.campaign import Recruit
from pike_tui.league.competition.play_offs import (
    bracket_problems,
    is_over,
    keep_bracket,
    start_planned_play_offs,
    takes_new_teams,
)
from pike_tui.league.competition.schedule import fit_in, league_scenarios, open_fixtures
from pike_tui.league.competition.standings import judged_by, table_results
from pike_tui.league.finishing import keep_finals, upsets, verdicts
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
    if not team.guest and takes_new_teams(league):
        join(league, team.id)
    return team


def join(league: League, team: str) -> None:
    """Enter a team in this season, or bring back one that withdrew, with its forfeits undone."""
    season = league.season
    if team in season.withdrawn:
        imposed = [r for r in league.in_order(season) if r.counts and r.how == _WITHDREW and team in r.teams]
        forfeits = [result for result in imposed if result.part(team).forfeited]
        if season.final and team in season.final.withdrawn and (forfeits or not is_over(league, season)):
            season.final.withdrawn.remove(team)
        season.withdrawn.remove(team)
        for result in forfeits:
            result.void = True
    elif team not in season.teams:
        if not takes_new_teams(league):
            raise PikeError(f"{why_teams_wait(league)}, so a new team waits for next season")
        season.teams.append(team)
        if season.legs:
            fit_in(league, team)


def why_teams_wait(league: League) -> str:
    """Why a team that is added now starts next season, or nothing if it starts at once."""
    if is_over(league, league.season):
        return f"Season {league.season.number} has its champions"
    return "The play-offs have begun" if league.season.seeds else ""


def undone_by_rejoining(result: Result) -> bool:
    return result.void and result.how == _WITHDREW


def withdraw(league: League, team: str) -> None:
    """Its unplayed fixtures become forfeits. In a finished season it keeps its place, and its title."""
    season = league.season
    if team in season.playing:
        if season.final and not is_over(league, season):
            season.final.withdrawn = sorted({*season.final.withdrawn, team})
        season.withdrawn.append(team)


def shelve_team(league: League, team_id: str, shelf: Shelf) -> None:
    """Archive, delete or restore a team. One that leaves withdraws, and its results stay."""
    team = league.teams[team_id]
    if shelf != "deleted":
        rename_team(league, team_id, team.name)  # Refuses a name that another team has taken meanwhile.
    team.shelf = shelf
    if shelf != "active":
        withdraw(league, team_id)
    elif not team.guest and (takes_new_teams(league) or _left_after_the_finish(league, team_id)):
        join(league, team_id)


def _left_after_the_finish(league: League, team: str) -> bool:
    return team in league.season.withdrawn and team not in judged_by(league, league.season).withdrawn


def retire(league: League, pilot: str, rookie: Recruit, random: Random, namer: Namer) -> None:
    team = league.team_of(pilot).id
    if LeagueState(league).careers[pilot].died:
        raise PikeError(f"{league.pilot(pilot).name} is dead. Sign their replacement in the after-match steps")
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


def changes_points(league: League, rules: BaseRules) -> bool:
    return (rules.season.win, rules.season.draw) != (league.rules.season.win, league.rules.season.draw)


def rescores(league: League, rules: BaseRules) -> bool:
    """Whether changing to these rules would give other points for matches that this season has had."""
    season = league.season
    return changes_points(league, rules) and bool(table_results(league, season)) and not is_over(league, season)


def change_rules(league: League, rules: BaseRules) -> None:
    """Play under these rules from now on. Past matches keep their rules, and finished seasons their points."""
    if rules.game != league.game:
        raise PikeError(f"{league.name} plays {league.game}, and that ruleset is for {rules.game}")
    for team, seats in LeagueState(league).seats.items():
        with errors_at(f"{league.teams[team].name} could not play under these rules"):
            if seats:
                league.campaign.check_roster(rules, [league.pilot(pilot).recruit for pilot in seats])
    if league.season.final and changes_points(league, rules) and not is_over(league, league.season):
        league.season.final.win, league.season.final.draw = rules.season.win, rules.season.draw
    league.rulebooks.append(rules)
    league.season.rules = len(league.rulebooks) - 1
    keys = [scenario.key for scenario in league_scenarios(league)]
    for fixture in open_fixtures(league):
        if fixture.scenario not in keys:
            fixture.scenario = next(iter(keys), "")


def tidy(league: League) -> None:
    """Run after any change. It records withdrawn teams' forfeits and byes, runs the play-offs, and keeps the finals."""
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
    start_planned_play_offs(league)
    keep_finals(league)


def would_upset(league: League, change: Callable[[League], object]) -> list[str]:
    """What a change would do to the seasons that are finished, in sentences. It is tried on a copy."""
    if not (before := verdicts(league)):
        return []
    trial = deepcopy(league)
    keep_finals(trial)
    change(trial)
    tidy(trial)
    return upsets(before, trial)


def problems(league: League, league_state: LeagueState) -> list[str]:
    """A warning for each decision that no longer fits the results, because one of them was corrected."""
    brackets = [text for season in league.seasons for text in bracket_problems(league, season)]
    return [problem.text for problem in league_state.problems] + brackets
