import json
from unittest.mock import patch

import pytest

from pike_tui.common.errors import PikeError
from pike_tui.services.play import commands
from pike_tui.services.play.scripts import play_script
from pike_tui.services.user_data import UserData
from pike_tui.storage.files import Record
from tests.sessions import play_line, send
from tests.ui.tracking import COMBAT


def saved(user_data, script=COMBAT):
    session = user_data.adopt(play_script(script).match)
    session.close()
    return session


SPOILERS = {
    "empty": lambda text: "",
    "cut short": lambda text: text[: len(text) // 2],
    "newer version": lambda text: text.replace('"format":2', '"format":99'),
    "not one of pike's": lambda text: '{"_default": {}}',
    "damaged": lambda text: text.replace('"hits":38', '"hits":"many"'),
}


@pytest.mark.parametrize("cause", SPOILERS)
def test_a_spoilt_file_is_named_and_left_alone_and_the_others_open(tmp_path, cause):
    user_data = UserData(tmp_path)
    sound, spoilt = saved(user_data), saved(user_data)
    path = spoilt.file.path
    path.write_text(text := SPOILERS[cause](path.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(PikeError, match=cause) as error:
        user_data.open_match(spoilt.info.id)
    assert path.name in str(error.value)
    assert path.read_text(encoding="utf-8") == text
    assert {match.id: bool(match.fault) for match in user_data.saved_matches()} == {
        sound.info.id: False,
        path.stem: True,
    }


def test_a_file_spoilt_during_play_is_not_written_over(tmp_path):
    session = UserData(tmp_path).adopt(play_script(COMBAT).match)
    session.file.path.write_text("{")
    play_line(session, "set A1 hits=3")
    assert "cut short" in session.unsaved
    assert session.file.path.read_text() == "{"


def test_a_new_file_is_written_once_so_that_a_crash_cannot_leave_it_hollow(tmp_path):
    with patch("pike_tui.storage.files.write_whole") as write:
        Record(tmp_path / "new.json", "match").write({"game": "pike"})
    assert [json.loads(call.args[1])["match"] for call in write.call_args_list] == [{"1": {"game": "pike"}}]


def test_a_document_that_is_not_a_table_is_refused_and_kept(tmp_path):
    file = UserData(tmp_path).preferences
    file.path.write_text(text := '{"about": {"1": {"format": 1}}, "preferences": {"1": []}}')
    with pytest.raises(PikeError, match="not one of pike's"):
        file.update(lambda _: None)
    assert file.path.read_text() == text


def test_a_file_saved_again_by_a_windows_editor_opens(tmp_path):
    user_data = UserData(tmp_path)
    session = saved(user_data)
    path = session.file.path
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2), encoding="utf-8-sig", newline="\r\n")
    assert user_data.open_match(path.stem).match.state == session.match.state


def test_a_match_opens_in_one_place_at_a_time(tmp_path):
    user_data = UserData(tmp_path)
    first = user_data.open_match(saved(user_data).info.id)
    with pytest.raises(PikeError, match="open in another copy"):
        user_data.open_match(first.info.id)
    first.close()
    assert user_data.open_match(first.info.id).match.state.turn == 1


def test_only_unfinished_matches_are_offered_and_undo_reopens_one(tmp_path):
    user_data = UserData(tmp_path)
    session = user_data.open_match(saved(user_data, COMBAT + "concede B").info.id)
    assert user_data.matches.ids(unfinished=True) == []
    send(session, commands.Undo())
    assert user_data.matches.ids(unfinished=True) == [session.info.id]
