from collections import Counter
from itertools import combinations
from random import Random

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.league.competition.schedule import draw, open_fixtures
from pike_tui.league.competition.standings import standings
from pike_tui.league.results import blank_result, record
from pike_tui.league.seasons import add_team, join, tidy, withdraw
from tests.leagues import NAMER, new_league, play, recruits, team


def drawn(size, legs=1):
    league = new_league(*(f"T{n}" for n in range(size)))
    draw(league, legs)
    return league


def assert_round_robin(league, legs):
    fixtures = league.season.fixtures
    pairs = Counter(frozenset(fixture.teams) for fixture in fixtures if fixture.away)
    assert pairs == {frozenset(pair): legs for pair in combinations(league.season.teams, 2)}
    assert max(Counter((fixture.round, team) for fixture in fixtures for team in fixture.teams).values()) == 1


@pytest.mark.parametrize("size", range(2, 17))
@pytest.mark.parametrize("legs", [1, 2, 3])
def test_every_pair_meets_once_a_leg(size, legs):
    league = drawn(size, legs)
    assert_round_robin(league, legs)
    rounds = size - 1 + size % 2
    assert max(fixture.round for fixture in league.season.fixtures) == rounds * legs
    for leg in range(legs):
        fixtures = [fixture for fixture in league.season.fixtures if (fixture.round - 1) // rounds == leg]
        assert len({frozenset(fixture.teams) for fixture in fixtures if fixture.away}) == size * (size - 1) // 2
        assert sorted(f.home for f in fixtures if not f.away) == sorted(league.teams) * (size % 2)


def test_the_second_leg_swaps_sides():
    sides = [fixture.teams for fixture in drawn(5, 2).season.fixtures if fixture.away]
    assert len(set(sides)) == len(sides)


@pytest.mark.parametrize("size", range(2, 17))
def test_scenarios_and_escorting_are_spread_evenly(size):
    league = drawn(size)
    for own in league.teams:
        fixtures = open_fixtures(league, own)
        counts = [sum(f.scenario == key for f in fixtures) for key in ("king-of-the-castle", "convoy", "skirmish")]
        assert sum(counts) == size - 1
        assert max(counts) - min(counts) <= 2
        assert abs(sum(1 if f.home == own else -1 for f in fixtures if f.scenario == "convoy")) <= 1


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize("legs", [1, 2])
def test_a_late_team_meets_everyone(size, legs):
    league = drawn(size, legs)
    result = play(league, "T0", "T1", "T0")
    add_team(league, "Late", recruits("Late"))
    assert_round_robin(league, legs)
    assert result.fixture in league.decided()


def test_a_withdrawal_forfeits_what_is_unplayed_and_can_be_undone():
    league = drawn(4)
    play(league, "T0", "T1", "T0")
    withdraw(league, team(league, "T0"))
    tidy(league)
    assert {row.name: (row.played, row.points) for row in standings(league)} == {
        "T0": (3, 3),
        "T1": (1, 0),
        "T2": (1, 3),
        "T3": (1, 3),
    }
    join(league, team(league, "T0"))
    assert len(open_fixtures(league)) == 5


def test_played_fixtures_are_not_drawn_again():
    league = drawn(4)
    play(league, "T0", "T1")
    with pytest.raises(PikeError, match="cannot be drawn again"):
        draw(league)
    with pytest.raises(PikeError, match="no fixture left"):
        play(league, "T1", "T0")


def test_a_match_played_before_the_draw_takes_its_fixture():
    league = new_league("Ants", "Bees", "Cats")
    play(league, "Ants", "Bees", "Ants")
    draw(league)
    assert len(open_fixtures(league)) == 2


def test_a_later_leg_can_be_played_first():
    league = drawn(2, legs=2)
    first, second = league.season.fixtures
    record(league, blank_result(league, *first.teams, Random(1), NAMER, wanted=second.id))
    assert open_fixtures(league) == [first]


def test_a_big_league_is_spread_as_evenly_as_a_small_one():
    league = drawn(64)
    assert_round_robin(league, 1)
    fixtures = league.season.fixtures
    # 63 opponents share out exactly among three scenarios.
    assert set(Counter((own, f.scenario) for f in fixtures for own in f.teams).values()) == {21}
    assert set(Counter(f.home for f in fixtures if f.scenario == "convoy").values()) == {10, 11}
