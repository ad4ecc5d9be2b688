"""A disk that is full or read-only. Root may write anywhere, so the system's refusal is put on."""

import asyncio
import errno
import os
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.services.user_data import UserData
from tests.sessions import play_line, record
from tests.storage.club import club, kick_off, winners
from tests.ui.tracking import seated


def refusal(number):
    return OSError(number, os.strerror(number))


@contextmanager
def full():
    with patch("os.fsync", side_effect=refusal(errno.ENOSPC)):
        yield os.strerror(errno.ENOSPC)


@contextmanager
def read_only():
    def opened(path, mode="r", *more, real=Path.open, **named):
        if "w" in mode:
            raise refusal(errno.EROFS)
        return real(path, mode, *more, **named)

    with patch("os.open", side_effect=refusal(errno.EROFS)), patch.object(Path, "open", opened):
        yield os.strerror(errno.EROFS)


DISKS = pytest.mark.parametrize("disk", [full, read_only])


@DISKS
def test_a_whole_league_match_is_played_and_saved_when_it_can_be(user_data, disk):
    club(user_data)
    with disk() as cause:
        session = kick_off(user_data)
        assert cause in session.unsaved
        play_line(session, "set A1 hits=7")
        play_line(session, "concede B")
        assert (cause in session.unsaved, winners(user_data)) == (True, [])
    session.save()
    record(session)
    session.close()
    assert (session.unsaved, winners(user_data)) == ("", ["Ants"])
    assert user_data.open_match(session.info.id).match.state.units["A1"].hits == 7


@DISKS
def test_a_league_that_cannot_be_saved_says_why_and_stays_as_it_was(user_data, disk):
    club(user_data)
    before = {path: path.read_bytes() for path in user_data.folder.rglob("*.json*")}
    with disk() as cause, pytest.raises(PikeError, match=cause):
        user_data.leagues.rename("tuesday", "Renamed")
    assert {path: path.read_bytes() for path in user_data.folder.rglob("*.json*")} == before


async def test_a_match_in_a_read_only_folder_opens_and_says_so_at_once(user_data):
    club(user_data)
    (first := kick_off(user_data)).close()
    async with seated(user_data, None) as seat:
        with read_only() as cause:
            await seat.keys("r")
            assert "NOT SAVED" in seat.rows[0]
            assert cause in " ".join(seat.text.split())
            await seat.type(":set A1 hits=7")
            await seat.keys("enter")
        await seat.keys("colon s e t space A 2 space h i t s = 9 enter")
        assert "NOT SAVED" not in seat.text
    units = user_data.open_match(first.info.id).match.state.units
    assert (units["A1"].hits, units["A2"].hits) == (7, 9)


async def test_a_last_action_that_is_not_saved_says_so_over_the_summary(user_data):
    club(user_data)
    session = kick_off(user_data)
    play_line(session, "turn : 7 3")
    async with seated(user_data, session) as seat:
        with full():
            await seat.keys("X b y")
            assert "Victory for Ants" in seat.text
            assert "NOT SAVED" in seat.rows[1]


async def test_a_busy_league_does_not_hold_up_the_end_of_a_match(user_data):
    club(user_data)
    session = kick_off(user_data)
    async with seated(user_data, session) as seat:
        with user_data.leagues.store.locked("tuesday"):
            await seat.keys("escape X b y")
            await until(lambda: "not yet in the league" in seat.text, seat)
            assert ("Victory for Ants" in seat.text, winners(user_data)) == (True, [])
        await until(lambda: "not yet in the league" not in seat.text, seat)
        assert winners(user_data) == ["Ants"]


async def until(happened, seat):
    async with asyncio.timeout(30):
        while not happened():
            await seat.pilot.pause(0.1)


def test_two_copies_that_could_not_lock_one_match_both_keep_their_play(user_data):
    club(user_data)
    (first := kick_off(user_data)).close()
    with read_only():
        sessions = [UserData(user_data.folder).open_match(first.info.id) for _ in range(2)]
        for hits, session in enumerate(sessions, 1):
            play_line(session, f"set A1 hits={hits}")
    for session in sessions:
        session.close()
    assert sorted(user_data.open_match(key).match.state.units["A1"].hits for key in user_data.matches.ids()) == [1, 2]


def test_a_rename_that_windows_refuses_for_a_moment_is_tried_again(user_data):
    club(user_data)
    refusals, real = [PermissionError()] * 2, Path.replace

    def replace(path, target):
        if refusals:
            raise refusals.pop()
        return real(path, target)

    with patch("pike_tui.storage.files._TRIES", 3), patch.object(Path, "replace", replace):
        user_data.leagues.rename("tuesday", "Renamed")
    assert user_data.leagues.read("tuesday").name == "Renamed"
