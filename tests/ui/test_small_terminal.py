"""At 40x12, what a player must read or press is still in view."""

import pytest

from tests.ui.bursts import burst
from tests.ui.every_screen import app_at, stock
from tests.ui.league.test_league_home import shown
from tests.ui.sandbox import sandbox


@pytest.mark.parametrize(
    ("start", "keys", "wanted"),
    [
        ("tuesday", "e", ["y Start the next season"]),
        ("tuesday", "i x enter", ["x:"]),
        ("tuesday", "r 1", ["3 ○ Draw", "8 ○ Both forfeited"]),
        ("tuesday", "h", ["5 Memorial"]),
        ("tuesday", "t 1 pagedown", ["25/25"]),
        ("empty", "s 1", ["points for a win   3"]),
        ("skirmish", "S p f f f", ["[Text]"]),
        ("skirmish", "tab 5", [">5•B5"]),
    ],
)
async def test_it_is_in_view(tmp_path, start, keys, wanted):
    with sandbox(tmp_path, 0):
        app = app_at(start, tmp_path, stock(tmp_path))
        async with app.run_test(size=(40, 12)) as pilot:
            for key in keys.split():
                await burst(app, key)
                await pilot.pause()
            await pilot.wait_for_scheduled_animations()
            assert [text for text in wanted if text not in shown(app)] == [], shown(app)
