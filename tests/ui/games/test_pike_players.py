"""Choosing the board or a table, and a person or a bot for each side."""

from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.games.front_end import Roster, screens_of
from tests.ui.games.test_pike_setup import RULES, setting_up


async def quick_match(folder, keys):
    app = PikeApp(UserData(folder))
    async with app.run_test() as pilot:
        await pilot.press("m", *keys.split(), "enter")
        return app.screen.session.match.start, app.screen.session.info


async def test_a_first_quick_match_needs_no_table_dice_or_opponent(tmp_path):
    start, info = await quick_match(tmp_path, "")
    assert (start.scenario, start.on_board, info.bots, info.app_dice) == ("skirmish", True, {"B": "rookie"}, True)


async def test_one_key_gives_the_plain_tracker_from_then_on(tmp_path):
    for keys in ("a", ""):
        start, info = await quick_match(tmp_path, keys)
        assert (start.layout, start.on_board, info.bots, info.app_dice) == (None, False, {}, False)


async def test_a_bot_brings_the_board_and_keeps_its_team_when_sides_are_swapped(tmp_path):
    async with setting_up(tmp_path, (), "convoy", generate=True) as (pilot, chosen):
        await pilot.press("p", "2", "w", "enter")
    assert chosen[0].bots == {"A": "veteran"} and chosen[0].setup.on_board and chosen[0].setup.layout.route


async def test_each_of_four_sides_has_its_own_player(tmp_path):
    async with setting_up(tmp_path, (), "skirmish", generate=True) as (pilot, chosen):
        await pilot.press("p", "1", "3", "2", "4", "2", "p", "7", "3", "p", "8", "2", "enter")
    assert chosen[0].bots == {"B": "rookie", "D": "veteran"}
    assert set(chosen[0].setup.layout.starts) == set("ABCD")


async def test_a_table_match_keeps_the_map_that_was_chosen(tmp_path):
    async with setting_up(tmp_path, generate=True) as (pilot, chosen):
        await pilot.press("m", "s", "7", "enter", "enter", "enter")
    assert (chosen[0].setup.layout.seed, chosen[0].setup.on_board) == (7, False)


async def test_a_leagues_rival_is_seated_as_its_bot(tmp_path):
    screens, app, ready = screens_of("pike"), PikeApp(UserData(tmp_path)), []
    rival = screens.generate_team(RULES, [])._replace(bot="veteran")
    own = Roster("Ours", recruits=screens.generate_team(RULES, [rival]).recruits)
    async with app.run_test() as pilot:
        await app.push_screen(screens.match_setup(RULES, [rival, own], "skirmish"), ready.append)
        await pilot.press("enter")
    assert ready[0].bots == {"A": "veteran"} and ready[0].start.on_board


async def test_the_boards_map_gets_the_gangways_that_are_asked_for(tmp_path):
    async with setting_up(tmp_path, (), "king-of-the-castle", generate=True) as (pilot, chosen):
        await pilot.press("a", "g", "2", "enter", "enter")
    assert len(chosen[0].setup.layout.of("gangway")) == 2
