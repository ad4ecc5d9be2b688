import shutil

import pytest

from pike_tui.services.league.recording import record_typed
from pike_tui.services.user_data import UserData
from tests.sessions import play_line
from tests.storage.club import club, kick_off, winners
from tests.ui.tracking import seated


@pytest.fixture
def user_data(tmp_path, monkeypatch):
    for module in ("page", "league_list"):
        monkeypatch.setattr(f"pike_tui.ui.league.{module}.WATCH_EVERY", 0.02)
    club(user_data := UserData(tmp_path))
    return user_data


async def shows(seat, words):
    for _ in range(200):
        if words in seat.text:
            return
        await seat.pilot.pause(0.02)
    raise AssertionError(f"{words} is not in\n{seat.text}")


async def test_the_list_and_the_table_follow_and_the_cursor_stays(user_data):
    leagues = UserData(user_data.folder).leagues
    async with seated(user_data, None) as seat:
        await seat.keys("l")
        leagues.rename("tuesday", "Friday Club")
        await shows(seat, "Friday Club")
        await seat.keys("enter down down")
        chosen = seat.app.screen.meeting.key
        record_typed(leagues, "tuesday", ("Ants", "Bees"), winner="Ants")
        await shows(seat, "1 of 6 played")
        assert seat.app.screen.meeting.key == chosen


async def test_a_form_keeps_what_was_typed(user_data):
    from pike_tui.league.results import blank_result
    from tests.leagues import team

    leagues = user_data.leagues
    league = leagues.read("tuesday")
    result = blank_result(league, team(league, "Ants"), team(league, "Bees"), leagues.random, leagues.namer)
    async with seated(user_data, None) as seat:
        seat.app.open_result_form(league, result)
        await seat.pilot.pause()
        await seat.keys("1 down down 1 2")
        before, form = seat.rows[1:], seat.app.screen
        record_typed(leagues, "tuesday", ("Cats", "Dogs"), winner="Cats")
        form._watch_file()
        await seat.pilot.pause()
        assert (len(form.league.results), seat.rows[1:], form.unsaved) == (1, before, True)


async def test_a_match_that_the_table_lacks_is_shown_and_recorded_by_the_doctor(user_data):
    session, path = kick_off(user_data), user_data.leagues.store.path("tuesday")
    older = path.read_bytes()
    play_line(session, "concede B")
    session.close()
    path.write_bytes(older)
    async with seated(user_data, None) as seat:
        await seat.keys("l enter")
        await shows(seat, "1 finished match is not in the table")
        await seat.keys("D")
        await shows(seat, "1 match unrecorded")
        await seat.keys("enter y")
        await shows(seat, "all sound")
        assert winners(user_data) == ["Ants"]


async def test_the_doctor_merges_a_conflicted_copy(user_data):
    path = user_data.leagues.store.path("tuesday")
    older = path.read_bytes()
    record_typed(user_data.leagues, "tuesday", ("Ants", "Bees"), winner="Bees")
    shutil.copy(path, path.with_stem("tuesday (conflicted copy)"))
    path.write_bytes(older)
    async with seated(user_data, None) as seat:
        await seat.keys("d")
        await shows(seat, "1 conflicted copy")
        await seat.keys("enter")
        await shows(seat, "Bees")
        await seat.keys("y")
        await shows(seat, "all sound")
        assert winners(user_data) == ["Bees"]


async def test_the_tracker_says_that_both_are_kept(user_data):
    session = kick_off(user_data)
    older = session.file.path.read_bytes()
    async with seated(user_data, session) as seat:
        play_line(session, "set A1 hits=7")
        session.file.path.write_bytes(older)
        play_line(session, "set A1 hits=5")
        await shows(seat, "Both are kept")
