"""What a sync tool, a wrong clock or a tidy-minded user does to the data folder."""

import json
import os
import shutil
import time

import pytest
from msgspec.structs import replace

from pike_tui.common.errors import PikeError
from pike_tui.games.catalogue import game_called
from pike_tui.league import results
from pike_tui.reports.match.summary import summary
from pike_tui.services.cards import Library
from pike_tui.services.doctor import examine, restore, sound_backups
from pike_tui.services.exchange.transfer import export_league, import_league
from pike_tui.services.play import commands
from pike_tui.services.rulesets import RulesetFolder
from pike_tui.services.user_data import UserData
from pike_tui.storage.backups import backups_of
from tests.sessions import play_line, send
from tests.storage.club import club, kick_off, winners

CARDS = game_called("arena").card_format
SYNC_NAMES = [" (Sam's conflicted copy 2026-03-01)", ".sync-conflict-20260301-120000-ABCDEFG", "-LAPTOP", " 2", " (1)"]


@pytest.fixture
def session(user_data):
    club(user_data, drawn=False)
    session = kick_off(user_data)
    play_line(session, "set A1 hits=7")
    yield session
    session.close()


@pytest.fixture
def elsewhere(user_data, session, tmp_path_factory):
    """Play on in a copy of the folder. Returns the match's file from there."""

    def play(*lines):
        other = UserData(shutil.copytree(user_data.folder, tmp_path_factory.mktemp("other") / "data"))
        theirs = other.open_match(session.info.id)
        for line in lines:
            play_line(theirs, line)
        theirs.close()
        return theirs.file.path.read_bytes()

    return play


def hits_in_each_match(user_data):
    return sorted(user_data.matches.file(key).load()[0].state.units["A1"].hits for key in user_data.matches.ids())


def test_a_replaced_match_is_left_alone_and_play_goes_on_beside_it(user_data, session, elsewhere):
    path, theirs = session.file.path, elsewhere("set A1 hits=5")
    path.unlink()
    path.write_bytes(theirs)
    play_line(session, "set A1 hits=3")
    play_line(session, "set A1 hits=2")
    assert (path.read_bytes(), hits_in_each_match(user_data), session.unsaved) == (theirs, [2, 5], "")
    assert "Both are kept" in session.view().file_news


def test_a_change_in_place_with_the_same_size_and_time_is_noticed(user_data, session):
    path, was = session.file.path, session.file.path.stat()
    path.write_bytes(path.read_bytes().replace(b'"hits":7', b'"hits":5'))
    os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))
    play_line(session, "set A1 hits=3")
    assert hits_in_each_match(user_data) == [3, 5]


@pytest.mark.parametrize("indent", [None, 2])
def test_the_same_match_written_again_is_no_conflict(user_data, session, indent):
    session.file.path.write_text(json.dumps(json.loads(session.file.path.read_bytes()), indent=indent), "utf-8")
    play_line(session, "set A1 hits=3")
    assert (hits_in_each_match(user_data), session.view().file_news) == ([3], "")


def test_leaving_keeps_play_that_an_older_file_has_replaced(user_data, session):
    older = session.file.path.read_bytes()
    play_line(session, "set A1 hits=3")
    session.file.path.write_bytes(older)
    session.close()
    assert hits_in_each_match(user_data) == [3, 7]


def test_leaving_makes_no_twin_of_a_match_that_only_went_further(user_data, session, elsewhere):
    session.file.path.write_bytes(elsewhere("set A1 hits=5"))
    session.close()
    assert hits_in_each_match(user_data) == [5]


def test_twins_count_once_even_with_no_fixture(user_data, session, elsewhere, doctor):
    first = session.info.id
    session.file.path.write_bytes(elsewhere("set A1 hits=5"))
    play_line(session, "concede B")
    assert winners(user_data) == ["Ants"]
    theirs = user_data.open_match(first)
    play_line(theirs, "concede A")
    theirs.close()
    assert (winners(user_data), doctor()[0]) == (["Bees"], 0)


def test_a_lost_folder_is_made_afresh_and_locked_and_its_league_is_waited_for(user_data, session, tmp_path_factory):
    moved = user_data.folder.rename(tmp_path_factory.mktemp("away") / "data")
    play_line(session, "concede B")
    assert (hits_in_each_match(user_data), session.unsaved) == ([7], "")
    assert "league is gone too" in session.view().file_news
    assert "league is missing" in session.view().unrecorded
    with pytest.raises(PikeError, match="open in another copy"):
        user_data.open_match(session.info.id)
    shutil.copytree(moved / "leagues", user_data.folder / "leagues", dirs_exist_ok=True)
    send(session, commands.UseAppDice(True))
    assert winners(user_data) == ["Ants"]


def test_leaving_saves_a_match_whose_folder_has_gone(user_data, session):
    shutil.rmtree(user_data.matches.folder)
    session.close()
    assert hits_in_each_match(user_data) == [7]
    assert "league" not in session.view().file_news


@pytest.mark.parametrize("ending", SYNC_NAMES)
def test_a_conflicted_league_is_reported_with_the_way_to_merge_it(user_data, doctor, ending):
    path = user_data.leagues.store.path(club(user_data).id)
    shutil.copy(path, path.with_stem(path.stem + ending))
    status, said = doctor("Tuesday Club")
    assert status == 1
    assert all(words in said for words in ("Checked 1 league ", "1 conflicted copy", "--merge"))


@pytest.mark.parametrize(
    ("here", "there", "kept"),
    [
        ([], [], [7]),
        (["set A1 hits=3"], [], [3]),
        ([], ["set A1 hits=5"], [5]),
        (["set A1 hits=3"], ["set A1 hits=5"], [3, 5]),
    ],
)
def test_a_conflicted_match_is_taken_in_with_no_play_lost(user_data, session, elsewhere, doctor, here, there, kept):
    session.file.path.with_stem(session.info.id + SYNC_NAMES[0]).write_bytes(elsewhere(*there))
    for line in here:
        play_line(session, line)
    session.close()
    assert "1 conflicted copy" in doctor()[1]
    assert (doctor("--mend")[0], hits_in_each_match(user_data)) == (0, kept)


def test_a_match_finished_only_in_a_conflicted_copy_reaches_the_table(user_data, session, elsewhere, doctor):
    session.file.path.with_stem(session.info.id + SYNC_NAMES[1]).write_bytes(elsewhere("concede A"))
    session.close()
    assert (doctor("--mend")[0], winners(user_data)) == (0, ["Bees"])


def test_a_finished_match_that_its_league_lacks_is_recorded_on_request(user_data, session, elsewhere, doctor):
    session.close()
    session.file.path.write_bytes(elsewhere("concede A"))
    status, said = doctor()
    assert (status, "lacks its result" in said, winners(user_data)) == (1, True, [])
    assert (doctor("--mend")[0], doctor("--mend")[0], winners(user_data)) == (0, 0, ["Bees"])


def test_conflicted_cards_and_settings_are_added_under_free_names(user_data, doctor):
    from pike_tui.games.pike.setup import FieldedPilot, FieldedTeam

    library, folder = Library(user_data.folder, CARDS), user_data.folder
    for sample, style, ending in zip(CARDS.samples, ("woo", "eastwood"), (" (1)", ""), strict=False):
        library.save(CARDS.renamed(sample, "Mine"))
        team = FieldedTeam("Owls", (FieldedPilot("", style),))
        user_data.preferences.update(lambda preferences, team=team: preferences.keep_team("pike", team))
        for stem in ("cards", "preferences"):
            (folder / f"{stem}.json").rename(folder / f"{stem}{ending}.json")
    assert "2 conflicted copies" in doctor()[1]
    assert doctor("--mend")[0] == 0
    assert {"Mine", "Mine (2)"} <= {card.name for card in library.cards()}
    assert [team.name for team in user_data.preferences.read().teams["pike"]] == ["Owls", "Owls (2)"]


def test_a_card_changed_while_it_was_being_edited_is_not_written_over(user_data):
    library = Library(user_data.folder, CARDS)
    opened, theirs, mine = (CARDS.renamed(sample, "Mine") for sample in CARDS.samples[:3])
    library.save(theirs)
    with pytest.raises(PikeError, match="changed elsewhere"):
        library.save(mine, "Mine", opened=opened)
    library.save(renamed := CARDS.renamed(mine, "Mine too"), "Mine", opened=opened)
    assert theirs in library.cards()
    assert renamed in library.cards()


def test_other_programs_files_are_ignored(user_data, session, doctor):
    rulesets = RulesetFolder(user_data.folder)
    before, mac = len(rulesets.rulesets()), b"\x00\x05\x16\x07Mac OS X"
    others = {"._tuesday.json": mac, "._tuesday.1.json": mac, "._x.toml": mac, ".DS_Store": mac, "Thumbs.db": mac}
    others |= {"~$x.json": mac, ".syncthing.x.json.tmp": b"{", "notes.json": b'{"a": 1}', "cards-i-want.json": b"[1]"}
    for place in ("", "leagues", "leagues/backups", "matches", "rulesets"):
        (user_data.folder / place / "folder.json").mkdir(parents=True)
        for name, data in others.items():
            (user_data.folder / place / name).write_bytes(data)
    assert [entry.id for entry in user_data.leagues.listed()] == ["tuesday"]
    assert (user_data.matches.ids(), len(rulesets.rulesets()), doctor()[0]) == ([session.info.id], before, 0)


@pytest.mark.parametrize("years_wrong", [36, -20])
def test_the_latest_backup_is_restored_whatever_the_clock_said(user_data, doctor, years_wrong):
    path, wrong = user_data.leagues.store.path(club(user_data).id), time.time() + years_wrong * 365 * 86400
    for number in range(4):
        os.utime(backups_of(path)[0][0], (wrong + number, wrong + number))
        user_data.leagues.rename("tuesday", f"Name {number}")
    names = [backup.contents.name for backup in sound_backups("league", path)]
    assert names == ["Name 3", "Name 2", "Name 1", "Name 0"]
    path.write_bytes(b"")
    assert (doctor("--restore")[0], user_data.leagues.read("tuesday").name) == (0, "Name 3")


def test_a_match_is_recorded_again_though_its_file_looks_older_than_the_backup(user_data, session):
    play_line(session, "concede B")
    session.close()
    os.utime(session.file.path, (10**9, 10**9))
    path = user_data.leagues.store.path("tuesday")
    assert "Recorded 1" in restore(user_data, examine("league", path), sound_backups("league", path)[1])
    assert winners(user_data) == ["Ants"]


def test_a_correction_stands_though_its_match_looks_newer_than_the_backup(user_data, session, doctor):
    play_line(session, "concede B")
    session.close()
    with user_data.leagues.change("tuesday") as league:
        result = replace(league.result(session.info.id))
        results.set_outcome(league, result, result.teams[1])
        results.record(league, result)
    os.utime(session.file.path, (3 * 10**9, 3 * 10**9))
    user_data.leagues.store.path("tuesday").write_bytes(b"")
    assert (doctor("--restore")[0], winners(user_data)) == (0, ["Bees"])


@pytest.mark.parametrize("code", ["\n", "\r", "\x0b", "\x85", "\u2028", "\u202e", "\u2067"])
def test_a_synced_or_imported_file_brings_no_line_breaks_or_overrides(user_data, session, tmp_path_factory, code):
    def spoil(path):
        path.write_bytes(
            path.read_bytes().replace(b"Ants", json.dumps(f"An{code}ts", ensure_ascii=False)[1:-1].encode())
        )

    play_line(session, "concede B")
    session.close()
    other = UserData(tmp_path_factory.mktemp("other"))
    export_league(user_data.leagues, "tuesday", sent := other.folder / "sent")
    for path in (sent, session.file.path, user_data.leagues.store.path("tuesday")):
        spoil(path)
    imported = import_league(other.leagues, sent).league
    for place, league in ((user_data, user_data.leagues.read("tuesday")), (other, imported)):
        match, _ = place.matches.file(session.info.id).load()
        for shown in (summary(match).title, league.title(league.results[0])):
            assert "An ts" in shown or "Ants" in shown
