"""Another copy of pike holds the league's lock."""

import asyncio

import pytest

from pike_tui.league.competition.schedule import open_fixtures
from pike_tui.storage import waiting
from pike_tui.storage.files import Busy
from pike_tui.ui.dialogs.questions import Waiting
from tests.ui.league.test_league_home import drawn, opened, saved, shown

LEAGUE_LIST = ["escape", "l"]
TEAM_PAGE = ["t", "1"]
# The keys that lead to a change, the key that makes it, and how to tell that it was made.
CHANGES = {
    "add a team": (["n"], "enter", lambda app: len(saved(app).teams) == 3),
    "draw again": (["d", "2"], "enter", lambda app: len(open_fixtures(saved(app))) == 2),
    "forfeit": (["m"], "1", lambda app: saved(app).results),
    "open the result form": ([], "r", lambda app: "New result" in shown(app)),
    "save a result": (["r", "1"], "enter", lambda app: saved(app).results),
    "finish after a match": (
        ["r", "1", "enter", "down", "m", "2"],
        "enter",
        lambda app: "After the match" not in shown(app),
    ),
    "set a match up": ([], "p", lambda app: "Scenario" in shown(app)),
    "rename a team": ([*TEAM_PAGE, "n", "Z"], "enter", lambda app: "Z" in [t.name for t in saved(app).teams.values()]),
    "withdraw a team": ([*TEAM_PAGE, "w"], "y", lambda app: len(saved(app).season.playing) == 1),
    "rename the league": ([*LEAGUE_LIST, "r", "Z"], "enter", lambda app: saved(app).name == "Z"),
    "archive the league": (LEAGUE_LIST, "a", lambda app: saved(app).archived),
    "delete the league": ([*LEAGUE_LIST, "d"], "y", lambda app: not app.user_data.leagues.listed()),
}


@pytest.mark.parametrize("change", CHANGES)
async def test_a_change_waits_in_view_and_is_made_when_the_lock_is_free(tmp_path, change):
    lead_in, key, is_made = CHANGES[change]
    async with opened(tmp_path, drawn("Anvils", "Bolts")) as (app, pilot):
        await pilot.press(*lead_in)
        store, league_id = app.user_data.leagues.store, saved(app).id
        before = store.path(league_id).read_bytes()
        with store.locked(league_id):
            await pilot.press(key)
            assert "Another copy of pike is saving" in shown(app)
            assert store.path(league_id).read_bytes() == before
        while isinstance(app.screen, Waiting):
            await asyncio.sleep(0.02)
        await pilot.pause()
        assert is_made(app)


async def test_cancelling_the_wait_saves_nothing_and_keeps_what_was_typed(tmp_path):
    async with opened(tmp_path, drawn("Anvils", "Bolts")) as (app, pilot):
        await pilot.press("r", "1")
        with app.user_data.leagues.store.locked(saved(app).id):
            await pilot.press("enter", "escape")
        await pilot.pause(0.3)
        assert not saved(app).results
        await pilot.press("enter")
        assert len(saved(app).results) == 1


async def test_another_thread_still_waits_and_then_gives_up(tmp_path, monkeypatch):
    def take():
        with waiting.locked_patiently(tmp_path / "league.json", "Busy"):
            pass

    monkeypatch.setattr(waiting, "PATIENCE", 0.05)
    with waiting.locked_patiently(tmp_path / "league.json", "Busy"), waiting.without_waiting():
        with pytest.raises(waiting.WouldWait):
            take()
        with pytest.raises(Busy):
            await asyncio.to_thread(take)
