from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.tracker.screen import Tracker
from tests.ui.league.test_league_home import shown


def first_line(app):
    return str(app.screen.query_one("OptionList").get_option_at_index(0).prompt)


async def test_a_quick_match_takes_two_keys_and_can_be_resumed_then_deleted(tmp_path):
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        assert app.screen.chosen.title == "Start my team"
        await pilot.press("m", "enter")
        assert isinstance(app.screen, Tracker)
        played = app.screen.session
        await app.pop_screen()
        await pilot.pause()
        assert played.match.state.sides["A"].name in shown(app)
        await pilot.press("enter")
        assert app.screen.session.info.id == played.info.id
        await app.pop_screen()
        await pilot.press("s", "d", "enter")
        assert app.user_data.matches.ids() == [played.info.id]
        await pilot.press("y", "escape")
        assert app.user_data.matches.ids() == []
        assert app.screen.chosen.title == "Start my team"


async def test_an_unreadable_match_is_named_with_its_fault(tmp_path):
    (tmp_path / "matches").mkdir()
    (tmp_path / "matches/torn.json").touch()
    app = PikeApp(UserData(tmp_path))
    async with app.run_test(size=(40, 12)) as pilot:
        await pilot.press("s", "enter")
        assert "torn.json: it is empty" in first_line(app)
