"""A bot's go in the tracker."""

import asyncio

import pytest

from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import MatchInfo
from pike_tui.ui.tracker import pace
from tests.ui.tracking import FACE_TO_FACE, seated


@pytest.fixture(autouse=True)
def only_a_key_moves_a_bot_on(monkeypatch):
    for name in ("SECONDS_A_LINE", "LONGEST"):
        monkeypatch.setattr(pace, name, 600)


def in_the_bots_movement(folder):
    match = play_script(FACE_TO_FACE + "turn : 3 7\nphase movement\nmove B2 50,50").match
    user_data = UserData(folder)
    return seated(user_data, user_data.adopt(match, MatchInfo(app_dice=True, bots={"B": "rookie"})))


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.02)


async def test_space_hurries_through_a_go_that_no_key_can_skip(tmp_path):
    async with in_the_bots_movement(tmp_path) as seat:
        before = seat.state
        await seat.keys("n p enter")
        assert seat.state is before and "played by the rookie" in seat.text
        await seat.keys("space")
        await until(lambda: not seat.session.view().to_play)
        assert (seat.state.phase, seat.state.go) == ("movement", "A")
        await seat.keys("S")
        assert "played by the rookie bot" in seat.text


async def test_a_refusal_in_a_bots_go_is_gone_when_the_go_is(tmp_path):
    async with in_the_bots_movement(tmp_path) as seat:
        await seat.keys("n")
        assert "A bot plays" in seat.text
        await seat.keys("space")
        await until(lambda: not seat.session.view().to_play and "A bot plays" not in seat.text)


async def test_when_paused_space_plays_one_action(tmp_path):
    async with in_the_bots_movement(tmp_path) as seat:
        logged = len(seat.session.view().log)
        await seat.keys("P space")
        await until(lambda: len(seat.session.view().log) > logged)
        await seat.pilot.pause(0.5)
        assert len(seat.session.view().log) == logged + 1 and "paused" in seat.text
