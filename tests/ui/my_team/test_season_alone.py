"""A season against rivals, by the keys."""

from pike_tui.games.catalogue import load_rules
from pike_tui.league.competition.calendar import next_fixtures
from pike_tui.league.competition.play_offs import champion
from pike_tui.league.competition.rivals import bot_fixtures, round_due
from pike_tui.league.competition.schedule import draw
from pike_tui.league.results import set_void
from pike_tui.services.league import season_alone
from pike_tui.services.league.bot_play import play_bots
from pike_tui.services.league.my_team import start_my_team
from pike_tui.services.league.recording import record_typed
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from tests.leagues import RULES, new_league, recruits
from tests.ui.my_team.test_my_team import choose, launched, press, sees, shown


def ants(folder):
    user_data = UserData(folder)
    return user_data, choose(user_data, start_my_team(user_data.leagues, RULES, "Ants", "◆", recruits("Ants")))


def alone(folder):
    """A season in which every rival is the rookie, which is quick."""
    user_data, first = ants(folder)
    home = user_data.leagues.read(first.league)
    mine = choose(user_data, season_alone.start_season_alone(user_data.leagues, home, home.teams[first.team]))
    with user_data.leagues.change(mine.league) as league:
        for team in league.teams.values():
            team.bot = team.bot and "rookie"
    return user_data.leagues, mine


def win_next(leagues, mine):
    league = leagues.read(mine.league)
    names = tuple(league.teams[team].name for team in next_fixtures(league, mine.team)[0].teams)
    record_typed(leagues, league.id, names, winner="Ants")


async def test_one_key_starts_a_season_and_the_old_league_is_untouched(tmp_path):
    user_data, first = ants(tmp_path)
    before = user_data.leagues.store.path(first.league).read_bytes()
    async with launched(tmp_path) as app:
        await sees(app, "Season alone")
        await press(app, "v")
        await sees(app, "round 1")
        assert [notice.message for notice in app._notifications] == ["Ants join Season alone, against bots."]
        mine = app.preferences.my_team
    league = user_data.leagues.read(mine.league)
    assert [pilot.recruit for pilot in league.teams[mine.team].pilots.values()] == list(recruits("Ants"))
    assert league.rules.title == load_rules("pike-club").title and len(league.season.fixtures) == 15
    assert user_data.leagues.store.path(first.league).read_bytes() == before
    choose(user_data, first)
    async with launched(tmp_path) as app:
        await sees(app, "Season alone")
        await press(app, "v")
        await sees(app, "round 1")
        assert app.preferences.my_team == mine


async def test_a_lone_player_is_not_urged_to_play_the_rivals_fixtures_ahead(tmp_path):
    alone(tmp_path)
    async with launched(tmp_path) as app:
        await sees(app, "League table")
        await press(app, "v")
        await sees(app, "0 of 15 played")
        assert "rivals' fixtures" not in shown(app)
        await press(app, "b")
        await sees(app, "Every round")


async def test_home_plays_the_rest_of_the_round_and_no_more(tmp_path):
    leagues, mine = alone(tmp_path)
    win_next(leagues, mine)
    async with launched(tmp_path) as app:
        await sees(app, "bot play")
        await sees(app, "Ants win.")
        await press(app, "enter")
        await sees(app, "round 2")
        await sees(app, "of 6 in Season alone, 3 points")
    assert [result.bot_play for result in leagues.read(mine.league).results] == [False, True, True]


def test_a_voided_match_waits_until_it_is_asked_for(tmp_path):
    leagues, mine = alone(tmp_path)
    assert round_due(leagues.read(mine.league)) is None
    win_next(leagues, mine)
    list(play_bots(leagues, mine.league, last_round=1))
    with leagues.change(mine.league) as league:
        set_void(league, league.results[-1], True)
    assert bot_fixtures(league)[0].round == 1 and round_due(league) is None


async def test_after_the_final_one_key_draws_the_next_season(tmp_path, monkeypatch):
    monkeypatch.setattr(season_alone, "RIVALS", 1)
    monkeypatch.setattr(season_alone, "PLAY_OFFS", 2)
    leagues, mine = alone(tmp_path)
    win_next(leagues, mine)
    win_next(leagues, mine)
    async with launched(tmp_path) as app:
        await sees(app, "Ants are the champions")
        await press(app, "p")
        await sees(app, "round 1")
    league = leagues.read(mine.league)
    assert champion(league, league.seasons[0]) == mine.team
    assert (league.season.number, league.season.legs, league.season.play_offs) == (2, 1, 2)


async def test_a_club_adds_a_rival_hands_a_team_to_a_bot_and_has_them_play(tmp_path):
    user_data, league = UserData(tmp_path), new_league("Ants")
    app = PikeApp(user_data, league=user_data.leagues.add(league))
    async with app.run_test():
        await sees(app, "Add rivals")
        await press(app, "v enter")
        await sees(app, "Draw the fixtures")
        with user_data.leagues.change(league.id) as league:
            draw(league)
        await press(app, "t 1 b 2")
        await sees(app, "Run by the rookie bot")
        await press(app, "escape")
        await sees(app, "Play the rivals' fixtures: 1 to go")
        await press(app, "b")
        await sees(app, "are the champions of season 1")
    assert [result.bot_play for result in user_data.leagues.read(league.id).results] == [True]
