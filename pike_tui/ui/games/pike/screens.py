"""PIKE's screens, in the terms that Home and the leagues use for every game."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from textual.await_complete import AwaitComplete
from textual.screen import Screen

from pike_tui.engine.match import Match
from pike_tui.games.campaign import Recruit
from pike_tui.games.coaching import Coaching
from pike_tui.games.pike.learning.first_game import BOTS, first_game, is_first_game
from pike_tui.games.pike.ruleset.shape import Rules
from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam, starting_state
from pike_tui.games.pike.state import State
from pike_tui.ui.games.front_end import GameScreens, Ready, Roster
from pike_tui.ui.games.pike.movement_cost import MovementCost
from pike_tui.ui.games.pike.setup import ScenarioSetup
from pike_tui.ui.games.pike.suggestions import TeamSuggestions, free_marker
from pike_tui.ui.games.pike.team_builder import TeamBuilder

if TYPE_CHECKING:
    from pike_tui.services.printing.printouts import Printout


def _team(roster: Roster) -> FieldedTeam:
    return FieldedTeam(
        roster.name, tuple(FieldedPilot(recruit.name, recruit.kind) for recruit in roster.recruits), roster.marker
    )


def _roster(team: FieldedTeam) -> Roster:
    return Roster(team.name, team.marker, [Recruit(pilot.name, pilot.style) for pilot in team.pilots])


class LeagueTeamBuilder(TeamBuilder):
    def dismiss(self, result: Any = None) -> AwaitComplete:
        if result:
            result = _roster(result)
        return super().dismiss(result)


class MatchSetup(ScenarioSetup):
    given: Sequence[str] = ()
    """The names of the teams that it was opened with."""

    def dismiss(self, result: Any = None) -> AwaitComplete:
        if result:
            start = starting_state(result.rules, result.setup)
            teams = zip(start.sides, result.setup.teams, strict=True)
            sides = {side: self.given.index(team.name) for side, team in teams if team.name in self.given}
            result = Ready(result.rules, start, result.app_dice, sides, result.bots)
        return super().dismiss(result)


def _one_off_setup(rules: Rules, generate: bool) -> Screen[Any]:
    return MatchSetup(rules, scenario="skirmish" if generate else "", generate=generate, quick=generate)


def _marked_teams(rosters: Sequence[Roster]) -> list[FieldedTeam]:
    teams: list[FieldedTeam] = []
    for roster in rosters:
        teams.append(replace(_team(roster), marker=free_marker(teams, roster.marker)))
    return teams


def _match_setup(rules: Rules, rosters: Sequence[Roster], scenario: str) -> Screen[Any]:
    teams = _marked_teams(rosters)
    bots = {letter: roster.bot for letter, roster in zip("AB", rosters, strict=False) if roster.bot}
    setup = MatchSetup(rules, teams, scenario, locked=True, bots=bots)
    setup.given = [team.name for team in teams]
    setup.absences = [roster.absences for roster in rosters if roster.absences]
    return setup


def _team_builder(rules: Rules, roster: Roster | None, rivals: Sequence[Roster]) -> Screen[Any]:
    return LeagueTeamBuilder(rules, _team(roster) if roster else None, rivals=list(map(_team, rivals)))


def _generate_team(rules: Rules, rivals: Sequence[Roster]) -> Roster:
    return _roster(TeamSuggestions().team(rules, list(map(_team, rivals))))


def _lab(rules: Rules) -> Screen[Any]:
    from pike_tui.ui.games.pike.lab import Lab

    return Lab(rules)


def _match_map(rules: Rules, state: State) -> Screen[Any] | None:
    from pike_tui.ui.games.pike.maps.of_match import MatchMap

    return MatchMap(rules, state, state.layout) if state.layout else None


def _match_printouts(match: Match) -> list["Printout"]:
    from pike_tui.ui.games.pike.kit.printouts import match_kits
    from pike_tui.ui.games.pike.maps.of_match import map_printouts

    assert isinstance(match.rules, Rules)
    # A kit is for playing the match again, so its damage sheets are as the match began.
    return [*map_printouts(match.rules, match.state), *match_kits(match.rules, match.start)]


def _kits(rules: Rules, rosters: Sequence[Roster], scenario: str) -> list["Printout"]:
    from pike_tui.ui.games.pike.kit.printouts import fixture_kits, general_set, how_to_play

    if not rosters:
        return [general_set(rules), how_to_play(rules)]
    return fixture_kits(rules, scenario, _marked_teams(rosters), [roster.recruits for roster in rosters])


def _first_game(rules: Rules) -> Ready:
    return Ready(*first_game(rules), app_dice=True, sides={}, bots=BOTS)


def _coach(match: Match, bots: Mapping[str, str]) -> Coaching | None:
    from pike_tui.games.pike.learning.coach import Coach

    return Coach(match) if is_first_game(match.start) and bots == BOTS else None


SCREENS = GameScreens(
    _one_off_setup,
    _match_setup,
    _team_builder,
    _generate_team,
    MovementCost,
    lab=_lab,
    match_map=_match_map,
    match_printouts=_match_printouts,
    kits=_kits,
    first_game=_first_game,
    coach=_coach,
)
