"""When fixtures are to be played: the rounds' dates, postponements, and which match comes next."""

from datetime import date, timedelta

from pike_tui.common.errors import PikeError
from pike_tui.league.competition.schedule import find_fixture, open_fixtures
from pike_tui.league.model import Fixture, League, Season

LONGEST_INTERVAL = 365


def rounds_of(season: Season) -> list[int]:
    return sorted({fixture.round for fixture in season.fixtures})


def date_rounds(season: Season, first: date, interval: int) -> None:
    """Date every round: the first on that day, and each of the others `interval` days after the one before."""
    try:
        season.round_dates = {n: first + timedelta(days=at * interval) for at, n in enumerate(rounds_of(season))}
    except OverflowError as error:
        raise PikeError(f"The last round would fall after the year {date.max.year}") from error


def date_round(season: Season, number: int, day: date | None) -> None:
    if number not in rounds_of(season):
        raise PikeError(f"Season {season.number} has no round {number}")
    if day:
        season.round_dates[number] = day
    else:
        season.round_dates.pop(number, None)


def postpone(league: League, fixture_id: str, day: date | None) -> None:
    """With no day, its new date is still to be agreed."""
    fixture = find_fixture(league, fixture_id)
    if fixture not in open_fixtures(league):
        raise PikeError("Only a fixture that is still to be played can be postponed")
    fixture.postponed, fixture.due = True, day


def undo_postponement(league: League, fixture_id: str) -> None:
    fixture = find_fixture(league, fixture_id)
    fixture.postponed, fixture.due = False, None


def due_date(season: Season, fixture: Fixture) -> date | None:
    return fixture.due if fixture.postponed else season.round_dates.get(fixture.round)


def next_fixtures(league: League, *teams: str) -> list[Fixture]:
    """The unplayed fixtures that involve all these teams, with the next to be played first.

    A postponed one goes before the first that is due later, or last. Rounds with no date count as due tomorrow.
    """
    unplayed, tomorrow = open_fixtures(league, *teams), date.today() + timedelta(days=1)
    order = [fixture for fixture in unplayed if not fixture.postponed]
    for fixture in unplayed:
        if fixture.postponed and fixture.due:
            later = (at for at, other in enumerate(order) if (due_date(league.season, other) or tomorrow) > fixture.due)
            order.insert(next(later, len(order)), fixture)
    return order + [fixture for fixture in unplayed if fixture.postponed and not fixture.due]
