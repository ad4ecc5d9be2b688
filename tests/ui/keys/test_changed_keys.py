"""Second keys and changed keys, on the screens."""

import shutil
from contextlib import asynccontextmanager

import pytest

from tests.ui.bursts import burst
from tests.ui.every_screen import app_at, stock
from tests.ui.sandbox import sandbox
from tests.ui.tracking import COMBAT, Seat, tracker


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stock")
    return folder, stock(folder)


@pytest.fixture
def opened(tmp_path, stocked):
    @asynccontextmanager
    async def open_with(keys_file, start="", size=(100, 30)):
        shutil.copytree(stocked[0], tmp_path, dirs_exist_ok=True)
        if keys_file:
            (tmp_path / "data/keys.toml").write_text(keys_file, encoding="utf-8")
        with sandbox(tmp_path, 0):
            app = app_at(start, tmp_path, stocked[1])
            async with app.run_test(size=size, notifications=True) as pilot:
                await pilot.pause()
                yield Seat(app, pilot, getattr(app.screen, "session", None))

    return open_with


async def reached(seat, keys):
    await burst(seat.app, *keys.split())
    await seat.pilot.pause()
    return type(seat.app.screen).__name__


async def test_the_second_keys_work_in_a_text_field_and_a_dialog(opened):
    async with opened("") as seat:
        assert await reached(seat, "b 1 f4") == "Help"
        assert await reached(seat, "f4 ctrl+o") == "CommandPalette"
        assert await reached(seat, "escape f7") == "Print"
        await burst(seat.app, "f8")
        assert seat.app.return_code == 0


async def test_the_help_shows_both_keys_and_where_the_file_goes(opened):
    async with opened("", size=(100, 70)) as seat:
        await reached(seat, "?")
        assert [
            words for words in ("? f4 f1", "ctrl+p ctrl+o", "ctrl+q f8", "pike keys") if words not in seat.text
        ] == []
        assert "keys.toml" in "".join(row.strip(" │") for row in seat.rows)


async def test_home_follows_swapped_keys_by_key_and_by_click(opened):
    async with opened('[home]\nleagues = "d"\ndoctor = "l"\nsaved_matches = ","') as seat:
        assert ("d  Leagues" in seat.text, "l  Doctor" in seat.text) == (True, True)
        assert await reached(seat, "s") == "Home"
        assert await reached(seat, "d") == "LeagueList"
        assert await reached(seat, "escape l") == "Doctor"
        assert await reached(seat, "escape") == "Home"
        await seat.click("Saved matches")
        assert await reached(seat, "") == "SavedMatches"


async def test_a_key_bar_keeps_its_order_and_two_actions_keep_sharing_a_key(opened):
    async with opened("", "tuesday") as seat:
        usual = seat.rows[-1]
    async with opened('[league]\nteams = "z"\ncorrect = "k"', "tuesday") as seat:
        assert seat.rows[-1] == usual.replace("t teams", "z teams") != usual
        assert await reached(seat, "r 1") == "ResultForm"


async def test_keys_for_everywhere_and_a_stand_in_for_escape(opened):
    async with opened('[everywhere]\nhelp = "H f9"\ncommands = "f12"\nescape = "ctrl+g"', size=(100, 70)) as seat:
        assert await reached(seat, "? f1 ctrl+p") == "Home"
        assert await reached(seat, "H") == "Help"
        assert [words for words in ("H f9", "f12", "The same as escape") if words not in seat.text] == []
        assert await reached(seat, "f9 f12") == "CommandPalette"
        assert await reached(seat, "ctrl+g c c f9") == "Help"
        assert await reached(seat, "escape") == "CardEditor"


async def test_a_fault_is_told_and_the_usual_keys_work(opened):
    async with opened('[home]\ndoctor = "D"\nleagues = "s"') as seat:
        [notice] = [notice for notice in seat.app._notifications if notice.title == "The usual keys are in use"]
        assert "[home] leagues and [home] saved_matches both have the key s" in notice.message
        assert await reached(seat, "d") == "Doctor"


async def test_the_tracker_takes_changed_keys_but_answers_and_text_keep_theirs(tmp_path):
    changes = '[pike]\nfire = "x"\nstation = "Y"\n[tracker]\nundo = "U"\nnotation = ";"\ndamage_sheet = "f9"'
    (tmp_path / "keys.toml").write_text(changes)
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("2 f u")
        assert (seat.session.view().busy, seat.state.phase) == (False, "combat")
        assert ("x fire" in seat.text, "U undo" in seat.text, "f9 sheet" in seat.text) == (True, True, True)
        await seat.keys("x 3 s 9 6 4")
        assert seat.hits("B3") < 38
        await seat.keys("U")
        assert seat.hits("B3") == 38
        await seat.type(";fix Uu")
        assert seat.app.screen.controls.prompt.line.text == "fix Uu"
        await seat.keys("escape")
        await seat.click("x fire")
        assert "At whom?" in seat.text


async def test_a_changed_key_does_not_answer_as_its_usual_one_would(tmp_path):
    (tmp_path / "keys.toml").write_text('[pike]\nnext = "Y"')
    async with tracker(tmp_path, COMBAT) as seat:
        await seat.keys("X b Y")
        assert "n No" in seat.text
        await seat.keys("n")
        assert not seat.session.view().busy


async def test_a_refusal_names_the_key_that_overrules(tmp_path):
    (tmp_path / "keys.toml").write_text('[tracker]\noverrule = "#"')
    async with tracker(tmp_path, COMBAT, (140, 30)) as seat:
        await seat.keys("2 j")
        assert "Press # to overrule" in seat.text
        await seat.type("#")
        assert seat.session.view().busy


async def test_the_coach_names_changed_keys(opened):
    async with opened('[pike]\noption = "Y"') as seat:
        await reached(seat, "g")
        await reached(seat, "space")
        assert ("press Y to sprint" in seat.text, "hold or sprint (Y)" in seat.text) == (True, True)
        await seat.click("Y to sprint")
        assert seat.app.screen.session.view().busy
