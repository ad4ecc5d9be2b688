"""Keys sent with no pause between them do what they would do one at a time."""

import asyncio

import pytest
from textual import events

from pike_tui.services.user_data import UserData
from pike_tui.ui import typed_ahead
from pike_tui.ui.app import PikeApp
from pike_tui.ui.home.screen import Home
from pike_tui.ui.tracker.screen import Tracker
from tests.ui.bursts import burst
from tests.ui.tracking import COMBAT, tracker


@pytest.fixture
def app(tmp_path):
    return PikeApp(UserData(tmp_path))


async def test_from_home_through_every_kind_of_dialog_to_a_match(app):
    async with app.run_test():
        await burst(
            app,
            *("m", "a"),
            *("1", "2", *"Lost", "escape", "y"),
            *("1", "2", *"Ants", "down", *"Ada", "down", events.Paste("Bo"), "up", "up", "enter"),
            *("t", *"12", "enter", "g", "x", "enter", "backspace", "3", "enter"),
            *("r", "down", "space", "enter"),
            "ctrl+s",
            *"73",
        )
        state = app.screen.session.match.state
        assert (state.sides["A"].name, state.units["A1"].name, state.units["A2"].name) == ("Ants", "Ada", "Bo")
        assert (state.turn, state.turns) == (1, 12)
        assert [unit.id for unit in state.units.values() if unit.piloted and unit.roof] == ["A2"]
        assert sum(unit.kind == "gangway" for unit in state.units.values()) == 3


async def test_keys_after_a_screen_closes_go_to_the_one_beneath(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await burst(seat.app, *"1e21", "enter", *"2e17", "enter", "?", "escape", "/", "x", "escape", *"5e9", "enter")
        assert isinstance(seat.app.screen, Tracker)
        assert [seat.hits(unit) for unit in ("A1", "A2", "A5")] == [21, 17, 9]


async def test_the_palette_finishes_its_search_before_enter(app):
    async with app.run_test():
        await burst(app, "ctrl+p", *"theme", "enter")
        assert (app.theme, type(app.screen)) == ("pike-light", Home)


async def test_a_page_key_waits_until_its_list_has_a_size(app):
    async with app.run_test():
        app.delay_update(1.5)
        await burst(app, "ctrl+p", "pagedown")
        assert app.screen.query_one("CommandList").highlighted > 1


async def test_a_saved_match_is_opened_from_a_list_that_is_still_loading(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await burst(seat.app, "q", "s", "enter")
        assert seat.app.screen.session.info.id == seat.session.info.id


async def test_a_screen_that_hangs_does_not_lock_the_keyboard(app, monkeypatch):
    monkeypatch.setattr(typed_ahead, "_PATIENCE", 0.05)
    async with app.run_test():
        freed = asyncio.Event()
        app.screen.call_later(freed.wait)
        await burst(app, "down", "ctrl+q")
        freed.set()
        assert app.return_code == 0
