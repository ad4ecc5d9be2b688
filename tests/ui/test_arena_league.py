from pike_tui.league.schedule import draw
from pike_tui.services.desk import Desk
from pike_tui.ui.app import PikeApp
from pike_tui.ui.league.home import LeagueHome
from pike_tui.ui.league.house_rules import HouseRules
from tests.arena.test_season import pit
from tests.ui.test_league_home import shown


async def test_achievements_and_a_perk_are_typed_in(tmp_path):
    (league, *_), desk = pit(), Desk(tmp_path)
    draw(league, 1)
    desk.leagues.add(league)
    app = PikeApp(desk)
    async with app.run_test() as user:
        await app.push_screen(LeagueHome(league))
        await user.pause()
        await user.press("r")
        assert "Date" in shown(app)
        assert "Scenario" not in shown(app)
        await user.press("1", "b", "space", "down", "space", "enter", "enter")
        assert isinstance(app.screen, LeagueHome)
        assert [p.honours for p in desk.leagues.read(league.id).results[0].parts] == [
            {},
            {"First Blood": 1, "Brutal Damage": 1},
        ]
        await app.push_screen(HouseRules(desk.leagues.read(league.id)))
        await user.pause()
        await user.press("p", *"[b]", "enter", "2", "enter", *"Go", "enter", "s")
        (perk,) = desk.leagues.read(league.id).rules.season.perks.values()
        assert (perk.title, perk.at, perk.text) == ("[b]", 2, "Go")
