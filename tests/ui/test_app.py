from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.dialogs.questions import Sure


async def test_the_palette_switches_the_theme_and_it_is_remembered(tmp_path):
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        await pilot.press("ctrl+p", *"theme")
        await app.workers.wait_for_complete()
        await pilot.press("enter")
        await pilot.pause()
    assert PikeApp(UserData(tmp_path)).theme == "pike-light"


async def test_unreadable_preferences_are_named_and_left_alone(tmp_path):
    (tmp_path / "preferences.json").write_text("{")
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        await pilot.press("ctrl+t")
        assert app.theme == "pike-light"
        assert ["preferences.json" in notice.message for notice in app._notifications] == [True]
    assert (tmp_path / "preferences.json").read_text() == "{"


async def test_help_lists_only_keys_that_work(tmp_path):
    app = PikeApp(UserData(tmp_path))
    async with app.run_test(size=(40, 12)) as pilot:
        await pilot.press("question_mark")
        shown = {str(part.content) for part in app.screen.query("Static")}
        assert {"Quick match", "ctrl+t"} <= shown
        assert "Resume" not in shown


async def test_quit_asks_first_when_something_is_unsaved(tmp_path):
    app = PikeApp(UserData(tmp_path))
    async with app.run_test() as pilot:
        app.screen.unsaved = "The disk is full"
        await pilot.press("ctrl+q", "ctrl+q")
        assert isinstance(app.screen, Sure)
        await pilot.press("n")
        assert not isinstance(app.screen, Sure)
        assert app.return_code is None
        await pilot.press("ctrl+q", "y")
        assert app.return_code == 0
