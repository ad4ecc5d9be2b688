from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pike_tui.common.errors import PikeError
from pike_tui.league.competition.play_offs import bracket, champion, start_play_offs
from pike_tui.league.competition.schedule import draw
from pike_tui.league.competition.standings import standings
from pike_tui.league.honours import hall_of_fame
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import guest_team
from pike_tui.league.results import record, set_outcome, set_void
from pike_tui.league.seasons import next_season, problems, tidy
from tests.leagues import NAMER, new_league, play, team

NAMES = ("Ants", "Bees", "Cats", "Dogs")


def table(league):
    return [(row.name, row.points, row.decided_by) for row in standings(league)]


def test_points_among_the_tied_come_first_and_forfeits_count():
    league = new_league(*NAMES)
    play(league, "Ants", "Bees", forfeits=["Ants"])
    play(league, "Ants", "Cats", "Ants", seats={"Ants 1": {"knock_outs": 5}})
    assert table(league)[:2] == [("Bees", 3, "head to head"), ("Ants", 3, "head to head")]


@pytest.mark.parametrize(
    ("ants", "bees", "first", "why"),
    [
        ({"knock_outs": 1, "dealt": 90}, {"knock_outs": 2, "dealt": 10}, "Bees", "knock-outs"),
        ({"knock_outs": 1, "dealt": 10}, {"knock_outs": 1, "dealt": 11}, "Bees", "damage"),
        ({}, {}, "Ants", "name"),
    ],
)
def test_then_knock_outs_then_damage_then_name(ants, bees, first, why):
    league = new_league(*NAMES)
    play(league, "Bees", "Dogs", "Bees", seats={"Bees 1": bees})
    play(league, "Ants", "Cats", "Ants", seats={"Ants 1": ants})
    assert table(league)[0] == (first, 3, why)


def test_conceding_counts_all_five_as_knocked_out():
    league = new_league(*NAMES)
    result = play(league, "Ants", "Bees", "Ants")
    result.part(team(league, "Bees")).conceded = True
    assert standings(league)[0].knock_outs_for == 5


def test_a_double_forfeit_is_two_losses_and_invents_nothing():
    league = new_league("Ants", "Bees")
    play(league, "Ants", "Bees", forfeits=["Ants", "Bees"])
    assert [(row.form, row.points) for row in standings(league)] == [(["L"], 0)] * 2
    assert not any(career.outings for career in LeagueState(league).careers.values())


def test_guests_and_friendlies_stay_out_of_the_table():
    league = new_league("Ants", "Bees")
    guest_team(league, "Visitors")
    play(league, "Ants", "Visitors", "Ants")
    play(league, "Ants", "Bees", "Bees").friendly = True
    assert [(row.name, row.played, row.points) for row in standings(league)] == [("Ants", 1, 3), ("Bees", 0, 0)]


OUTCOMES = st.sampled_from(["home", "away", "draw", "home forfeits", "both forfeit"])
EDITS = st.tuples(
    st.sampled_from(["play", "play", "correct", "void"]), st.permutations(NAMES), OUTCOMES, st.integers(0, 99)
)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.lists(EDITS, max_size=12))
def test_the_table_always_equals_a_fresh_calculation(edits):
    league, truth = new_league(*NAMES), {}
    for edit, (home, away, *_), outcome, pick in edits:
        result = league.results[pick % len(league.results)] if league.results and edit != "play" else None
        result = result or play(league, home, away)
        sides = result.teams
        if edit == "void":
            set_void(league, result, True)
            truth.pop(result.id, None)
            continue
        winner = {"home": sides[0], "away": sides[1]}.get(outcome)
        set_outcome(league, result, winner, {"home forfeits": sides[:1], "both forfeit": sides}.get(outcome, ()))
        record(league, result)
        points = {"home": (3, 0), "away": (0, 3), "draw": (1, 1), "home forfeits": (0, 3), "both forfeit": (0, 0)}
        if not result.void:
            truth[result.id] = dict(zip(sides, points[outcome], strict=True))
    rows = standings(league)
    for row in rows:
        earned = [scores[row.team] for scores in truth.values() if row.team in scores]
        assert (row.played, row.won, row.drawn, row.points) == (
            len(earned),
            earned.count(3),
            earned.count(1),
            sum(earned),
        )
    assert [row.points for row in rows] == sorted((row.points for row in rows), reverse=True)


def finished_round_robin():
    """Ants beat everyone, Bees everyone else, and so on."""
    league = new_league(*NAMES)
    draw(league)
    for at, winner in enumerate(NAMES):
        for loser in NAMES[at + 1 :]:
            play(league, winner, loser, winner)
    return league


def names(league, fixtures):
    return [tuple(league.teams[own].name for own in fixture.teams) for fixture in fixtures]


def test_play_offs_settle_a_drawn_tie_and_leave_the_table_alone():
    league = finished_round_robin()
    before = table(league)
    start_play_offs(league, 4)
    assert names(league, bracket(league.season)) == [("Ants", "Dogs"), ("Bees", "Cats")]
    assert champion(league, league.season) is None
    play(league, "Ants", "Dogs", seats={"Dogs 1": {"knock_outs": 1}, "Ants 1": {"dealt": 50}})
    play(league, "Bees", "Cats", seats={"Cats 1": {"dealt": 1}})
    assert names(league, bracket(league.season, "final")) == [("Cats", "Dogs")]
    play(league, "Cats", "Dogs")
    assert champion(league, league.season) == team(league, "Cats")
    assert table(league) == before


def test_a_corrected_semi_final_changes_an_unplayed_final_and_flags_a_played_one():
    league = finished_round_robin()
    start_play_offs(league, 4)
    semi = play(league, "Ants", "Dogs", "Ants")
    play(league, "Bees", "Cats", "Bees")
    set_outcome(league, semi, team(league, "Dogs"))
    tidy(league)
    assert names(league, bracket(league.season, "final")) == [("Bees", "Dogs")]
    play(league, "Bees", "Dogs", "Dogs")
    set_outcome(league, semi, team(league, "Ants"))
    tidy(league)
    assert names(league, bracket(league.season, "final")) == [("Bees", "Dogs")]
    assert "no longer wins its semi-final" in problems(league, LeagueState(league))[0]


def test_play_offs_wait_for_the_fixtures():
    league = new_league(*NAMES)
    draw(league)
    with pytest.raises(PikeError, match="6 fixtures"):
        start_play_offs(league, 2)


def test_rollover_starts_a_clean_table_and_keeps_the_champion():
    league = finished_round_robin()
    next_season(league, Random(1), NAMER)
    assert {row.played for row in standings(league)} == {0}
    assert [(roll.season.number, roll.champion) for roll in hall_of_fame(LeagueState(league))] == [
        (1, team(league, "Ants"))
    ]
