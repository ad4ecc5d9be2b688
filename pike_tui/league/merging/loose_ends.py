"""What two sound leagues can leave untidy when they are put together. Each is mended the same way on any machine."""

from itertools import combinations, count

from pike_tui.common.names import same_name
from pike_tui.common.text import NAME_LIMIT
from pike_tui.league.competition.schedule import league_scenarios
from pike_tui.league.merging.records import digest
from pike_tui.league.model import Fixture, League, Pilot, Team
from pike_tui.league.seasons import tidy


def tie_up(league: League, mine: League, theirs: League) -> None:
    _drop_unsigned_pilots(league)
    _tell_apart(list(league.teams.values()), [list(copy.teams.values()) for copy in (mine, theirs)])
    for team in league.teams.values():
        rosters = [list(copy.teams[team.id].pilots.values()) for copy in (mine, theirs) if team.id in copy.teams]
        _tell_apart(list(team.pilots.values()), rosters)
    _enter_late_teams(league, max(mine, theirs, key=lambda copy: len(copy.seasons)))
    _add_missing_fixtures(league)
    _drop_spare_ties(league)
    _tidy_alike(league)


def _drop_unsigned_pilots(league: League) -> None:
    """Where each copy signed a rookie for one seat, the one who was not kept goes, unless they have played."""
    parts = [part for result in league.results for part in result.parts]
    named = {seat.pilot for part in parts for seat in part.line_up}
    named |= {pilot for part in parts for pilot in (*part.rookies.values(), *part.injuries, *part.advances)}
    for team in league.teams.values():
        team.pilots = {key: pilot for key, pilot in team.pilots.items() if key in named or key in team.founders}


def _tell_apart(named: list[Team] | list[Pilot], copies: list[list[Team]] | list[list[Pilot]]) -> None:
    """Number the later of two that the merge has given one name."""
    before = [{each.id: each.name for each in copy} for copy in copies]
    for first, second in combinations([each for each in named if each.shelf != "deleted"], 2):
        were_so = any((names.get(first.id), names.get(second.id)) == (first.name, second.name) for names in before)
        if same_name(first.name, second.name) and not were_so:
            numbered = (f"{second.name[: NAME_LIMIT - 4]} {number}" for number in count(2))
            second.name = next(name for name in numbered if not any(same_name(name, each.name) for each in named))


def _enter_late_teams(league: League, furthest: League) -> None:
    """A team that joined one copy, while the other went on to the next season, plays in that too."""
    season = league.season
    for team in league.teams.values():
        earlier = any(team.id in past.teams for past in league.seasons[:-1])
        if earlier and team.id not in (*furthest.teams, *season.teams) and team.shelf == "active" and not season.seeds:
            season.teams.append(team.id)


def _add_missing_fixtures(league: League) -> None:
    """Teams that joined different copies have yet to be drawn against each other."""
    season = league.season
    if not season.legs or season.seeds or season.final:
        return
    drawn = {frozenset(fixture.teams) for fixture in season.fixtures}
    scenarios = [scenario.key for scenario in league_scenarios(league)] or [""]
    first_new = max((fixture.round for fixture in season.fixtures), default=0) + 1
    missing = [pair for pair in combinations(season.playing, 2) if frozenset(pair) not in drawn]
    for leg in range(season.legs):
        for at, pair in enumerate(missing):
            home, away = reversed(pair) if leg % 2 else pair
            busy = {fixture.round for fixture in season.fixtures if {home, away} & set(fixture.teams)}
            free = next(number for number in count(first_new) if number not in busy)
            key, scenario = digest(season.number, pair, leg), scenarios[at % len(scenarios)]
            season.fixtures.append(Fixture(id=key, round=free, home=home, away=away, scenario=scenario))
    season.fixtures.sort(key=lambda fixture: (fixture.round, not fixture.away))


def _drop_spare_ties(league: League) -> None:
    """Copies with different seeds have different ties. An unplayed one gives way to one that its team has played."""
    decided = league.decided()
    for season in league.seasons:
        played = {(f.stage, team) for f in season.fixtures if f.id in decided for team in f.teams}
        season.fixtures = [
            fixture
            for fixture in season.fixtures
            if fixture.stage == "league"
            or fixture.id in decided
            or played.isdisjoint((fixture.stage, team) for team in fixture.teams)
        ]


def _tidy_alike(league: League) -> None:
    """Tidy, and give the ties, byes and forfeits that this makes the ids that they get on every other machine."""
    fixtures = {fixture.id for season in league.seasons for fixture in season.fixtures}
    results = len(league.results)
    tidy(league)
    ids = {}
    for season in league.seasons:
        for tie in season.fixtures:
            if tie.id not in fixtures:
                ids[tie.id] = digest(season.number, tie.stage, tie.teams)
                tie.id = ids[tie.id]
    for result in league.results[results:]:
        result.fixture = ids.get(result.fixture, result.fixture)
        result.id = digest(result.fixture, sum(other.fixture == result.fixture for other in league.results))
