from pike_tui.league.competition.schedule import draw
from pike_tui.league.honours import fingerprint
from pike_tui.league.merging.new_ids import with_result_ids
from tests.leagues import new_league, play


def test_a_finished_season_stays_finished_under_other_ids():
    league = new_league("Ants", "Bees")
    draw(league, 2)
    first, second = (play(league, "Ants", "Bees", "Ants") for _ in range(2))
    second.follows = [first.id]
    copy = with_result_ids(league, {first.id: "other"})
    assert (copy.results[0].id, copy.results[1].follows) == ("other", ["other"])
    for each in (league, copy):
        assert each.season.final.results == fingerprint(each, each.season)
