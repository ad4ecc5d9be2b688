import os
import time
from unittest.mock import patch

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.league.seasons import add_team
from pike_tui.services.doctor import check_up, examine, give_up, restore, sound_backups
from pike_tui.services.exchange.transfer import export_league, import_league
from pike_tui.services.league.scripts import play_into_league
from pike_tui.services.play import commands
from pike_tui.services.user_data import UserData
from pike_tui.storage.backups import backups_of
from tests.leagues import new_league, recruits
from tests.sessions import play_line, send
from tests.storage.club import club, kick_off, winners

SPOILERS = {
    "it is empty": lambda data: b"",
    "it is cut short": lambda data: data[: len(data) // 2],
    "it is damaged": lambda data: data.replace(b'"game":"pike"', b'"game":7'),
}


@pytest.fixture
def files(user_data):
    """A league with one match played and one under way."""
    club(user_data)
    over, under_way = kick_off(user_data), kick_off(user_data, "Cats", "Dogs")
    play_line(over, "concede B")
    play_line(under_way, "set A1 hits=7")
    over.close(), under_way.close()
    return {"league": user_data.leagues.store.path("tuesday"), "over": over.file.path, "under way": under_way.file.path}


def test_sound_data_passes(files, doctor):
    status, said = doctor()
    assert status == 0
    assert "1 league and 2 matches" in said
    assert "all sound" in said


def test_a_folder_that_was_never_used_is_sound(doctor):
    assert doctor()[0] == 0


@pytest.mark.parametrize("which", ["league", "over", "under way"])
@pytest.mark.parametrize("cause", SPOILERS)
def test_a_spoilt_file_is_named_left_alone_and_restored_with_nothing_lost(user_data, files, doctor, which, cause):
    path = files[which]
    sound = path.read_bytes()
    path.write_bytes(spoilt := SPOILERS[cause](sound))
    status, said = doctor("Tuesday Club")
    assert (status, path.read_bytes()) == (1, spoilt)
    assert all(words in said for words in (path.name, cause, "Backup of", "--restore"))
    assert doctor("--restore")[0] == doctor()[0] == 0
    assert path.read_bytes() == sound
    assert [kept.read_bytes() for kept in (path.parent / "set-aside").iterdir()] == [spoilt]
    assert [match.id for match in user_data.saved_matches(unfinished=True)] == [files["under way"].stem]


def test_a_file_that_has_gone_is_noticed(user_data, files, doctor):
    files["league"].unlink()
    assert "Tuesday Club (league): it is missing" in doctor()[1]
    assert doctor("--restore")[0] == 0
    assert winners(user_data) == ["Ants"]


def test_what_was_deleted_on_purpose_is_not_missing(user_data, files, doctor):
    user_data.matches.file(files["under way"].stem).discard()
    user_data.leagues.delete("tuesday")
    assert doctor()[0] == 0
    user_data.leagues.restore("tuesday")
    assert backups_of(files["league"])


def test_a_file_from_a_newer_version_is_never_rolled_back_unasked(files, doctor):
    path = files["league"]
    path.write_bytes(newer := path.read_bytes().replace(b'"format":2', b'"format":3'))
    status, said = doctor("--restore")
    assert (status, path.read_bytes()) == (1, newer)
    assert "A newer pike will open it" in said


def test_one_league_is_checked_without_the_others(user_data, files, doctor):
    user_data.leagues.add(new_league("Owls", name="Other"))
    files["over"].write_bytes(b"")
    assert (doctor("other")[0], doctor("tuesday club")[0]) == (0, 1)
    assert "Did you mean Other?" in doctor("Otter")[1]


def test_a_damaged_backup_is_passed_over_and_later_matches_are_recorded_again(user_data, files, doctor):
    for path in (files["league"], backups_of(files["league"])[0][0]):
        path.write_bytes(b"{")
    status, said = doctor("--restore")
    assert (status, winners(user_data)) == (0, ["Ants"])
    assert "0 results" in said
    assert "Recorded 1 later match again" in said


def test_a_match_whose_league_no_longer_has_its_teams_is_kept_and_says_so(user_data, files):
    session = user_data.open_match(files["under way"].stem)
    user_data.leagues.store.write(new_league("Owls"))
    play_line(session, "concede B")
    assert "does not have the teams" in session.view().unrecorded
    assert session.file.load()[0].state.result.winner == "A"


def test_an_evening_of_changes_does_not_roll_away_the_day_before(user_data, files):
    yesterday = time.time() - 24 * 3600
    os.utime(backups_of(files["league"])[0][0], (yesterday, yesterday))
    for number in range(6):
        user_data.leagues.rename("tuesday", f"Name {number}")
    names = [backup.contents.name for backup in sound_backups("league", files["league"])]
    assert names == ["Name 5", "Name 4", "Name 3", "Tuesday Club"]


def test_a_backup_that_has_rolled_on_is_not_restored_by_mistake(user_data, files):
    finding, chosen = examine("league", files["league"]), sound_backups("league", files["league"])[1]
    user_data.leagues.rename("tuesday", "Renamed")
    with pytest.raises(PikeError, match="Check it again"):
        restore(user_data, finding, chosen)


def test_a_match_spoilt_during_play_is_restored_to_its_last_action(user_data, files, doctor):
    session = user_data.open_match(files["under way"].stem)
    session.file.path.write_bytes(b"{")
    play_line(session, "set A1 hits=3")
    assert "open in another copy" in doctor("--restore")[1]
    session.close()
    assert doctor("--restore")[0] == 0
    assert user_data.open_match(session.info.id).match.state.units["A1"].hits == 3


def test_settings_with_no_backup_are_set_aside_and_start_afresh(user_data):
    user_data.preferences.path.write_text("my notes")
    (finding,) = check_up(user_data)
    give_up(finding)
    assert (user_data.preferences.read().teams["pike"], list(check_up(user_data))) == ([], [])
    assert [kept.read_text() for kept in (user_data.folder / "set-aside").iterdir()] == ["my notes"]


def test_a_match_finished_again_since_the_backup_gives_its_new_result(user_data, files):
    session = user_data.open_match(files["over"].stem)
    send(session, commands.Undo())
    play_line(session, "concede A")
    session.close()
    said = restore(user_data, examine("league", files["league"]), sound_backups("league", files["league"])[1])
    assert ("Recorded 1 later match" in said, winners(user_data)) == (True, ["Bees"])


def test_a_match_that_a_backup_has_no_team_for_is_named_and_spoils_no_export(user_data, tmp_path):
    club(user_data, drawn=False)
    with user_data.leagues.change("tuesday") as league:
        add_team(league, "Owls", recruits("Owls"))
    session = kick_off(user_data, "Ants", "Owls")
    play_line(session, "concede B")
    session.close()
    path = user_data.leagues.store.path("tuesday")
    assert "Ants v Owls stays among" in restore(user_data, examine("league", path), sound_backups("league", path)[-1])
    assert "left out" in export_league(user_data.leagues, "tuesday", tmp_path / "out")[1][0]
    assert len(import_league(UserData(tmp_path / "other").leagues, tmp_path / "out").league.teams) == 4


def test_a_script_that_its_league_could_not_save_leaves_no_match_to_be_recorded_twice(user_data, tmp_path):
    club(user_data)
    (script := tmp_path / "m.pike").write_text(
        'ruleset pike\nscenario skirmish\nside A "Ants"\nside B "Bees"\nconcede B'
    )
    with patch.object(user_data.leagues.store, "write", side_effect=PikeError("full")), pytest.raises(PikeError):
        play_into_league(user_data.leagues, "tuesday", script)
    assert user_data.matches.ids() == []
