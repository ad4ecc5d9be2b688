import os

import pytest

from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.storage.matches import MatchFile
from tests.ui.tracking import SKIRMISH, seated


@pytest.fixture
def user_data(tmp_path):
    """Forty matches, from Team 0's, the latest, to Team 39's."""
    user_data = UserData(tmp_path)
    (session := user_data.adopt(play_script(SKIRMISH).match)).close()
    text = session.file.path.read_text("utf-8")
    session.file.discard()
    for number in range(40):
        path = user_data.matches.file(f"match-{number}").path
        path.write_text(text.replace("Iron Wolves", f"Team {number}").replace(session.info.id, path.stem), "utf-8")
        os.utime(path, (1e9, 1e9 - number))
    return user_data


async def test_only_the_matches_in_view_are_read(user_data, monkeypatch):
    read, load = [], MatchFile.load
    monkeypatch.setattr(MatchFile, "load", lambda file: read.append(file.path.stem) or load(file))
    async with seated(user_data, None) as seat:
        await seat.keys("s")
        assert "40 matches" in seat.rows[0]
        assert sorted(read) == [f"match-{number}" for number in range(7)]


@pytest.mark.parametrize(
    ("keys", "number"),
    [("end", 39), ("up", 39), ("end home down", 1), ("pagedown pagedown", 14), ("end pageup", 32), ("end d y", 38)],
)
async def test_keys_reach_any_match(user_data, keys, number):
    async with seated(user_data, None) as seat:
        await seat.keys(f"s {keys}")
        assert f"Team {number} v" in seat.text
        await seat.keys("enter")
        assert seat.app.screen.session.info.id == f"match-{number}"


async def test_a_click_opens_a_match_far_down_and_a_spoilt_one_says_why(user_data):
    (path := user_data.matches.file("match-38").path).write_bytes(b"")
    os.utime(path, (1e9, 1e9 - 38))
    async with seated(user_data, None) as seat:
        await seat.keys("s end")
        assert "it is empty" in seat.text
        await seat.click("Team 36 v")
        assert seat.app.screen.session.info.id == "match-36"
