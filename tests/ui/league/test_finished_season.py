"""The app asks before a finished season changes, before it rescores a table, and about a date in the future."""

from datetime import date, datetime
from random import Random

from pike_tui.league.competition.play_offs import champion
from pike_tui.league.results import blank_result
from pike_tui.services.play.commands import PlayLine
from pike_tui.services.user_data import UserData
from pike_tui.ui.league.house_rules.screen import HouseRules
from pike_tui.ui.league.result_form.screen import ResultForm
from tests.league.test_league_matches import start
from tests.leagues import NAMER, play, team
from tests.sessions import play_line
from tests.ui.league.test_league_home import choose, drawn, opened, saved, shown
from tests.ui.tracking import seated


def champions(league):
    return champion(league, league.season)


async def test_a_correction_and_a_voiding_ask_first(tmp_path):
    league = drawn("Ants", "Bees")
    result = play(league, "Ants", "Bees", "Ants")
    async with opened(tmp_path, league) as (app, pilot):
        await app.push_screen(ResultForm(league, result))
        await pilot.press(str(result.teams.index(team(league, "Bees")) + 1), "enter")
        assert "title goes from Ants to Bees" in shown(app)
        await pilot.press("n")
        assert champions(saved(app)) == team(league, "Ants")
        await pilot.press("enter", "y")
        assert champions(saved(app)) == team(league, "Bees")
        await pilot.press("f")
        await choose(pilot, "m", "Void")
        assert "Season 1 is open again" in shown(app)
        assert not saved(app).results[0].void
        await pilot.press("y")
        assert saved(app).results[0].void


async def test_a_date_in_the_future_is_queried(tmp_path):
    league = drawn("Ants", "Bees")
    result = blank_result(league, *league.teams, Random(1), NAMER)
    async with opened(tmp_path, league) as (app, pilot):
        await app.push_screen(ResultForm(league, result))
        await pilot.press("1", "down", *"29990102", "ctrl+s")
        assert "2999-01-02 is in the future" in shown(app)
        assert not saved(app).results
        await pilot.press("y")
        assert saved(app).results[0].played == date(2999, 1, 2)


async def test_new_points_ask_before_rescoring(tmp_path):
    league = drawn("Ants", "Bees", legs=2)
    play(league, "Ants", "Bees", "Ants")
    async with opened(tmp_path, league) as (app, pilot):
        await app.push_screen(HouseRules(league))
        await pilot.press("slash", *"season win", "enter", "5", "enter", "escape", "s")
        assert "This rescores the table" in shown(app)
        assert saved(app).rules.season.win == 3
        await pilot.press("y")
        assert saved(app).rules.season.win == 5


async def test_a_tracked_match_has_the_day_it_began_and_asks_when_finished_differently(tmp_path):
    user_data, league = UserData(tmp_path), drawn("Ants", "Bees")
    user_data.leagues.add(league)
    session = start(user_data)
    session.info.started = datetime(2020, 3, 4, 20)
    play_line(session, "concede B")
    assert user_data.leagues.read(league.id).results[0].played == date(2020, 3, 4)
    async with seated(user_data, session) as seat:
        await seat.keys("u")
        session.submit(PlayLine("concede A"), session.view().revision)
        await seat.pilot.pause(0.7)
        assert "title goes from Ants to Bees" in seat.text
        await seat.keys("n")
        assert champions(saved(seat.app)) == team(league, "Ants")
        await seat.keys("enter")
        await seat.pilot.pause(0.7)
        await seat.keys("y")
        await seat.pilot.pause(0.7)
        assert champions(saved(seat.app)) == team(league, "Bees")
