from datetime import date, timedelta

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.league.competition.calendar import (
    date_round,
    date_rounds,
    due_date,
    next_fixtures,
    postpone,
    undo_postponement,
)
from pike_tui.league.competition.play_offs import champion
from pike_tui.league.competition.schedule import draw
from tests.leagues import new_league, play


@pytest.fixture
def league():
    """Three rounds, of one fixture each."""
    league = new_league("Ants", "Bees")
    draw(league, 3)
    return league


def order(league):
    return [fixture.round for fixture in next_fixtures(league)]


def test_rounds_are_dated_at_an_interval_and_then_one_at_a_time(league):
    season = league.season
    date_rounds(season, date(2028, 2, 15), 14)
    assert season.round_dates == {1: date(2028, 2, 15), 2: date(2028, 2, 29), 3: date(2028, 3, 14)}
    date_round(season, 1, None)
    date_round(season, 2, date(2028, 3, 1))
    assert [due_date(season, fixture) for fixture in season.fixtures] == [None, date(2028, 3, 1), date(2028, 3, 14)]


def test_dates_that_cannot_be_are_refused(league):
    with pytest.raises(PikeError, match="after the year 9999"):
        date_rounds(league.season, date(9999, 12, 25), 7)
    with pytest.raises(PikeError, match="no round 4"):
        date_round(league.season, 4, date(2028, 1, 1))
    assert league.season.round_dates == {}


@pytest.mark.parametrize(
    ("day", "rounds"),
    [(None, [2, 3, 1]), (date(2028, 1, 5), [1, 2, 3]), (date(2028, 1, 10), [2, 1, 3]), (date(2028, 2, 1), [2, 3, 1])],
)
def test_a_postponed_fixture_takes_its_turn_by_date_until_it_is_put_back(league, day, rounds):
    first = league.season.fixtures[0]
    date_rounds(league.season, date(2028, 1, 1), 7)
    postpone(league, first.id, day)
    assert (order(league), due_date(league.season, first)) == (rounds, day)
    undo_postponement(league, first.id)
    assert (order(league), due_date(league.season, first)) == ([1, 2, 3], date(2028, 1, 1))


@pytest.mark.parametrize(("days_ahead", "rounds"), [(0, [1, 2, 3]), (1, [2, 3, 1])])
def test_among_undated_rounds_it_is_next_when_its_day_comes(league, days_ahead, rounds):
    postpone(league, league.season.fixtures[0].id, date.today() + timedelta(days=days_ahead))
    assert order(league) == rounds


def test_results_pass_over_a_postponed_fixture_and_the_season_waits_for_it(league):
    first, second, third = (fixture.id for fixture in league.season.fixtures)
    postpone(league, first, None)
    assert [play(league, "Ants", "Bees", "Ants").fixture for _ in range(2)] == [second, third]
    assert champion(league, league.season) is None
    assert play(league, "Ants", "Bees", "Ants").fixture == first
    with pytest.raises(PikeError, match="still to be played"):
        postpone(league, first, None)
