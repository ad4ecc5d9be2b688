from textual.events import Paste

from tests.leagues import new_league
from tests.ui.league.test_import_export import enter
from tests.ui.league.test_league_home import opened, shown


async def test_the_site_goes_to_the_folder_last_used(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").write_text("mine")
    async with opened(tmp_path / "data", new_league("Ants", "Bees")) as (app, pilot):
        await pilot.press("W")
        await enter(pilot, "taken")
        assert "Cannot write to" in shown(app)
        await enter(pilot, "web")
        assert "Saved" in shown(app)
        (tmp_path / "web/index.html").unlink()
        await pilot.press("escape", "W", "enter")
        await pilot.pause()
        assert (tmp_path / "web/index.html").exists()


async def test_a_null_in_a_pasted_folder_is_left_out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with opened(tmp_path / "data", new_league("Ants", "Bees")) as (app, pilot):
        await pilot.press("W", "end", "ctrl+u")
        app.post_message(Paste("we\0b").set_sender(app))
        await pilot.pause()
        await pilot.press("enter")
        await pilot.pause()
        assert (tmp_path / "web/index.html").exists()
