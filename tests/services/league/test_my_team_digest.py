import pytest

from pike_tui.common.errors import PikeError
from pike_tui.league.competition.schedule import draw
from pike_tui.league.merging.records import as_records
from pike_tui.league.pilots.careers import LeagueState
from pike_tui.league.seasons import add_team, withdraw
from pike_tui.reports.league.result import league_notes, occasion
from pike_tui.reports.league.team import standing_blocks
from pike_tui.services.league.my_team import start_my_team
from pike_tui.services.user_data import UserData
from pike_tui.storage.preferences import MyTeam
from tests.leagues import RULES, new_league, play, recruits, team


def test_a_second_team_gets_a_league_of_its_own_which_stays_personal_in_a_merge(tmp_path):
    leagues = UserData(tmp_path).leagues
    made = [leagues.read(start_my_team(leagues, RULES, name, "", recruits(name)).league) for name in ("Ants", "Bees")]
    assert [league.name for league in made] == ["My team", "My team 2"]
    assert as_records(made[0])["league"]["personal"]


def test_a_team_that_is_refused_leaves_no_league(tmp_path):
    leagues = UserData(tmp_path).leagues
    with pytest.raises(PikeError):
        start_my_team(leagues, RULES, "Ants", "", recruits("Ants")[:2])
    assert leagues.listed() == []


@pytest.mark.parametrize("personal", [True, False])
def test_a_lone_team_or_a_personal_league_has_a_record_and_no_place(personal):
    league = new_league("Ants")
    league.personal = personal
    add_team(league, "Bees", recruits("Bees") if personal else ())
    first, second = play(league, "Ants", "Bees", "Ants"), play(league, "Bees", "Ants", "Bees")
    said = [block.text for block in standing_blocks(LeagueState(league), team(league, "Ants"))]
    assert said[0] == "Played 2: won 1, drawn 0, lost 1."
    assert league_notes(league, first)[-1].text == "Ants against Bees: won 1, drawn 0, lost 0."
    assert league_notes(league, second)[-1].text == "Ants against Bees: won 1, drawn 0, lost 1."
    assert ("Tuesday Club, season 1" in occasion(league, first)) != personal


def test_a_club_team_has_its_place_and_says_why_it_has_no_match(tmp_path):
    user_data, league = UserData(tmp_path), new_league("Ants", "Bees", "Crows")
    draw(league)
    play(league, "Ants", "Bees", "Ants")
    user_data.leagues.add(league)
    mine = MyTeam(league.id, team(league, "Ants"))
    digest = user_data.fresh_digest(mine)
    assert (digest.standing, digest.opponent) == ("1st of 3 in Tuesday Club, 3 points", "Crows")
    with user_data.leagues.change(league.id) as changed:
        withdraw(changed, mine.team)
    assert user_data.digest.read(mine).source != user_data.digest.source(mine)
    digest = user_data.fresh_digest(mine)
    assert (digest.can_play, digest.occasion) == (False, "Your team is not playing this season")
    assert user_data.digest.read(MyTeam(league.id, team(league, "Bees"))) is None
