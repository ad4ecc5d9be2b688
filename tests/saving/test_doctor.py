import os
import time
from unittest.mock import patch

import pytest

from pike_tui.cli.main import run
from pike_tui.engine.errors import PikeError
from pike_tui.league.seasons import add_team
from pike_tui.services.desk import Desk
from pike_tui.services.doctor import check_up, examine, give_up, restore, sound_backups
from pike_tui.services.league_scripts import play_into_league
from pike_tui.services.transfer import export_league, import_league
from pike_tui.storage.backups import backups_of
from tests.leagues import new_league, recruits
from tests.saving.club import club, kick_off, winners

SPOILERS = {
    "it is empty": lambda data: b"",
    "it is cut short": lambda data: data[: len(data) // 2],
    "it is damaged": lambda data: data.replace(b'"game":"pike"', b'"game":7'),
}


@pytest.fixture
def doctor(desk, capsys):
    def call(*words):
        status = run(["doctor", "--data-dir", str(desk.folder), *words])
        return status, "".join(capsys.readouterr())

    return call


@pytest.fixture
def files(desk):
    """A league with one match played and one under way."""
    club(desk)
    over, under_way = kick_off(desk), kick_off(desk, "Cats", "Dogs")
    over.play_line("concede B")
    under_way.play_line("set A1 hits=7")
    over.close(), under_way.close()
    return {"league": desk.leagues.store.path("tuesday"), "over": over.file.path, "under way": under_way.file.path}


def test_sound_data_passes(files, doctor):
    status, said = doctor()
    assert status == 0
    assert "1 league and 2 matches" in said
    assert "all sound" in said


def test_a_folder_that_was_never_used_is_sound(doctor):
    assert doctor()[0] == 0


@pytest.mark.parametrize("which", ["league", "over", "under way"])
@pytest.mark.parametrize("cause", SPOILERS)
def test_a_spoilt_file_is_named_left_alone_and_restored_with_nothing_lost(desk, files, doctor, which, cause):
    path = files[which]
    sound = path.read_bytes()
    path.write_bytes(spoilt := SPOILERS[cause](sound))
    status, said = doctor("Tuesday Club")
    assert (status, path.read_bytes()) == (1, spoilt)
    assert all(words in said for words in (path.name, cause, "Backup of", "--restore"))
    assert doctor("--restore")[0] == doctor()[0] == 0
    assert path.read_bytes() == sound
    assert [kept.read_bytes() for kept in (path.parent / "set-aside").iterdir()] == [spoilt]
    assert [match.id for match in desk.saved_matches(unfinished=True)] == [files["under way"].stem]


def test_a_file_that_has_gone_is_noticed(desk, files, doctor):
    files["league"].unlink()
    assert "Tuesday Club (league): it is missing" in doctor()[1]
    assert doctor("--restore")[0] == 0
    assert winners(desk) == ["Ants"]


def test_what_was_deleted_on_purpose_is_not_missing(desk, files, doctor):
    desk.matches.file(files["under way"].stem).discard()
    desk.leagues.delete("tuesday")
    assert doctor()[0] == 0
    desk.leagues.restore("tuesday")
    assert backups_of(files["league"])


def test_a_file_from_a_newer_version_is_never_rolled_back_unasked(files, doctor):
    path = files["league"]
    path.write_bytes(newer := path.read_bytes().replace(b'"format":1', b'"format":2'))
    status, said = doctor("--restore")
    assert (status, path.read_bytes()) == (1, newer)
    assert "A newer pike will open it" in said


def test_one_league_is_checked_without_the_others(desk, files, doctor):
    desk.leagues.add(new_league("Owls", name="Other"))
    files["over"].write_bytes(b"")
    assert (doctor("other")[0], doctor("tuesday club")[0]) == (0, 1)
    assert "Did you mean Other?" in doctor("Otter")[1]


def test_a_damaged_backup_is_passed_over_and_later_matches_are_recorded_again(desk, files, doctor):
    for path in (files["league"], backups_of(files["league"])[0][0]):
        path.write_bytes(b"{")
    status, said = doctor("--restore")
    assert (status, winners(desk)) == (0, ["Ants"])
    assert "0 results" in said
    assert "Recorded 1 later match again" in said


def test_a_match_whose_league_no_longer_has_its_teams_is_kept_and_says_so(desk, files):
    table = desk.open_match(files["under way"].stem)
    desk.leagues.store.write(new_league("Owls"))
    table.play_line("concede B")
    assert "does not have the teams" in table.unsaved
    assert table.file.load()[0].state.result.winner == "A"


def test_an_evening_of_changes_does_not_roll_away_the_day_before(desk, files):
    yesterday = time.time() - 24 * 3600
    os.utime(backups_of(files["league"])[0][0], (yesterday, yesterday))
    for number in range(6):
        desk.leagues.rename("tuesday", f"Name {number}")
    names = [backup.contents.name for backup in sound_backups("league", files["league"])]
    assert names == ["Name 5", "Name 4", "Name 3", "Tuesday Club"]


def test_a_backup_that_has_rolled_on_is_not_restored_by_mistake(desk, files):
    finding, chosen = examine("league", files["league"]), sound_backups("league", files["league"])[1]
    desk.leagues.rename("tuesday", "Renamed")
    with pytest.raises(PikeError, match="Check it again"):
        restore(desk, finding, chosen)


def test_a_match_spoilt_during_play_is_restored_to_its_last_action(desk, files, doctor):
    table = desk.open_match(files["under way"].stem)
    table.file.path.write_bytes(b"{")
    table.play_line("set A1 hits=3")
    assert "open in another copy" in doctor("--restore")[1]
    table.close()
    assert doctor("--restore")[0] == 0
    assert desk.open_match(table.info.id).match.state.units["A1"].hits == 3


def test_settings_with_no_backup_are_set_aside_and_start_afresh(desk):
    desk.preferences.path.write_text("my notes")
    (finding,) = check_up(desk)
    give_up(finding)
    assert (desk.preferences.read().teams, list(check_up(desk))) == ([], [])
    assert [kept.read_text() for kept in (desk.folder / "set-aside").iterdir()] == ["my notes"]


def test_a_match_finished_again_since_the_backup_gives_its_new_result(desk, files):
    table = desk.open_match(files["over"].stem)
    table.undo()
    table.play_line("concede A")
    table.close()
    said = restore(desk, examine("league", files["league"]), sound_backups("league", files["league"])[1])
    assert ("Recorded 1 later match" in said, winners(desk)) == (True, ["Bees"])


def test_a_match_that_a_backup_has_no_team_for_is_named_and_spoils_no_export(desk, tmp_path):
    club(desk, drawn=False)
    with desk.leagues.change("tuesday") as league:
        add_team(league, "Owls", recruits("Owls"))
    table = kick_off(desk, "Ants", "Owls")
    table.play_line("concede B")
    table.close()
    path = desk.leagues.store.path("tuesday")
    assert "Ants v Owls stays among" in restore(desk, examine("league", path), sound_backups("league", path)[-1])
    assert "left out" in export_league(desk.leagues, "tuesday", tmp_path / "out")[1][0]
    assert len(import_league(Desk(tmp_path / "other").leagues, tmp_path / "out").league.teams) == 4


def test_a_script_that_its_league_could_not_save_leaves_no_match_to_be_recorded_twice(desk, tmp_path):
    club(desk)
    (script := tmp_path / "m.pike").write_text(
        'ruleset pike\nscenario skirmish\nside A "Ants"\nside B "Bees"\nconcede B'
    )
    with patch.object(desk.leagues.store, "write", side_effect=PikeError("full")), pytest.raises(PikeError):
        play_into_league(desk.leagues, "tuesday", script)
    assert desk.matches.ids() == []
