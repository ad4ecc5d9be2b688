"""Long jobs show how far they have got, in the app and on the command line."""

import asyncio
import io
import sys
import threading
from unittest.mock import patch

import pytest

from pike_tui.cli.main import run
from pike_tui.common.progress import watched
from pike_tui.services.user_data import UserData
from pike_tui.storage import bundle_file
from pike_tui.ui.command_line import progress
from pike_tui.ui.dialogs import working
from tests.storage.club import club, kick_off
from tests.ui.league.test_import_export import enter
from tests.ui.tracking import seated


@pytest.fixture
def exported(tmp_path):
    club(user_data := UserData(tmp_path / "theirs"))
    kick_off(user_data).close()
    path = tmp_path / "club.json"
    assert run(["league", "export", "Tuesday Club", "-o", str(path), "--data-dir", str(user_data.folder)]) == 0
    return path


@pytest.fixture
def go_on(monkeypatch):
    """An import stands still at its first match until this is set."""
    event = threading.Event()

    def held(doing, items):
        for item in watched(doing, items):
            event.wait(30)
            yield item

    monkeypatch.setattr(bundle_file, "watched", held)
    monkeypatch.setattr(working, "QUICK", 0)
    yield event
    event.set()


async def until(seat, text):
    async with asyncio.timeout(30):
        while text not in seat.text:
            await seat.pilot.pause(0.02)


@pytest.mark.parametrize("stopped", [False, True])
async def test_a_long_import_shows_its_progress_and_can_be_stopped(tmp_path, exported, go_on, stopped):
    user_data = UserData(tmp_path / "ours")
    async with seated(user_data, None) as seat:
        await seat.keys("l i")
        await enter(seat.pilot, str(exported))
        await until(seat, "Checking the file's matches: 0 of 1")
        if stopped:
            await seat.keys("escape")
        go_on.set()
        await until(seat, "space ticks" if stopped else "Tuesday Club")
    wanted = 0 if stopped else 1
    assert (len(user_data.leagues.listed()), len(user_data.matches.ids())) == (wanted, wanted)


async def test_an_answer_that_comes_as_the_app_closes_is_no_crash(tmp_path):
    async with seated(UserData(tmp_path), None) as seat:
        await seat.keys("l")
        page = seat.app.screen
        with patch.object(seat.app, "push_screen") as push:
            page.ask(None, page._show)
    push.call_args.args[1]("tuesday")
    assert not page.query(".title-bar")


async def test_a_fault_that_is_found_late_is_shown_where_the_file_was_chosen(tmp_path, exported, go_on):
    exported.write_bytes(exported.read_bytes().replace(b'"key-order":"', b'"key-order":"x'))
    async with seated(UserData(tmp_path / "ours"), None) as seat:
        await seat.keys("l i")
        await enter(seat.pilot, str(exported))
        await until(seat, "0 of 1")
        go_on.set()
        await until(seat, "Cannot import club.json")
        assert "space ticks" in seat.text


@pytest.mark.parametrize("terminal", [False, True])
@pytest.mark.parametrize(
    ("words", "folder", "doing"),
    [
        (["league", "export", "Tuesday Club"], "theirs", "Packing matches"),
        (["league", "import", "club.json"], "ours", "Saving matches"),
        (["doctor"], "theirs", "Checking matches"),
    ],
)
def test_a_command_shows_a_bar_only_on_a_terminal(exported, monkeypatch, capsys, words, folder, doing, terminal):
    errors = io.StringIO()
    errors.isatty = lambda: terminal
    monkeypatch.chdir(exported.parent)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", errors)
    monkeypatch.setattr(progress, "QUICK", 0)
    assert run([*words, "--data-dir", folder]) == 0
    assert doing in errors.getvalue() if terminal else not errors.getvalue()
    assert doing not in capsys.readouterr().out
