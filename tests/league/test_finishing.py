from datetime import date, timedelta
from random import Random

import pytest
from msgspec.structs import replace

from pike_tui.games.campaign import Recruit
from pike_tui.league import seasons
from pike_tui.league.competition.play_offs import cancel_play_offs, champion, start_play_offs
from pike_tui.league.competition.schedule import draw
from pike_tui.league.competition.standings import standings
from pike_tui.league.finishing import verdicts
from pike_tui.league.model import Adjustment
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.pilots.teams import rename_pilot, rename_team, shelve_pilot
from pike_tui.league.results import set_date, set_outcome, set_void
from pike_tui.reports.league.pilot_figures import pilots_data, pilots_document
from pike_tui.reports.league.season import standings_blocks, standings_data
from pike_tui.reports.league.team import results_blocks
from pike_tui.services.league.leagues import Leagues
from tests.leagues import NAMER, RULES, new_league, pilot, play, recruits, team

DRAWS_PAY = replace(RULES, season=replace(RULES.season, win=1, draw=1))


def finished(play_offs=0):
    """Ants and Bees have 4 points each and are level on everything, so Ants win by name."""
    league = new_league("Ants", "Bees", "Cats")
    league.season.play_offs = play_offs
    draw(league)
    play(league, "Ants", "Cats", "Ants", seats={"Ants 1": {"dealt": 9}})
    play(league, "Bees", "Cats", "Bees", seats={"Bees 1": {"dealt": 5}, "Bees 2": {"dealt": 4}})
    play(league, "Ants", "Bees")
    return league


def matches(league):
    return [result for result in league.in_order() if result.contested]


def delete_the_star(league):
    star = pilot(league, "Ants 1")
    seasons.retire(league, star, Recruit("Rookie", "chan"), Random(1), NAMER)
    shelve_pilot(league, star, "deleted")


def choose_another_mvp(league):
    matches(league)[0].chosen_mvp = pilot(league, "Cats 1")


LATER = {
    "rename": lambda league: rename_team(league, team(league, "Ants"), "Zebras"),
    "archive": lambda league: seasons.shelve_team(league, team(league, "Ants"), "archived"),
    "delete": lambda league: seasons.shelve_team(league, team(league, "Ants"), "deleted"),
    "withdraw": lambda league: seasons.withdraw(league, team(league, "Ants")),
    "rename a pilot": lambda league: rename_pilot(league, pilot(league, "Ants 1"), "Zed"),
    "delete a pilot": delete_the_star,
    "points": lambda league: seasons.change_rules(league, DRAWS_PAY),
    "add a team": lambda league: seasons.add_team(league, "Aardvarks", recruits("Aardvarks")),
    "after the match": choose_another_mvp,
}


@pytest.mark.parametrize("change", LATER)
@pytest.mark.parametrize("when", ["current", "past", "format 1"])
def test_nothing_done_later_moves_a_finished_season(change, when, tmp_path):
    league = finished()
    ants, bees, cats = league.teams
    star = pilot(league, "Ants 1")
    if when == "past":
        seasons.next_season(league, Random(1), NAMER)
    if when == "format 1":
        league.season.final = None
    before, leagues = verdicts(league)[1], Leagues(tmp_path)
    leagues.add(league)
    with leagues.change(league.id) as league:
        LATER[change](league)
    league = leagues.read(league.id)
    assert verdicts(league)[1] == before
    assert (before.order, before.champion, before.awards["Most damage"]) == ([ants, bees, cats], ants, {star})
    assert [row.points for row in standings(league, league.seasons[0])] == [4, 4, 0]


@pytest.mark.parametrize("change", [name for name in LATER if name != "after the match"])
def test_a_harmless_correction_does_not_let_later_changes_in(change):
    league = finished()
    LATER[change](league)
    seasons.tidy(league)

    def correct(league):
        seat = matches(league)[0].parts[0].line_up[4]
        seat.figures = replace(seat.figures, shots=1)

    assert seasons.would_upset(league, correct) == []


def test_voiding_and_restoring_brings_back_the_same_champions():
    league = finished()
    LATER["rename"](league)
    for void, champions in ((True, None), (False, team(league, "Zebras"))):
        set_void(league, matches(league)[-1], void)
        seasons.tidy(league)
        assert champion(league, league.season) == champions


def test_a_correction_says_what_it_would_change():
    league = finished()
    said = seasons.would_upset(league, lambda trial: set_outcome(trial, matches(trial)[-1], team(trial, "Bees")))
    assert said == ["Season 1's title goes from Ants to Bees.", "Season 1's order changes: 1 Bees, 2 Ants."]
    assert champion(league, league.season) == team(league, "Ants")


def test_the_last_matchs_most_valuable_pilot_counts():
    league = finished()
    matches(league)[-1].chosen_mvp = pilot(league, "Bees 1")
    seasons.tidy(league)
    assert verdicts(league)[1].awards["Most valuable"] == {pilot(league, "Bees 1")}


def test_restoring_a_team_that_withdrew_does_not_reopen_the_season():
    league = new_league("Ants", "Bees", "Cats")
    draw(league)
    cats = team(league, "Cats")
    seasons.shelve_team(league, cats, "archived")
    seasons.tidy(league)
    play(league, "Ants", "Bees", "Bees")
    assert seasons.would_upset(league, lambda trial: seasons.shelve_team(trial, cats, "active")) == []
    assert "is open again" in seasons.would_upset(league, lambda trial: seasons.join(trial, cats))[0]


def test_planned_play_offs_start_themselves_and_keep_their_seeds():
    league = finished(play_offs=2)
    ants, bees, _ = league.teams
    LATER["rename"](league)
    seasons.tidy(league)
    assert (league.season.seeds, champion(league, league.season)) == ([ants, bees], None)
    cancel_play_offs(league)
    seasons.tidy(league)
    assert (league.season.seeds, champion(league, league.season)) == ([], ants)


def test_a_finished_round_robin_can_go_on_to_play_offs():
    league = finished()
    start_play_offs(league, 2)
    play(league, "Ants", "Bees", "Bees")
    assert champion(league, league.season) == team(league, "Bees")


def test_an_open_season_keeps_a_match_after_its_final_as_a_friendly():
    league = new_league("Ants", "Bees")
    start_play_offs(league, 2)
    play(league, "Ants", "Bees", "Bees")
    assert play(league, "Ants", "Bees", "Ants").friendly


def test_new_points_rescore_only_a_season_under_way():
    league = finished()
    assert not seasons.rescores(league, DRAWS_PAY)
    set_void(league, matches(league)[-1], True)
    assert seasons.rescores(league, DRAWS_PAY)
    seasons.change_rules(league, DRAWS_PAY)
    assert [row.points for row in standings(league)] == [1, 1, 0]


def test_an_adjustment_counts_and_the_table_gives_its_reason():
    league = finished()
    league.season.adjustments.append(Adjustment(team=team(league, "Ants"), points=-2, reason="late roster"))
    lead, grid, note, _ = standings_blocks(league, league.season)
    assert (lead.text, grid.rows[1][6]) == ("Champions: Bees", "2")
    assert "late roster" in note.text


def test_a_date_in_the_future_stays_with_its_own_result():
    league = new_league("Ants", "Bees", "Cats")
    draw(league)
    slip = play(league, "Ants", "Bees", "Ants")
    set_date(slip, date.today() + timedelta(days=9000))
    second = play(league, "Ants", "Cats", "Ants")
    seasons.withdraw(league, team(league, "Cats"))
    seasons.tidy(league)
    assert {result.played for result in league.results if result is not slip} == {date.today()}
    assert matches(league)[:2] == [slip, second]
    set_date(slip, date.today() - timedelta(days=1))
    assert league.sorting_days()[second.id] == date.today()


def test_a_figure_that_nobody_recorded_is_left_out_but_a_number_in_data():
    league = new_league("Ants", "Bees")
    play(league, "Ants", "Bees", "Ants")
    ants = team(league, "Ants")
    assert standings_blocks(league, league.season)[0].titles[6:] == ("Pts", "Form")
    assert pilots_document(league).blocks[0].titles[-1] == "XP"
    assert list(results_blocks(LeagueState(league), ants))[1].titles == ("Date", "Match")
    assert "-" not in {*standings_data(league, league.season).rows[0], *pilots_data(league).rows[0]}
    play(league, "Ants", "Bees", "Ants", seats={"Ants 1": {"dealt": 7}})
    assert [row[-1] for row in pilots_document(league).blocks[0].rows] == ["7", *"0000", *"-----"]
