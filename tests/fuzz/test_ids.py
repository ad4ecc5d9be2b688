"""No id inside a file leads out of the data folder, and a killed import leaves nothing in the way."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.common.file_names import file_name
from pike_tui.services.exchange.transfer import export_league, import_league
from pike_tui.services.play import commands
from pike_tui.services.printing import printouts
from pike_tui.services.user_data import UserData
from tests.fuzz.samples import folder_with, saved
from tests.sessions import play_line, send

PATHS = ("../../out", "a/../../../out", "..\\..\\out", "C:out", "C:\\out", "\\out", "out:stream", "a\0b", "", "x" * 300)
DEVICES = ("nul", "CON", "com1", "lpt¹", "aux.old", "prn .x", "conin$")


@pytest.mark.parametrize("stem", [*PATHS, *DEVICES, "/out"], ids=lambda stem: ascii(stem[:20]))
def test_a_path_or_a_device_names_no_file(stem, tmp_path):
    user_data = UserData(tmp_path)
    for name in (user_data.matches.file, user_data.leagues.store.path):
        with pytest.raises(PikeError, match="cannot be the name"):
            name(stem)


@pytest.mark.parametrize("stem", ["Åsa's club (copy)", "club.old", "..", "console", "nul-2"])
def test_a_copy_made_by_hand_stays_in_its_folder(stem):
    for folder in (PurePosixPath("/data"), PureWindowsPath("D:/data")):
        assert (folder / file_name(stem)).parts == (*folder.parts, f"{stem}.json")


def use(user_data):
    """Everything that follows an id to a file."""
    for step in (
        lambda: import_league(user_data.leagues, user_data.folder / "export", "Copy"),
        lambda: export_league(user_data.leagues, "club", user_data.folder / "again"),
    ):
        with suppress(PikeError):
            step()
    for league in filter(None, (entry.league for entry in user_data.leagues.listed())):
        printouts.recorded_summary(user_data, league, league.results[0]).build()
    for going in list(user_data.saved_matches(unfinished=True)):
        with suppress(PikeError):
            session = user_data.open_match(going.id)
            play_line(session, "set match winner=A")
            session.close()


@pytest.mark.parametrize("own", ["club", "match-0", "going-on"], ids=["league", "result", "match"])
@pytest.mark.parametrize("bad", ["../../out", "..\\..\\out", "nul", "absolute"])
def test_an_id_in_a_file_is_never_followed_out(own, bad, tmp_path):
    folder = tmp_path / "data"
    folder.mkdir()
    # A sound league waits where the id points, so a result would be written to it if the id were followed.
    (tmp_path / "out.json").write_bytes(bait := saved("pike")["leagues/club.json"])
    bad = str(tmp_path / "out") if bad == "absolute" else bad
    user_data = folder_with(folder, "pike")
    for name, data in saved("pike").items():
        data = data.replace(json.dumps(own).encode(), json.dumps(bad).encode()).replace(b'"key-order"', b'"unused"')
        (folder / name).write_bytes(data)
    use(user_data)
    assert {path.name for path in tmp_path.iterdir()} == {"data", "out.json"}
    assert (tmp_path / "out.json").read_bytes() == bait
    assert not [path for path in folder.rglob("*") if "out" in path.name or path.stem == "nul"]


def killed_import(folder, at):
    (folder / "export").write_bytes(saved("pike")["export"])
    code = (
        "import os, sys; from pike_tui.services.exchange import transfer; from pike_tui.cli.main import run;"
        "from pike_tui.storage.leagues import LeagueStore; from pike_tui.storage.matches import MatchFile;"
        f"{at} = lambda *_: os._exit(9); run(['league', 'import', sys.argv[1]])"
    )
    env = os.environ | {"PIKE_DATA_DIR": str(folder)}
    assert subprocess.run([sys.executable, "-c", code, folder / "export"], env=env, check=False).returncode == 9
    return UserData(folder)


@pytest.mark.parametrize("at", ["transfer.put_journal", "MatchFile.flag", "LeagueStore.move"])
def test_a_killed_import_offers_nothing_to_resume_until_it_is_repeated(at, tmp_path):
    user_data = killed_import(tmp_path, at)
    assert not list(user_data.saved_matches(unfinished=True))
    import_league(user_data.leagues, tmp_path / "export")
    assert user_data.leagues.store.ids() == [going.league.league for going in user_data.saved_matches(unfinished=True)]
    assert (len(user_data.leagues.listed()), user_data.matches.ids()) == (1, ["going-on"])


def test_the_next_import_clears_away_what_a_killed_one_left(tmp_path):
    user_data = killed_import(tmp_path, "LeagueStore.move")
    assert user_data.matches.ids() == ["going-on"]
    older = json.loads(saved("pike")["export"]) | {"matches": {}}
    del older["key-order"]
    (tmp_path / "export").write_text(json.dumps(older))
    import_league(user_data.leagues, tmp_path / "export")
    assert not user_data.matches.ids()
    assert not (tmp_path / "leagues/incoming").exists()


def test_a_stray_match_that_has_been_played_on_is_kept(tmp_path):
    user_data = killed_import(tmp_path, "LeagueStore.move")
    session = user_data.open_match("going-on")
    send(session, commands.Edit("A1", "name", "Kept"))
    session.close()
    league = import_league(user_data.leagues, tmp_path / "export").league
    assert user_data.matches.file("going-on").load()[0].state.units["A1"].name == "Kept"
    assert len(user_data.under_way(league.id)) == 1
