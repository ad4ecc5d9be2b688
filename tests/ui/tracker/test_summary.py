import pytest

from pike_tui.engine.rulesets.ruleset import write_toml
from pike_tui.games.catalogue import load_rules
from pike_tui.services.play.scripts import play_file, play_script
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.dialogs.questions import Ask, Sure
from pike_tui.ui.tracker.recorder import Recorder
from pike_tui.ui.tracker.summary import Summary
from pike_tui.ui.widgets.document import DocumentView

SCRIPT = """ruleset pike
scenario skirmish
side A "AC/DC" chan woo woo sigourney arnie
side B "[/red] 鉄人" arnie arnie woo chan sigourney
set A2 name="[/red]"
turn : 7 3
fire A2 B1 autopistol short : 9 2 2
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    return tmp_path / "out"


@pytest.fixture
def match_app(tmp_path, folder):
    user_data = UserData(tmp_path / "data")
    session = user_data.adopt(play_script(SCRIPT).match)
    return PikeApp(user_data, session), session


async def test_names_stay_text_and_escape_and_h_lead_out(match_app):
    app, session = match_app
    async with app.run_test() as pilot:
        *_, home, tracker = app.screen_stack
        await app.push_screen(Summary(session, Recorder(app, app.user_data, session)))
        await pilot.pause()
        assert "First blood: [/red] hits" in app.screen.query_one(DocumentView).render().plain
        await pilot.press("escape")
        assert app.screen is tracker
        await app.push_screen(Summary(session, Recorder(app, app.user_data, session)))
        await pilot.press("h")
        await pilot.pause()
        assert app.screen is home


async def test_files_get_safe_names_that_do_not_clash(match_app, folder):
    app, session = match_app
    stem = f"ac-dc-v-red-鉄人-{session.info.started:%Y-%m-%d}"
    async with app.run_test() as pilot:
        await app.push_screen(Summary(session, Recorder(app, app.user_data, session)))
        await pilot.press("x", "enter", "x", "enter")
        assert str(folder / f"{stem}.pike") in [notice.message for notice in app._notifications]
    assert {path.name for path in folder.iterdir()} == {f"{stem}.pike", f"{stem}-2.pike"}
    assert play_file(folder / f"{stem}.pike").match.state == session.match.state


async def test_a_file_is_replaced_only_on_a_yes(match_app, folder):
    app, session = match_app
    mine = folder / "a.pike"
    mine.write_text("mine")
    async with app.run_test() as pilot:
        await app.push_screen(Summary(session, Recorder(app, app.user_data, session)))
        await pilot.press("x", "a", "enter", "enter")
        assert isinstance(app.screen, Sure)
        await pilot.press("n")
        assert isinstance(app.screen, Ask)
        assert mine.read_text() == "mine"
        await pilot.press("enter", "y")
        assert "scenario skirmish" in mine.read_text(encoding="utf-8")
        await pilot.press("x", *"q/b", "enter")
        assert "There is no folder" in str(app.screen.query_one(".error").content)


async def test_an_export_under_house_rules_names_both_files(tmp_path, folder):
    (tmp_path / "ours.toml").write_text(write_toml(load_rules("pike")).replace("house = 30", "house = 31", 1), "utf-8")
    (tmp_path / "ours.pike").write_text(SCRIPT.replace("ruleset pike", 'ruleset "ours.toml"'), "utf-8")
    user_data = UserData(tmp_path / "data")
    session = user_data.adopt(play_file(tmp_path / "ours.pike").match)
    app = PikeApp(user_data, session)
    async with app.run_test() as pilot:
        await app.push_screen(Summary(session, Recorder(app, app.user_data, session)))
        await pilot.press("x", "a", "enter")
        both = f"{folder / 'a.pike'}\nwith its ruleset, {folder / 'a.rules.toml'}"
        assert both in [notice.message for notice in app._notifications]
