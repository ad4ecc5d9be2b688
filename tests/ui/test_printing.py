import sys
import threading
from types import SimpleNamespace

import pytest
from pypdf import PdfReader

from pike_tui.services.play.scripts import play_script
from pike_tui.services.printing import output
from pike_tui.services.printing.printouts import for_league
from pike_tui.services.user_data import UserData
from pike_tui.ui.app import PikeApp
from pike_tui.ui.dialogs.printing import Print, Printed
from pike_tui.ui.tracker.recorder import Recorder
from pike_tui.ui.tracker.summary import Summary
from tests.leagues import new_league, play
from tests.ui.bursts import burst

SCRIPT = """ruleset pike
scenario skirmish
side A "AC/DC" chan woo woo sigourney arnie
side B "[/red]" arnie arnie woo chan sigourney
turn : 7 3
fire A2 B1 autopistol short : 9 2 2
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")
    monkeypatch.setenv("PATH", str(tmp_path / "no-programs"))
    return tmp_path / "out"


@pytest.fixture
def match_app(tmp_path, folder):
    user_data = UserData(tmp_path / "data")
    session = user_data.adopt(play_script(SCRIPT).match)
    return PikeApp(user_data, session), session


async def press(pilot, *keys):
    for key in keys:
        await pilot.press(key)
        await pilot.app.workers.wait_for_complete()
    await pilot.pause()


def status(app):
    return str(app.screen.query_one("#status").content)


async def test_two_keys_make_a_pdf_and_a_third_prints_it(match_app, folder, monkeypatch):
    app, session = match_app
    path = folder / f"ac-dc-v-red-{session.info.started:%Y-%m-%d}.pdf"
    # typst keeps all the memory that it takes, so it must not run in the app's process.
    monkeypatch.setattr("pike_tui.reports.render.pdf.as_pdf", None)
    async with app.run_test() as pilot:
        await app.push_screen(Summary(session, Recorder(app, app.user_data, session)))
        await press(pilot, "p", "enter", "enter")
        assert isinstance(app.screen, Printed)
        assert list(folder.iterdir()) == [path]
        assert "AC/DC v [/red]" in PdfReader(path).pages[0].extract_text()
        sent = []
        monkeypatch.setattr(output, "send_to_printer", sent.append)
        await press(pilot, "p")
        assert (sent, status(app)) == ([path], "Sent to the printer.")
        await press(pilot, "escape", "p", "s", "enter")
        assert PdfReader(path.with_stem(f"{path.stem}-2")).pages[0].mediabox.width == 612
    assert app.user_data.preferences.read().paper == "letter"


async def test_one_key_copies_the_poster_for_a_chat(match_app):
    (app, _), league = match_app, new_league("Ants", "Bees")
    play(league, "Ants", "Bees", "Bees")
    async with app.run_test() as pilot:
        await app.push_screen(Print(for_league(app.user_data, league), app.user_data.preferences))
        await press(pilot, "c")
        assert "Bees beat Ants" in app.clipboard
        assert status(app).startswith("Copied")


async def test_keys_choose_the_document_format_and_name(match_app, folder):
    app, session = match_app
    mine = folder / "a.txt"
    mine.write_text("mine")
    async with app.run_test() as pilot:
        await app.push_screen(Summary(session, Recorder(app, app.user_data, session)))
        await press(pilot, "p", "2", "f", "f", "enter", "escape")
        assert (folder / f"ac-dc-v-red-{session.info.started:%Y-%m-%d}-log.md").read_text("utf-8").startswith("# AC/DC")
        await press(pilot, "p", "n", *"a.x", "enter")
        assert isinstance(app.screen, Print)
        assert "must end in .pdf" in status(app)
        await press(pilot, "f", "f", "f", "n", "a", "enter", "enter", "n")
        assert mine.read_text() == "mine"
        await press(pilot, "enter", "y")
        assert isinstance(app.screen, Printed)
        assert mine.read_text("utf-8").startswith("AC/DC v [/red]")


async def test_closing_the_dialog_stops_its_worker_at_once(match_app, monkeypatch):
    (app, session), finish = match_app, threading.Event()
    monkeypatch.setattr(output, "write", lambda *_, apart: finish.wait(60))
    async with app.run_test():
        await app.push_screen(Summary(session, Recorder(app, app.user_data, session)))
        await burst(app, "p", "enter")
        (worker,) = (worker for worker in app.workers if worker.node is app.screen)
        app.screen.dismiss()
        finish.set()
        assert worker.is_cancelled


async def test_without_typst_the_dialog_says_why_and_makes_a_web_page(match_app, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    app, session = match_app
    async with app.run_test() as pilot:
        await app.push_screen(Summary(session, Recorder(app, app.user_data, session)))
        await press(pilot, "p")
        assert "Windows on ARM" in status(app)
        await press(pilot, "f", "f", "f", "enter")
        assert [path.suffix for path in folder.iterdir()] == [".html"]


async def test_on_windows_a_pdf_is_opened_and_not_said_to_be_printed(match_app, folder, monkeypatch):
    app, verbs = match_app[0], []
    monkeypatch.setattr("os.startfile", lambda _, verb: verbs.append(verb), raising=False)
    monkeypatch.setattr(output, "sys", SimpleNamespace(platform="win32"))
    async with app.run_test() as pilot:
        await app.push_screen(Printed(folder / "a.pdf", ""))
        await press(pilot, "p")
        assert (verbs, status(app)) == (["open"], "Opened. Print it from there, at its actual size.")
