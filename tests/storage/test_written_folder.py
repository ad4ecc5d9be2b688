import json
import os
from hashlib import sha256

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.reports.site.addresses import is_address
from pike_tui.storage import written_folder
from pike_tui.storage.written_folder import MANIFEST, WrittenFolder

SITE = {"index.html": b"one\n", "teams.html": b"two\n", "season-1.html": b"three\n"}
with_links = pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")


def update(folder, files):
    return WrittenFolder(folder, is_address).update(files)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != MANIFEST}


def test_an_update_touches_only_what_pike_wrote_and_nobody_changed(tmp_path):
    (tmp_path / "season-9.html").write_bytes(b"mine")
    update(tmp_path, SITE)
    assert update(tmp_path, SITE) == (0, 0, [])
    (tmp_path / "teams.html").write_bytes(b"edited")
    (tmp_path / "index.html").write_bytes(b"one\r\n")
    assert update(tmp_path, {"index.html": b"new"}) == (1, 1, ["teams.html"])
    assert contents(tmp_path) == {"index.html": b"new", "teams.html": b"edited", "season-9.html": b"mine"}


@pytest.mark.parametrize("earlier", [False, True])
def test_nothing_changes_if_the_users_file_is_in_the_way(tmp_path, earlier):
    if earlier:
        update(tmp_path, dict.fromkeys(SITE, b"old"))
    (tmp_path / "index.html").write_bytes(b"mine")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(PikeError, match=r"index\.html is in the way"):
        update(tmp_path, SITE)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_edited_manifest_reaches_no_other_file(tmp_path):
    (site := tmp_path / "site").mkdir()
    others = [tmp_path / "index.html", site / "notes.txt"]
    for path in others:
        path.write_bytes(b"mine")
    names = ["../index.html", str(others[0]), "notes.txt", "", "\0"]
    (site / MANIFEST).write_text(json.dumps({"files": {name: [sha256(b"mine").hexdigest()] for name in names}}))
    update(site, SITE)
    assert [path.read_bytes() for path in others] == [b"mine", b"mine"]


@with_links
@pytest.mark.parametrize("name", ["index.html", MANIFEST])
def test_a_link_is_not_followed(tmp_path, name):
    update(site := tmp_path / "site", SITE)
    outside = (site / name).rename(tmp_path / "outside")
    before = outside.read_bytes()
    (site / name).symlink_to(outside)
    with pytest.raises(PikeError, match=name):
        update(site, {"index.html": b"new"})
    assert outside.read_bytes() == before


@pytest.mark.parametrize("text", ["", "{", "[]", '{"files": {"index.html": 1}}'])
def test_a_damaged_manifest_is_named_and_left(tmp_path, text):
    (tmp_path / MANIFEST).write_text(text)
    with pytest.raises(PikeError, match="is damaged"):
        update(tmp_path, SITE)
    assert (tmp_path / MANIFEST).read_text() == text


@pytest.mark.parametrize("place", ["file", "file/site"])
def test_a_file_in_the_folders_place_is_named(tmp_path, place):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(PikeError, match="is a file, not a folder"):
        update(tmp_path / place, SITE)


def test_a_run_that_was_cut_short_is_finished_by_the_next(tmp_path, monkeypatch):
    def until_the_disk_fills(path, data, write=written_folder.write_whole):
        if path.name == "teams.html":
            raise PikeError("No space")
        write(path, data)

    update(tmp_path, SITE)
    with monkeypatch.context() as patch, pytest.raises(PikeError):
        patch.setattr(written_folder, "write_whole", until_the_disk_fills)
        update(tmp_path, dict.fromkeys(SITE, b"second"))
    update(tmp_path, dict.fromkeys(SITE, b"third"))
    assert contents(tmp_path) == dict.fromkeys(SITE, b"third")
