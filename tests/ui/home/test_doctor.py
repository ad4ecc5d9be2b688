from pike_tui.services.user_data import UserData
from pike_tui.ui.league.home.screen import LeagueHome
from tests.sessions import play_line
from tests.storage.club import club, kick_off
from tests.ui.tracking import seated


async def checked(seat):
    await seat.app.workers.wait_for_complete()
    await seat.pilot.pause()


async def test_an_unreadable_league_leads_to_its_backups(tmp_path):
    user_data = UserData(tmp_path)
    user_data.leagues.store.path(club(user_data).id).write_bytes(b"")
    async with seated(user_data, None) as seat:
        await seat.keys("l enter")
        await checked(seat)
        assert "Tuesday Club (league)" in seat.text
        assert "tuesday.json: it is empty" in seat.text
        await seat.keys("enter enter enter")
        assert "Restore this backup?" in seat.text
        await seat.keys("y")
        await checked(seat)
        assert "all sound" in seat.rows[0]
        await seat.keys("escape enter")
        assert isinstance(seat.app.screen, LeagueHome)


async def test_home_tells_of_a_spoilt_match_and_resumes_it_once_restored(tmp_path):
    user_data = UserData(tmp_path)
    club(user_data)
    session = kick_off(user_data)
    play_line(session, "set A1 hits=7")
    session.close()
    session.file.path.write_bytes(b"{")
    async with seated(user_data, None) as seat:
        assert "cannot be read" in seat.text
        await seat.keys("d")
        await checked(seat)
        await seat.keys("enter enter y")
        await checked(seat)
        await seat.keys("escape r")
        assert seat.app.screen.session.match.state.units["A1"].hits == 7
