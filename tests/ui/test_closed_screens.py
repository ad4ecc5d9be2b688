"""What a match leaves in memory. benchmarks/evening.py measures it."""

import asyncio
import weakref

from pike_tui.games.pike.board.floor import floor_of
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.closed_screens import DELAY
from pike_tui.ui.home.doctor import Doctor
from tests.leagues import new_league
from tests.ui.league.test_league_home import opened
from tests.ui.tracking import GENERATED


async def test_a_closed_tracker_and_its_board_are_freed(tmp_path):
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        match = play_script(GENERATED).match
        app.open_tracker(app.user_data.adopt(match))
        await pilot.pause()
        tracker = app.screen
        held = [weakref.ref(one) for one in (tracker.session, tracker.children[0]._styles_cache)]
        held.append(weakref.ref(floor_of(match.rules, match.state.layout)))
        del tracker
        await pilot.press("q")
        # Its cancelled timers hold it until they were due, so it goes with the next screen to close after that.
        for _ in range(10):
            await pilot.press("l", "escape")
            await asyncio.sleep(1.2 * DELAY)
            if not any(one() for one in held):
                break
        assert [one() for one in held] == [None] * 3


async def test_a_screen_that_has_closed_takes_a_late_title_quietly(tmp_path):
    async with opened(tmp_path, new_league("Ants", "Bees")) as (app, _):
        await app.push_screen(doctor := Doctor())
        await app.pop_screen()
        doctor.show_title("Doctor", "checking")
        assert not doctor.children
