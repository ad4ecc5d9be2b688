"""Whatever names a key on the screen can be clicked."""

import pytest

from pike_tui.services.user_data import UserData
from tests.ui.bursts import burst
from tests.ui.every_screen import app_at, stock
from tests.ui.tracking import COMBAT, Seat, seated, tracker


def showing(seat):
    return type(seat.app.screen).__name__


@pytest.mark.parametrize(
    ("keys", "words", "screen"),
    [
        ("l", "Start a league", "Ask"),
        ("p 1 enter p", "Generate one", "MatchSetup"),
        ("p", "esc cancels", "Home"),
        ("p", "enter picks", "LeagueTeamBuilder"),
        ("m t", "enter accepts", "MatchSetup"),
        ("?", "esc closes", "Home"),
    ],
)
async def test_a_click_on_a_keys_words_presses_it(tmp_path, keys, words, screen):
    async with seated(UserData(tmp_path), None) as seat:
        await burst(seat.app, *keys.split())
        await seat.pilot.pause()
        await seat.click(words)
        await burst(seat.app)
        await seat.pilot.pause()
        assert showing(seat) == screen


async def test_a_refusal_is_overruled_by_a_click(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("f 1 t 1 3 enter")
        assert seat.hits("B1") == 50
        await seat.click("Press ! to overrule")
        assert seat.hits("B1") == 50 - 13


async def test_two_dice_become_a_total_by_a_click(tmp_path):
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("f 1 s 9 1 2")
        await seat.click("press !")
        assert seat.hits("B1") == 50 - 12


async def test_a_full_key_bar_keeps_the_way_back(tmp_path):
    app = app_at("tuesday", tmp_path, stock(tmp_path))
    async with app.run_test(size=(80, 24)) as pilot:
        seat = Seat(app, pilot, None)
        await burst(app, "t", "1")
        await pilot.pause()
        assert showing(seat) == "TeamPage"
        await seat.click("esc back")
        assert showing(seat) == "LeagueHome"
