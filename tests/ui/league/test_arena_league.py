from pike_tui.league.competition.schedule import draw
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.league.home.screen import LeagueHome
from pike_tui.ui.league.house_rules.screen import HouseRules
from tests.games.arena.test_season import pit
from tests.ui.league.test_league_home import shown


async def test_achievements_and_a_perk_are_typed_in(tmp_path):
    (league, *_), user_data = pit(), UserData(tmp_path)
    draw(league, 1)
    user_data.leagues.add(league)
    app = PikeApp(user_data)
    async with app.run_test() as user:
        await app.push_screen(LeagueHome(league))
        await user.pause()
        await user.press("r")
        assert "Date" in shown(app)
        assert "Scenario" not in shown(app)
        await user.press("1", "b", "space", "down", "space", "enter", "enter")
        assert isinstance(app.screen, LeagueHome)
        assert [p.honours for p in user_data.leagues.read(league.id).results[0].parts] == [
            {},
            {"First Blood": 1, "Brutal Damage": 1},
        ]
        await app.push_screen(HouseRules(user_data.leagues.read(league.id)))
        await user.pause()
        await user.press("p", *"[b]", "enter", "2", "enter", *"Go", "enter", "s")
        (perk,) = user_data.leagues.read(league.id).rules.season.perks.values()
        assert (perk.title, perk.at, perk.text) == ("[b]", 2, "Go")
