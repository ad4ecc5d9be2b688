"""One team's view of a league: its form, its record against each opponent, and who it plays next."""

from typing import NamedTuple

from pike_tui.league.competition.calendar import next_fixtures
from pike_tui.league.competition.play_offs import is_over
from pike_tui.league.model import Fixture, League, Result, Team


class Opponent(NamedTuple):
    team: Team
    results: list[Result]
    """The two teams' meetings in every season, oldest first."""


class NextMatch(NamedTuple):
    """`teams` are in the order of their sides."""

    teams: tuple[str, ...]
    fixture: Fixture | None = None


def results_of(league: League, team: str) -> list[Result]:
    """Those that count, oldest first."""
    return [result for result in league.in_order() if result.counts and result.contested and team in result.teams]


def form_in(results: list[Result], team: str) -> str:
    return "".join(result.outcome(team) for result in results)


def opponents(league: League, team: str) -> list[Opponent]:
    """The season's other teams: the one met last comes first, and those never met come last, newest first."""
    met: dict[str, list[Result]] = {other: [] for other in league.season.playing if other != team}
    for result in results_of(league, team):
        if (other := result.against(team).team) in met:
            met[other] = [*met.pop(other), result]
    found = [Opponent(league.teams[other], results) for other, results in reversed(met.items())]
    return sorted(found, key=lambda opponent: not opponent.results)


def picks_opponents(league: League, team: str) -> bool:
    """Whether the team plays whom it likes, as it does in an open season."""
    season = league.season
    return team in season.playing and not season.legs and not season.seeds and not is_over(league, season)


def match_against(league: League, team: str, other: str) -> NextMatch:
    fixture = next(iter(next_fixtures(league, team, other)), None)
    return NextMatch(fixture.teams if fixture else (team, other), fixture)


def next_match(league: League, team: str) -> NextMatch | None:
    """Its next fixture, or in an open season a match against the first of its `opponents`."""
    if fixtures := next_fixtures(league, team):
        return NextMatch(fixtures[0].teams, fixtures[0])
    if picks_opponents(league, team) and (known := opponents(league, team)):
        return NextMatch((team, known[0].team.id))
    return None
