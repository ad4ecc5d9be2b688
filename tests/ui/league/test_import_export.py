import asyncio
import json
import re
from pathlib import Path

import pytest

from pike_tui.cli.main import run
from pike_tui.services.user_data import UserData
from pike_tui.storage.bundle_file import read_bundle, write_bundle
from pike_tui.storage.bundles import Bundle
from pike_tui.ui.dialogs.files import unwrapped
from pike_tui.ui.league.league_list import LeagueList
from tests.leagues import STYLES, new_league, play
from tests.ui.league.test_league_home import AWKWARD, choose, opened, saved, shown
from tests.ui.tracking import seated


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "work").mkdir()
    monkeypatch.chdir(folder)
    return folder


async def enter(pilot, text):
    pilot.app.screen.query_one("Input").value = text
    await pilot.press("enter")
    await pilot.pause()


@pytest.mark.parametrize("typed", ['"~/my teams.csv" ', "'~/my teams.csv'", "“~/my teams.csv”"])
def test_a_pasted_path_loses_its_wrapping(tmp_path, monkeypatch, typed):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert unwrapped(typed) == f"{tmp_path}/my teams.csv"


async def test_rosters_are_found_by_keyboard_and_shown_before_they_are_added(tmp_path, folder):
    rows = [{"team": "[b]", "pilot": n, "style": s} for n, s in zip([*AWKWARD, "Eve"], STYLES, strict=True)]
    (folder / "club").mkdir()
    (folder / "club/teams.json").write_text(json.dumps(rows))
    (folder / "bad.csv").write_text("team,pilot\n")
    async with opened(tmp_path, new_league()) as (app, pilot):
        await pilot.press("i")
        await enter(pilot, "bad.csv")
        assert "the header has no style" in shown(app)
        await pilot.press("ctrl+u", "c", "tab", "down", "enter")
        await pilot.pause()
        assert all(name in shown(app) for name in ("[b]", *AWKWARD))
        assert not saved(app).teams
        await pilot.press("y")
        await pilot.pause()
        assert [team.name for team in saved(app).teams.values()] == ["[b]"]


@pytest.mark.parametrize(("last", "keys"), [("Bolek", ["e", "2"]), ("Šťastný", ["1"])])
async def test_the_encoding_of_a_roster_is_chosen_by_its_names(tmp_path, folder, last, keys):
    """Windows-1252 has no ť, so the second file goes straight to the choice, where it is not offered."""
    names = ["Łukasz", "Paweł", "Ola", "Iga", last]
    rows = [f"Żubry,{name},{style}" for name, style in zip(names, STYLES, strict=True)]
    (folder / "teams.csv").write_text("\n".join(["team,pilot,style", *rows]), encoding="cp1250")
    async with opened(tmp_path, new_league()) as (app, pilot):
        await pilot.press("i")
        await enter(pilot, "teams.csv")
        if "e" in keys:
            assert all(text in shown(app) for text in ("Windows-1252", "£ukasz"))
        for key in [*keys, "y"]:
            await pilot.press(key)
            await pilot.pause()
        (team,) = saved(app).teams.values()
        assert (team.name, [one.name for one in team.pilots.values()]) == ("Żubry", names)


async def test_an_export_asks_before_replacing(tmp_path, folder):
    (file := folder / "table.json").write_text("mine")
    async with opened(tmp_path, new_league("Ants", "Bees")) as (app, pilot):
        await choose(pilot, "X", "Standings")
        await enter(pilot, "table.json")
        await pilot.press("n")
        assert file.read_text() == "mine"
        await enter(pilot, "table.json")
        await pilot.press("y")
        await pilot.pause()
        assert [row["team"] for row in json.loads(file.read_text())] == ["Ants", "Bees"]
        assert [note.message for note in app._notifications] == [str(file)]


async def test_a_league_goes_out_and_comes_back_beside_a_changed_one(tmp_path, folder):
    async with opened(tmp_path, new_league("Ants", "Bees")) as (app, pilot):
        await choose(pilot, "X", "Whole league")
        await enter(pilot, "club")
        with app.user_data.leagues.change("tuesday") as league:
            next(iter(league.teams.values())).name = "Asps"
        await app.push_screen(LeagueList())
        await pilot.press("i")
        await enter(pilot, "club.json")
        await pilot.press("2", "enter")
        await pilot.pause()
        assert "Tuesday Club copy" in shown(app)
        assert [team.name for team in app.user_data.leagues.find("Tuesday Club copy").teams.values()] == [
            "Ants",
            "Bees",
        ]


async def test_a_league_that_is_not_unicode_is_said_to_be_so(tmp_path, folder):
    write_bundle(Bundle(new_league("Mötte", "Bees"), {}, frozenset()), path := folder / "club.json")
    path.write_bytes(path.read_bytes().decode().encode("cp1252"))
    async with seated(user_data := UserData(tmp_path / "data"), None) as seat:
        await seat.keys("l i")
        await enter(seat.pilot, str(path))
        async with asyncio.timeout(20):
            while len(seat.app._notifications) < 2:
                await seat.pilot.pause(0.02)
        said = next(iter(seat.app._notifications)).message
    assert said.startswith('club.json is not Unicode, and was read as Windows-1252. That affects "Mötte"')
    assert [team.name for team in user_data.leagues.read("tuesday").teams.values()] == ["Mötte", "Bees"]


async def test_cards_that_are_not_unicode_are_said_to_be_so(tmp_path, folder):
    cards = (Path(__file__).parents[2] / "examples/invented.whac").read_text(encoding="utf-8")
    (path := folder / "cards.whac").write_bytes(
        cards.replace('name="', 'name="é', 1).encode("cp1252", "xmlcharrefreplace")
    )
    async with seated(UserData(tmp_path / "data"), None) as seat:
        await seat.keys("c i")
        await enter(seat.pilot, str(path))
        said = next(iter(seat.app._notifications)).message
    assert said.startswith('cards.whac is not Unicode, and was read as Windows-1252. That affects "é')


@pytest.mark.parametrize("odd", ["\n", "\r", "\u2028", "\u202e", "\u2066"])
def test_a_merge_shows_no_line_break_or_direction_override(tmp_path, capsys, odd):
    user_data, theirs = UserData(tmp_path / "data"), new_league("Ants", "Bees")
    user_data.leagues.add(theirs)
    with user_data.leagues.change("tuesday") as theirs:
        play(theirs, "Ants", "Bees", "Ants")
    for one in theirs.teams.values():
        one.marker, one.player, one.former_names = f"one{odd}two", f"one{odd}two", [f"one{odd}two"]
    theirs.results[0].how = theirs.results[0].scenario = theirs.results[0].note = f"one{odd}two"
    write_bundle(Bundle(theirs, {}, frozenset()), path := tmp_path / "theirs.json")
    assert repr(f"one{odd}two") not in repr(read_bundle(path).league)
    run(["league", "import", str(path), "--merge", "--data-dir", str(user_data.folder)])
    said = "".join(capsys.readouterr())
    assert re.search("one ?two", said)
    assert f"one{odd}two" not in said
