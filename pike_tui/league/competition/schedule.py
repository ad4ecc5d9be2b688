"""Drawing a round robin, and fitting a late team into one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from pike_tui.common.errors import PikeError
from pike_tui.games.campaign import ScenarioInfo
from pike_tui.league.competition.spreading import spread
from pike_tui.league.model import Fixture, League

MOST_LEGS = 10


def league_scenarios(league: League) -> list[ScenarioInfo]:
    return [scenario for scenario in league.campaign.scenarios(league.rules) if not scenario.friendly]


def draw(league: League, legs: int = 1) -> None:
    """Draw this season's round robin. Matches already played in it take their pair's first fixture."""
    season = league.season
    if not 1 <= legs <= MOST_LEGS:
        raise PikeError(f"A season has 1 to {MOST_LEGS} legs, not {legs}")
    if len(season.playing) < 2:
        raise PikeError(f"A round robin needs two teams or more, and {league.name} has {len(season.playing)}")
    decided = league.decided()
    if any(fixture.id in decided and fixture.away for fixture in season.fixtures):
        raise PikeError("This season's fixtures are drawn and some are played, so they cannot be drawn again")
    first = _one_leg(season.playing)
    spread([fixture for fixture in first if fixture.away], league_scenarios(league), [])
    rounds = first[-1].round
    season.legs, season.seeds = legs, []
    season.fixtures = [_in_leg(fixture, leg, fixture.round + leg * rounds) for leg in range(legs) for fixture in first]
    free: defaultdict[frozenset[str], list[str]] = defaultdict(list)
    for fixture in season.fixtures:
        free[frozenset(fixture.teams)].append(fixture.id)
    for result in league.in_order(season):
        fits = free[frozenset(result.teams)]
        result.fixture = fits.pop(0) if fits and result.counts and result.contested else ""


def _in_leg(fixture: Fixture, leg: int, number: int) -> Fixture:
    home, *away = fixture.teams[::-1] if leg % 2 else fixture.teams
    return Fixture(round=number, home=home, away=away[0] if away else None, scenario=fixture.scenario)


def _one_leg(teams: Sequence[str]) -> list[Fixture]:
    """The circle method: one place stays put and the rest turn around it."""
    ring: list[str | None] = [*teams, None] if len(teams) % 2 else list(teams)
    pivot, fixtures = ring.pop(), []
    for turn in range(len(ring)):
        pairs = [(ring[(turn + gap) % len(ring)], ring[turn - gap]) for gap in range(1, len(ring) // 2 + 1)]
        pairs = [pair if gap % 2 else pair[::-1] for gap, pair in enumerate(pairs)]
        pairs.append((ring[turn], pivot) if turn % 2 or pivot is None else (pivot, ring[turn]))
        fixtures += [Fixture(round=turn + 1, home=home, away=away) for home, away in pairs if home]
    return fixtures


def fit_in(league: League, team: str) -> None:
    """Give a late team its fixtures: in rounds where its opponents had a bye to come, or else in new ones."""
    season, decided = league.season, league.decided()
    if not any(fixture.id in decided and fixture.away for fixture in season.fixtures):
        draw(league, season.legs)
        return
    others = [other for other in season.playing if other != team]
    first = [Fixture(round=0, home=team, away=other) for other in others]
    for fixture in first[::2]:
        fixture.home, fixture.away = fixture.teams[::-1]
    spread(first, league_scenarios(league), season.fixtures)
    new_rounds = count(max(fixture.round for fixture in season.fixtures) + 1)
    for fixture in (_in_leg(fixture, leg, 0) for leg in range(season.legs) for fixture in first):
        byes = (f for f in season.fixtures if not f.away and f.home in fixture.teams and f.id not in decided)
        if bye := next(byes, None):
            season.fixtures.remove(bye)
        fixture.round = bye.round if bye else next(new_rounds)
        season.fixtures.append(fixture)
    season.fixtures.sort(key=lambda fixture: (fixture.round, not fixture.away))


def find_fixture(league: League, fixture_id: str) -> Fixture:
    for season in league.seasons:
        for fixture in season.fixtures:
            if fixture.id == fixture_id:
                return fixture
    raise PikeError("That fixture is no longer in the league")


def open_fixtures(league: League, *teams: str) -> list[Fixture]:
    """This season's unplayed fixtures that involve all these teams, earliest first. Byes are left out."""
    decided = league.decided()
    return [f for f in league.season.fixtures if f.away and f.id not in decided and set(teams) <= set(f.teams)]
