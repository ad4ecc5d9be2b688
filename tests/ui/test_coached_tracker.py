import re
from contextlib import asynccontextmanager

import pytest

from pike_tui.games.catalogue import load_rules
from pike_tui.games.pike.learning.first_game import BOTS, first_game
from pike_tui.services.play.bot_client import BotClient
from pike_tui.services.user_data import UserData
from pike_tui.ui.tracker.pace import Pace
from tests.ui.tracking import reopened, seated

KEYS = {"→": "right", "←": "left", "↑": "up", "↓": "down"}


@pytest.fixture(autouse=True)
def bots_wait_for_the_test(monkeypatch):
    monkeypatch.setattr(Pace, "_may_play", lambda self: False)


@asynccontextmanager
async def learning(folder):
    user_data = UserData(folder)
    session = user_data.new_match(*first_game(load_rules("pike")), app_dice=True, bots=BOTS)
    session.random.seed(1)
    async with seated(user_data, session) as seat:
        await bots_play(seat)
        yield seat


async def bots_play(seat):
    BotClient(seat.session).play_on()
    await seat.pilot.pause()


def hint(seat):
    return seat.rows[-2].strip()


async def obey(seat):
    for press in re.search(r"[Pp]ress (.*?) (to|for) ", hint(seat))[1].split(", "):
        keys, _, times = press.partition(" x ")
        await seat.pilot.press(*[KEYS.get(key, key) for key in keys.split()] * int(times or 1))
    await bots_play(seat)


async def test_the_hints_alone_play_the_game_to_its_end(tmp_path):
    async with learning(tmp_path) as seat:
        assert "Welcome to PIKE" in seat.text
        while not seat.state.result:
            before = seat.text
            await obey(seat)
            assert seat.text != before
        assert "What next?" in seat.text
        await seat.keys("enter r")
        assert "The start" in seat.text


async def test_the_coach_follows_a_player_who_strays_undoes_and_resumes(tmp_path):
    async with learning(tmp_path) as seat:
        opening = seat.rows[-5:-1]
        await seat.keys("B")
        assert hint(seat).startswith("▶ Press A 2 to choose Blade")
        await seat.keys("A 1 o h")
        assert seat.state.units["A1"].option == "hold"
        later = seat.rows[-5:-1]
        assert "Initiative" in later[0]
        await seat.keys("u")
        assert seat.rows[-5:-1] == opening
        await seat.keys("r")
    async with reopened(tmp_path) as seat:
        assert seat.rows[-5:-2] == later[:3]
