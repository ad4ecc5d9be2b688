import json
from unittest.mock import patch

import pytest

from pike_tui.engine.errors import PikeError
from pike_tui.services.desk import Desk
from pike_tui.services.scripts import play_script
from pike_tui.storage.files import Record
from tests.ui.tracking import COMBAT


def saved(desk, script=COMBAT):
    table = desk.adopt(play_script(script).match)
    table.close()
    return table


SPOILERS = {
    "empty": lambda text: "",
    "cut short": lambda text: text[: len(text) // 2],
    "newer version": lambda text: text.replace('"format":1', '"format":99'),
    "not one of pike's": lambda text: '{"_default": {}}',
    "damaged": lambda text: text.replace('"hits":38', '"hits":"many"'),
}


@pytest.mark.parametrize("cause", SPOILERS)
def test_a_spoilt_file_is_named_and_left_alone_and_the_others_open(tmp_path, cause):
    desk = Desk(tmp_path)
    sound, spoilt = saved(desk), saved(desk)
    path = spoilt.file.path
    path.write_text(text := SPOILERS[cause](path.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(PikeError, match=cause) as error:
        desk.open_match(spoilt.info.id)
    assert path.name in str(error.value)
    assert path.read_text(encoding="utf-8") == text
    assert {match.id: bool(match.fault) for match in desk.saved_matches()} == {sound.info.id: False, path.stem: True}


def test_a_file_spoilt_during_play_is_not_written_over(tmp_path):
    table = Desk(tmp_path).adopt(play_script(COMBAT).match)
    table.file.path.write_text("{")
    table.play_line("set A1 hits=3")
    assert "cut short" in table.unsaved
    assert table.file.path.read_text() == "{"


def test_a_new_file_is_written_once_so_that_a_crash_cannot_leave_it_hollow(tmp_path):
    with patch("pike_tui.storage.files.write_whole") as write:
        Record(tmp_path / "new.json", "match").write({"game": "pike"})
    assert [json.loads(call.args[1])["match"] for call in write.call_args_list] == [{"1": {"game": "pike"}}]


def test_a_document_that_is_not_a_table_is_refused_and_kept(tmp_path):
    file = Desk(tmp_path).preferences
    file.path.write_text(text := '{"about": {"1": {"format": 1}}, "preferences": {"1": []}}')
    with pytest.raises(PikeError, match="not one of pike's"):
        file.update(lambda _: None)
    assert file.path.read_text() == text


def test_a_file_saved_again_by_a_windows_editor_opens(tmp_path):
    desk = Desk(tmp_path)
    table = saved(desk)
    path = table.file.path
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2), encoding="utf-8-sig", newline="\r\n")
    assert desk.open_match(path.stem).match.state == table.match.state


def test_a_match_opens_in_one_place_at_a_time(tmp_path):
    desk = Desk(tmp_path)
    first = desk.open_match(saved(desk).info.id)
    with pytest.raises(PikeError, match="open in another copy"):
        desk.open_match(first.info.id)
    first.close()
    assert desk.open_match(first.info.id).match.state.turn == 1


def test_only_unfinished_matches_are_offered_and_undo_reopens_one(tmp_path):
    desk = Desk(tmp_path)
    table = desk.open_match(saved(desk, COMBAT + "concede B").info.id)
    assert desk.matches.ids(unfinished=True) == []
    table.undo()
    assert desk.matches.ids(unfinished=True) == [table.info.id]
